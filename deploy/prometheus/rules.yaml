# Example alerts for the job "tingfeng". Every process reports the same lag, roles, clock and sources: hence max and min.
groups:
  - name: tingfeng
    rules:
      - alert: TingfengProcessDown
        expr: up{job="tingfeng"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} does not answer. Read its log."
      - alert: TingfengLogUnreachable
        expr: tingfeng_log_up == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot read the log. Run tingfeng doctor there."
      - alert: TingfengRoleVacant
        expr: max by (job, role) (tingfeng_role_processes) == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "No process runs {{ $labels.role }}. Start one with --roles."
      - alert: TingfengClockStopped
        expr: min by (job) (tingfeng_clock_age_seconds) > 120
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "The wall is stale. Look at the lag of intake and hotspots."
      - alert: TingfengStageBehind
        # More than two minutes of work at its present rate, or any at all while it commits nothing.
        expr: |
          max by (job, stage) (tingfeng_stage_lag_records{stage!="imports"})
            > 120 * sum by (job, stage) (rate(tingfeng_stage_records_total[5m]))
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.stage }} has {{ $value }} records waiting. Check its store, or add a process to its role."
      - alert: TingfengStoreFailing
        expr: sum by (job, stage) (increase(tingfeng_store_retries_total[2m])) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.stage }} cannot write. Run tingfeng doctor."
      - alert: TingfengAlertsSlow
        expr: |
          histogram_quantile(0.95, sum by (job, le) (rate(tingfeng_alert_latency_seconds_bucket{until="filed"}[10m]))) > 5
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "One alert in twenty takes over 5 seconds. Look at the lag of intake and outbox."
      - alert: TingfengDeliveriesFailing
        expr: sum by (job) (increase(tingfeng_deliveries_total{state="failed"}[15m])) > 0
        labels: { severity: warning }
        annotations:
          summary: "A channel has missed a delivery. The alerts page says why."
      - alert: TingfengDeadLetters
        expr: sum by (job, stage) (increase(tingfeng_dead_letters_total[15m])) > 0
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.stage }} gave up on records. Run tingfeng dead-letters list."
      - alert: TingfengSourcesUnhealthy
        expr: max by (job, state) (tingfeng_sources{state!~"healthy|starting"}) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value }} sources are {{ $labels.state }}. tingfeng doctor names them."
      - alert: TingfengDiskFilling
        expr: tingfeng_disk_free_bytes < 1e9 or predict_linear(tingfeng_disk_free_bytes[6h], 86400) < 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "The disk of {{ $labels.instance }} is nearly full, or will be in a day. Free space, or set retention."
