# One web process, two workers and Postgres. See docs/server.md.
x-turnweigh: &turnweigh
  build: .
  init: true
  stop_grace_period: 35s
  restart: unless-stopped
  depends_on:
    db:
      condition: service_healthy
  environment:
    DATABASE_URL: postgres://turnweigh:${POSTGRES_PASSWORD:?set it in .env}@db/turnweigh
    TURNWEIGH_SECRET: ${TURNWEIGH_SECRET:?set it in .env}
    TURNWEIGH_URL: ${TURNWEIGH_URL:-}
    TURNWEIGH_HOSTS: web,${TURNWEIGH_HOSTS:-}
    # The port is published on loopback alone, so only this machine and these containers call, from Docker's ranges.
    TURNWEIGH_PROXIES: ${TURNWEIGH_PROXIES:-172.16.0.0/12,192.168.0.0/16}
    TURNWEIGH_ALLOW_PRIVATE: ${TURNWEIGH_ALLOW_PRIVATE:-}

services:
  web:
    <<: *turnweigh
    command: serve --no-worker
    ports:
      - 127.0.0.1:3000:3000

  worker:
    <<: *turnweigh
    command: worker
    healthcheck:
      disable: true
    deploy:
      replicas: 2

  db:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: turnweigh
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, turnweigh]
      interval: 5s
      retries: 12
    volumes:
      - database:/var/lib/postgresql/data

volumes:
  database:
