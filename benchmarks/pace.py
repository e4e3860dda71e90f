"""The time from roll to roll, over whole matches on the real server, with instant clicks."""

import statistics
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.site import Site
from tests.visitors import await_choice, play_one

TARGET_SECONDS = 1.2
# People, bots and rules.
TABLES = [
    (people, bots, preset)
    for people, bots in [(2, 0), (4, 0), (1, 1), (1, 3)]
    for preset in ("official", "quick")
]
ROLLS = """SELECT at FROM matches_matchevent JOIN matches_match m ON m.id = match_id
    WHERE code = ? AND kind = 'roll' ORDER BY at"""


def gaps(site: Site, people: int, bots: int, preset: str) -> list[float]:
    host, *others = players = [site.player() for _ in range(people)]
    code = host.open_table(seats=people + bots, preset=preset)
    for other in others:
        other.post(f"/matches/{code}/join/")
    for _ in range(bots):
        host.post(f"/matches/{code}/bot/", level="greedy")
    sockets = [player.watch(code) for player in players]
    await_choice(sockets, 0)
    while not sockets[0].board.finished:
        play_one(sockets)
    times = [datetime.fromisoformat(roll["at"]) for roll in site.query(ROLLS, code)]
    return [(later - earlier).total_seconds() for earlier, later in pairwise(times)]


def main() -> None:
    print(f"Playing {len(TABLES)} matches side by side, which takes about ten minutes", flush=True)
    with (
        TemporaryDirectory() as folder,
        Site(Path(folder), LUDO_PACE="1") as site,
        ThreadPoolExecutor(len(TABLES)) as pool,
    ):
        results = list(pool.map(lambda table: gaps(site, *table), TABLES))
    print("people  bots  rules     rolls  mean s  shortest s")
    for (people, bots, preset), found in zip(TABLES, results, strict=True):
        figures = f"{len(found) + 1:5}  {statistics.mean(found):6.2f}  {min(found):10.2f}"
        print(f"{people:6}  {bots:4}  {preset:8}  {figures}")
    slowest = max(map(statistics.mean, results))
    print(f"target of {TARGET_SECONDS} s: {'met' if slowest <= TARGET_SECONDS else 'MISSED'}")


if __name__ == "__main__":
    main()
