from collections.abc import Mapping

from games.friends.models import Friendship
from games.lobby import presence
from games.web.friends.presenter import People, Reader
from games.web.live import hubs
from games.web.live.consumer import PageConsumer
from runtime import sockets
from runtime.sql import among


class Friends(hubs.Topic[Reader, People]):
    """A request comes with a notice, which is pushed. The poll finds the rest."""

    poll_seconds = 3
    rest_seconds = 0.05
    heeds_blocks = True

    def group(self, key: Reader) -> str:
        return sockets.group(key.user_id)

    def changes(self, known: Mapping[Reader, People | None]) -> Mapping[Reader, People]:
        user_ids = among({reader.user_id for reader in known})
        theirs = Friendship.objects.filter(user__in=user_ids)
        asking = Friendship.objects.filter(friend__in=user_ids, accepted=False)
        marks = hubs.marks(
            theirs.values_list(
                "user", "accepted", "friend__username", "friend__display_name", "friend__avatar"
            ),
            asking.values_list("friend", "user__username", "user__display_name", "user__avatar"),
            theirs.filter(accepted=True, friend__in=presence.online()).values_list(
                "user", "friend"
            ),
        )
        return {
            reader: People.of(reader)._replace(mark=marks[reader.user_id])
            for reader, people in known.items()
            if people is None or people.mark != marks[reader.user_id]
        }


FRIENDS = Friends()


class FriendsConsumer(PageConsumer):
    async def watch_own_parts(self) -> None:
        assert self.user_id
        await self.watch(FRIENDS, Reader(self.user_id, self.route.get("after", "")), self._show)

    async def _show(self, people: People) -> None:
        await self.show("friends", people.render(self.apart))
