# Ray's cluster launcher. Put in your image, key and instance profile, then: ray up cluster/aws.yaml
cluster_name: touchline
max_workers: 24
upscaling_speed: 10
idle_timeout_minutes: 3

provider:
  type: aws
  region: eu-west-1
  cache_stopped_nodes: false

auth:
  ssh_user: ubuntu

docker:
  image: YOUR_REGISTRY/touchline:0.1.0
  container_name: touchline
  pull_before_run: true

head_node_type: head
available_node_types:
  head:
    # Its cores are kept for the driver, fusion and the server, which reserve none.
    resources: {CPU: 0}
    node_config:
      InstanceType: m7i.xlarge
      # It may launch instances, pass the workers' role, and read and write your buckets.
      IamInstanceProfile: {Name: touchline-head}
      BlockDeviceMappings: &disk
        - DeviceName: /dev/sda1
          Ebs: {VolumeSize: 140}
  cpu:
    min_workers: 0
    max_workers: 20
    resources: {CPU: 4}
    node_config:
      InstanceType: c7i.xlarge
      # It may read and write your buckets.
      IamInstanceProfile: &worker {Name: touchline-worker}
      BlockDeviceMappings: *disk
  gpu:
    # For --device cuda, with an image that has the torch extra.
    min_workers: 0
    max_workers: 4
    resources: {CPU: 8, GPU: 1}
    node_config:
      InstanceType: g6.2xlarge
      IamInstanceProfile: *worker
      BlockDeviceMappings: *disk

# The image has all that is needed. Ray's defaults would install another Ray.
setup_commands: []
head_setup_commands: []
worker_setup_commands: []

# The dashboard takes jobs from anyone who reaches it, so it stays on loopback: use `ray dashboard` for a tunnel.
head_start_ray_commands:
  - ray stop
  - ray start --head --port=6379 --dashboard-host=127.0.0.1 --disable-usage-stats --autoscaling-config=~/ray_bootstrap_config.yaml
worker_start_ray_commands:
  - ray stop
  - ray start --address=$RAY_HEAD_IP:6379 --disable-usage-stats
