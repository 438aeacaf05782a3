apiVersion: apps/v1
kind: Deployment
metadata:
  name: tier-scheduler
spec:
  selector:
    matchLabels: { app: tier-scheduler }
  template:
    metadata:
      labels: { app: tier-scheduler }
      annotations: { prometheus.io/scrape: 'true', prometheus.io/port: '9464' }
    spec:
      containers:
        - name: sluice
          image: sluice
          command: [node, bin/sluice.js]
          args: [up, --only, tier-scheduler]
          env:
            - { name: HOST, value: 0.0.0.0 }
            - { name: METRICS_PORT, value: '9464' }
          ports:
            - { name: http, containerPort: 9464 }
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 512Mi }
