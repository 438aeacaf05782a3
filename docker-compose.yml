# Sluice on one machine. Ports bind to loopback; set the passwords and the key in .env before you share it.
name: sluice

x-environment: &environment
  DATABASE_URL: postgres://sluice:${POSTGRES_PASSWORD:-sluice}@postgres:5432/sluice
  AMQP_URL: amqp://sluice:${RABBITMQ_PASSWORD:-sluice}@rabbitmq:5672
  HOST: 0.0.0.0
  # Only provider-api has a PORT, whatever .env says.
  PORT: ''
  METRICS_PORT: '9464'
  SLUICE_API_KEY: ${SLUICE_API_KEY:-sluice-local}
  ESPN_BASE_URL: ${ESPN_BASE_URL:-}
  ESPN_REQUESTS_PER_SECOND: ${ESPN_REQUESTS_PER_SECOND:-1}
  SLUICE_ALLOW_PRIVATE_HOSTS: ${SLUICE_ALLOW_PRIVATE_HOSTS:-}
  SLUICE_CONTACT_URL: ${SLUICE_CONTACT_URL:-}

x-sluice: &sluice
  image: sluice:0.3.0
  pull_policy: never
  init: true
  # Any other variable, such as a webhook's, goes in .env.
  env_file: [{ path: .env, required: false }]
  environment: *environment

x-timing: &timing
  interval: 10s
  timeout: 5s
  retries: 6
  start_period: 60s

x-service: &service
  <<: *sluice
  restart: unless-stopped
  stop_grace_period: 60s
  depends_on:
    migrate: { condition: service_completed_successfully }
    rabbitmq: { condition: service_healthy }
  healthcheck:
    <<: *timing
    test:
      [
        CMD,
        node,
        -e,
        "fetch('http://127.0.0.1:' + (process.env.PORT || process.env.METRICS_PORT) + '/health/ready').then((r) => process.exit(+!r.ok))",
      ]

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    command: [postgres, -c, max_connections=200]
    shm_size: 256mb
    environment:
      POSTGRES_USER: sluice
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-sluice}
    ports: ['127.0.0.1:5432:5432']
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      <<: *timing
      # Over TCP, since the server that makes the database on the first start listens only on a socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, sluice]

  rabbitmq:
    # rabbitmq:4.2-management with rabbitmq_delayed_message_exchange 4.2.0
    build: deploy/rabbitmq
    restart: unless-stopped
    # The broker files its data under its host name.
    hostname: rabbitmq
    environment:
      RABBITMQ_DEFAULT_USER: sluice
      RABBITMQ_DEFAULT_PASS: ${RABBITMQ_PASSWORD:-sluice}
    ports: ['127.0.0.1:5672:5672', '127.0.0.1:15672:15672']
    volumes: [rabbitmq:/var/lib/rabbitmq]
    healthcheck:
      <<: *timing
      # As root, an early check would make an Erlang cookie that the broker cannot read.
      test: [CMD, gosu, rabbitmq, rabbitmq-diagnostics, -q, check_port_connectivity]

  migrate:
    <<: *sluice
    build: .
    command: [node, bin/sluice.js, migrate]
    depends_on:
      postgres: { condition: service_healthy }

  provider-api:
    <<: *service
    command: [node, bin/sluice.js, up, --only, provider-api]
    environment:
      <<: *environment
      PORT: '3000'
    ports: ['127.0.0.1:3000:3000']

  tier-scheduler:
    <<: *service
    command: [node, bin/sluice.js, up, --only, tier-scheduler]

  espn-fetcher:
    <<: *service
    command: [node, bin/sluice.js, up, --only, espn-fetcher]

  season-producer:
    <<: *service
    command: [node, bin/sluice.js, up, --only, season-producer]

  dataset-discovery:
    <<: *service
    command: [node, bin/sluice.js, up, --only, dataset-discovery]

  dataset-extraction:
    <<: *service
    command: [node, bin/sluice.js, up, --only, dataset-extraction]

  article-processor:
    <<: *service
    command: [node, bin/sluice.js, up, --only, article-processor]
    environment:
      <<: *environment
      ENABLE_DISCOVERY: ${ENABLE_DISCOVERY:-false}
      ENABLE_VERIFICATION: ${ENABLE_VERIFICATION:-false}
      ENABLE_EXTRACTION: ${ENABLE_EXTRACTION:-false}
      ENABLE_CLEANING: ${ENABLE_CLEANING:-true}
      ENABLE_ML_ANALYSIS: ${ENABLE_ML_ANALYSIS:-true}
      ENABLE_ENTITY_EXTRACTION: ${ENABLE_ENTITY_EXTRACTION:-true}

  simulator:
    <<: *service
    profiles: [simulator]
    command:
      [
        node,
        bin/sluice.js,
        simulate,
        --host,
        simulator,
        --port,
        '4010',
        --outlet-port,
        '4100',
        --source-list,
        /tmp/sources.csv,
      ]
    ports: ['127.0.0.1:4010:4010']
    healthcheck:
      <<: *timing
      test: [CMD, node, -e, "fetch('http://simulator:4010/').then(() => process.exit(0))"]

volumes:
  postgres:
  rabbitmq:
