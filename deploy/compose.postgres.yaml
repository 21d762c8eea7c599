# Laid over compose.yaml, this keeps the data in PostgreSQL, which allows several replicas.
services:
  bot:
    environment:
      MACAO_DATABASE_URL: postgresql://macao@postgres/macao
      PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in deploy/.env}
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: macao
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U macao
      interval: 5s
    volumes:
      - postgres:/var/lib/postgresql/data

volumes:
  postgres:
