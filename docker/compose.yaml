# Noughts on 127.0.0.1:8080, with a PostgreSQL that only Noughts can reach. See docs/hosting.md.
#
# This file names no project, on purpose. The volume is named after the project, so a new name would
# start an existing site on an empty database. A new site sets COMPOSE_PROJECT_NAME in .env.
services:
  noughts:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    environment:
      DATABASE_URL: postgresql://noughts@postgres/noughts
      PGPASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in docker/.env}
      NOUGHTS_PUBLIC_URL: ${NOUGHTS_PUBLIC_URL:-}
      # A proxy on the host connects from the network's gateway, not from 127.0.0.1. Take "gateway"
      # out if you publish the port on any other address.
      NOUGHTS_TRUSTED_PROXY: gateway,${NOUGHTS_TRUSTED_PROXY:-}
      NOUGHTS_METRICS_TOKEN: ${NOUGHTS_METRICS_TOKEN:-}
    ports:
      - "127.0.0.1:8080:8080"
    depends_on:
      postgres:
        condition: service_healthy
    restart: unless-stopped
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  postgres:
    image: postgres:15-bookworm
    environment:
      POSTGRES_USER: noughts
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in docker/.env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # By TCP, because the image's first start runs a temporary server on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=noughts]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  database:
