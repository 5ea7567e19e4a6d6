"""Steer a running live match: its cameras, its periods, its teams, and its end."""

from argparse import ArgumentParser, Namespace
from typing import Any

from .options import non_negative

ORDER_KEYS = ("action", "name", "source", "points", "size", "offset", "time")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("result", metavar="RESULT", help="the folder or s3:// prefix that the run writes to")
    actions = parser.add_subparsers(required=True, dest="action", metavar="ACTION")
    adding = actions.add_parser("add-camera", help="take in another live camera, or one that was removed")
    adding.add_argument("name")
    adding.add_argument("source", help="its address; '${TOUCHLINE_NAME}' is taken from this command's environment")
    adding.add_argument("--points", metavar="CSV", help="columns u,v,x,y")
    adding.add_argument("--size", type=int, nargs=2, metavar=("W", "H"), help="at which the points were clicked")
    adding.add_argument("--offset", type=float, metavar="SECONDS", help="added to its frames' times")
    actions.add_parser("remove-camera", help="let a camera go").add_argument("name")
    for action, text in (("start-period", "kick-off"), ("end-period", "the whistle")):
        marking = actions.add_parser(action, help=f"mark {text}")
        marking.add_argument("--time", type=non_negative, metavar="SECONDS", help="match time (default: now)")
    actions.add_parser("swap-teams", help="give each team the other's kit, for the whole match")
    actions.add_parser("stop", help="end the match and finish its result")


def main(arguments: Namespace) -> int:
    from ...core.live.orders import parse_order, send
    from ...core.match.locations import locate, with_variables
    from ...core.pitch.registration import read_points
    from ...core.store import open_result

    keys: dict[str, Any] = {name: value for name, value in vars(arguments).items() if name in ORDER_KEYS}
    if "source" in keys:
        keys["source"] = with_variables(keys["source"])
        keys["points"] = keys["points"] and read_points(locate(keys["points"])).tolist()
    print(send(open_result(arguments.result), parse_order(keys)))
    return 0
