# Every key of configuration 1.
pools:
  - match: "mail*"
    core: 3
    max: 8
    queue-capacity: 150
    keep-alive: 45s
    allow-core-timeout: true
    rejection: caller-runs
    force: true
  - match: checkout
    thresholds:
      activity: 0.6
      queue-size: 20
      queue-wait: 70ms
      run-time: 50ms
names:
  pools:
    "order?": checkout
  tasks:
    "*Lookup": look-up
ignore:
  - rule: threadlocal-leak
    match: "guest*"
alerts:
  - type: webhook
    url: ${POOLSCOPE_ALERT_URL}/everything
    secret: ${POOLSCOPE_ALERT_SECRET}
    min-severity: info
    silence: 1s
    events: [findings, changes, pools]
  - type: webhook
    url: ${POOLSCOPE_ALERT_URL}/critical
    min-severity: critical
    events: [findings]
  - type: slack
    url: ${POOLSCOPE_ALERT_URL}/slack
  - type: dingtalk
    url: ${POOLSCOPE_ALERT_URL}/dingtalk
    secret: ${POOLSCOPE_ALERT_SECRET}
  - type: wecom
    url: ${POOLSCOPE_ALERT_URL}/wecom
  - type: feishu
    url: ${POOLSCOPE_ALERT_URL}/feishu
