"""How long a review of 600 rolls takes, and what it does to live tables meanwhile."""

import asyncio
import statistics
from random import Random
from time import perf_counter

import httpx

from benchmarks.clients import Table, new_tables, prepare, seat
from benchmarks.load import LOAD_SECONDS, paced, serving, verdict

TABLES = 30
ROUNDS = 2
REVIEWS_A_ROUND = 10  # all that the rate limit gives one address


async def play(tables: list[Table], waits: list[float]) -> None:
    chance = Random(1)
    await asyncio.gather(*(paced(table, chance.random(), waits) for table in tables))


async def ask(http: httpx.AsyncClient, codes: list[str], seconds: list[float]) -> None:
    for code in codes:
        began = perf_counter()
        (await http.get(f"/matches/{code}/review/")).raise_for_status()
        seconds.append(perf_counter() - began)
        await asyncio.sleep(LOAD_SECONDS / len(codes) - seconds[-1])


async def main() -> None:
    with serving() as [site]:
        codes = prepare(site, "long_matches", ROUNDS * REVIEWS_A_ROUND).split()
        await seat(tables := new_tables(site, TABLES), [site])
        await asyncio.gather(*(table.play_to(5) for table in tables))
        alone: list[float] = []
        beside: list[float] = []
        seconds: list[float] = []
        async with httpx.AsyncClient(base_url=site.url, timeout=60, trust_env=False) as http:
            for number in range(ROUNDS):
                await play(tables, alone)
                await asyncio.gather(
                    play(tables, beside), ask(http, codes[number::ROUNDS], seconds)
                )
        await asyncio.gather(*(table.leave() for table in tables))
    print(
        f"A review's page: median {statistics.median(seconds):.2f} s, "
        f"slowest {max(seconds):.2f} s, {verdict(max(seconds) < 3)}"
    )
    for name, cut in (("median", 49), ("p99", 98)):
        quiet, busy = (1000 * statistics.quantiles(waits, n=100)[cut] for waits in (alone, beside))
        print(f"A click, {name}: {quiet:.0f} ms alone, {busy:.0f} ms beside: {busy / quiet:.2f}")


if __name__ == "__main__":
    asyncio.run(main())
