"""What a player can be told. A value is stored, so none may be renamed."""

from datetime import timedelta

from django.db.models import TextChoices
from django.urls import reverse
from django.utils.translation import gettext_lazy as _


class Kind(TextChoices):
    """`name` is who did it, and `title` is the tournament or the club."""

    # By moderators, the gravest first. The key is the entry in their log.
    BAN = "ban", _("A moderator has banned you")
    SUSPEND = "suspend", _("A moderator has suspended you")
    WARN = "warn", _("A moderator has warned you")
    MUTE = "mute", _("A moderator has muted you")
    RENAME = "rename", _("A moderator has changed your name")
    LIFTED = "lifted", _("A moderator has ended your penalty")
    HIDE = "hide", _("A moderator has hidden your message")
    ABORT = "abort", _("A moderator has stopped your match")
    VOID = "void", _("A moderator has decided that your match does not count")
    REMOVE = "remove", _("A moderator has taken you out of a tournament")
    CANCEL = "cancel", _("A moderator has cancelled your tournament")
    EDIT = "edit", _("A moderator has changed your tournament")
    DISSOLVE = "dissolve", _("A moderator has closed your club")
    REWORD = "reword", _("A moderator has changed your club")
    RESTORED = "restored", _("A moderator has undone a decision")
    UPHELD = "upheld", _("Your appeal has an answer")
    REPORT = "report", _("Your report has an answer")

    # The key is a match's code.
    CHALLENGE = "match.challenge", _("%(name)s has challenged you")
    REMATCH = "match.rematch", _("%(name)s has asked for a rematch")
    DECLINED = "match.declined", _("%(name)s does not want to play now")
    UNSEATED = "match.unseated", _("The host has taken you off a table")
    CLOSED = "match.closed", _("Your table was closed before it started")
    CLUB_TABLE = "match.club", _("%(name)s has opened a table in %(title)s")
    STARTED = "match.started", _("Your match has started")
    TIMED_OUT = "match.timed_out", _("Your time ran out, and your turn was played for you")
    STAND_IN = "match.stand_in", _("Your time ran out, and a bot took your seat")
    NUDGED = "match.nudged", _("%(name)s is waiting for you to play")
    STOOD_IN = "match.stood_in", _("%(name)s has let a bot play for you")
    SEAT_GIVEN = "match.seat_given", _("%(name)s has given you a seat")
    SEAT_TAKEN = "match.seat_taken", _("%(name)s has given your seat to someone else")
    ASKED_TO_PAUSE = "match.asked_to_pause", _("%(name)s asks to pause your match")
    ASKED_TO_FINISH = "match.asked_to_finish", _("%(name)s asks to finish your match now")
    PLAY_ON = "match.play_on", _("%(name)s wants to play on")
    PAUSED = "match.paused", _("Your match is paused")
    RESUMED = "match.resumed", _("Your match has resumed")
    FORFEITED = "match.forfeited", _("You were away too long, and lost a match")
    WON = "match.won", _("You have won a match")
    SHARED = "match.shared", _("Your match ended in a tie for first place")
    LOST = "match.lost", _("Your match is over. Better luck next time")
    ABORTED = "match.aborted", _("Your match has ended with no result")
    WENT_BACK = "match.went_back", _("The site was restored. Your match goes on with new dice")
    UNDONE = "match.undone", _("The site was restored. Your rated match does not count")
    # These two are only ever alerts, since the header says the same.
    TURN = "match.turn", _("It is your turn")
    HURRY = "match.hurry", _("Your time is nearly up")

    # The key is a tournament's code.
    PLANNED = "tournament.planned", _("You can now join %(title)s")
    CHANGED = "tournament.changed", _("%(title)s has been changed")
    MOVED = "tournament.moved", _("%(title)s has a new start time")
    CANCELLED = "tournament.cancelled", _("%(title)s is cancelled")
    BEGUN = "tournament.begun", _("%(title)s has started. Come and play")
    EVENING = "tournament.evening", _("%(name)s calls everyone to play in %(title)s")
    CALLED = "tournament.called", _("Your table is ready in %(title)s")
    MISSED = "tournament.missed", _("You missed your table in %(title)s")
    REMOVED = "tournament.removed", _("You were removed from %(title)s")
    CHAMPION = "tournament.won", _("You have won %(title)s")
    OVER = "tournament.over", _("%(title)s is over. See the results")
    DISCONTINUED = "tournament.discontinued", _("%(title)s will not be held again")
    EVENING_WON = "tournament.evening_won", _("You came first when %(title)s played together")
    EVENING_OVER = "tournament.evening_over", _("%(title)s has played together. See the results")
    EVENING_OFF = "tournament.evening_off", _("Playing together in %(title)s was called off")
    EVENING_OUT = "tournament.evening_out", _("You cannot play together with %(title)s this time")

    # The key is "user-" and the other player's id.
    FRIEND_ASKED = "friends.asked", _("%(name)s wants to be your friend")
    FRIEND_ACCEPTED = "friends.accepted", _("%(name)s is now your friend")

    # The key is a club's code.
    CLUB_INVITED = "club.invited", _("%(name)s invites you to %(title)s")
    CLUB_GIVEN = "club.given", _("You now own %(title)s")
    RELINKED = (
        "club.relinked",
        _("A member was banned, so %(title)s has a new link. The old one no longer works"),
    )
    CLAIMED = "club.claimed", _("%(name)s asks for their old place in %(title)s")
    CLAIMED_YOURS = "club.claimed_yours", _("%(name)s asks for your place in %(title)s")
    CLAIM_CONFIRMED = "club.claim_confirmed", _("You have your old place in %(title)s again")
    CLAIM_REFUSED = "club.claim_refused", _("You did not get the place you asked for in %(title)s")
    PLACE_PASSED = "clubs.place_passed", _("Your place in %(title)s has passed to %(name)s")
    CLUB_REMOVED = "clubs.removed", _("You were removed from %(title)s")
    CLUB_CLOSED = "clubs.closed", _("%(title)s has closed")

    @property
    def page(self) -> str:
        """The name of the route that it leads to."""
        return self.value.rpartition(".")[0] or "notices"

    def url(self, key: str) -> str:
        return reverse(
            self.page, args=[key] if self.page in ("match", "tournament", "club") else []
        )


BY_MODERATORS = [kind for kind in Kind if kind.page == "notices"]
# These are shown even at a table, the gravest first. A claim's three people are often at one.
URGENT = [*BY_MODERATORS, Kind.CLAIMED_YOURS, Kind.CLAIMED, Kind.CLAIM_REFUSED]
# While one of these still holds, its table or tournament has a banner of its own.
CALLS = [Kind.CHALLENGE, Kind.REMATCH, Kind.CALLED]
# Whoever has their page in view needs no banner.
SHOWN_BY_THEIR_PAGE = [
    *(kind for kind in Kind if kind.page == "match"),
    *(Kind.BEGUN, Kind.EVENING, Kind.CANCELLED, Kind.CHAMPION, Kind.OVER),
    *(Kind.EVENING_OFF, Kind.EVENING_WON, Kind.EVENING_OVER),
]
# An evening's title is its club's name, and the club is not what is over, won or cancelled.
OF_AN_EVENING = {
    Kind.CHAMPION: Kind.EVENING_WON,
    Kind.OVER: Kind.EVENING_OVER,
    Kind.CANCELLED: Kind.EVENING_OFF,
    Kind.REMOVED: Kind.EVENING_OUT,
}
# No news to someone who was looking at the table.
SEEN_AT_THE_TABLE = [
    *(Kind.STARTED, Kind.TIMED_OUT, Kind.WON, Kind.SHARED, Kind.LOST, Kind.ABORTED, Kind.NUDGED),
    *(Kind.SEAT_GIVEN, Kind.ASKED_TO_PAUSE, Kind.PLAY_ON, Kind.PAUSED, Kind.RESUMED),
]
# What a reminder says in place of its label, if a person is among the opponents.
AGAINST = {
    Kind.TURN: _("It is your turn against %(name)s"),
    Kind.HURRY: _("Your time against %(name)s is nearly up"),
}


class Switch(TextChoices):
    """The kinds that reach a phone, as a player switches them on and off."""

    TURN = "turn", _("It is my turn in a slow match")
    HURRY = "hurry", _("My time is nearly up")
    CHALLENGE = "challenge", _("Someone challenges me")
    CLUB = "club", _("My club opens a table")
    TOURNAMENT = "tournament", _("My table in a tournament is ready")


# With how long each is still worth delivering.
ALERTS = {
    Kind.TURN: (Switch.TURN, timedelta(days=3)),
    Kind.HURRY: (Switch.HURRY, timedelta(hours=6)),
    Kind.TIMED_OUT: (Switch.HURRY, timedelta(hours=6)),
    Kind.STAND_IN: (Switch.HURRY, timedelta(hours=6)),
    Kind.STOOD_IN: (Switch.HURRY, timedelta(hours=6)),
    Kind.SEAT_TAKEN: (Switch.HURRY, timedelta(hours=6)),
    Kind.NUDGED: (Switch.HURRY, timedelta(minutes=1)),
    Kind.ASKED_TO_PAUSE: (Switch.TURN, timedelta(days=1)),
    Kind.ASKED_TO_FINISH: (Switch.TURN, timedelta(days=1)),
    Kind.RESUMED: (Switch.TURN, timedelta(days=1)),
    Kind.CHALLENGE: (Switch.CHALLENGE, timedelta(days=1)),
    Kind.REMATCH: (Switch.CHALLENGE, timedelta(minutes=5)),
    Kind.CLUB_TABLE: (Switch.CLUB, timedelta(hours=1)),
    Kind.BEGUN: (Switch.TOURNAMENT, timedelta(minutes=10)),
    Kind.EVENING: (Switch.CLUB, timedelta(minutes=30)),
    Kind.CALLED: (Switch.TOURNAMENT, timedelta(minutes=3)),
}
