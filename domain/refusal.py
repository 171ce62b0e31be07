"""The two ways in which the rules say no."""


class Refusal(Exception):
    """A request that changes nothing, with a stable code and a sentence for the player."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail


class InvalidSetup(Refusal):
    """A game that can't be set up as asked. `path` leads to the field at fault."""

    def __init__(self, path: tuple[str | int, ...], detail: str) -> None:
        super().__init__("invalid_request", detail)
        self.path = path
