# Create the Secret `hayami` first, and name your own images here. See docs/deployment.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [redis.yaml, gateway.yaml, tokenizer.yaml, embedding.yaml, clustering.yaml]
images:
  - {name: hayami-gateway, newName: registry.example.com/hayami-gateway, newTag: "0.2.0"}
  - {name: hayami-tokenizer, newName: registry.example.com/hayami-tokenizer, newTag: "0.2.0"}
  - {name: hayami-embedding, newName: registry.example.com/hayami-embedding, newTag: "0.2.0"}
  - {name: hayami-clustering, newName: registry.example.com/hayami-clustering, newTag: "0.2.0"}
