# From the unpacked package, with POSTGRES_PASSWORD and SQLIB_ADMIN_KEY set:
#   docker compose -f deploy/compose.yml up --build
name: sqlib

services:
  sqlib:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      SQLIB_DATABASE_URL: jdbc:postgresql://postgres/sqlib
      SQLIB_DATABASE_USER: sqlib
      SQLIB_DATABASE_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
      SQLIB_ADMIN_KEY: ${SQLIB_ADMIN_KEY:?choose a key, such as the output of openssl rand -hex 32}
      SQLIB_ALLOWED_HOSTS: ${SQLIB_ALLOWED_HOSTS:-}
    ports:
      - 127.0.0.1:3000:3000
    depends_on:
      postgres:
        condition: service_healthy
    stop_grace_period: 75s
    restart: unless-stopped

  postgres:
    image: postgres:18
    environment:
      POSTGRES_USER: sqlib
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    healthcheck:
      # Over TCP, because the server that sets up a new volume listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=sqlib]
      interval: 2s
      retries: 30
    volumes:
      - database:/var/lib/postgresql
    restart: unless-stopped

volumes:
  database:
