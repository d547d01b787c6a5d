# Every role in a container of its own, on Kafka, MariaDB, MongoDB and OpenSearch. See docs/deploy.md.
name: tingfeng

x-server: &server
  restart: unless-stopped
  networks: [servers]
  logging: &logging
    driver: local

x-patience: &patience
  interval: 10s
  timeout: 10s
  retries: 30

x-role: &role
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    TINGFENG_CONFIG: /etc/tingfeng/tingfeng.yaml
    TINGFENG_LOG: kafka://kafka:9092
    TINGFENG_TABLES: mysql://tingfeng:${MARIADB_PASSWORD:?put it in deploy/.env}@mariadb:3306/tingfeng
    TINGFENG_DOCUMENTS: mongodb://tingfeng:${MONGODB_PASSWORD:?put it in deploy/.env}@mongodb:27017/tingfeng?authSource=admin
    TINGFENG_SEARCH: http://opensearch:9200/tingfeng
    TINGFENG_ARCHIVE: ${TINGFENG_ARCHIVE:-}
    TINGFENG_TRUSTED_PROXIES: ${TINGFENG_TRUSTED_PROXIES:-}
  volumes:
    # The folder and not the file, or an editor's save would go unnoticed.
    - ./settings:/etc/tingfeng:ro
    - data:/data
  networks: [default, servers]
  depends_on:
    kafka: { condition: service_healthy }
    mariadb: { condition: service_healthy }
    mongodb: { condition: service_healthy }
    opensearch: { condition: service_healthy }
  restart: unless-stopped
  stop_grace_period: 40s
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  logging: *logging

services:
  gateway:
    <<: *role
    command: [start, --roles, gateway, --port, "8700"]
    ports: ["127.0.0.1:8700:8700"]
  crawl:
    <<: *role
    command: [start, --roles, crawl]
  intake:
    <<: *role
    command: [start, --roles, intake]
  hotspots:
    <<: *role
    command: [start, --roles, hotspots]
  delivery:
    <<: *role
    command: [start, --roles, delivery]
  sinks:
    <<: *role
    command: [start, --roles, sinks]

  kafka:
    <<: *server
    image: apache/kafka:4.4.0
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_OFFSETS_RETENTION_MINUTES: 525600
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      # With no replica, only a sync keeps an acknowledged message through a power cut.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: 1
    volumes: [kafka:/var/lib/kafka/data]
    healthcheck:
      <<: *patience
      test: [CMD, nc, -z, localhost, "9092"]

  mariadb:
    <<: *server
    image: mariadb:10.11
    environment:
      MARIADB_RANDOM_ROOT_PASSWORD: "yes"
      MARIADB_DATABASE: tingfeng
      MARIADB_USER: tingfeng
      MARIADB_PASSWORD: ${MARIADB_PASSWORD:?put it in deploy/.env}
    volumes: [mariadb:/var/lib/mysql]
    healthcheck:
      <<: *patience
      test: [CMD, healthcheck.sh, --connect, --innodb_initialized]

  mongodb:
    <<: *server
    image: mongo:8
    command: [--wiredTigerCacheSizeGB, "1"]
    environment:
      MONGO_INITDB_ROOT_USERNAME: tingfeng
      MONGO_INITDB_ROOT_PASSWORD: ${MONGODB_PASSWORD:?put it in deploy/.env}
    volumes: [mongodb:/data/db]
    healthcheck:
      <<: *patience
      test: [CMD, mongosh, --host, mongodb, --quiet, --eval, "db.runCommand({ ping: 1 })"]

  opensearch:
    <<: *server
    image: opensearchproject/opensearch:3.5.0
    environment:
      discovery.type: single-node
      # Its demo certificates are the same everywhere. Only the roles can reach it.
      DISABLE_INSTALL_DEMO_CONFIG: "true"
      DISABLE_SECURITY_PLUGIN: "true"
      OPENSEARCH_JAVA_OPTS: -Xms1g -Xmx1g
    volumes: [opensearch:/usr/share/opensearch/data]
    healthcheck:
      <<: *patience
      test: [CMD, curl, --fail, --silent, "http://localhost:9200/_cluster/health?wait_for_status=yellow"]

networks:
  servers:
    internal: true

volumes:
  data:
  kafka:
  mariadb:
  mongodb:
  opensearch:
