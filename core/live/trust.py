"""The certificates by which an https or rtsps feed is known to be the one that the user named."""

import os
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ..errors import InputError

VARIABLE = "TOUCHLINE_CERTIFICATES"
REMEDY = f"it must be in date and name the address's host; a self-signed one goes in the file that {VARIABLE} names"


def own_certificates() -> str:
    """Those trusted beside the public authorities. As text, since another node may be the one that connects."""
    if not (path := os.environ.get(VARIABLE)):
        return ""
    try:
        text = Path(path).read_text("ascii", "ignore")
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(cadata=text)
    except (OSError, ValueError) as error:
        raise InputError(f"{VARIABLE} must name a file of certificates in PEM form: {error}") from error
    return text


@contextmanager
def trusted_file(own: str) -> Iterator[str]:
    from certifi import where

    if not own:
        yield where()
        return
    with TemporaryDirectory(prefix="touchline-") as folder:
        (path := Path(folder, "trusted.pem")).write_bytes(Path(where()).read_bytes() + b"\n" + own.encode())
        yield str(path)
