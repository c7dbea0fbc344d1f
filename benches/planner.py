"""The planner beside CP-SAT, over many seeds, and at scale."""

import json
import subprocess
import sys
from pathlib import Path

from crowded import event
from measure import HALLPLAN, ROOT, WORK, Cost, header, once, row

PEER_SECONDS = 60


def made(kind: str, rooms: int, seed: int = 1) -> Path:
    folder = WORK / f"{kind}-{rooms}-{seed}"
    if not (folder / "event.toml").exists():
        event(folder, kind, rooms, seed)
    return folder


def plan(folder: Path, runs: int = 1, output: Path = WORK / "plan.csv") -> tuple[Cost, dict[str, int]]:
    """It fails unless everyone is seated."""
    report = WORK / "summary.json"
    cost = min(once([HALLPLAN, "plan", folder, "--fresh", "--json", "-o", output], sink=report) for _ in range(runs))
    return cost, json.loads(report.read_text())


def gap(summary: dict[str, int]) -> float:
    return summary["walk"] / summary["lower_bound"] - 1


def beside_peer() -> None:
    header("Event", "People", "Walk", "Bound", "hallplan", "CP-SAT's best walk", "CP-SAT's time to it", "Ratio")
    for name in ("exam", "olympiad", "hackathon"):
        folder = ROOT / "tests" / "samples" / "events" / name
        cost, ours = plan(folder, runs=5)
        asked = [sys.executable, str(ROOT / "benches" / "peer.py"), str(folder), str(PEER_SECONDS)]
        peer = json.loads(subprocess.run(asked, capture_output=True, check=True).stdout)
        has_matched = peer["walk"] is not None and peer["walk"] <= ours["walk"]
        ratio = f"{peer['seconds'] / cost.seconds:.0f}x" if has_matched else "timed out"
        theirs = (peer["walk"] or "no plan", f"{peer['seconds']:.1f} s", ratio)
        row(name, ours["people"], ours["walk"], ours["lower_bound"], cost.time, *theirs)


def seeds() -> None:
    header("Kind", "Rooms", "Seeds, all planned", "Slowest", "Most over the bound")
    kinds = [("exam", 8), ("olympiad", 8), ("hackathon", 4), ("two-sections", 8), ("lecture-teams", 4)]
    for kind, rooms in [
        *kinds,
        ("two-papers", 4),
        ("five-schools", 4),
        ("wide-full", 4),
        ("parties", 4),
        ("around", 4),
    ]:
        runs = [plan(made(kind, rooms, seed)) for seed in range(1, 21)]
        row(kind, rooms, len(runs), max(cost for cost, _ in runs).time, f"{max(gap(found) for _, found in runs):.2%}")


def scale() -> None:
    header("Exam rooms", "People", "hallplan", "CPU time", "Over the bound")
    for rooms in (65, 650, 6250):
        cost, summary = plan(made("exam", rooms), runs=3)
        row(rooms, summary["people"], cost, Cost(cost.cpu_seconds, 0).time, f"{gap(summary):.4%}")
