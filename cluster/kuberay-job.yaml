# One match, on the cluster of kuberay-cluster.yaml. After a failure, delete it and apply it again to resume.
apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: touchline-match
spec:
  entrypoint: touchline run s3://YOUR_BUCKET/final/match.toml --out s3://YOUR_BUCKET/results/final --address auto
  clusterSelector:
    ray.io/cluster: touchline
  submitterPodTemplate:
    metadata:
      labels: {app.kubernetes.io/name: touchline-submitter}
    spec:
      restartPolicy: Never
      containers:
        - name: submitter
          image: YOUR_REGISTRY/touchline:0.1.0
