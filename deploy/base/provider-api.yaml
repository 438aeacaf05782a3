apiVersion: apps/v1
kind: Deployment
metadata:
  name: provider-api
spec:
  selector:
    matchLabels: { app: provider-api }
  template:
    metadata:
      labels: { app: provider-api }
      annotations: { prometheus.io/scrape: 'true', prometheus.io/port: '3000' }
    spec:
      containers:
        - name: sluice
          image: sluice
          command: [node, bin/sluice.js]
          args: [up, --only, provider-api]
          env:
            - { name: HOST, value: 0.0.0.0 }
            - { name: PORT, value: '3000' }
          ports:
            - { name: http, containerPort: 3000 }
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 512Mi }
---
apiVersion: v1
kind: Service
metadata:
  name: provider-api
spec:
  selector: { app: provider-api }
  ports:
    - { name: http, port: 80, targetPort: http }
