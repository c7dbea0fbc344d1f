"""Weddings with weighted wishes about tables, beside CP-SAT; and `far` beside the regular tilings."""

import itertools
import json
import math
import random
from pathlib import Path

from ortools.sat.python import cp_model

from measure import HALLPLAN, WORK, Cost, header, once, row

# Two guests, whether they would like to share a table, and the weight.
Wishes = list[tuple[int, int, bool, int]]


def wedding(guests: int, acquaintances: int, seed: int) -> Wishes:
    """Couples in families, who know so many other guests each; a few guests are best kept apart."""
    rng, weights, first = random.Random(seed), {}, 0
    for _ in range(guests * acquaintances // 2):
        weights[frozenset(rng.sample(range(guests), 2))] = rng.choice((1, 1, 2, 5))
    while first < guests:
        family = range(first, min(guests, first + rng.randint(2, 7)))
        weights |= {frozenset(pair): 10 for pair in itertools.combinations(family, 2)}
        weights |= {
            frozenset(couple): 50 for couple in zip(family[::2], family[1::2], strict=False) if rng.random() < 0.7
        }
        first = family.stop
    for _ in range(guests // 6):
        weights[frozenset(rng.sample(range(guests), 2))] = -50
    return [(min(pair), max(pair), weight > 0, abs(weight)) for pair, weight in weights.items()]


def plan(folder: Path, people: str, room: str, rules: str) -> tuple[dict[str, float], Cost]:
    (folder / "people.csv").write_text(people)
    (folder / "event.toml").write_text(f'[roster]\nfile = "people.csv"\n[[rooms]]\n{room}\n[rules]\n{rules}\n')
    cost = once([HALLPLAN, "plan", folder, "--fresh", "--json"], sink=folder / "summary.json")
    return json.loads((folder / "summary.json").read_text()), cost


def ours(wishes: Wishes, guests: int, tables: int, seats: int) -> tuple[float, Cost]:
    folder = WORK / "wedding"
    folder.mkdir(exist_ok=True)
    lines = (f"G{a},G{b},{'near' if near else 'apart'},table,{weight}\n" for a, b, near, weight in wishes)
    (folder / "pairs.csv").write_text("id,other,rule,within,weight\n" + "".join(lines))
    people = "name\n" + "".join(f"G{guest}\n" for guest in range(guests))
    summary, cost = plan(folder, people, f"tables = {{ count = {tables}, seats = {seats} }}", 'pairs = "pairs.csv"')
    return summary["unmet"], cost


def peer(wishes: Wishes, guests: int, tables: int, seats: int) -> str:
    model = cp_model.CpModel()
    at = [[model.new_bool_var("") for _ in range(tables)] for _ in range(guests)]
    for guest in at:
        model.add_exactly_one(guest)
    for table in zip(*at, strict=True):
        model.add(sum(table) <= seats)
    unmet = [model.new_bool_var("") for _ in wishes]
    for (a, b, near, _), is_unmet in zip(wishes, unmet, strict=True):
        for first, second in zip(at[a], at[b], strict=True):
            model.add_bool_or(~first, second if near else ~second, is_unmet)
            if near:
                model.add_bool_or(first, ~second, is_unmet)
    model.minimize(sum(wish[3] * is_unmet for wish, is_unmet in zip(wishes, unmet, strict=True)))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds, solver.parameters.num_workers = 60, 8
    status = solver.solve(model)
    if status == cp_model.OPTIMAL:
        return f"{solver.objective_value:.0f}, proved in {solver.wall_time:.1f} s"
    return f"{solver.objective_value:.0f}" if status == cp_model.FEASIBLE else "no plan"


def weddings() -> None:
    header("Guests", "Tables", "Wishes", "Unmet weight", "hallplan", "CP-SAT's in 60 s")
    for guests, tables, seats, acquaintances in ((17, 5, 4, 5), (64, 8, 8, 10), (300, 30, 10, 6), (300, 32, 10, 60)):
        wishes = wedding(guests, acquaintances, seed=guests)
        unmet, cost = ours(wishes, guests, tables, seats)
        row(guests, f"{tables} of {seats}", len(wishes), unmet, cost.time, peer(wishes, guests, tables, seats))


def tilings() -> None:
    header("Full room", "Groups", "`closest`", "The tiling's", "hallplan")
    folder = WORK / "far"
    folder.mkdir(exist_ok=True)
    for side, groups, squared in ((10, 4, 4), (10, 5, 5), (12, 8, 8), (12, 9, 9), (26, 13, 13), (40, 25, 25)):
        people = "name,group\n" + "".join(f"P{person},{person % groups}\n" for person in range(side * side))
        summary, cost = plan(folder, people, f"size = [{side}, {side}]", 'far = "group"')
        row(f"{side} × {side}", groups, f"{summary['closest']:.2f}", f"{math.sqrt(squared):.2f}", cost.time)


def run() -> None:
    weddings()
    tilings()
