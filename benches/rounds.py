"""Rounds beside CP-SAT, and a large exam in number order. Both are judged from the plans' files."""

import csv
import itertools
import random
import re
from collections import Counter, defaultdict
from pathlib import Path

from ortools.sat.python import cp_model

from measure import HALLPLAN, WORK, best, header, once, row

# Tables, chairs at each, and rounds.
SIZES = (
    *((5, 3, 7), (5, 5, 6), (6, 4, 6), (7, 4, 7), (8, 4, 7), (10, 4, 9), (10, 6, 5), (12, 8, 4), (14, 10, 3)),
    *((8, 4, 8), (8, 8, 9), (16, 16, 17), (50, 10, 10)),
)
SEEDS = 20
PEER_SECONDS = 30
MOST_FOR_PEER = 150


def write(folder: Path, people: str, settings: str) -> None:
    folder.mkdir(exist_ok=True)
    (folder / "people.csv").write_text(people)
    (folder / "event.toml").write_text(f'[roster]\nfile = "people.csv"\nid = "id"\n{settings}\n')


def rows(plan: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(plan.read_text(encoding="utf-8-sig").splitlines()))


def repeats(folder: Path) -> int:
    tables = defaultdict(list)
    for plan in folder.glob("sittings/*/plan.csv"):
        for line in rows(plan):
            tables[plan, line["seat"].split("-")[0]].append(line["id"])
    meetings = Counter(pair for ids in tables.values() for pair in itertools.combinations(sorted(ids), 2))
    return meetings.total() - len(meetings)


def peer(tables: int, chairs: int, rounds: int) -> float | None:
    """Its time to no repeat. The first round is given, and the first guests keep to their own tables."""
    model, guests = cp_model.CpModel(), range(tables * chairs)
    at = [[[model.new_bool_var("") for _ in range(tables)] for _ in guests] for _ in range(rounds)]
    for number, seating in enumerate(at):
        for guest, own in enumerate(seating):
            model.add_exactly_one(own)
            if number == 0 or guest < chairs:
                model.add(own[guest if number else guest // chairs] == 1)
        for table in zip(*seating, strict=True):
            model.add(sum(table) == chairs)
    for a, b in itertools.combinations(guests, 2):
        meetings = [model.new_bool_var("") for _ in at]
        model.add_at_most_one(meetings)
        for seating, meet in zip(at, meetings, strict=True):
            for first, second in zip(seating[a], seating[b], strict=True):
                model.add_bool_or(~first, ~second, meet)
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds, solver.parameters.num_workers = PEER_SECONDS, 8
    return solver.wall_time if solver.solve(model) == cp_model.OPTIMAL else None


def beside_peer() -> None:
    header(
        "Tables × chairs × rounds", f"No repeat, of {SEEDS} seeds", "Slowest", f"CP-SAT in {PEER_SECONDS} s", "Ratio"
    )
    for tables, chairs, rounds in SIZES:
        folder, costs, clean = WORK / f"rounds-{tables}-{chairs}-{rounds}", [], 0
        people = "id\n" + "".join(f"G{guest}\n" for guest in range(tables * chairs))
        write(
            folder, people, f"[[rooms]]\ntables = {{ count = {tables}, seats = {chairs} }}\n[rules]\nrounds = {rounds}"
        )
        for seed in range(SEEDS):
            costs.append(once([HALLPLAN, "plan", folder, "--fresh", f"--seed={seed}"]))
            clean += repeats(folder) == 0
        theirs = ["not run", ""]
        if tables * chairs <= MOST_FOR_PEER:
            seconds = peer(tables, chairs, rounds)
            theirs = [f"{seconds:.1f} s", f"{seconds / max(costs).seconds:.0f}x"] if seconds else ["no schedule", ""]
        row(f"{tables} × {chairs} × {rounds}", clean, max(costs).time, *theirs)


def descents(folder: Path) -> int:
    """How often a branch's number falls, going down the columns of room after room."""

    def position(line: dict[str, str]) -> tuple[int, int, str]:
        return int(line["room"][1:]), int(re.sub(r"\D", "", line["seat"])), line["seat"]

    branches = defaultdict(list)
    for line in sorted(rows(folder / "plan.csv"), key=position):
        branches[line["id"][0]].append(int(line["id"][1:]))
    return sum(a > b for numbers in branches.values() for a, b in itertools.pairwise(numbers))


def in_order() -> None:
    header("People", "Rooms of benches", "`plan` under `order`", "Without it", "Out of order")
    for count in (1000, 100_000):
        folder, rng, rooms = WORK / "order", random.Random(count), count // 55 + 1
        lines = (
            f"{branch}{number},{branch}\n"
            for number in rng.sample(range(count), count)
            for branch in rng.choice("ABCD")
        )
        people = "id,branch\n" + "".join(lines)
        benches = (
            f'[[rooms]]\nname = "R{room}"\nbenches = {{ rows = 10, across = 3, seats = 2 }}\n' for room in range(rooms)
        )
        settings, costs = "".join(benches) + '[rules]\napart = { branch = "beside" }\n', []
        for order in ("", 'order = { by = "id", group = "branch" }'):
            write(folder, people, settings + order)
            costs.append(best([HALLPLAN, "plan", folder, "--fresh"], runs=3))
        row(count, rooms, costs[1], costs[0], descents(folder))
