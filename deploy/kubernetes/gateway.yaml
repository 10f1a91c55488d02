apiVersion: apps/v1
kind: Deployment
metadata:
  name: hayami-gateway
spec:
  strategy: {rollingUpdate: {maxUnavailable: 0}}
  selector:
    matchLabels: &labels {app.kubernetes.io/name: hayami, app.kubernetes.io/component: gateway}
  template:
    metadata:
      labels: *labels
    spec:
      terminationGracePeriodSeconds: 50
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        {runAsNonRoot: true, runAsUser: 10001, fsGroup: 10001, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: gateway
          securityContext:
            {readOnlyRootFilesystem: true, allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
          image: hayami-gateway
          command: [hayami, serve, --host, 0.0.0.0, --port, "8000"]
          ports: [{name: http, containerPort: 8000}]
          env:
            - {name: REDIS_PASSWORD, valueFrom: {secretKeyRef: {name: hayami, key: redis-password}}}
            - {name: HAYAMI_REDIS_URL, value: "redis://:$(REDIS_PASSWORD)@hayami-redis:6379/0"}
            - {name: HAYAMI_API_KEYS, valueFrom: {secretKeyRef: {name: hayami, key: api-keys}}}
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {memory: 3Gi}
          startupProbe: {httpGet: {path: /healthz, port: http}, periodSeconds: 2, failureThreshold: 30}
          # Patient enough to go on accepting jobs while a stage is briefly without a worker.
          readinessProbe: {httpGet: {path: /readyz, port: http}, timeoutSeconds: 5, failureThreshold: 30}
          livenessProbe: {httpGet: {path: /healthz, port: http}, periodSeconds: 20, timeoutSeconds: 10}
          lifecycle:
            # Keep answering until the Service has stopped sending requests here.
            preStop: {exec: {command: [sleep, "5"]}}
          volumeMounts: [{name: tmp, mountPath: /tmp}]
      volumes: [{name: tmp, emptyDir: {}}]
---
apiVersion: v1
kind: Service
metadata:
  name: hayami-gateway
spec:
  selector: {app.kubernetes.io/name: hayami, app.kubernetes.io/component: gateway}
  ports: [{name: http, port: 80, targetPort: http}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: hayami-gateway
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: hayami, app.kubernetes.io/component: gateway}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: hayami-gateway
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: hayami-gateway}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource: {name: cpu, target: {type: Utilization, averageUtilization: 80}}
