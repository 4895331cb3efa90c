# Untested: this passes `docker compose config`, but has not run on a Docker engine. See docs/running.md.
services:
  turnlog:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    ports:
      - "${LISTEN:-127.0.0.1:8000}:8000"
    environment:
      TURNLOG_DATABASE_URL: postgresql://turnlog:${STORE_PASSWORD:?Set it in .env}@postgres/turnlog
      TURNLOG_REDIS_URL: redis://:${STORE_PASSWORD}@redis
      TURNLOG_ADMIN_TOKEN: ${TURNLOG_ADMIN_TOKEN:?Set it in .env}
      TURNLOG_PUBLIC_URL: ${TURNLOG_PUBLIC_URL:-}
      TURNLOG_REGISTRATION: ${TURNLOG_REGISTRATION:-}
      TURNLOG_TOURNAMENT_CREATION: ${TURNLOG_TOURNAMENT_CREATION:-}
      # A proxy on the host arrives from the network's gateway, not from loopback.
      FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-127.0.0.1}
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_started}

  postgres:
    image: postgres:18
    restart: unless-stopped
    command: postgres -c max_connections=300 -c jit=off -c log_error_verbosity=terse
    environment:
      POSTGRES_USER: turnlog
      POSTGRES_PASSWORD: ${STORE_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username turnlog
      interval: 2s
      retries: 60

  # No volume: the log rebuilds all that Redis holds.
  redis:
    image: redis:8
    restart: unless-stopped
    user: redis
    environment:
      STORE_PASSWORD: ${STORE_PASSWORD}
    command:
      - sh
      - -c
      - |
        exec redis-server - <<END
        requirepass $$STORE_PASSWORD
        maxmemory-policy noeviction
        save ""
        END

volumes:
  postgres:
