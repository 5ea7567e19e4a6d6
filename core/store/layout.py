"""The names of everything in a result."""

from ..corrections.ledger import FOLDER as CORRECTIONS

FORMAT = 1
RECORD = "run.json"
CAMERA_TABLES, BROADCAST_TABLES = ("tracks", "boxes"), ("sound", "shots", "events")
TABLES = CAMERA_TABLES + BROADCAST_TABLES
# One file a table, so that replacing a table is one atomic step.
TABLE_FILE = "part-0.parquet"
WORK = "_work"
OWN_FOLDERS = (*TABLES, CORRECTIONS, WORK)
LOCK = "lock"
OBSERVATIONS = "observations"
REGIONS = "regions.json"
FUSED = "fused"
ONLINE = "online"


def part_name(window: int) -> str:
    return f"{window:06d}.parquet"
