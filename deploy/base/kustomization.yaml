apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: production
# namespace.yaml is applied apart, so that "kubectl delete -k" leaves the namespace and its other tenants.
resources:
  - config.yaml
  - provider-api.yaml
  - tier-scheduler.yaml
  - espn-fetcher.yaml
  - season-producer.yaml
  - dataset-discovery.yaml
  - dataset-extraction.yaml
  - article-processor.yaml
patches:
  - path: every-service.patch.yaml
    target: { kind: Deployment }
labels:
  - pairs: { app.kubernetes.io/part-of: sluice }
    includeTemplates: true
images:
  - { name: sluice, newName: sluice, newTag: 0.3.0 }
