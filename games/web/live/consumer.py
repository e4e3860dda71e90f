"""What the socket of every page does. A live page's own consumer adds to it."""

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.logins import Login
from games.lobby import presence
from games.web.live import calls, limits, waiting
from games.web.live.hubs import Message
from games.web.live.inbox import INBOXES, Inbox
from games.web.live.logins import LOGINS
from games.web.live.privacy import PRIVACY
from games.web.live.socket import RELOAD, Close, Socket
from runtime import sockets


class PageConsumer(Socket):
    """Marks its user as online, and calls them to tables."""

    admits_visitors = False  # and never on a private site
    login: Login | None = None
    user_id: int | None = None
    inbox: Inbox | None = None
    is_drawn = False

    @property
    def apart(self) -> set[int]:
        return self.inbox.apart if self.inbox else set()

    async def opened(self) -> None:
        if session_key := self.scope["cookies"].get(settings.SESSION_COOKIE_NAME):
            self.login = await self.watch(LOGINS, session_key, self._check_login)
        if self.login:
            await self._enter(self.login.user_id)
        elif not self.admits_visitors:
            await self.dismiss(_("You are logged out."), Close.STAY_AWAY)
        else:
            await self.watch(PRIVACY, None, self._check_privacy)
        self.listen(sockets.EVERYONE)
        await self.watch_own_parts()
        self.is_drawn = True
        await self.show_calls()
        await self._show_counts()

    async def watch_own_parts(self) -> None:
        """For a page that has more than the calls."""

    async def pinged(self, message: Message) -> None:
        is_looking, is_visible = (message.get(key) is True for key in ("looking", "visible"))
        presence.look(self.name, is_looking=is_looking, is_visible=is_visible)
        await super().pinged(message)

    async def closed(self) -> None:
        presence.pages.pop(self.name, None)

    async def show_calls(self) -> None:
        if self.inbox:
            await self.show("calls", calls.render(self.inbox.calls, self.route.get("code")))

    async def _show_counts(self) -> None:
        if self.inbox:
            on_page = self.route.get("code")
            unread = sum(not calls.is_evident(one, [on_page]) for one in self.inbox.calls.unread)
            counts = waiting.Counts.of(self.inbox.turns, unread, on_page)
            await self.show("counts", waiting.render(counts))

    async def _enter(self, user_id: int) -> None:
        self.user_id, hub = user_id, INBOXES.hubs.get(user_id)
        held = len(hub.watchers) + len(hub.arriving) if hub else 0
        if held >= limits.MAX_SOCKETS_PER_ACCOUNT:
            too_many = _("You have %(count)d pages of this site open. Close some, and reload.")
            await self.dismiss(too_many % {"count": held}, Close.STAY_AWAY)
        presence.pages[self.name] = presence.Page(user_id, code=self.route.get("code", ""))
        self.listen(sockets.group(user_id))
        await self.watch(INBOXES, user_id, self._take_inbox)

    async def _check_login(self, login: Login | None) -> None:
        if self.login and login != self.login:
            await self.send_away(_("This page’s login has ended or changed."), Close.LOGIN_ENDED)

    async def _check_privacy(self, is_outside: bool) -> None:
        if is_outside:
            await self.say(RELOAD)  # and the page then says why
            await self.send_away("", Close.STAY_AWAY)

    async def _take_inbox(self, inbox: Inbox) -> None:
        await self._check_privacy(inbox.is_outside)
        apart, before, self.inbox = self.apart, self.inbox, inbox
        if self.is_drawn and before:
            if inbox.calls is not before.calls:
                await self.show_calls()
            await self._show_counts()
        if apart != inbox.apart:
            for topic, key, watcher in list(self.watching):
                if topic.heeds_blocks and (hub := topic.hubs.get(key)) and watcher in hub.watchers:
                    await watcher.show(hub.state)

    # Pushes, by their type.

    async def notice_posted(self, message: Message) -> None:
        await self.notify(message["text"])

    async def play_paused_or_resumed(self, message: Message) -> None:
        """For a table."""

    async def account_closed(self, message: Message) -> None:
        await self.send_away(_("This account is closed."), Close.LOGIN_ENDED)

    async def session_ended(self, message: Message) -> None:
        if self.login and message["session_key"] == self.login.session_key:
            await self.send_away(_("You are logged out."), Close.LOGIN_ENDED)
