# The bot alone, for a tunnel that runs on the same machine. See docs/hosting.md.
name: macao

services:
  bot:
    build: ../..
    restart: unless-stopped
    env_file: ../../.env
    # These replace what .env says for a bot outside a container.
    environment:
      MACAO_HOST: 0.0.0.0
      MACAO_PORT: 8080
      MACAO_BACKUP_DIR: /backups
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - data:/data
      - backups:/backups
    stop_grace_period: 15s
    ulimits:
      nofile: 16384

volumes:
  data:
  backups:
