# Services and dataset jobs read this. docs/reference/configuration.md lists the other variables.
apiVersion: v1
kind: ConfigMap
metadata:
  name: sluice-config
data:
  LOG_FORMAT: json
  DATABASE_POOL_SIZE: '5'
  ESPN_REQUESTS_PER_SECOND: '1'
