# docs/docker.md explains how to start this, and how far it has been tested.
name: cardledger

x-cardledger: &cardledger
  build: .
  env_file:
    - path: .env
      required: false
  environment:
    CARDLEDGER_REDIS_URL: redis://redis:6379
    CARDLEDGER_API_KEYS: ${CARDLEDGER_API_KEYS:?Put an API key in .env. See docs/docker.md.}
  depends_on:
    redis:
      condition: service_healthy
  networks: [default, storage]
  restart: unless-stopped
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]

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
    healthcheck:
      <<: *checked
      # While Redis is loading its file, it answers with an error and redis-cli still exits with 0.
      test: [CMD-SHELL, redis-cli -p 6379 ping | grep -q PONG]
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
      # A worker stays registered with RQ only while it sends heartbeats.
      test:
        - CMD
        - python
        - -c
        - |
          import os, socket, redis, rq
          url = os.environ.get("CARDLEDGER_QUEUE_URL") or os.environ["CARDLEDGER_REDIS_URL"]
          workers = rq.Worker.all(redis.Redis.from_url(url))
          raise SystemExit(socket.gethostname() not in [worker.hostname for worker in workers])

networks:
  # Redis has no password, so it is reachable only from these containers.
  storage:
    internal: true

volumes:
  games:
