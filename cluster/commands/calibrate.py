"""Place each camera and draw the pitch on its picture, or click its points with --edit."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from ...core.errors import InputError
from .options import LOOPBACK, add_overwrite, add_port, refuse_existing

if TYPE_CHECKING:
    from ...core.setup import CameraSetup


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("match", metavar="MATCH.toml")
    parser.add_argument("--out", type=Path, metavar="DIR", help="for NAME.png and NAME_points.csv")
    parser.add_argument(
        "--edit", action="store_true", help="click points in a browser; with no --out, saves to the match's own files"
    )
    add_port(parser, default=0)
    parser.add_argument("--no-browser", action="store_true", help="with --edit, only print the page's address")
    add_overwrite(parser)


def main(arguments: Namespace) -> int:
    if not (arguments.edit or arguments.out):
        raise InputError("give --out DIR, or --edit to click points (see touchline calibrate --help)")
    return _edit(arguments) if arguments.edit else _check(arguments)


def _edit(arguments: Namespace) -> int:
    from ...core.match.locations import local_path
    from ...core.match.spec import load_match
    from ...serve.editor import create_editor
    from ...serve.listening import free_address, open_in_browser, serving_in_thread, wait_until_stopped
    from ...serve.point_editing import EditedCamera

    path, address = local_path(arguments.match), free_address(LOOPBACK, arguments.port)
    match = load_match(path)
    if not match.cameras:
        raise InputError(f"{path} lists no cameras")
    cameras = [EditedCamera.of(camera, path.parent, arguments.out) for camera in match.cameras]
    with serving_in_thread(create_editor(match, cameras), address):
        if not arguments.no_browser:
            open_in_browser(address.url)
        wait_until_stopped(f"Click the points at {address.url}/ and save them there; Ctrl-C stops.")
    return 0


def _check(arguments: Namespace) -> int:
    from ...core.drawing.camera_view import calibration_picture
    from ...core.match.locations import local_path
    from ...core.match.spec import load_match
    from ...core.match.tables import write_numbers
    from ...core.media.writer import write_picture
    from ...core.pitch.registration import POINT_COLUMNS
    from ...core.placing.calibration import calibrate
    from ...core.setup import set_up

    path = local_path(arguments.match)
    match = load_match(path)
    cameras = [set_up(camera, match.pitch, path.parent) for camera in match.cameras]
    files = [(arguments.out / f"{each.name}.png", arguments.out / f"{each.name}_points.csv") for each in cameras]
    inputs = {local_path(camera.points, path.parent).resolve() for camera in match.cameras if camera.points}
    if replaced := [points for _, points in files if points.resolve() in inputs]:
        raise InputError(f"{replaced[0]} is one of the match's own points files; choose another --out")
    refuse_existing([file for pair in files for file in pair], arguments.overwrite)
    cameras, notes = calibrate(cameras, match)
    for camera, (picture, points) in zip(cameras, files, strict=True):
        write_picture(picture, calibration_picture(camera, match.pitch))
        if camera.registration:
            write_numbers(points, POINT_COLUMNS, [camera.registration.right_points])
        print(f"{camera.name}: {'; '.join(_remarks(camera))} ({picture})")
    for note in notes:
        print(note[0].upper() + note[1:] + ".")
    return 0 if all(camera.registration for camera in cameras) else 1


def _remarks(camera: "CameraSetup") -> list[str]:
    from ...graph.warnings import about_camera

    registration = camera.registration
    if not registration or registration.error is None:
        return about_camera(camera)
    measure = (
        "placed by its lines, with an estimated error of" if registration.found else "median error of a left-out point"
    )
    refined = ["refined on its lines"] * (len(registration.anchors) > 0 and not registration.found)
    return [f"{measure} {registration.error:.2f} m", *refined, *about_camera(camera)]
