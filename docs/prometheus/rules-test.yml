# promtool test rules rules-test.yml
rule_files: [rules.yml]
evaluation_interval: 1m

tests:
  - name: a finding fires at once with its own severity, info does not, and it ends with the finding
    interval: 1m
    input_series:
      - {series: 'poolscope_findings{instance="a", pool="mail", rule="backlog", severity="critical"}', values: "_ 1 1 stale"}
      - {series: 'poolscope_findings{instance="a", pool="mail", rule="saturated", severity="info"}', values: "1x3"}
    alert_rule_test:
      - {eval_time: 0m, alertname: PoolscopeFinding}
      - eval_time: 1m
        alertname: PoolscopeFinding
        exp_alerts:
          - exp_labels: {instance: a, pool: mail, rule: backlog, severity: critical}
            exp_annotations:
              summary: backlog in pool mail on a
              description: The doctor command gives the cause and what to do.
      - {eval_time: 3m, alertname: PoolscopeFinding}

  - name: a queue that stays nearly full fires, and a burst or a hand-off does not
    interval: 1m
    input_series:
      - {series: 'poolscope_queued_tasks{instance="a", pool="mail"}', values: "90x3"}
      - {series: 'poolscope_queue_capacity_tasks{instance="a", pool="mail"}', values: "100x3"}
      - {series: 'poolscope_queued_tasks{instance="a", pool="burst"}', values: "99 0 99 99"}
      - {series: 'poolscope_queue_capacity_tasks{instance="a", pool="burst"}', values: "100x3"}
      - {series: 'poolscope_queued_tasks{instance="a", pool="cached"}', values: "1x3"}
      - {series: 'poolscope_queue_capacity_tasks{instance="a", pool="cached"}', values: "0x3"}
    alert_rule_test:
      - {eval_time: 1m, alertname: PoolscopeQueueNearlyFull}
      - eval_time: 3m
        alertname: PoolscopeQueueNearlyFull
        exp_alerts:
          - exp_labels: {instance: a, pool: mail, severity: warning}
            exp_annotations: {summary: The queue of pool mail on a is 90% full}

  - name: a task type that often fails fires, and one that seldom does or never runs does not
    interval: 1m
    input_series:
      - {series: 'poolscope_tasks_completed_total{instance="a", pool="mail", task="Send"}', values: "0+100x15"}
      - {series: 'poolscope_tasks_failed_total{instance="a", pool="mail", task="Send"}', values: "0+25x15"}
      - {series: 'poolscope_tasks_completed_total{instance="a", pool="mail", task="Render"}', values: "0+100x15"}
      - {series: 'poolscope_tasks_failed_total{instance="a", pool="mail", task="Render"}', values: "0+1x15"}
      - {series: 'poolscope_tasks_completed_total{instance="a", pool="mail", task="Idle"}', values: "7x15"}
      - {series: 'poolscope_tasks_failed_total{instance="a", pool="mail", task="Idle"}', values: "7x15"}
    alert_rule_test:
      - {eval_time: 5m, alertname: PoolscopeTasksFailing}
      - eval_time: 15m
        alertname: PoolscopeTasksFailing
        exp_alerts:
          - exp_labels: {instance: a, pool: mail, task: Send, severity: warning}
            exp_annotations:
              summary: 25% of Send in pool mail on a fail
              description: The failures command shows the exceptions.

  - name: lost alerts fire for a while
    interval: 1m
    input_series:
      - {series: 'poolscope_alerts_dropped_total{instance="a", channel="slack"}', values: "0 0 3x20"}
    alert_rule_test:
      - {eval_time: 1m, alertname: PoolscopeAlertsUndelivered}
      - eval_time: 3m
        alertname: PoolscopeAlertsUndelivered
        exp_alerts:
          - exp_labels: {instance: a, channel: slack, severity: warning}
            exp_annotations: {summary: a gave up alerts for slack}
      - {eval_time: 20m, alertname: PoolscopeAlertsUndelivered}

  - name: an agent that stays degraded fires, and a config server's restart does not
    interval: 1m
    input_series:
      - {series: 'poolscope_degraded{instance="a"}', values: "1x11"}
      - {series: 'poolscope_degraded{instance="b"}', values: "0x8 1x2"}
    alert_rule_test:
      - eval_time: 11m
        alertname: PoolscopeDegraded
        exp_alerts:
          - exp_labels: {instance: a, severity: warning}
            exp_annotations:
              summary: A part of the agent on a does not work
              description: The stats command says which, such as a configuration that is not used.
