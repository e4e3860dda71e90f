# Put LUDO_HOST and POSTGRES_PASSWORD into deploy/.env first. docs/deploying.md has the steps.
name: ludo

services:
  site: &site
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      DATABASE_URL: postgres://ludo:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/ludo
      REDIS_URL: redis://redis
      LUDO_ALLOWED_HOSTS: ${LUDO_HOST:?set it in deploy/.env}
      LUDO_HTTPS: "true"
      LUDO_PROXY_COUNT: ${LUDO_PROXY_COUNT:-1}
      LUDO_EMAIL_URL: ${LUDO_EMAIL_URL:-}
      LUDO_EMAIL_FROM: ${LUDO_EMAIL_FROM:-}
    # Shared, so that every process has the same secret key.
    volumes: ["data:/data"]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_started}
    restart: unless-stopped

  # Not replicas: those share one name, and Caddy can neither choose among them nor check each.
  site2: *site

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: ludo
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, ludo]
      interval: 3s
      retries: 20
    volumes: ["postgres:/var/lib/postgresql/data"]
    restart: unless-stopped

  redis:
    image: redis:7
    # It holds nothing that must last.
    command: [redis-server, --save, ""]
    restart: unless-stopped

  proxy:
    image: caddy:2
    environment:
      LUDO_HOST: ${LUDO_HOST:?set it in deploy/.env}
      LUDO_UPSTREAMS: site:8000 site2:8000
      LUDO_TRUSTED_PROXIES: ${LUDO_TRUSTED_PROXIES:-}
    ports: ["80:80", "443:443"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    depends_on: [site, site2]
    restart: unless-stopped

volumes:
  certificates:
  data:
  postgres:
