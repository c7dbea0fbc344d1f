"""The web page beside the program on one thread: the time to plan, and whether the plans are the same."""

import json
import shutil
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

import crowded  # noqa: F401 (it adds its kinds of event)
import week
from hidden import Hidden, kinds
from measure import HALLPLAN, ROOT, WORK, Cost, header, row
from planner import made


@dataclass
class Trial:
    program: float
    page: float
    ready: float
    is_same: bool


def plans(folder: Path) -> dict[str, bytes]:
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("plan.csv")}


def in_program(folder: Path) -> float:
    start = time.perf_counter()
    subprocess.run([HALLPLAN, "plan", folder], env={"RAYON_NUM_THREADS": "1"}, capture_output=True, check=False)
    return time.perf_counter() - start


def trial(source: Path) -> Trial:
    folder = WORK / "page"
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(source, folder, ignore=shutil.ignore_patterns("plan.csv", "sittings", "print", "attendance.db"))
    copy = shutil.make_archive(str(folder), "zip", folder)
    program = in_program(folder)
    times = json.loads(subprocess.check_output(["node", "benches/page.js", copy], cwd=ROOT))
    with ZipFile(copy) as saved:
        found = {name.split("/", 1)[1]: saved.read(name) for name in saved.namelist() if name.endswith("/plan.csv")}
    return Trial(program, times["seconds"], times["ready"], bool(found) and found == plans(folder))


def hidden(kind: tuple[str, str], seed: int) -> Path:
    folder = WORK / "aims" / f"{'+'.join(kind)}-{seed}"
    Hidden(kind, 250, seed).write(folder)
    return folder


def report(name: str, program: float, page: float, runs: list[Trial]) -> None:
    same = f"{sum(own.is_same for own in runs)} of {len(runs)}"
    row(name, Cost(program, 0).time, Cost(page, 0).time, f"{page / program:.1f}", same)


def run() -> None:
    subprocess.run([sys.executable, "release/build.py", "browser"], cwd=ROOT, check=True, stdout=sys.stderr)
    header("Event", "Program, one thread", "Page", "Ratio", "Same plan")
    sizes = [
        ("exam", 6),
        ("four-papers", 8),
        ("exam", 280),
        ("small-teams", 10),
        ("host-school", 8),
        ("school-zones", 8),
    ]
    events = {f"{kind}, {rooms} rooms": made(kind, rooms) for kind, rooms in sizes}
    events["a week of 45,000"] = week.period(45_000)
    ready = []
    for name, folder in events.items():
        runs = [trial(folder) for _ in range(3)]
        ready += [own.ready for own in runs]
        report(name, min(own.program for own in runs), min(own.page for own in runs), runs)
    aims = [trial(hidden(kind, 0)) for kind in kinds()[::5] if kind[0] != "same_seat"]
    report("aims in pairs, 250 people, summed", sum(own.program for own in aims), sum(own.page for own in aims), aims)
    print(f"\nReady in {statistics.median(ready):.2f} s, and at most {max(ready):.2f} s.")
