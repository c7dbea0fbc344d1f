"""Repairs and crowded events, beside CP-SAT."""

import json
import shutil
import subprocess
import time
from pathlib import Path

from ortools.sat.python import cp_model

from changes import changed, fewest_moves
from crowded import event
from hall import Event
from measure import HALLPLAN, WORK, header, row
from peer import singles, teams

PEER_SECONDS = 20


def plan(folder: Path, *options: str) -> tuple[dict, float]:
    start = time.perf_counter()
    result = subprocess.run([HALLPLAN, "plan", folder, "--json", *options], capture_output=True, check=False)
    return json.loads(result.stdout), time.perf_counter() - start


def repairs() -> None:
    header("Kind", "Repairs", "With the fewest moves", "Moves", "CP-SAT's", "`moves_at_least`", "Slowest", "CP-SAT's")
    kinds = [("four-papers", 2, 60), ("two-papers", 1, 12), ("host-school", 2, 9), ("wide", 3, 6), ("hackathon", 1, 12)]
    for kind, rooms, seeds in [*kinds, ("small-teams", 1, 6)]:
        runs = []
        for seed in range(seeds):
            folder = WORK / f"changed-{kind}-{seed}"
            peer = fewest_moves(folder, changed(folder, kind, rooms, seed), PEER_SECONDS)
            if peer.is_proved and peer.moves is not None:
                shutil.copy(folder / "old.csv", folder / "plan.csv")
                ours, seconds = plan(folder)
                if ours["status"] != "planned" or not ours["moves_at_least"] <= peer.moves <= len(ours["moved"]):
                    raise SystemExit(f"{folder} disagrees with CP-SAT's {peer.moves}")
                runs.append((len(ours["moved"]), peer.moves, ours["moves_at_least"], seconds, peer.seconds))
        moves, fewest, least, ours_times, peer_times = zip(*runs, strict=True)
        times = (f"{max(ours_times):.1f} s", f"{max(peer_times):.1f} s")
        row(
            kind,
            len(runs),
            sum(a == b for a, b in zip(moves, fewest, strict=True)),
            sum(moves),
            sum(fewest),
            sum(least),
            *times,
        )


def peer_plans(folder: Path) -> bool:
    described, model, solver = Event(folder), cp_model.CpModel(), cp_model.CpSolver()
    (teams if "together" in described.rules else singles)(described, model)
    solver.parameters.max_time_in_seconds, solver.parameters.num_workers = PEER_SECONDS, 8
    solver.parameters.stop_after_first_solution = True
    return solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE)


def crowded() -> None:
    header("Kind", "People, at most", "Planned, of 10", "Slowest", f"CP-SAT in {PEER_SECONDS} s, of 2")
    has_model = {"host-school": 8, "four-papers": 8, "small-teams": 10}
    others = {"school-zones": 10, "large-teams": 10, "teams-around": 14, "rival-needs": 12, "mixed-teams": 8}
    for kind, rooms in (has_model | others | {"party-needs": 20}).items():
        folders = [WORK / f"{kind}-{rooms}-{seed}" for seed in range(10)]
        people = max(len(event(folder, kind, rooms, seed)) for seed, folder in enumerate(folders))
        runs = [plan(folder, "--fresh") for folder in folders]
        theirs = sum(map(peer_plans, folders[:2])) if kind in has_model else "no model"
        planned = sum(summary["status"] == "planned" for summary, _ in runs)
        row(kind, people, planned, f"{max(seconds for _, seconds in runs):.1f} s", theirs)
