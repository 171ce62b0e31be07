# docs/docker.md explains how to start this.
name: cardledger

# By default, Docker lets a container's log grow until the disk is full.
x-logging: &logging
  driver: json-file
  options: {max-size: 20m, max-file: "5"}

x-cardledger: &cardledger
  build: .
  env_file:
    - path: .env
      required: false
  environment:
    # These outrank env_file, so each must pass on what .env says.
    CARDLEDGER_REDIS_URL: ${CARDLEDGER_REDIS_URL:-redis://redis:6379}
    CARDLEDGER_DATABASE_URL: ${CARDLEDGER_DATABASE_URL:-postgresql://cardledger@postgres:5432/cardledger}
    CARDLEDGER_API_KEYS: ${CARDLEDGER_API_KEYS:?Put an API key in .env. See docs/docker.md.}
  depends_on:
    redis:
      condition: service_healthy
    # Play does not wait for it.
    postgres:
      condition: service_started
  networks: [default, storage]
  restart: unless-stopped
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  logging: *logging

x-checked: &checked
  interval: 10s
  timeout: 5s
  retries: 3
  start_period: 30s

services:
  redis:
    image: redis:7
    user: redis
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --save, "", --maxmemory-policy, noeviction]
    volumes: [games:/data]
    networks: [storage]
    restart: unless-stopped
    logging: *logging
    healthcheck:
      <<: *checked
      # While Redis is loading its file, it answers with an error and redis-cli still exits with 0.
      test: [CMD-SHELL, redis-cli -p 6379 ping | grep -q PONG]
      start_period: 5m

  postgres:
    image: postgres:17
    user: postgres
    environment:
      POSTGRES_USER: cardledger
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes: [history:/var/lib/postgresql/data]
    networks: [storage]
    restart: unless-stopped
    logging: *logging
    healthcheck:
      <<: *checked
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, cardledger]
      start_period: 5m

  api:
    <<: *cardledger
    command: [serve, --host, 0.0.0.0, --port, "8000", --bot-workers, "0"]
    ports: ["${API_ADDRESS:-127.0.0.1:8000}:8000"]
    # Each open feed is a file.
    ulimits:
      nofile: 65536
    healthcheck:
      <<: *checked
      test:
        - CMD
        - python
        - -c
        - |
          from http.client import HTTPConnection
          api = HTTPConnection("127.0.0.1", 8000)
          api.request("GET", "/readyz")
          raise SystemExit(api.getresponse().status != 200)

  worker:
    <<: *cardledger
    command: [worker]
    healthcheck:
      <<: *checked
      test: [CMD, python, -m, cardledger.serving.worker_health]

networks:
  # Redis and PostgreSQL have no passwords, so they are reachable only from these containers.
  storage:
    internal: true

volumes:
  games:
  history:
