from datetime import datetime
from typing import Annotated, Literal

from ninja import Field, Schema
from ninja.params.functions import Path

from games.matches.choices import Preset
from games.web.api.schemas.common import Links, Paging, one_of

TournamentCode = Annotated[
    str, Path(description="The tournament's code, from the address of its page")
]


class TournamentQuery(Paging):
    status: str = Field("", description="Only the `upcoming`, `running` or `finished`")


class TournamentSummary(Schema):
    code: str = Field(description="Names the tournament in addresses")
    name: str = Field(description="What its organiser calls it")
    description: str = Field(description="What its organiser says of it, which may be nothing")
    weekly: bool = Field(description="Whether another follows it each week")
    organiser: str = Field(description="The name of the player who created it")
    status: Literal["upcoming", "running", "finished", "cancelled"] = Field(
        description="How far it has come. An arena or a league can be joined while `running` too"
    )
    format: Literal["knockout", "league", "arena"] = Field(
        description="In a knockout each table's winner goes on. In a league all play for points. "
        "An arena has no rounds, and seats whoever is free"
    )
    rounds: int | None = Field(description="How many a league has. Null for any other")
    minutes: int | None = Field(description="How long an arena runs. Null for any other")
    round: int = Field(description="The latest to be drawn, or 0 before the start. 1 in an arena")
    seats: int = Field(description="The most players at a table: 2 to 6")
    rules: str = one_of(Preset, "The preset, or `custom` for any other options")
    options: dict[str, bool | int] = Field(
        description="The rule options, as a match's record has them"
    )
    clock: str = Field(description="How much time the players have: `standard` or `fast`")
    rated: bool = Field(description="Whether its matches are played for ratings")
    players: int = Field(description="How many have entered, with those who left after the start")
    winner: str | None = Field(description="The winner's name, or null if it has none")
    winners: list[str] = Field(
        description="All in first place. Several if a knockout was finished early"
    )
    starts_at: datetime | None = Field(
        description="When it is set to start, or null if the organiser starts it"
    )
    started_at: datetime | None = Field(description="When it did start, or null if it has not")
    ends_at: datetime | None = Field(description="When its time is up, or it was told to finish")
    ended_at: datetime | None = Field(description="When it ended, or null if it has not")


class TournamentPage(Links):
    results: list[TournamentSummary] = Field(description="The latest to be created comes first")


class Standing(Schema):
    """Before the start, all but the names are null."""

    place: int | None = Field(
        description="1 for the best. Null for one who left or never came, in a league before its "
        "first result, and in a knockout until it has finished"
    )
    name: str = Field(description="The player's name")
    display_name: str = Field(
        description="What pages call the player. It is in any script, and not unique"
    )
    seed: int | None = Field(description="Their rank by rating at the start, with 1 the highest")
    rounds: int | None = Field(description="Those in which their table has been decided")
    wins: int | None = Field(
        description="The matches that they won, not by a bye, a walkover or a tie"
    )
    points: int | None = Field(description="Their points. Null in a knockout")
    opponents_points: int | None = Field(
        description="The sum of their opponents' points, which breaks ties. Only in a league"
    )
    left: Literal["withdrew", "removed", "absent"] | None = Field(
        description="Why they left before the end, or null if they did not"
    )


class TournamentSeat(Schema):
    name: str = Field(description="The player's name")
    place: int | None = Field(
        description="At this table. Null until it is decided, and for one who did not play"
    )


class TournamentTable(Schema):
    round: int = Field(description="The round that it belongs to, from 1")
    decided: bool = Field(description="Whether its places are final")
    match: str | None = Field(description="The code of its match, if one has started")
    voided: bool = Field(
        description="Whether that match was voided after its round, so that its result stands here"
    )
    players: list[TournamentSeat] = Field(
        description="Who was drawn at it. One alone has a bye, or in an arena a bot"
    )


class Tournament(TournamentSummary):
    standings: list[Standing] = Field(description="The best first, or in the order of joining")
    tables: list[TournamentTable] = Field(description="Every table drawn so far, by round")
