"""What an action costs on PostgreSQL: against boardgame.io, and on two processes against one.

python -m benchmarks.postgres [TABLES]

All take turns in one run, with as many tables of four connected players. Each has a PostgreSQL of
its own, which writes every commit to disk. Its CPU counts, as does Redis's, and the players' does
not. No proxy is in front of any. Run it on a quiet machine: the site's background work goes by
the clock, so the slower the run, the more of it falls on each action.

The peer is in `boardgame/`, and npm installs it. It sends JSON without compression, before it has
saved it, and has no clocks, logins, provable dice or ratings. Its store writes the whole log again
with each action, so it gets dearer as a match goes on. Its players send forced moves themselves.
"""

import asyncio
import os
import subprocess
import sys
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.clients import PATIENCE_SECONDS, new_tables
from benchmarks.load import TABLES, allow_many_sockets, verdict
from tests.services import Postgres, free_port, listens, wait_until
from tests.site import Site

PEER = Path(__file__).parent / "boardgame"
# Those before are for warming up, and few matches end before the last.
FIRST, LAST = 50, 450
TURN = 200  # actions, so few that no table's clock runs out while the other setups play


@dataclass
class Setup:
    name: str
    # Plays every table's log up to a length, and returns the sum of their lengths.
    play_to: Callable[[int], Awaitable[int]]
    pids: dict[str, list[int]]  # by program
    seconds: dict[str, float] = field(default_factory=dict)
    rounds: list[float] = field(default_factory=list)  # milliseconds for each action
    actions: int = 0

    async def take_turn(self, begin: int, end: int) -> None:
        played = await self.play_to(begin)
        before = self._used()
        actions = await self.play_to(end) - played
        spent = {program: used - before[program] for program, used in self._used().items()}
        self.seconds = {one: self.seconds.get(one, 0) + spent[one] for one in spent}
        self.rounds.append(1000 * sum(spent.values()) / actions)
        self.actions += actions

    @property
    def cost(self) -> float:
        return 1000 * sum(self.seconds.values()) / self.actions

    def __str__(self) -> str:
        parts = (f"{one} {1000 * spent / self.actions:.2f}" for one, spent in self.seconds.items())
        return f"{self.cost:6.2f} ms  {self.name}: {', '.join(parts)}"

    def _used(self) -> dict[str, float]:
        return {program: sum(map(family_seconds, pids)) for program, pids in self.pids.items()}


def family_seconds(pid: int) -> float:
    """With its children's. Once a backend has exited, its time is among those of its parent."""
    parent, seconds = psutil.Process(pid), 0.0
    for process in [*parent.children(), parent]:
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:4])
    return seconds


def postmaster(postgres: Postgres) -> int:
    return int((postgres.folder / "postmaster.pid").read_text().split()[0])


def start_site(
    stack: AsyncExitStack, processes: int, *, redis: bool = True
) -> tuple[list[Site], dict[str, list[int]]]:
    postgres = stack.enter_context(Postgres(durable=True))
    site = Site(Path(stack.enter_context(TemporaryDirectory())), postgres=postgres.url)
    if not redis:
        site.redis = None
        del site.variables["REDIS_URL"]
    sites = [stack.enter_context(site)]
    sites += [stack.enter_context(site.twin()) for _ in range(processes - 1)]
    pids = {"server": [one.process.pid for one in sites], "PostgreSQL": [postmaster(postgres)]}
    return sites, pids | ({"Redis": [site.redis.process.pid]} if site.redis else {})


async def seated(
    stack: AsyncExitStack, sites: list[Site], count: int, *, spread: bool = False
) -> Callable[[int], Awaitable[int]]:
    tables = await asyncio.to_thread(new_tables, sites[0], count)
    for number, table in enumerate(tables):
        await table.sit(sites if spread else [sites[number % len(sites)]])
        stack.push_async_callback(table.leave)

    async def play_to(seq: int) -> int:
        await asyncio.gather(*(table.play_to(seq) for table in tables))
        return sum(table.seq for table in tables)

    return play_to


async def end(process: asyncio.subprocess.Process) -> None:
    with suppress(ProcessLookupError):  # Ctrl+C has reached it too
        process.kill()
    await process.wait()


async def boardgame_io(stack: AsyncExitStack, count: int) -> Setup:
    npm = ["npm", "install", "--no-package-lock", "--ignore-scripts", "--no-audit", "--silent"]
    subprocess.run(npm, cwd=PEER, check=True)
    postgres, port = stack.enter_context(Postgres(durable=True)), free_port()

    async def node(*arguments: object) -> asyncio.subprocess.Process:
        process = await asyncio.create_subprocess_exec(
            "node",
            *map(str, arguments),
            cwd=PEER,
            env=os.environ | {"NODE_ENV": "production"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        stack.push_async_callback(end, process)
        return process

    server = await node("server.js", port, postgres.url)
    wait_until(lambda: listens(port))
    players = await node("players.js", port, count)

    async def play_to(actions: int) -> int:
        assert players.stdin
        assert players.stdout
        players.stdin.write(b"%d\n" % actions)
        return int(await asyncio.wait_for(players.stdout.readline(), PATIENCE_SECONDS))

    pids = {"server": [server.pid], "PostgreSQL": [postmaster(postgres)]}
    return Setup("boardgame.io", play_to, pids)


def compare(ours: Setup, theirs: Setup, target: float | None = None) -> None:
    ratio = ours.cost / theirs.cost
    rounds = [one / other for one, other in zip(ours.rounds, theirs.rounds, strict=True)]
    print(
        f"{ours.name} ÷ {theirs.name}: {ratio:.2f}",
        f"({rounds[0]:.2f} in the first round, {rounds[-1]:.2f} in the last)",
        f"{verdict(ratio <= target)}, at most {target}" if target else "",
    )


async def main(count: int) -> None:
    allow_many_sockets()
    async with AsyncExitStack() as stack:
        peer = await boardgame_io(stack, count)
        # All start before any table does, since the tables' clocks run.
        lone, single, double = (
            start_site(stack, 1, redis=False),
            start_site(stack, 1),
            start_site(stack, 2),
        )
        setups = [
            Setup(name, await seated(stack, sites, count, spread="spread" in name), pids)
            for name, (sites, pids) in {
                "one process without Redis": lone,
                "one process with Redis": single,
                "two with pinned tables": double,
                "two with spread tables": double,
            }.items()
        ]
        step = max(1, TURN // count)
        for begin in range(FIRST, LAST, step):
            for setup in (peer, *setups):
                await setup.take_turn(begin, begin + step)

    print(f"CPU per action, {count} tables, from action {FIRST} to {LAST} of each:")
    print(peer, *setups, sep="\n")
    without_redis, one, pinned, spread = setups
    compare(without_redis, peer, 0.5)
    compare(one, peer, 0.5)
    compare(pinned, one, 1.25)
    compare(pinned, without_redis)
    compare(spread, one)


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else TABLES))
