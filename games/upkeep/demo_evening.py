"""The demo's match among friends, played through the same steps as a real one."""

from collections.abc import Iterator, Sequence

from accounts.models import User
from games.engine import PRESETS
from games.flows.settle import settle
from games.matches import friendly, handovers, play, questions, snapshot, tables
from games.matches.actions import Action
from games.matches.choices import Kind, Question, Visibility
from games.matches.models import Match, Seat
from games.matches.take_backs import allow
from games.upkeep.demo_cup import play_on

ROLLS = 30  # after which the players call it a night. Nobody can have won by then


def hold(cast: Sequence[User]) -> Iterator[Match]:
    """One takes a move back, a latecomer gets the bot's seat, and they pause and then finish."""
    host, friend, latecomer = (user.pk for user in cast[:3])
    terms = tables.Terms(PRESETS["relaxed"], 3, Visibility.PUBLIC)
    match = tables.open_table(host, terms, [Seat(user_id=friend), Seat(bot=handovers.SUCCESSOR)])
    code = match.code
    allow(code, host, True)
    handovers.ask(code, latecomer)
    handovers.give_to_spectator(code, host, match.seats.get(user=None).pk, latecomer)
    play_on(code, friendly.may_take_back)
    if (mover := friendly.may_take_back(seen := snapshot.load(code))) and mover.owner_id:
        play.act(code, mover.owner_id, Action(Kind.TAKE_BACK, seen.log.seq))
    play_on(code, lambda match: match.log.rolls >= ROLLS)
    for question in Question:
        for user_id in (host, friend, latecomer):
            questions.ask(code, user_id, question)
    settle(code)
    yield match
