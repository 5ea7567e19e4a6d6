"""What a server is told when it starts."""

import os
from dataclasses import dataclass, field
from ipaddress import ip_address

from pydantic import SecretStr

from ..core.errors import InputError
from ..core.match.locations import AnyPath

READ_VARIABLE, WRITE_VARIABLE = "TOUCHLINE_READ_TOKEN", "TOUCHLINE_WRITE_TOKEN"
SHORTEST_TOKEN = 16
MAKE_ONE = "make each with: python -c 'import secrets; print(secrets.token_urlsafe())'"


@dataclass(frozen=True)
class Tokens:
    read: SecretStr
    write: SecretStr


@dataclass(frozen=True)
class Settings:
    store: str
    tokens: Tokens | None = None
    media: list[AnyPath] = field(default_factory=list)  # Files and folders outside the store whose video may be shown.


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def tokens_for(host: str) -> Tokens | None:
    """From the environment, where neither `ps` nor a shell's history shows them."""
    read, write = os.environ.get(READ_VARIABLE, ""), os.environ.get(WRITE_VARIABLE, "")
    if not (read or write) and is_loopback(host):
        return None
    if not (read and write):
        reason = "a server with tokens" if is_loopback(host) else f"--host {host} is not loopback, so it"
        raise InputError(f"{reason} needs both {READ_VARIABLE} and {WRITE_VARIABLE}; {MAKE_ONE}")
    if read == write or not all(len(each) >= SHORTEST_TOKEN and each.isascii() for each in (read, write)):
        raise InputError(f"the two tokens must differ, and have {SHORTEST_TOKEN} ASCII characters or more; {MAKE_ONE}")
    return Tokens(SecretStr(read), SecretStr(write))
