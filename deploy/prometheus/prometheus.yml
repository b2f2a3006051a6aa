global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: zhanggui
    authorization:
      credentials_file: /run/secrets/metrics_token
    static_configs:
      - targets: [zhanggui:8000]  # one for each machine; its workers are summed already
