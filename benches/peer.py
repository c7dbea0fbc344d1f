"""The planner's peer: OR-Tools CP-SAT on an event. Usage: peer.py EVENT SECONDS

People who are alike share one variable per seat, and teams choose among ready-made shapes,
so this is the model that an experienced user would write, not a straw man.
It prints the seconds to its best plan, or to its time-out. An olympiad of 1,200 takes it 4 GB.
"""

import json
import sys
import time
from collections import defaultdict
from pathlib import Path

from ortools.sat.python import cp_model

from hall import Cell, Event, Room

# For each set of units that are alike: their members' ids, and each place that one could have, with its variable.
Placements = list[tuple[list[list[str]], list[tuple[cp_model.IntVar, str, list[Cell]]]]]


def cliques(room: Room, pattern: str) -> list[list[Cell]]:
    if pattern in ("around", "wide"):
        side = 2 if pattern == "around" else 3
        offsets = [(a * room.pitch[0], b * room.pitch[1]) for a in range(side) for b in range(side)]
        return [[(r + a, c + b) for a, b in offsets if (r + a, c + b) in room.seats] for r, c in room.cell]
    return [[p, q] for p in room.seats for q in room.near(p, pattern) if p < q]


def singles(event: Event, model: cp_model.CpModel) -> Placements:
    kinds, placements = defaultdict(list), []
    for i, person in event.people.items():
        kinds[tuple(v for k, v in person.items() if k not in ("id", "name"))].append(i)
    used, value = defaultdict(list), defaultdict(list)
    for ids in kinds.values():
        person, mine = event.people[ids[0]], []
        for name, room in event.rooms.items():
            for p in sorted(room.seats):
                if event.allows(person, name, p):
                    x = model.new_bool_var("")
                    mine.append((x, name, [p]))
                    used[name, p].append(x)
                    for column in event.rules.get("apart", {}):
                        value[column, person[column], name, p].append(x)
        model.add(sum(x for x, _, _ in mine) == len(ids))
        placements.append(([[i] for i in ids], mine))
    taken = {}
    for key, xs in used.items():
        taken[key] = model.new_bool_var("")
        model.add_exactly_one([*xs, ~taken[key]])
    model.add(sum(taken.values()) == len(event.people))
    for name, room in event.rooms.items():
        if "spacing" in event.rules:
            for clique in cliques(room, event.rules["spacing"]):
                model.add_at_most_one(taken[name, p] for p in clique)
        for column, pattern in event.rules.get("apart", {}).items():
            groups = cliques(room, pattern)
            for v in {person[column] for person in event.people.values()}:
                for clique in groups:
                    model.add_at_most_one(x for p in clique for x in value[column, v, name, p])
    model.minimize(sum(event.rooms[name].walk[p] * x for (name, p), x in taken.items()))
    return placements


def teams(event: Event, model: cp_model.CpModel) -> Placements:
    members, by_size = defaultdict(list), defaultdict(list)
    for i, person in event.people.items():
        members[person[event.rules["together"]]].append(i)
    for ids in members.values():
        by_size[len(ids)].append(ids)
    shapes, touch = defaultdict(list), defaultdict(list)
    for name, room in event.rooms.items():
        good = {p for p in room.seats if set(event.rules.get("needs", [])) <= room.tags[p]}
        grown = {frozenset([p]) for p in good}
        for size in range(1, max(by_size) + 1):
            for shape in sorted(map(sorted, grown)) if size in by_size else ():
                x = model.new_bool_var("")
                shapes[size].append((x, name, shape))
                for edge in {frozenset((p, q)) for p in shape for q in [p, *room.near(p, "cross")]}:
                    touch[name, edge].append(x)
            grown = {s | {q} for s in grown for p in s for q in room.near(p, "cross") if q in good and q not in s}
    for xs in touch.values():
        model.add_at_most_one(xs)
    for size, groups in by_size.items():
        model.add(sum(x for x, _, _ in shapes[size]) == len(groups))
    model.minimize(sum(x * sum(event.rooms[n].walk[p] for p in s) for some in shapes.values() for x, n, s in some))
    return [(groups, shapes[size]) for size, groups in by_size.items()]


class Clock(cp_model.CpSolverSolutionCallback):
    """Notes when the best plan so far was found."""

    best: tuple[float, int] | None = None

    def on_solution_callback(self) -> None:
        self.best = (self.wall_time, round(self.objective_value))


def main() -> None:
    start, event, model = time.perf_counter(), Event(Path(sys.argv[1])), cp_model.CpModel()
    (teams if "together" in event.rules else singles)(event, model)
    built, solver, clock = time.perf_counter() - start, cp_model.CpSolver(), Clock()
    solver.parameters.max_time_in_seconds, solver.parameters.num_workers = float(sys.argv[2]), 8
    solver.solve(model, clock)
    seconds, walk = clock.best or (solver.wall_time, None)
    print(json.dumps({"seconds": built + seconds, "walk": walk}))


if __name__ == "__main__":
    main()
