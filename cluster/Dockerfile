# From the repository's root:
#   docker build -f cluster/Dockerfile -t touchline .
# For GPUs, add: --build-arg EXTRAS='[torch]'
FROM python:3.11-slim-bookworm

# FFmpeg reads SRT. Ray's launcher copies files with rsync, and KubeRay probes with wget.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ffmpeg procps rsync wget \
    && rm -rf /var/lib/apt/lists/*

ARG EXTRAS=
COPY . /src
# Ray's autoscaler needs the Kubernetes client in a pod, and an SSH key library on EC2.
RUN pip install --no-cache-dir "/src${EXTRAS}" cryptography kubernetes \
    && useradd --create-home --uid 1000 ray

ENV RAY_USAGE_STATS_ENABLED=0 RAY_worker_niceness=0
USER 1000
WORKDIR /home/ray
CMD ["touchline", "--help"]
