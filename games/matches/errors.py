class RefusedError(Exception):
    """Nothing was changed. The message is a sentence for the player."""


class StaleError(Exception):
    """The action answers a board that has moved on, as the second half of a double click does."""
