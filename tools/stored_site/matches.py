"""Matches: rated, among friends, and against the ladder's bots."""

from games.bots import expert
from games.engine import load_record, replay
from tests.visitors import await_choice, play_one
from tools.stored_site.steps import ACT, Cast, last_id, play, stored, table, user_id


def rated(cast: Cast) -> None:
    """One that is played out and reviewed, its rematch, one in play, and a table that waits."""
    site, ann, bob = cast.site, cast.ann, cast.bob
    play([ann, bob], whole := table(ann, bob, stakes="rated", visibility="public"), 10**4)
    for player in (ann, bob):
        player.post(f"/matches/{whole}/rematch/")
    rematch = stored(site, "matches_match WHERE rematch_of_id IS NOT NULL")
    cast.admin.post(f"{ACT}?match={rematch['id']}", abort="on", reason="Asked for.")
    play([ann, bob], live := table(ann, bob, stakes="rated", preset="official"), 6)
    ann.post(f"/matches/{live}/typing/", typing="off")
    ann.post(f"/matches/{live}/say/", phrase="luck")
    cast.dan.post(f"/matches/{live}/say/", phrase="hello")
    cast.dan.post(f"/matches/{live}/report/", comment="Slow.")
    bob.open_table()


def paused(cast: Cast) -> str:
    """A move is taken back, the match is paused, and a question waits. Return its code."""
    ann, bob = cast.ann, cast.bob
    code = table(ann, bob, preset="custom", pawns_out=4)
    ann.post(f"/matches/{code}/take-backs/", take_backs="on")
    sockets = play([ann, bob], code, 0)
    while not (movers := [one for one in sockets if 'id="undo"' in one.board.html]):
        play_one(sockets)
    movers[0].send(action="undo", seq=movers[0].board.seq)
    stored(cast.site, "matches_matchevent WHERE kind = 'undo'")
    for player, question in ((ann, "pause"), (bob, "pause"), (bob, "finish")):
        player.post(f"/matches/{code}/{question}/")
    stored(cast.site, "matches_match WHERE paused_at IS NOT NULL AND question = 'finish'")
    return code


def six(cast: Cast) -> None:
    """Two seats change hands, all agree to finish early, and the host holds the next table."""
    site, ann, bob, nani = cast.site, cast.ann, cast.bob, cast.nani
    code = table(ann, bob, seats=6, preset="custom", pawns_out=1, pawns_to_win=2)
    page, anns = f"/matches/{code}/", last_id(site, "matches_seat") - 1
    ann.post(f"{page}color/{anns}/", color="purple")
    ann.post(f"{page}guest/", name="Mía")
    guests = last_id(site, "matches_seat")
    for level in ("expert", "greedy", "random"):
        ann.post(f"{page}bot/", level=level)
    play([ann, bob], code, 6)
    nani.post(f"{page}ask-for-a-seat/")
    ann.post(f"{page}give/{last_id(site, 'matches_seat')}/{user_id(site, 'نانی')}/")
    ann.post(f"{page}give/{guests}/bot/")
    stored(site, "matches_formerholder WHERE bot = 'random'")
    stored(site, "matches_formerholder WHERE guest = 'Mía'")
    for player in (ann, bob, nani):
        player.post(f"{page}finish/")
    stored(site, "matches_matchevent WHERE kind = 'stop'")
    following = ann.post(f"{page}rematch/", change="on").url.path
    ann.post(f"{following}next/rules/", seats=6, preset="relaxed")
    stored(site, "matches_match WHERE held AND amendments")


def teams(cast: Cast) -> None:
    """With a guest from the start, and one who takes over a seat."""
    ann, bob = cast.ann, cast.bob
    code = table(ann, bob, seats="2v2")
    ann.post(f"/matches/{code}/guest/", name="Mía")
    ann.post(f"/matches/{code}/bot/", level="random")
    play([ann, bob], code, 4)
    bob.post(f"/matches/{code}/give/{last_id(cast.site, 'matches_seat') - 2}/guest/", name="Leo")
    for player in (ann, bob):
        player.post(f"/matches/{code}/finish/")
    stored(cast.site, "matches_match WHERE teams AND status = 'finished'")


def ladder(cast: Cast) -> None:
    """The expert's moves earn stars at the first rung. The next try has the coach."""
    ann = cast.ann
    page = ann.post("/ladder/play/", bot="rung1").url.path
    [socket] = play([ann], page.split("/")[2], 0)
    while action := socket.board.action:
        if "pawn" in action:
            chances = expert.weigh(replay(load_record(ann.http.get(f"{page}record.json").json())))
            action["pawn"] = max(chances, key=chances.__getitem__)
        socket.send(**action)
        await_choice([socket], socket.board.seq + 1)
    stored(cast.site, "matches_match WHERE on_ladder AND assessed")
    page = ann.post("/ladder/play/", bot="rung1").url.path
    ann.post(f"{page}coach/", coach="on")
    play([ann], page.split("/")[2], 2)
    stored(cast.site, "matches_match WHERE coach = 'on'")
