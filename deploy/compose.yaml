# The bot behind Caddy, which gets its own HTTPS certificate. See docs/hosting.md.
name: macao

services:
  bot:
    build: ..
    restart: unless-stopped
    env_file: .env
    environment:
      MACAO_PUBLIC_URL: https://${DOMAIN:?set DOMAIN in deploy/.env}
      MACAO_PORT: 8080
      # Daily, keeping seven. An empty MACAO_BACKUP_DIR= in .env turns them off.
      MACAO_BACKUP_DIR: ${MACAO_BACKUP_DIR-/backups}
    volumes:
      - data:/data
      - backups:/backups
    stop_grace_period: 15s
    # Room for 5,000 card tables. Caddy needs two sockets for each.
    ulimits:
      nofile: 16384

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN}
    ulimits:
      nofile: 16384
    ports:
      - 80:80
      - 443:443
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  backups:
  certificates:
