"""One whose phone has reloaded a result is still of the company, and goes on with it."""

from django.template.loader import render_to_string

from games.lobby import presence
from games.web.board import regions
from games.web.chat.consumer import ReplayConsumer
from games.web.table import sequel
from games.web.table.topic import TABLES, Table


class ResultConsumer(ReplayConsumer):
    async def watch_own_parts(self) -> None:
        await super().watch_own_parts()
        await self.watch(TABLES, self.route["code"], self._show_the_way_on)

    async def _show_the_way_on(self, table: Table | None) -> None:
        if not table or not sequel.is_fresh(match := table.match) or match.binding:
            return
        if page := presence.pages.get(self.name):
            seat_ids = tuple(p.seat_id for p in match.players if p.owner_id == self.user_id)
            watched_id = None if seat_ids else match.match_id
            presence.pages[self.name] = page._replace(seat_ids=seat_ids, watched_id=watched_id)
        context = sequel.context(match, table.sequel, self.user_id) | {"match": match}
        await self.show("onward", regions.morph(render_to_string("table/onward.html", context)))
