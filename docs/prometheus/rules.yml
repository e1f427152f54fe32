groups:
  - name: poolscope
    rules:
      # The agent has waited for the trouble to last, so there is no "for".
      # The alert takes the finding's severity: warning or critical.
      - alert: PoolscopeFinding
        expr: poolscope_findings{severity!="info"} > 0
        annotations:
          summary: "{{ $labels.rule }} in pool {{ $labels.pool }} on {{ $labels.instance }}"
          description: "The doctor command gives the cause and what to do."

      - alert: PoolscopeQueueNearlyFull
        expr: poolscope_queued_tasks / (poolscope_queue_capacity_tasks > 0) > 0.8
        for: 2m
        labels:
          severity: warning
        annotations:
          summary: "The queue of pool {{ $labels.pool }} on {{ $labels.instance }} is {{ $value | humanizePercentage }} full"

      - alert: PoolscopeTasksFailing
        expr: rate(poolscope_tasks_failed_total[5m]) / rate(poolscope_tasks_completed_total[5m]) > 0.1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "{{ $value | humanizePercentage }} of {{ $labels.task }} in pool {{ $labels.pool }} on {{ $labels.instance }} fail"
          description: "The failures command shows the exceptions."

      - alert: PoolscopeAlertsUndelivered
        expr: increase(poolscope_alerts_dropped_total[15m]) > 0
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} gave up alerts for {{ $labels.channel }}"

      - alert: PoolscopeDegraded
        expr: poolscope_degraded == 1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "A part of the agent on {{ $labels.instance }} does not work"
          description: "The stats command says which, such as a configuration that is not used."
