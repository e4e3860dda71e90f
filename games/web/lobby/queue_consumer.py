from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Sanction
from games.lobby import pairing
from games.lobby.models import Ticket
from games.matches.errors import RefusedError
from games.matches.models import Match, Seat
from games.web.live import hubs
from games.web.live.consumer import PageConsumer
from games.web.live.socket import NOT_NOW, Close
from games.web.lobby import queue
from runtime import lanes, sockets

OFFER_COMPUTER_AFTER = timedelta(seconds=10)


class Holder(NamedTuple):
    socket_name: str
    user_id: int


class Waiting(NamedTuple):
    queues: dict[pairing.Pool, dict[int, str]]
    offer_computer: bool

    def render(self, pool: pairing.Pool, apart: set[int], *, warned: bool) -> str:
        return queue.render(pool, queue.names(self.queues, apart), warned, self.offer_computer)


class Out(NamedTuple):
    sanction: Sanction | None


Fate = Waiting | Match | Out


class Tickets(hubs.Topic[Holder, Fate]):
    """What has become of each ticket that a page holds. The queues are read once for all."""

    poll_seconds = 1
    rest_seconds, max_rest_seconds = 0.1, 0.4

    def group(self, key: Holder) -> str:
        return sockets.group(key.user_id)

    def changes(self, known: Mapping[Holder, Fate | None]) -> Mapping[Holder, Fate]:
        names = [holder.socket_name for holder in known]
        held = Ticket.objects.in_bulk(names, field_name="channel")
        gone = [holder.user_id for holder in known if holder.socket_name not in held]
        seats = Seat.objects.in_paired_play(gone).select_related("match")
        paired, queues = {seat.user_id: seat.match for seat in seats}, pairing.queues()

        def fate(holder: Holder) -> Fate:
            if ticket := held.get(holder.socket_name):
                return Waiting(queues, timezone.now() - ticket.joined_at >= OFFER_COMPUTER_AFTER)
            if holder.user_id in paired:
                return paired[holder.user_id]
            return Out(Sanction.objects.barring().filter(user=holder.user_id).first())

        return {holder: now for holder, was in known.items() if (now := fate(holder)) != was}


TICKETS = Tickets()


class PairingConsumer(PageConsumer):
    """To hold this socket is to be in the queue, so shutting the page leaves it."""

    may_hold_a_ticket = False

    async def watch_own_parts(self) -> None:
        assert self.login
        session_key, user_id, _hash = self.login
        if not (pool := pairing.find(**self.route)):
            await self.dismiss(_("There is no such queue."), Close.STAY_AWAY)
        self.pool = pool
        since = queue.waiting_since(user_id, QueryDict(self.scope["query_string"]).get("place", ""))
        self.may_hold_a_ticket = True
        try:
            self.is_warned = await lanes.TICKETS.run(
                pairing.enter, user_id, self.pool, self.name, session_key, since
            )
        except RefusedError as refusal:
            await self._turn_away(str(refusal))
        else:
            await self.watch(TICKETS, Holder(self.name, user_id), self._show_fate)

    async def closed(self) -> None:
        await super().closed()
        if self.may_hold_a_ticket:
            with suppress(*NOT_NOW):  # unseen, it soon counts for nothing
                await lanes.TICKETS.run(pairing.drop, self.name)

    async def _show_fate(self, fate: Fate) -> None:
        match fate:
            case Waiting():
                await self.show("queue", fate.render(self.pool, self.apart, warned=self.is_warned))
            case Match():
                self.may_hold_a_ticket = False
                await self.show("queue", queue.render_paired(fate))
            case Out(None):
                await self._turn_away(
                    _("You left it, or joined a queue or a match on another page.")
                )
            case Out(sanction) if sanction:
                await self._turn_away(sanction.explanation)

    async def _turn_away(self, why: str) -> None:
        is_barred = await lanes.READS.run(
            Sanction.objects.barring().filter(user=self.user_id).exists
        )
        await self.show("queue", queue.render_out(self.pool, why, is_barred=is_barred))
        # A reconnection would queue the user again.
        await self.send_away("", Close.STAY_AWAY)
