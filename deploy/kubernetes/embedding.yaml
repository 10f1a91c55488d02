apiVersion: apps/v1
kind: Deployment
metadata:
  name: hayami-embedding
spec:
  # Workers of two releases would keep rebuilding each other's schemas. Jobs wait meanwhile.
  strategy: {type: Recreate}
  selector:
    matchLabels: &labels {app.kubernetes.io/name: hayami, app.kubernetes.io/component: embedding}
  template:
    metadata:
      labels: *labels
    spec:
      terminationGracePeriodSeconds: 120
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        {runAsNonRoot: true, runAsUser: 10001, fsGroup: 10001, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: embedding
          securityContext:
            {readOnlyRootFilesystem: true, allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
          image: hayami-embedding
          command: [hayami, worker, embedding]
          env:
            - {name: REDIS_PASSWORD, valueFrom: {secretKeyRef: {name: hayami, key: redis-password}}}
            - {name: HAYAMI_REDIS_URL, value: "redis://:$(REDIS_PASSWORD)@hayami-redis:6379/0"}
            - {name: HAYAMI_HEARTBEAT_FILE, value: /tmp/heartbeat}
          resources:
            requests: {cpu: 250m, memory: 512Mi}
            limits: {memory: 3Gi}
          startupProbe:
            exec: &beating {command: [sh, -c, "find /tmp/heartbeat -mmin -1 | grep -q ."]}
            periodSeconds: 5
            failureThreshold: 360
          readinessProbe: {exec: *beating, periodSeconds: 15}
          livenessProbe: {exec: *beating, periodSeconds: 30, failureThreshold: 10}
          volumeMounts: [{name: tmp, mountPath: /tmp}]
      volumes: [{name: tmp, emptyDir: {}}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: hayami-embedding
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: hayami-embedding}
  minReplicas: 1
  maxReplicas: 10
  metrics:
    - type: External
      external:
        metric: {name: hayami_queue_depth, selector: {matchLabels: {stage: embedding}}}
        target: {type: AverageValue, averageValue: "10"}
