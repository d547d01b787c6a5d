# Scrapes Tingfeng processes on their `statusPort`. See docs/operations.md.
global:
  scrape_interval: 15s

rule_files:
  - rules.yaml

scrape_configs:
  - job_name: tingfeng
    static_configs:
      - targets: ["127.0.0.1:8701"]
