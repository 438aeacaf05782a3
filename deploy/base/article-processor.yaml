apiVersion: apps/v1
kind: Deployment
metadata:
  name: article-processor
spec:
  selector:
    matchLabels: { app: article-processor }
  template:
    metadata:
      labels: { app: article-processor }
      annotations: { prometheus.io/scrape: 'true', prometheus.io/port: '9464' }
    spec:
      containers:
        - name: sluice
          image: sluice
          command: [node, bin/sluice.js]
          args: [up, --only, article-processor]
          env:
            - { name: HOST, value: 0.0.0.0 }
            - { name: METRICS_PORT, value: '9464' }
            - { name: ENABLE_DISCOVERY, value: 'false' }
            - { name: ENABLE_VERIFICATION, value: 'false' }
            - { name: ENABLE_EXTRACTION, value: 'false' }
            - { name: ENABLE_CLEANING, value: 'true' }
            - { name: ENABLE_ML_ANALYSIS, value: 'true' }
            - { name: ENABLE_ENTITY_EXTRACTION, value: 'true' }
          ports:
            - { name: http, containerPort: 9464 }
          resources:
            requests: { cpu: 500m, memory: 768Mi }
            limits: { memory: 1536Mi }
