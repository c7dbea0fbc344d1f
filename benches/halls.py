"""Placed rooms: the most people at a distance beside CP-SAT, and time and memory as a hall grows."""

import itertools
import json
import math
import time
from pathlib import Path

from ortools.sat.python import cp_model

from hall import letters
from measure import HALLPLAN, WORK, best, header, once, row

Seats = list[tuple[str, int, float, float]]

GAP, DEPTH, AISLE = 0.56, 0.95, 1.5


def curved(rows: int, across: int, radius: float) -> Seats:
    """Rows on circles, with an aisle after every twelve seats. A large radius makes them straight."""
    seats = []
    for line in range(rows):
        own = radius + DEPTH * line
        offsets = [GAP * seat + (AISLE - GAP) * (seat // 12) for seat in range(across)]
        angles = [(offset - offsets[-1] / 2) / own for offset in offsets]
        seats += [(letters(line), n, own * math.sin(a), own * math.cos(a) - radius) for n, a in enumerate(angles, 1)]
    return [(name, number, round(x, 3), round(y, 3)) for name, number, x, y in seats]


def write(seats: Seats, path: Path) -> Path:
    path.write_text("row,seat,x (m),y (m)\n" + "".join(f"{name},{n},{x},{y}\n" for name, n, x, y in seats))
    return path


def peer(seats: Seats, metres: float) -> tuple[int, bool, float]:
    """CP-SAT finds the cliques for itself. Returns its count, whether that is proved, and its seconds."""
    start, model = time.perf_counter(), cp_model.CpModel()
    taken = [model.new_bool_var("") for _ in seats]
    for a, b in itertools.combinations(range(len(seats)), 2):
        if math.dist(seats[a][2:], seats[b][2:]) <= metres - 0.001:
            model.add_at_most_one(taken[a], taken[b])
    model.maximize(sum(taken))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds, solver.parameters.num_workers = 60, 8
    is_proved = solver.solve(model) == cp_model.OPTIMAL
    return round(solver.objective_value), is_proved, time.perf_counter() - start


def capacities() -> None:
    header("200 seats", "Distance", "Fit", "At most", "hallplan", "CP-SAT", "Its time", "Ratio")
    halls = {"10 curved rows": curved(10, 20, 8), "20 straight rows": curved(20, 10, 1e5)}
    for (name, seats), metres in itertools.product(halls.items(), (1.8, 2.4, 3.6)):
        command = [HALLPLAN, "room", str(write(seats, WORK / "hall.csv")), "--near", f"{metres} m", "--json"]
        cost = min(once(command, sink=WORK / "near.json") for _ in range(3))
        ours, (theirs, is_proved, seconds) = json.loads((WORK / "near.json").read_text())["near"], peer(seats, metres)
        found = f"{theirs}" if is_proved else f"{theirs}, not proved"
        ratio = f"{seconds / cost.seconds:.0f}x" if is_proved else "timed out"
        times = (cost.time, found, f"{seconds:.2f} s", ratio)
        row(name, f"{metres} m", ours["fit"], ours["at_most"], *times)


def growth() -> None:
    header("Seats in curved rows", "People", "`plan` at `beside`", "`plan` at 1.5 m")
    folder = WORK / "placed"
    folder.mkdir(exist_ok=True)
    for rows, across in ((40, 50), (125, 160), (400, 500)):
        write(curved(rows, across, across / 2), folder / "hall.csv")
        people, costs = rows * across // 7, []
        (folder / "people.csv").write_text("name\n" + "".join(f"P{person}\n" for person in range(people)))
        for spacing in ("beside", "1.5 m"):
            files = '[roster]\nfile = "people.csv"\n[[rooms]]\nfile = "hall.csv"\n'
            (folder / "event.toml").write_text(f'{files}[rules]\nspacing = "{spacing}"\n')
            costs.append(best([HALLPLAN, "plan", folder, "--fresh"], runs=2))
        row(rows * across, people, *costs)


def run() -> None:
    capacities()
    growth()
