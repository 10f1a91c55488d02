apiVersion: apps/v1
kind: Deployment
metadata:
  name: hayami-tokenizer
spec:
  # A job keeps to one release while that has workers in every stage, so nothing needs draining.
  strategy: {rollingUpdate: {maxUnavailable: 0}}
  selector:
    matchLabels: &labels {app.kubernetes.io/name: hayami, app.kubernetes.io/component: tokenizer}
  template:
    metadata:
      labels: *labels
    spec:
      # Longer than HAYAMI_STEP_SECONDS: a worker that is scaled away finishes its step. An idle one exits at once.
      terminationGracePeriodSeconds: 1830
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        {runAsNonRoot: true, runAsUser: 10001, fsGroup: 10001, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: tokenizer
          securityContext:
            {readOnlyRootFilesystem: true, allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
          image: hayami-tokenizer
          command: [hayami, worker, tokenizer]
          env:
            - {name: REDIS_PASSWORD, valueFrom: {secretKeyRef: {name: hayami, key: redis-password}}}
            - {name: HAYAMI_REDIS_URL, value: "redis://:$(REDIS_PASSWORD)@hayami-redis:6379/0"}
            - {name: HAYAMI_HEARTBEAT_FILE, value: /tmp/heartbeat}
          resources:
            requests: {cpu: "1", memory: 512Mi}
            limits: {memory: 2Gi}
          startupProbe:
            exec: &beating {command: [sh, -c, "find /tmp/heartbeat -mmin -1 | grep -q ."]}
            periodSeconds: 5
            failureThreshold: 24
          readinessProbe: {exec: *beating, periodSeconds: 15}
          livenessProbe: {exec: *beating, periodSeconds: 30, failureThreshold: 10}
          volumeMounts: [{name: tmp, mountPath: /tmp}]
      volumes: [{name: tmp, emptyDir: {}}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: hayami-tokenizer
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: hayami-tokenizer}
  minReplicas: 1
  maxReplicas: 10
  metrics:
    - type: External
      external:
        metric: {name: hayami_queue_depth, selector: {matchLabels: {stage: tokenizer}}}
        target: {type: AverageValue, averageValue: "10"}
