# One machine. Copy example.env to .env, fill it in, and run `docker compose up -d --build`.
name: zhanggui

x-service: &service
  restart: unless-stopped
  logging: {driver: local}  # which rotates

services:
  caddy:
    <<: *service
    image: caddy:2.10
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      DOMAIN: ${DOMAIN:?set it in .env}
      GRAFANA_DOMAIN: ${GRAFANA_DOMAIN:-grafana.${DOMAIN}}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [front, monitoring]

  zhanggui:
    <<: *service
    build: {context: .., dockerfile: deploy/Dockerfile}
    init: true
    stop_grace_period: 20s
    env_file: .env
    environment:
      ZHANGGUI_SHOP: /shop
      ZHANGGUI_REDIS_URL: redis://redis:6379
      ZHANGGUI_API_KEY: ${ZHANGGUI_API_KEY:?set it in .env}
      ZHANGGUI_METRICS_TOKEN: ${ZHANGGUI_METRICS_TOKEN:?set it in .env}
      ZHANGGUI_TRUSTED_PROXIES: &front 172.30.88.0/24
      GRAFANA_PASSWORD: ""  # .env has it, and this service has no use for it
    volumes:
      - {type: bind, source: "${SHOP_FOLDER:?set it in .env}", target: /shop, read_only: true}
      - keys:/data
    networks: [front, store, scraping]
    depends_on:
      redis: {condition: service_healthy}

  redis:
    <<: *service
    image: redis:7.4
    command:
      - redis-server
      - --appendonly
      - "yes"
      - --appendfsync
      - everysec
      - --maxmemory
      - ${REDIS_MEMORY:-1gb}
      - --maxmemory-policy
      - noeviction
    volumes: [redis:/data]
    networks: [store]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      start_period: 2m

  prometheus:
    <<: *service
    image: prom/prometheus:v3.5.0
    command:
      - --config.file=/etc/prometheus/prometheus.yml
      - --storage.tsdb.path=/prometheus
      - --storage.tsdb.retention.time=90d
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    secrets: [metrics_token]
    networks: [scraping, monitoring]

  grafana:
    <<: *service
    image: grafana/grafana:13.4.1
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?set it in .env}
      GF_SECURITY_COOKIE_SECURE: "true"
      GF_SERVER_ROOT_URL: https://${GRAFANA_DOMAIN:-grafana.${DOMAIN}}/
      GF_PLUGINS_PREINSTALL_AUTO_UPDATE: "false"  # it has no route to the internet
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    volumes:
      - ./grafana/provisioning:/etc/grafana/provisioning:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    networks: [monitoring]

networks:
  front:  # Caddy and Zhanggui alone, so its addresses are trusted to name the client
    ipam:
      config: [{subnet: *front}]
  store: {internal: true}
  scraping: {internal: true}
  monitoring: {internal: true}

secrets:
  metrics_token: {environment: ZHANGGUI_METRICS_TOKEN}

volumes:
  certificates:
  keys:
  redis:
  prometheus:
  grafana:
