# The output of: sluice dataset manifests Mizzou --quota
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: dataset-mizzou
  labels:
    dataset: Mizzou
value: 0
preemptionPolicy: Never
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: dataset-mizzou
  namespace: production
  labels:
    dataset: Mizzou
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
          - dataset-mizzou
---
apiVersion: batch/v1
kind: Job
metadata:
  name: mizzou-discovery
  namespace: production
  labels:
    dataset: Mizzou
    type: discovery
spec:
  backoffLimit: 3
  ttlSecondsAfterFinished: 86400
  template:
    metadata:
      labels:
        dataset: Mizzou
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
            - Mizzou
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
              value: '5'
            - name: INTER_REQUEST_MAX
              value: '15'
            - name: BATCH_SLEEP_SECONDS
              value: '30'
            - name: CAPTCHA_BACKOFF_BASE
              value: '1800'
            - name: CAPTCHA_BACKOFF_MAX
              value: '7200'
      priorityClassName: dataset-mizzou
---
apiVersion: batch/v1
kind: Job
metadata:
  name: mizzou-extraction
  namespace: production
  labels:
    dataset: Mizzou
    type: extraction
spec:
  backoffLimit: 3
  ttlSecondsAfterFinished: 86400
  template:
    metadata:
      labels:
        dataset: Mizzou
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
            - Mizzou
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
              value: '5'
            - name: INTER_REQUEST_MAX
              value: '15'
            - name: BATCH_SLEEP_SECONDS
              value: '30'
            - name: CAPTCHA_BACKOFF_BASE
              value: '1800'
            - name: CAPTCHA_BACKOFF_MAX
              value: '7200'
      containers:
        - name: extraction
          image: sluice:0.3.0
          command:
            - node
            - bin/sluice.js
          args:
            - extract
            - --dataset
            - Mizzou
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
              value: '5'
            - name: INTER_REQUEST_MAX
              value: '15'
            - name: BATCH_SLEEP_SECONDS
              value: '30'
            - name: CAPTCHA_BACKOFF_BASE
              value: '1800'
            - name: CAPTCHA_BACKOFF_MAX
              value: '7200'
      priorityClassName: dataset-mizzou
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: mizzou-discovery
  namespace: production
  labels:
    dataset: Mizzou
    type: discovery
spec:
  schedule: 0 6 * * *
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 3600
  jobTemplate:
    metadata:
      labels:
        dataset: Mizzou
        type: discovery
    spec:
      backoffLimit: 3
      ttlSecondsAfterFinished: 86400
      template:
        metadata:
          labels:
            dataset: Mizzou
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
                - Mizzou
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
                  value: '5'
                - name: INTER_REQUEST_MAX
                  value: '15'
                - name: BATCH_SLEEP_SECONDS
                  value: '30'
                - name: CAPTCHA_BACKOFF_BASE
                  value: '1800'
                - name: CAPTCHA_BACKOFF_MAX
                  value: '7200'
          priorityClassName: dataset-mizzou
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: mizzou-extraction
  namespace: production
  labels:
    dataset: Mizzou
    type: extraction
spec:
  schedule: 15 * * * *
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 3600
  jobTemplate:
    metadata:
      labels:
        dataset: Mizzou
        type: extraction
    spec:
      backoffLimit: 3
      ttlSecondsAfterFinished: 86400
      template:
        metadata:
          labels:
            dataset: Mizzou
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
                - Mizzou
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
                  value: '5'
                - name: INTER_REQUEST_MAX
                  value: '15'
                - name: BATCH_SLEEP_SECONDS
                  value: '30'
                - name: CAPTCHA_BACKOFF_BASE
                  value: '1800'
                - name: CAPTCHA_BACKOFF_MAX
                  value: '7200'
          priorityClassName: dataset-mizzou
