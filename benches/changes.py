"""Late changes to a planned event, and the fewest moves that mend them, by CP-SAT."""

import csv
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from random import Random

from ortools.sat.python import cp_model

from crowded import event
from events import write_roster
from hall import Cell, Event
from measure import HALLPLAN, once
from peer import Placements, singles, teams

Seating = dict[str, tuple[str, str]]

CHANGES = ("blocked", "newcomers", "regrouped")


def changed(folder: Path, kind: str, rooms: int, seed: int) -> Seating:
    """Plans an event, and then three seats are lost, three people are new or three have another group."""
    event(folder, kind, rooms, seed)
    once([HALLPLAN, "plan", folder, "--fresh", "-o", folder / "old.csv"])
    with open(folder / "old.csv", encoding="utf-8-sig", newline="") as file:
        old = {line["id"]: (line["room"], line["seat"]) for line in csv.DictReader(file)}
    rng = Random(seed)
    before, change = Event(folder), CHANGES[seed % len(CHANGES)]
    people = list(before.people.values())
    free = [person for person in people if not person.get("room")]
    groups = [column for column in people[0] if column in ("paper", "school", "section", "team")]
    # Three of one group are the hardest to make room for.
    alike = [person for person in free if groups in ([], ["team"]) or person[groups[0]] == free[0][groups[0]]]
    for person in rng.sample(alike if len(alike) >= 3 else free, 3):
        if change == "newcomers":
            people.append(person | {"id": f"new{person['id']}"})
        elif change == "regrouped" and groups:
            column = groups[0]
            person[column] = rng.choice([other[column] for other in free if other[column] != person[column]])
        else:
            name, label = old[person["id"]]
            line, along = next(p for p, own in before.rooms[name].label.items() if own == label)
            lines = [list(text) for text in (folder / "rooms" / f"{name}.txt").read_text().splitlines()]
            lines[line][along] = "B"
            (folder / "rooms" / f"{name}.txt").write_text("".join("".join(text) + "\n" for text in lines))
    write_roster(folder / "people.csv", people)
    return old


@dataclass
class Fewest:
    moves: int | None
    is_proved: bool
    seconds: float


def fewest_moves(folder: Path, old: Seating, seconds: float) -> Fewest:
    start, after, model = time.perf_counter(), Event(folder), cp_model.CpModel()
    placements: Placements = (teams if "together" in after.rules else singles)(after, model)
    cells = {(name, label): p for name, room in after.rooms.items() for p, label in room.label.items()}
    owner: dict[tuple[str, Cell], str] = {(place[0], cells[place]): who for who, place in old.items()}
    stays, of_unit = [], defaultdict(list)
    for units, choices in placements:
        unit_of = {who: unit[0] for unit in units for who in unit}
        for chosen, name, seats in choices:
            owners = [unit_of[owner[name, p]] for p in seats if owner.get((name, p)) in unit_of]
            claims = {unit: model.new_bool_var("") if len(units[0]) > 1 else chosen for unit in sorted(set(owners))}
            if len(units[0]) > 1:
                model.add(sum(claims.values()) <= chosen)
            for unit, claim in claims.items():
                of_unit[unit].append(claim)
                stays.append(owners.count(unit) * claim)
    for claimed in of_unit.values():
        model.add_at_most_one(claimed)
    model.minimize(len(old) - sum(stays))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds, solver.parameters.num_workers = seconds, 2
    solver.parameters.subsolvers.extend(["max_lp", "quick_restart_max_lp"])
    status = solver.solve(model)
    moves = round(solver.objective_value) if status in (cp_model.OPTIMAL, cp_model.FEASIBLE) else None
    return Fewest(moves, status in (cp_model.OPTIMAL, cp_model.INFEASIBLE), time.perf_counter() - start)
