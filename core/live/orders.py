"""Steering a live match. Orders go through its result, so whoever may write there may steer, from anywhere."""

import time
import uuid
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Any, Literal

from nacl.exceptions import CryptoError
from nacl.public import PrivateKey, PublicKey, SealedBox
from pydantic import Field, TypeAdapter, ValidationError

from ..errors import InputError, RunError, first_problem
from ..match.spec import CameraName, Seconds, Section, Side
from ..pitch.registration import MOST_POINTS
from ..store import Result
from ..store.folder import Folder
from ..store.layout import WORK

ORDERS = "orders"
LONGEST_WAIT = 10.0


class NewCamera(Section):
    name: CameraName
    source: str = Field(max_length=2000, repr=False, description="An RTSP, SRT, UDP or HLS address. It is not stored.")
    points: list[tuple[float, float, float, float]] | None = Field(
        None, max_length=MOST_POINTS, description="u, v, x, y"
    )
    size: tuple[Side, Side] | None = None
    offset: Seconds | None = None


class AddCamera(NewCamera):
    action: Literal["add-camera"] = "add-camera"


class RemoveCamera(Section):
    action: Literal["remove-camera"] = "remove-camera"
    name: str


class MarkPeriod(Section):
    action: Literal["start-period", "end-period"]
    time: Seconds | None = None  # None is now.


class Plain(Section):
    action: Literal["swap-teams", "stop"]


Order = AddCamera | RemoveCamera | MarkPeriod | Plain
ORDER: TypeAdapter[Order] = TypeAdapter(Annotated[Order, Field(discriminator="action")])


def parse_order(keys: dict[str, Any]) -> Order:
    try:
        return ORDER.validate_python(keys)
    except ValidationError as error:
        raise InputError(first_problem(error)) from None


def send(result: Result, order: Order) -> str:
    """What the run did. Raises `InputError` if it refuses, and `RunError` if it does not answer."""
    if result.status != "running" or "live" not in result.record:
        raise InputError("only a live match that is running takes orders")
    if "key" not in result.record["live"]:
        raise InputError("the match is still starting; try again in a moment")
    folder, name = _folder(result.folder, result.record), f"{time.time_ns()}-{uuid.uuid4().hex}"
    # Sealed, since it may hold a camera's password. Only the running process has the key.
    seal = SealedBox(PublicKey(bytes.fromhex(result.record["live"]["key"])))
    folder.write_bytes(f"{name}.order", seal.encrypt(ORDER.dump_json(order)))
    deadline = time.monotonic() + LONGEST_WAIT
    while (answer := folder.read_json(f"{name}.json")) is None and time.monotonic() < deadline:
        time.sleep(0.05)
    folder.remove(f"{name}.order" if answer is None else f"{name}.json")
    if answer is None:
        raise RunError(
            f"the run did not answer within {LONGEST_WAIT:.0f} s; if it has died, run the same command again"
        )
    if answer["refused"]:
        raise InputError(answer["text"])
    return answer["text"]


class Inbox:
    def __init__(self) -> None:
        self._key, self._taken = PrivateKey.generate(), set[str]()
        self.public_key = bytes(self._key.public_key).hex()

    def take(self, result: Folder, record: dict[str, Any]) -> Iterator[tuple[str, Order]]:
        """Each new order, after the name by which to answer it."""
        folder = _folder(result, record)
        for name in (name for name in folder.names() if name.endswith(".order") and name not in self._taken):
            # One that cannot be opened was meant for a run that has died.
            with suppress(FileNotFoundError, CryptoError, ValidationError):
                order = ORDER.validate_json(SealedBox(self._key).decrypt(folder.read_bytes(name)))
                self._taken.add(name)
                yield name.removesuffix(".order"), order
            folder.remove(name)

    def answer(self, result: Folder, record: dict[str, Any], name: str, text: str, refused: bool) -> None:
        _folder(result, record).write_json(f"{name}.json", {"text": text, "refused": refused})


def _folder(result: Folder, record: dict[str, Any]) -> Folder:
    return result / WORK / record["generation"] / ORDERS
