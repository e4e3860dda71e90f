import re

from asgiref.sync import sync_to_async

from games.tournaments import organising
from games.web.tournaments.consumer import EVENTS
from tests.tournaments.holding import Event, crowd
from tests.web.live.test_hubs import heard, run  # noqa: F401


def test_a_draw_sends_the_whole_event_and_an_arrival_only_its_table(run, time):  # noqa: F811
    cup = Event(time, players := crowd(8), start=False)

    async def after(change, page, text):
        await sync_to_async(change)()
        EVENTS.refresh(cup.code)
        return re.findall(r'id="([\w-]+)"[^>]* hx-swap-oob', await heard(page, text))

    async def scene(pages):
        await heard(page := await pages.open(f"tournaments/{cup.code}"), "8 players")
        drawn = await after(lambda: cup.do(organising.start), page, "Quarter-finals")
        assert drawn == ["event", "table-1-1", "table-1-2", "table-1-3", "table-1-4"]
        [changed] = await after(lambda: cup.arrive(players[0]), page, "Here")
        assert changed in drawn[1:]

    run(scene)
