# A cluster that grows and shrinks with the cameras. It needs the KubeRay operator, 1.4 or later.
# The secret `touchline` holds the AWS_* settings, the server's tokens and any TOUCHLINE_* camera passwords.
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: touchline
spec:
  rayVersion: "2.61.0"
  enableInTreeAutoscaling: true
  autoscalerOptions:
    version: v2
    idleTimeoutSeconds: 120
  headGroupSpec:
    rayStartParams:
      # Its cores are kept for the driver, fusion and the server, which reserve none.
      num-cpus: "0"
    template:
      spec:
        restartPolicy: Never
        containers:
          - name: ray
            image: &image YOUR_REGISTRY/touchline:0.1.0
            envFrom: &settings
              - secretRef: {name: touchline}
            resources:
              requests: {cpu: "4", memory: 8Gi}
              limits: {cpu: "4", memory: 8Gi}
  workerGroupSpecs:
    - groupName: cpu
      replicas: 0
      minReplicas: 0
      maxReplicas: 20
      rayStartParams: {}
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: ray
              image: *image
              envFrom: *settings
              resources:
                requests: {cpu: "2", memory: 4Gi}
                limits: {cpu: "2", memory: 4Gi}
    # For --device cuda, with an image that has the torch extra.
    - groupName: gpu
      replicas: 0
      minReplicas: 0
      maxReplicas: 4
      rayStartParams: {}
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: ray
              image: *image
              envFrom: *settings
              resources:
                requests: {cpu: "4", memory: 16Gi, nvidia.com/gpu: "1"}
                limits: {cpu: "4", memory: 16Gi, nvidia.com/gpu: "1"}
---
# Ray runs any code that reaches its ports. Only its own pods, job submitters and the operator may.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: touchline
spec:
  podSelector:
    matchLabels: {ray.io/cluster: touchline}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {ray.io/cluster: touchline}
        - podSelector:
            matchLabels: {app.kubernetes.io/name: touchline-submitter}
        - namespaceSelector: {}
          podSelector:
            matchLabels: {app.kubernetes.io/component: kuberay-operator}
    # `run --serve`, which has tokens of its own.
    - ports:
        - port: 8000
