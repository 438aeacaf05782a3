# The output of: sluice dataset manifests Lehigh --quota
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: dataset-lehigh
  labels:
    dataset: Lehigh
value: 0
preemptionPolicy: Never
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: dataset-lehigh
  namespace: production
  labels:
    dataset: Lehigh
spec:
  hard:
    pods: '4'
    requests.cpu: '1'
    requests.memory: 1Gi
    limits.memory: 4Gi
  scopeSelector:
    matchExpressions:
      - scopeName: PriorityClass
        operator: In
        values:
          - dataset-lehigh
---
apiVersion: batch/v1
kind: Job
metadata:
  name: lehigh-discovery
  namespace: production
  labels:
    dataset: Lehigh
    type: discovery
spec:
  backoffLimit: 3
  ttlSecondsAfterFinished: 86400
  template:
    metadata:
      labels:
        dataset: Lehigh
        type: discovery
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: discovery
          image: sluice:0.3.0
          command:
            - node
            - bin/sluice.js
          args:
            - discover-urls
            - --dataset
            - Lehigh
            - --max-articles
            - '500'
          envFrom:
            - configMapRef:
                name: sluice-config
            - secretRef:
                name: sluice-secrets
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop:
                - ALL
          resources:
            requests:
              cpu: 250m
              memory: 256Mi
            limits:
              memory: 1Gi
          env:
            - name: INTER_REQUEST_MIN
              value: '90'
            - name: INTER_REQUEST_MAX
              value: '180'
            - name: BATCH_SLEEP_SECONDS
              value: '420'
            - name: CAPTCHA_BACKOFF_BASE
              value: '7200'
            - name: CAPTCHA_BACKOFF_MAX
              value: '21600'
      priorityClassName: dataset-lehigh
---
apiVersion: batch/v1
kind: Job
metadata:
  name: lehigh-extraction
  namespace: production
  labels:
    dataset: Lehigh
    type: extraction
spec:
  backoffLimit: 3
  ttlSecondsAfterFinished: 86400
  template:
    metadata:
      labels:
        dataset: Lehigh
        type: extraction
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      initContainers:
        - name: discovery
          image: sluice:0.3.0
          command:
            - node
            - bin/sluice.js
          args:
            - discover-urls
            - --dataset
            - Lehigh
            - --max-articles
            - '500'
          envFrom:
            - configMapRef:
                name: sluice-config
            - secretRef:
                name: sluice-secrets
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop:
                - ALL
          resources:
            requests:
              cpu: 250m
              memory: 256Mi
            limits:
              memory: 1Gi
          env:
            - name: INTER_REQUEST_MIN
              value: '90'
            - name: INTER_REQUEST_MAX
              value: '180'
            - name: BATCH_SLEEP_SECONDS
              value: '420'
            - name: CAPTCHA_BACKOFF_BASE
              value: '7200'
            - name: CAPTCHA_BACKOFF_MAX
              value: '21600'
      containers:
        - name: extraction
          image: sluice:0.3.0
          command:
            - node
            - bin/sluice.js
          args:
            - extract
            - --dataset
            - Lehigh
            - --limit
            - '20'
          envFrom:
            - configMapRef:
                name: sluice-config
            - secretRef:
                name: sluice-secrets
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop:
                - ALL
          resources:
            requests:
              cpu: 250m
              memory: 256Mi
            limits:
              memory: 1Gi
          env:
            - name: INTER_REQUEST_MIN
              value: '90'
            - name: INTER_REQUEST_MAX
              value: '180'
            - name: BATCH_SLEEP_SECONDS
              value: '420'
            - name: CAPTCHA_BACKOFF_BASE
              value: '7200'
            - name: CAPTCHA_BACKOFF_MAX
              value: '21600'
      priorityClassName: dataset-lehigh
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: lehigh-discovery
  namespace: production
  labels:
    dataset: Lehigh
    type: discovery
spec:
  schedule: 0 6 * * *
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 3600
  jobTemplate:
    metadata:
      labels:
        dataset: Lehigh
        type: discovery
    spec:
      backoffLimit: 3
      ttlSecondsAfterFinished: 86400
      template:
        metadata:
          labels:
            dataset: Lehigh
            type: discovery
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          enableServiceLinks: false
          terminationGracePeriodSeconds: 60
          securityContext:
            runAsNonRoot: true
            seccompProfile:
              type: RuntimeDefault
          containers:
            - name: discovery
              image: sluice:0.3.0
              command:
                - node
                - bin/sluice.js
              args:
                - discover-urls
                - --dataset
                - Lehigh
                - --max-articles
                - '500'
              envFrom:
                - configMapRef:
                    name: sluice-config
                - secretRef:
                    name: sluice-secrets
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities:
                  drop:
                    - ALL
              resources:
                requests:
                  cpu: 250m
                  memory: 256Mi
                limits:
                  memory: 1Gi
              env:
                - name: INTER_REQUEST_MIN
                  value: '90'
                - name: INTER_REQUEST_MAX
                  value: '180'
                - name: BATCH_SLEEP_SECONDS
                  value: '420'
                - name: CAPTCHA_BACKOFF_BASE
                  value: '7200'
                - name: CAPTCHA_BACKOFF_MAX
                  value: '21600'
          priorityClassName: dataset-lehigh
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: lehigh-extraction
  namespace: production
  labels:
    dataset: Lehigh
    type: extraction
spec:
  schedule: 15 * * * *
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 3600
  jobTemplate:
    metadata:
      labels:
        dataset: Lehigh
        type: extraction
    spec:
      backoffLimit: 3
      ttlSecondsAfterFinished: 86400
      template:
        metadata:
          labels:
            dataset: Lehigh
            type: extraction
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          enableServiceLinks: false
          terminationGracePeriodSeconds: 60
          securityContext:
            runAsNonRoot: true
            seccompProfile:
              type: RuntimeDefault
          containers:
            - name: extraction
              image: sluice:0.3.0
              command:
                - node
                - bin/sluice.js
              args:
                - extract
                - --dataset
                - Lehigh
                - --limit
                - '20'
              envFrom:
                - configMapRef:
                    name: sluice-config
                - secretRef:
                    name: sluice-secrets
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities:
                  drop:
                    - ALL
              resources:
                requests:
                  cpu: 250m
                  memory: 256Mi
                limits:
                  memory: 1Gi
              env:
                - name: INTER_REQUEST_MIN
                  value: '90'
                - name: INTER_REQUEST_MAX
                  value: '180'
                - name: BATCH_SLEEP_SECONDS
                  value: '420'
                - name: CAPTCHA_BACKOFF_BASE
                  value: '7200'
                - name: CAPTCHA_BACKOFF_MAX
                  value: '21600'
          priorityClassName: dataset-lehigh
