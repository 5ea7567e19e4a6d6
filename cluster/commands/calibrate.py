"""Check each camera's points: draw the pitch on its picture, and print the error."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from .options import add_overwrite, refuse_existing


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("match", metavar="MATCH.toml")
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="for NAME.png and NAME_points.csv")
    add_overwrite(parser)


def main(arguments: Namespace) -> int:
    import numpy as np

    from ...core.drawing.camera_view import calibration_picture
    from ...core.match.locations import local_path
    from ...core.match.spec import load_match
    from ...core.match.tables import write_numbers
    from ...core.media.writer import write_picture
    from ...core.pitch.registration import POINT_COLUMNS
    from ...core.setup import set_up
    from ...graph.warnings import about_registration

    path = local_path(arguments.match)
    match = load_match(path)
    cameras = [set_up(camera, match.pitch, path.parent) for camera in match.cameras]
    files = [(arguments.out / f"{each.name}.png", arguments.out / f"{each.name}_points.csv") for each in cameras]
    refuse_existing([file for pair in files for file in pair], arguments.overwrite)
    for camera, (picture, points) in zip(cameras, files, strict=True):
        write_picture(picture, calibration_picture(camera, match.pitch))
        registration = camera.registration
        if registration:
            right = np.delete(registration.points, [row - 1 for row in registration.rejected], axis=0)
            write_numbers(points, POINT_COLUMNS, [right])
        error = (
            f"median error of a left-out point {registration.error:.2f} m"
            if registration and registration.error is not None
            else ""
        )
        print(f"{camera.name}: {'; '.join(filter(None, [error, *about_registration(registration)]))} ({picture})")
    return 0 if all(camera.registration for camera in cameras) else 1
