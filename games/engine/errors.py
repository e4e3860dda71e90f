class LudoError(Exception):
    """`event` is the number, from 1, of the record's event at fault, if one is."""

    def __init__(self, message: str, event: int | None = None) -> None:
        super().__init__(message)
        self.event = event


class MalformedError(LudoError):
    """The input does not describe a match: a wrong type, an unknown name, an impossible setup."""


class IllegalError(LudoError):
    """The event is well formed, and the rules forbid it in this state."""
