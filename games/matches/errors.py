class RefusedError(Exception):
    """Nothing was changed. The message is a sentence for the player."""


class StaleError(Exception):
    """The action answers a board that has moved on, as the second half of a double click does."""


class EarlyError(Exception):
    """The last roll is still on show, or a bot is thinking. Try again after this many seconds."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class LoggedOutError(Exception):
    """The login that opened the socket has ended. Nothing was done."""
