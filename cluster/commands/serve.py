"""Serve results over HTTP: the viewer, overlays for broadcast graphics, and the API."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...core.errors import InputError
from .options import add_host, add_port, count

if TYPE_CHECKING:
    from ...serve.listening import Address
    from ...serve.settings import Settings


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("store", metavar="STORE", help="one result, or a folder or s3:// prefix of results")
    add_port(parser)
    add_host(parser)
    parser.add_argument(
        "--media",
        action="append",
        default=[],
        metavar="DIR",
        help="a folder or s3:// prefix outside the store whose video the viewer may show; may be repeated",
    )
    parser.add_argument("--replicas", type=count, metavar="N", help="the most that the server grows to")


def main(arguments: Namespace) -> int:
    from ...core.match.locations import locate
    from ...serve.footage import own_footage
    from ...serve.listening import free_address
    from ...serve.settings import Settings, tokens_for
    from ...serve.store import Store

    tokens = tokens_for(arguments.host)
    address = free_address(arguments.host, arguments.port)
    for folder in map(locate, arguments.media):
        if not folder.exists():
            raise InputError(f"--media: {folder} does not exist")
    Store(arguments.store).check()
    media = [locate(folder).resolve() for folder in arguments.media] + own_footage(arguments.store)
    return serve_until_stopped(Settings(arguments.store, tokens, media), address, arguments.replicas)


def serve_until_stopped(
    settings: "Settings", address: "Address", replicas: int | None = None, pages: Sequence[tuple[str, str]] = ()
) -> int:
    from ...serve.deployment import serving
    from ...serve.listening import sole_use_of, wait_until_stopped

    with sole_use_of(address), serving(settings, address, replicas):
        links = [f"  {label:<8} {address.url}{path}" for label, path in [("Viewer", "/"), *pages, ("API", "/docs")]]
        wait_until_stopped("\n".join([f"Serving {settings.store}; Ctrl-C stops.", *links]))
    return 0
