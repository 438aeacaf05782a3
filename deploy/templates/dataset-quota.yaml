# A quota cannot select pods by label, so each dataset has a priority class that its pods name.
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: dataset-DATASET_SLUG
  labels: { dataset: 'DATASET_SLUG' }
value: 0
preemptionPolicy: Never
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: dataset-DATASET_SLUG
  namespace: production
  labels: { dataset: 'DATASET_SLUG' }
spec:
  hard: { pods: '4', requests.cpu: '1', requests.memory: 1Gi, limits.memory: 4Gi }
  scopeSelector:
    matchExpressions:
      - { scopeName: PriorityClass, operator: In, values: [dataset-DATASET_SLUG] }
