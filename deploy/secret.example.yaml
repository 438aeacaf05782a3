# Not part of any kustomization. Fill in a copy outside the repository, and apply that.
apiVersion: v1
kind: Secret
metadata:
  name: sluice-secrets
  namespace: production
stringData:
  DATABASE_URL: postgres://USER:PASSWORD@HOST:5432/sluice
  AMQP_URL: amqp://USER:PASSWORD@HOST:5672/sluice
  # provider-api refuses to start while this is empty.
  SLUICE_API_KEY: ''
