# The services. keda/ is the same with autoscaling, and datasets/ has two datasets as jobs.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - base
