"""The ways in which the rules say no."""


class Refusal(Exception):
    """A request that changes nothing, with a stable code and a sentence for the player."""

    # Seconds until the same request may succeed, if that is known.
    retry_after: int | None = None

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail


class InvalidRequest(Refusal):
    """A request that is wrong in itself, such as an impossible option. `path` leads to it."""

    def __init__(self, path: tuple[str | int, ...], detail: str) -> None:
        super().__init__("invalid_request", detail)
        self.path = path


class InvalidField(InvalidRequest):
    """In a schema's manner: `fault` says what is wrong, and the sentence adds where."""

    def __init__(self, path: tuple[str | int, ...], fault: str) -> None:
        super().__init__(path, f"{'.'.join(map(str, path))}: {fault}")
        self.fault = fault
