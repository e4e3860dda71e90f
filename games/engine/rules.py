"""The options that a match is played by, and their named presets."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from types import MappingProxyType

from games.engine.board import FOUR_ARMS, PAWNS, SIX_ARMS, Board
from games.engine.errors import MalformedError

COUNT_RANGES = {"pawns_out": range(PAWNS + 1), "pawns_to_win": range(1, PAWNS + 1)}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The defaults are the Official rules. A new option must default to the old behavior."""

    capture_bonus: bool = True
    home_bonus: bool = False
    blockades: bool = True
    safe_starts: bool = False
    shared_stars: bool = False
    pawns_out: int = 0
    pawns_to_win: int = PAWNS
    teams: bool = False
    play_on: bool = False
    capture_first: bool = False
    enter_on_one: bool = False
    three_tries: bool = False
    three_sixes: bool = True
    six_arms: bool = False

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
        if self.teams and self.play_on:
            raise MalformedError(
                "teams and play_on cannot be combined: when one team wins, the other is second"
            )
        if self.teams and self.six_arms:
            raise MalformedError("teams and six_arms cannot be combined: teams need four arms")

    @cached_property
    def board(self) -> Board:
        return SIX_ARMS if self.six_arms else FOUR_ARMS

    @cached_property
    def stars(self) -> frozenset[int]:
        """The squares that act as stars."""
        return self.board.stars.union(self.board.starts.values() if self.safe_starts else ())

    @cached_property
    def entering_faces(self) -> tuple[int, ...]:
        """Those that bring a pawn out of the yard."""
        return (1, 6) if self.enter_on_one else (6,)


OPTIONS = tuple(option.name for option in fields(Rules))

_RELAXED = Rules(home_bonus=True, blockades=False, safe_starts=True, shared_stars=True)
PRESETS = MappingProxyType(
    {
        "official": Rules(),
        "traditional": Rules(capture_bonus=False),
        "quick": Rules(pawns_out=2, pawns_to_win=1),
        "relaxed": _RELAXED,
        "master": replace(_RELAXED, capture_first=True),
    }
)


def for_seats(rules: Rules, seats: int) -> Rules:
    """The same rules, on the board that a table of this size plays on."""
    return replace(rules, six_arms=seats > len(FOUR_ARMS.colors))


def differences(rules: Rules, base: Rules = PRESETS["official"]) -> dict[str, bool | int]:
    """The options in which `rules` differ from `base`, with their values."""
    values = {name: getattr(rules, name) for name in OPTIONS}
    return {name: value for name, value in values.items() if value != getattr(base, name)}
