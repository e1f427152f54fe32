# A service with Poolscope left on. Its own image stays as it is. docs/kubernetes.md explains it.
apiVersion: v1
kind: ConfigMap
metadata: {name: orders-poolscope}
data:
  poolscope.yaml: |
    pools:
      - {match: orderExecutor, core: 16, max: 16}
    alerts:
      - type: slack
        url: ${POOLSCOPE_ALERT_URL}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: orders}
spec:
  selector:
    matchLabels: {app: orders}
  template:
    metadata:
      labels: {app: orders}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9465"}
    spec:
      initContainers:
        - name: poolscope
          image: registry.example/poolscope
          command: [cp, /poolscope.jar, /poolscope/]
          volumeMounts:
            - {name: poolscope, mountPath: /poolscope}
      containers:
        - name: orders
          image: registry.example/orders
          ports:
            - {name: poolscope, containerPort: 9465}
          env:
            - name: JAVA_TOOL_OPTIONS
              value: -javaagent:/poolscope/poolscope.jar=app=orders,metrics-address=0.0.0.0:9465,config=/etc/poolscope/poolscope.yaml
            - name: POOLSCOPE_ALERT_URL
              valueFrom:
                secretKeyRef: {name: orders-alerts, key: url}
          volumeMounts:
            - {name: poolscope, mountPath: /poolscope, readOnly: true}
            # As a folder: the kubelet never updates a file that is mounted with subPath.
            - {name: poolscope-config, mountPath: /etc/poolscope}
      volumes:
        - {name: poolscope, emptyDir: {}}
        - {name: poolscope-config, configMap: {name: orders-poolscope}}
