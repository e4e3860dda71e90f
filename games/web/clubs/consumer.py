from collections.abc import Mapping

from django.template.loader import render_to_string

from accounts.models import User
from games.clubs.models import Club
from games.web.clubs.presenter import Room, roster
from games.web.live import hubs
from games.web.live.consumer import PageConsumer
from games.web.live.socket import Close


class Rooms(hubs.Topic[str, Room]):
    """By the club's code. Like the lobby it has no pushes, and a notice calls the members."""

    poll_seconds = 3
    rest_seconds = 0.25
    heeds_blocks = True

    def changes(self, known: Mapping[str, Room | None]) -> Mapping[str, Room]:
        rooms = {club.code: Room.of(club) for club in Club.objects.filter(code__in=known)}
        return {code: room for code, room in rooms.items() if room != known[code]}


ROOMS = Rooms()


class ClubConsumer(PageConsumer):
    listed: tuple[list[User], int] | None = None

    async def watch_own_parts(self) -> None:
        await self.watch(ROOMS, self.route["code"], self._show_room)

    async def _show_room(self, room: Room | None) -> None:
        assert self.user_id
        if not (room and room.admits(self.user_id)):
            await self.say(render_to_string("clubs/shut_out.html"))
            await self.send_away("", Close.STAY_AWAY)
            return
        await self.show(
            "room", room.render(self.user_id, self.apart), room.claims_for(self.user_id)
        )
        # A long list is slow to draw, and changes far less often than who is here.
        if self.listed != (listed := (room.members_but(self.apart), room.owner_id)):
            self.listed = listed
            await self.show("roster", roster(*listed))
