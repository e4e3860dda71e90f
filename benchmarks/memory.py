"""Peak memory of `audit`, and of an export to a slow reader, at ten times the size. Linux only."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.site import Site, environment
from tests.visitors import PASSWORD, Visitor

SIZES = (200, 2000)
STALL_SECONDS = 10
LET_IN = f"user = User.objects.first(); user.set_password({PASSWORD!r}); user.save()"


def peak_of(site: Site, *command: str) -> float:
    """Run a command, and return its peak in MB."""
    process = subprocess.Popen(
        [sys.executable, "manage.py", *command],
        env=environment(site.data_dir),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return usage.ru_maxrss / 1024


def resident(site: Site) -> float:
    status = Path(f"/proc/{site.process.pid}/status").read_text()
    return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) / 1024


def export(site: Site) -> tuple[float, float]:
    """Return the file's size, and the most that the server grew by, in MB."""
    visitor = Visitor(site)
    visitor.post("/accounts/login/", login="Demo-Otter", password=PASSWORD)
    before = peak = resident(site)
    size = 0
    with visitor.http.stream("GET", "/matches/mine.jsonl") as response:
        time.sleep(STALL_SECONDS)
        for part in response.iter_bytes():
            size += len(part)
            peak = max(peak, resident(site))
    return size / 1024**2, peak - before


def main() -> None:
    print("Playing demo matches, which takes about four minutes", flush=True)
    print("matches  audit MB  export MB  server grew by MB")
    for size in SIZES:
        with TemporaryDirectory() as folder:
            site = Site(Path(folder))
            peak_of(site, "demo", "--matches", str(size))
            audit = peak_of(site, "audit")
            peak_of(site, "shell", "--command", LET_IN)
            with site:
                exported, growth = export(site)
        print(f"{size:7}  {audit:8.1f}  {exported:9.1f}  {growth:17.1f}", flush=True)


if __name__ == "__main__":
    main()
