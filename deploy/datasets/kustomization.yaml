apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - mizzou.yaml
  - lehigh.yaml
images:
  - { name: sluice, newName: sluice, newTag: 0.3.0 }
