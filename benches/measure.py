"""Times whole processes, and prints tables."""

import os
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "target" / "bench"
HALLPLAN = os.environ.get("HALLPLAN", str(ROOT / "target" / "release" / "hallplan"))

Command = Sequence[str | Path]


@dataclass(order=True)
class Cost:
    seconds: float
    megabytes: float
    cpu_seconds: float = 0

    @property
    def time(self) -> str:
        return f"{self.seconds:.2f} s" if self.seconds >= 1 else f"{self.seconds * 1000:.0f} ms"

    def __str__(self) -> str:
        return f"{self.time}, {self.megabytes:.0f} MB"


def once(
    command: Command, source: Path | None = None, sink: Path | None = None, statuses: Sequence[int] = (0,)
) -> Cost:
    """GNU time measures the memory, since a child of this process would inherit its high-water mark."""
    report = WORK / "memory.txt"
    with open(source or os.devnull, "rb") as given, open(sink or os.devnull, "wb") as taken:
        start = time.perf_counter()
        timed: Command = ["time", "-q", "-f%M %U %S", "-o", report, *command]
        result = subprocess.run(timed, stdin=given, stdout=taken, stderr=subprocess.PIPE, check=False)
        seconds = time.perf_counter() - start
    if result.returncode not in statuses:
        raise SystemExit(f"{command} exited with {result.returncode}: {result.stderr.decode()}")
    kilobytes, user, system = map(float, report.read_text().split())
    return Cost(seconds, kilobytes / 1024, user + system)


def best(command: Command, source: Path | None = None, runs: int = 5) -> Cost:
    return min(once(command, source) for _ in range(runs))


@contextmanager
def serving(folder: Path) -> Iterator[str]:
    """Gives the server's host and port."""
    command = [HALLPLAN, "serve", str(folder), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield next(server.stdout or iter([""])).strip().removeprefix("http://")
        finally:
            server.kill()


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*titles: str) -> None:
    print()
    row(*titles)
    print("|---" * len(titles) + "|")
