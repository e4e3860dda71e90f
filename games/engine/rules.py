"""The options that a match is played by, and their named presets."""

from dataclasses import dataclass, fields
from types import MappingProxyType

from games.engine.board import PAWNS, STARS, STARS_AND_STARTS
from games.engine.errors import MalformedError

COUNT_RANGES = {"pawns_out": range(PAWNS + 1), "pawns_to_win": range(1, PAWNS + 1)}


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The defaults are the Official rules. A new option must default to the old behavior."""

    capture_bonus: bool = True
    home_bonus: bool = False
    blockades: bool = True
    safe_starts: bool = False
    shared_stars: bool = False
    pawns_out: int = 0
    pawns_to_win: int = PAWNS

    def __post_init__(self) -> None:
        for option in fields(self):
            value = getattr(self, option.name)
            if counts := COUNT_RANGES.get(option.name):
                if type(value) is not int or value not in counts:
                    raise MalformedError(
                        f"{option.name} must be a whole number from {counts[0]} to {counts[-1]}"
                    )
            elif type(value) is not bool:
                raise MalformedError(f"{option.name} must be true or false")

    @property
    def stars(self) -> frozenset[int]:
        """The squares that act as stars."""
        return STARS_AND_STARTS if self.safe_starts else STARS


PRESETS = MappingProxyType(
    {
        "official": Rules(),
        "traditional": Rules(capture_bonus=False),
        "quick": Rules(pawns_out=2, pawns_to_win=1),
        "relaxed": Rules(home_bonus=True, blockades=False, safe_starts=True, shared_stars=True),
    }
)
