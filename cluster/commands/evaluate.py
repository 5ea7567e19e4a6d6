"""Score a result against truth."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("result", metavar="RESULT")
    parser.add_argument(
        "--truth",
        required=True,
        type=Path,
        metavar="CSV",
        help="frame,id,x,y (HOTA in metres); frame,id,left,top,width,height (HOTA on boxes); "
        "frame,left,top,width,height,role,team (F1, teams and roles); start,end,label (sound); "
        "or file,start,end,shot_class,replay,slow_motion (shots)",
    )
    parser.add_argument("--camera", help="whose boxes to score, where there are several")
    parser.add_argument(
        "--outline", type=Path, metavar="JSON", help="for F1: count only feet inside each frame's polygon"
    )
    parser.add_argument("--online", action="store_true", help="score the online tracks, which go on air")
    parser.add_argument("--json", action="store_true", help="print the scores as JSON")


def main(arguments: Namespace) -> int:
    from ...core.store import open_result
    from ...lab.evaluation import evaluate

    result = open_result(arguments.result)
    scores = evaluate(result, arguments.truth, arguments.camera, arguments.outline, arguments.online)
    print(
        json.dumps(scores) if arguments.json else "\n".join(f"{name:<24}{value:7.2f}" for name, value in scores.items())
    )
    return 0
