# Replace the placeholders with a slug in lower case and the image. The job takes the dataset's stored pace.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: DATASET_SLUG-discovery
  namespace: production
  labels: { dataset: 'DATASET_SLUG', type: discovery }
spec:
  schedule: '0 6 * * *'
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 3600
  jobTemplate:
    metadata:
      labels: { dataset: 'DATASET_SLUG', type: discovery }
    spec:
      backoffLimit: 3
      ttlSecondsAfterFinished: 86400
      template:
        metadata:
          labels: { dataset: 'DATASET_SLUG', type: discovery }
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          enableServiceLinks: false
          terminationGracePeriodSeconds: 60
          securityContext:
            runAsNonRoot: true
            seccompProfile: { type: RuntimeDefault }
          containers:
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
