# The exporter's defaults: every MBean, with no rewriting.
rules:
  - pattern: ".*"
