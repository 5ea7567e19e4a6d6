"""Declining to place a camera."""

NO_PITCH_FITS = "the lines in its picture fit no pitch well"
CLICK_POINTS = "click its points with 'touchline calibrate MATCH.toml --edit' ('touchline init' writes that)"
STATE_SIZE = "state it under [pitch] in a match file"


class Unsure(Exception):
    """The reason, as the end of a sentence that begins "gave no metres, since"."""

    def __init__(self, reason: str, remedy: str | None = CLICK_POINTS) -> None:
        super().__init__(f"{reason}; {remedy}" if remedy else reason)
