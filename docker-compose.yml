# Set HAYAMI_REDIS_PASSWORD and HAYAMI_API_KEYS, in the environment or in .env. See docs/deployment.md.
name: hayami

x-environment: &environment
  HAYAMI_REDIS_URL: redis://:${HAYAMI_REDIS_PASSWORD:?Set it, to letters and digits}@redis:6379/0

x-service: &service
  restart: unless-stopped
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on:
    redis: {condition: service_healthy}

x-worker-environment: &worker-environment
  <<: *environment
  HAYAMI_WORKER_PROCESSES: ${HAYAMI_WORKER_PROCESSES:-2}
  HAYAMI_HEARTBEAT_FILE: /tmp/heartbeat

x-worker-health: &worker-health
  test: [CMD, sh, -c, "find /tmp/heartbeat -mmin -1 | grep -q ."]
  interval: 15s
  start_period: 1m

x-worker: &worker
  <<: *service
  environment: *worker-environment
  healthcheck: *worker-health
  # Longer than HAYAMI_STEP_SECONDS. An idle worker exits at once.
  stop_grace_period: 31m

services:
  gateway:
    <<: *service
    build: {context: ., dockerfile: deploy/Dockerfile, target: gateway}
    command: [hayami, serve, --host, 0.0.0.0, --port, "8000"]
    environment:
      <<: *environment
      HAYAMI_API_KEYS: ${HAYAMI_API_KEYS:?Set it, to tenant:key}
    # To scale the gateway, give a range: HAYAMI_PUBLISH=127.0.0.1:8000-8003
    ports: ["${HAYAMI_PUBLISH:-127.0.0.1:8000}:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 15s
      start_period: 30s
    stop_grace_period: 40s

  tokenizer:
    <<: *worker
    build: {context: ., dockerfile: deploy/Dockerfile, target: tokenizer}
    command: [hayami, worker, tokenizer]

  embedding:
    <<: *worker
    build: {context: ., dockerfile: deploy/Dockerfile, target: embedding}
    command: [hayami, worker, embedding]
    environment:
      <<: *worker-environment
      # A file under /models, or a Hugging Face repository, which is downloaded there once.
      HAYAMI_VECTORS: ${HAYAMI_VECTORS:-}
      HF_HOME: /models/huggingface
    # /cache holds the image's models, which a volume would hide after an upgrade. What the worker derives
    # from HAYAMI_VECTORS goes into the container instead; its user may write nowhere else in the image.
    read_only: false
    volumes: ["models:/models"]
    healthcheck:
      <<: *worker-health
      start_period: 30m

  clustering:
    <<: *worker
    build: {context: ., dockerfile: deploy/Dockerfile, target: clustering}
    command: [hayami, worker, clustering]

  redis:
    image: redis:7.4-alpine
    restart: unless-stopped
    command:
      - redis-server
      - --requirepass
      - ${HAYAMI_REDIS_PASSWORD}
      - --dir
      - /data
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --save
      - ""
      - --maxmemory
      - ${HAYAMI_REDIS_MEMORY:-6gb}
      - --maxmemory-policy
      - noeviction
    environment:
      REDISCLI_AUTH: ${HAYAMI_REDIS_PASSWORD}
    volumes: ["redis:/data"]
    healthcheck:
      test: [CMD, sh, -c, "redis-cli -p 6379 ping | grep -q PONG"]
      interval: 5s
      start_period: 1m

volumes:
  models:
  redis:
