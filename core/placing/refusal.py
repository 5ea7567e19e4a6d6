"""Declining to place a camera."""


class Unsure(Exception):
    """The reason, as the end of a sentence that begins "gave no metres, since"."""

    def __init__(self, reason: str, fixed: bool = True) -> None:
        advice = "; click its points with 'touchline calibrate MATCH.toml --edit' ('touchline init' writes that)"
        super().__init__(reason + advice * fixed)
