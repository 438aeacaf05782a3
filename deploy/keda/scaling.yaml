# espn-fetcher does not scale: its replicas share one pace, so more of them fetch no faster.
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  name: sluice-rabbitmq
spec:
  secretTargetRef:
    - { parameter: host, name: sluice-secrets, key: AMQP_URL }
---
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  name: sluice-postgres
spec:
  secretTargetRef:
    - { parameter: connection, name: sluice-secrets, key: DATABASE_URL }
---
# One replica for each 1,000 waiting documents.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: season-producer
spec:
  scaleTargetRef: { name: season-producer }
  minReplicaCount: 1
  maxReplicaCount: 4
  triggers:
    - type: rabbitmq
      authenticationRef: { name: sluice-rabbitmq }
      metadata:
        protocol: amqp
        queueName: sluice.season-producer.documents
        mode: QueueLength
        value: '1000'
---
# Messages only wake the processor. Its real queue is a table.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: article-processor
spec:
  scaleTargetRef: { name: article-processor }
  minReplicaCount: 1
  maxReplicaCount: 4
  triggers:
    - type: postgresql
      authenticationRef: { name: sluice-postgres }
      metadata:
        query: SELECT count(*) FROM article_tasks WHERE failure IS NULL
        targetQueryValue: '5000'
---
# A host is fetched by one worker at a time, so this counts hosts and not links.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: dataset-extraction
spec:
  scaleTargetRef: { name: dataset-extraction }
  minReplicaCount: 1
  maxReplicaCount: 4
  triggers:
    - type: postgresql
      authenticationRef: { name: sluice-postgres }
      metadata:
        query: SELECT count(DISTINCT fetch_host) FROM candidate_links WHERE due_at <= now()
        targetQueryValue: '500'
