from datetime import datetime
from typing import Annotated

from ninja import Field, Schema
from ninja.params.functions import Path

from games.ratings.models import ACTIVE_FOR, PROVISIONAL_MATCHES
from games.web.api.schemas.common import Links, Paging

PlayerName = Annotated[str, Path(description="The player's handle, in any letter case")]

_PROVISIONAL = f"Whether they have fewer than {PROVISIONAL_MATCHES} rated matches in the pool"
_ACTIVE = f"Whether they have had a rated match in the pool within {ACTIVE_FOR.days} days"
_BY_RATING = "Null on a board by wins"


class PoolRating(Schema):
    rating: int = Field(description="Everyone begins at 1500")
    matches: int = Field(description="Their rated matches in the pool")
    wins: int = Field(description="How many of those they won")
    provisional: bool = Field(description=_PROVISIONAL)
    active: bool = Field(description=_ACTIVE)


class Player(Schema):
    name: str = Field(description="The handle, as the player spells it")
    display_name: str = Field(
        description="What pages call the player. It is in any script, and not unique"
    )
    joined_at: datetime = Field(description="When they signed up")
    ratings: dict[str, PoolRating] = Field(
        description="By pool, for those that they have played in: `1v1`, `2v2`, and `multi` for "
        "three to six who each play alone"
    )


class PlayerPage(Links):
    results: list[Player] = Field(description="The latest to sign up comes first")


class Profile(Player):
    """The totals are of every finished match that is not void, casual and private ones too."""

    played: int = Field(description="How many matches they have finished")
    won: int = Field(description="How many of those they won")
    captures: int = Field(description="How many pawns they have captured")
    pawns_lost: int = Field(description="How many of their pawns have been captured")
    best_partner: str | None = Field(
        description="With whom they have won most public matches, or null"
    )


class RankingsQuery(Paging):
    board: str = Field(
        "1v1", description="By rating: `1v1`, `multi` or `2v2`. By wins: `week`, `month` or `all`"
    )
    search: str = Field("", description="A part of a name. Ranks stay those of the whole board")
    player: str = Field("", description="A name. Begins at the page that lists that player")
    inactive: bool = Field(False, description="Include the inactive in a board by rating")


class Ranking(Schema):
    rank: int = Field(description="1 for the best. Equals share one")
    name: str = Field(description="The player's handle")
    display_name: str = Field(
        description="What pages call the player. It is in any script, and not unique"
    )
    wins: int = Field(description="Their rated wins in the board's pool or period")
    rating: int | None = Field(None, description=f"Their rating in the pool. {_BY_RATING}")
    matches: int | None = Field(None, description=f"Their rated matches in the pool. {_BY_RATING}")
    provisional: bool | None = Field(None, description=f"{_PROVISIONAL}. {_BY_RATING}")
    active: bool | None = Field(None, description=f"{_ACTIVE}. {_BY_RATING}")


class RankingsPage(Links):
    results: list[Ranking] = Field(description="The best comes first")
