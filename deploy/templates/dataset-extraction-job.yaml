# Replace the placeholders with a slug in lower case and the image. The job takes the dataset's stored pace.
apiVersion: batch/v1
kind: Job
metadata:
  name: DATASET_SLUG-extraction
  namespace: production
  labels: { dataset: 'DATASET_SLUG', type: extraction }
spec:
  backoffLimit: 3
  ttlSecondsAfterFinished: 86400
  template:
    metadata:
      labels: { dataset: 'DATASET_SLUG', type: extraction }
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      # Kubernetes starts Jobs in no order, so this one sees to it that discovery has run first.
      initContainers:
        - name: discovery
          image: PROCESSOR_IMAGE
          command: [node, bin/sluice.js]
          args: [discover-urls, --dataset, 'DATASET_SLUG']
          envFrom:
            - configMapRef: { name: sluice-config }
            - secretRef: { name: sluice-secrets }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            limits: { memory: 1Gi }
      containers:
        - name: extraction
          image: PROCESSOR_IMAGE
          command: [node, bin/sluice.js]
          args: [extract, --dataset, 'DATASET_SLUG']
          envFrom:
            - configMapRef: { name: sluice-config }
            - secretRef: { name: sluice-secrets }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            limits: { memory: 1Gi }
