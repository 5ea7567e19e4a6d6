"""Settings that stop our libraries from calling their makers. They are read on import."""

import os

OFFLINE = {
    "NNCF_CI": "1",
    "OPENVINO_TELEMETRY_OPTOUT": "1",
    "RAY_USAGE_STATS_ENABLED": "0",
    "YOLO_AUTOINSTALL": "false",
    "YOLO_OFFLINE": "1",
}


def keep_libraries_offline() -> None:
    os.environ.update(OFFLINE)
