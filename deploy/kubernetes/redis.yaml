apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: hayami-redis
spec:
  serviceName: hayami-redis
  replicas: 1
  selector:
    matchLabels: &labels {app.kubernetes.io/name: hayami, app.kubernetes.io/component: redis}
  template:
    metadata:
      labels: *labels
    spec:
      terminationGracePeriodSeconds: 30
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        {runAsNonRoot: true, runAsUser: 999, fsGroup: 999, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: redis
          securityContext:
            {readOnlyRootFilesystem: true, allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
          image: redis:7.4-alpine
          command: [redis-server, --requirepass, $(REDISCLI_AUTH), --dir, /data, --save, ""]
          args: [--appendonly, "yes", --appendfsync, always, --maxmemory, 6gb, --maxmemory-policy, noeviction]
          ports: [{name: redis, containerPort: 6379}]
          env:
            - {name: REDISCLI_AUTH, valueFrom: {secretKeyRef: {name: hayami, key: redis-password}}}
          resources:
            requests: {cpu: 250m, memory: 2Gi}
            limits: {memory: 10Gi}
          readinessProbe: {exec: {command: [sh, -c, "redis-cli ping | grep -q PONG"]}, periodSeconds: 5}
          livenessProbe: {tcpSocket: {port: redis}, periodSeconds: 20}
          volumeMounts: [{name: data, mountPath: /data}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 30Gi}}}
---
apiVersion: v1
kind: Service
metadata:
  name: hayami-redis
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: hayami, app.kubernetes.io/component: redis}
  ports: [{name: redis, port: 6379}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: hayami-redis
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: hayami, app.kubernetes.io/component: redis}
  ingress:
    - from: [{podSelector: {matchLabels: {app.kubernetes.io/name: hayami}}}]
      ports: [{port: 6379}]
