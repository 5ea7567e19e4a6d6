"""What Ray's autoscaler, of either version, is doing."""

import json
from typing import Any

import ray
from ray._private.ray_constants import DEBUG_AUTOSCALING_STATUS
from ray.experimental.internal_kv import internal_kv_get_gcs_client


def can_grow() -> bool:
    """A cluster started by hand has an autoscaler too, which only watches and names each node's type after it."""
    launched = any(node.instance_id or node.ray_node_type_name for node in _status().cluster_resource_state.node_states)
    return launched or any(not kind.startswith("node_") for kind in _first_version().get("active_nodes", ()))


def is_adding_nodes() -> bool:
    state, report = _status().autoscaling_state, _first_version()
    coming = (state.pending_instances, state.pending_instance_requests, report.get("pending_nodes"))
    return any(coming) or any(report.get("pending_launches", {}).values())


def is_unmet(cores: float, gpus: float) -> bool:
    """Whether a request of this very size finds no room."""
    bundles = [each.request.resources_bundle for each in _status().cluster_resource_state.pending_resource_requests]
    misfits = (abs(bundle.get("CPU", 0) - cores) + abs(bundle.get("GPU", 0) - gpus) for bundle in bundles)
    return bool(cores or gpus) and any(misfit < 1e-3 for misfit in misfits)


def other_nodes() -> list[str]:
    here = ray.get_runtime_context().get_node_id()
    return [node["NodeID"] for node in ray.nodes() if node["Alive"] and node["NodeID"] != here]


def _status() -> Any:
    from ray.core.generated.autoscaler_pb2 import GetClusterStatusReply  # type: ignore[attr-defined]

    return GetClusterStatusReply.FromString(internal_kv_get_gcs_client().get_cluster_status(timeout_s=30))


def _first_version() -> dict[str, Any]:
    stored = internal_kv_get_gcs_client().internal_kv_get(DEBUG_AUTOSCALING_STATUS.encode(), None)
    return json.loads(stored or "{}").get("autoscaler_report") or {}
