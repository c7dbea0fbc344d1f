"""How often `plan` reaches the value of a hidden plan, for each aim with each other aim and each rule."""

import csv
import json
import statistics
import subprocess
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import hidden_week
from aims_peer import seconds_to_reach
from hidden import AIMS, Hidden, kinds
from measure import HALLPLAN, WORK, header, once, row

SIZES = (30, 60, 90, 150, 250, 350, 580, 680)
SEEDS = 24
PEER_SECONDS = 10


@dataclass
class Outcome:
    is_reached: bool
    people: int
    cpu_seconds: float


def run_json(folder: Path, *arguments: str | Path) -> tuple[Any, float]:
    """The answer, and the CPU time. Two of these run at once."""
    command = ["time", "-q", "-f%U %S", HALLPLAN, arguments[0], folder, *arguments[1:], "--json"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode not in (0, 4) or not result.stdout:
        raise SystemExit(f"{command} exited with {result.returncode}: {result.stderr}")
    return json.loads(result.stdout), sum(map(float, result.stderr.split()[-2:]))


def read_plan(path: Path) -> list[dict[str, str]]:
    with open(path, encoding="utf-8-sig", newline="") as plan:
        return list(csv.DictReader(plan))


def standing(event: Hidden, folder: Path, plan: str) -> tuple[float, ...]:
    """The checker's figures in the order of the aims. Smaller is better."""
    figures, _ = run_json(folder, "check", "--plan", folder / plan)
    cells = {(name, label): cell for name, room in event.rooms.items() for cell, label in room.label.items()}
    places = [(own["room"], cells[own["room"], own["seat"]]) for own in read_plan(folder / plan)]
    tables = Counter(map(event.table, places)) if "even" in event.kind else {}
    return (
        sum(figures[key] for key in ("clashes", "unmet", "same_seats", "same_neighbours")),
        *(-figures["spare"].get(need, 0) for need in ("left", "any")),
        *(figures[key] for key in ("building_splits", "splits", "table_splits")),
        -round(figures["closest"] or 1e9, 6),
        len({room for room, _ in places}) if "fewest-rooms" in event.kind else 0,
        len(tables),
        sum(people * people for people in tables.values()),
        figures["uneven"],
        figures["out_of_order"],
    )


def attempt(kind: tuple[str, str], seed: int) -> Outcome:
    folder, people = WORK / "aims" / f"{'+'.join(kind)}-{seed}", SIZES[seed % len(SIZES)]
    if kind[0] == "same_seat":
        people = hidden_week.write(folder, kind[1], people, seed)
        week, seconds = run_json(folder, "plan", "--fresh")
        seats = {(own["id"], own["room"], own["seat"]) for sitting in week["sittings"] for own in sitting["seats"]}
        is_kept = max(Counter(own[0] for own in seats if own[0].startswith("keeper")).values()) == 1
        return Outcome(week["status"] == "planned" and is_kept, people, seconds)
    event = Hidden(kind, people, seed)
    event.write(folder)
    summary, seconds = run_json(folder, "plan", "--fresh")
    is_planned = summary["status"] == "planned"
    is_reached = is_planned and standing(event, folder, "plan.csv") <= standing(event, folder, "witness.csv")
    return Outcome(is_reached, summary["people"], seconds)


def shares() -> None:
    all_kinds = [*kinds(), *(("same_seat", rule) for rule in hidden_week.RULES)]
    with ProcessPoolExecutor(2) as pool:
        futures = {kind: [pool.submit(attempt, kind, seed) for seed in range(SEEDS)] for kind in all_kinds}
        outcomes = {kind: [future.result() for future in own] for kind, own in futures.items()}
    reached = {kind: sum(outcome.is_reached for outcome in own) for kind, own in outcomes.items()}
    header("Aim", "Kinds", "Reached", f"Kinds under 95%, with how many of {SEEDS}", "Over 1 s of CPU", "Slowest")
    for aim in [*AIMS, "same_seat"]:
        own = [kind for kind in all_kinds if aim in kind]
        weak = [f"{kind[kind[0] == aim]} {reached[kind]}" for kind in own if reached[kind] < 0.95 * SEEDS]
        seconds = [outcome.cpu_seconds for kind in own for outcome in outcomes[kind] if outcome.people <= 600]
        share, slow = sum(map(reached.__getitem__, own)) / SEEDS / len(own), sum(own > 1 for own in seconds)
        row(aim, len(own), f"{share:.1%}", ", ".join(weak), f"{slow / len(seconds):.1%}", f"{max(seconds):.1f} s")


def beside_peer() -> None:
    """The peer has no model of sockets."""
    header("People", "Kinds", "hallplan reaches", "Its median time", f"CP-SAT in {PEER_SECONDS} s", "Its median time")
    small, ours, theirs = [kind for kind in kinds() if "sockets" not in kind], list[float](), list[float]()
    for kind in small:
        event, folder = Hidden(kind, SIZES[0], 0), WORK / "aims" / f"{'+'.join(kind)}-0"
        if attempt(kind, 0).is_reached:
            ours.append(once([HALLPLAN, "plan", folder, "--fresh"]).seconds)
        figures, _ = run_json(folder, "check", "--plan", folder / "witness.csv")
        theirs += filter(None, [seconds_to_reach(event, figures, PEER_SECONDS)])
    medians = [f"{statistics.median(seconds) * 1000:.0f} ms" for seconds in (ours, theirs)]
    row(SIZES[0], len(small), len(ours), medians[0], len(theirs), medians[1])


def write_large(folder: Path, groups: list[str], rooms: list[tuple[int, int]], rule: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "people.csv").write_text("id,Group\n" + "".join(f"p{own},{group}\n" for own, group in enumerate(groups)))
    listed = "".join(f"[[rooms]]\nsize = [{lines}, {seats}]\n" for lines, seats in rooms)
    (folder / "event.toml").write_text(f'[roster]\nfile = "people.csv"\nid = "id"\n{listed}[rules]\n{rule} = "Group"\n')


def large() -> None:
    header("Event", "Figure", "`plan`", "After 200 more people")
    rng, folder = Random(1), WORK / "aims" / "large"
    rooms = [(rng.randint(6, 18), rng.randint(8, 20)) for _ in range(660)]

    def courses(people: int, largest: int) -> list[str]:
        sizes = [int(8 * (largest / 8) ** rng.random()) for _ in range(people // 8)]
        return rng.sample([f"c{course}" for course, size in enumerate(sizes) for _ in range(size)][:people], people)

    for title, groups, own_rooms, rule, figure in (
        (
            "`far`, 20,000 in one hall, 25 groups",
            [f"g{own % 25}" for own in range(20_000)],
            [(150, 150)],
            "far",
            "closest",
        ),
        ("the same in 2,000 groups", [f"g{own % 2000}" for own in range(20_000)], [(150, 150)], "far", "closest"),
        ("`same_room`, 20,000 in courses of up to 150", courses(20_000, 150), rooms[:135], "same_room", "splits"),
        ("the same for 100,000", courses(100_000, 150), rooms, "same_room", "splits"),
        ("and in courses of up to 700", courses(100_000, 700), rooms, "same_room", "splits"),
    ):
        write_large(folder, groups, own_rooms, rule)
        fresh = once([HALLPLAN, "plan", folder, "--fresh", "--json"], sink=folder / "summary.json")
        write_large(folder, groups + groups[:200], own_rooms, rule)
        value = round(json.loads((folder / "summary.json").read_text())[figure], 2)
        row(title, f"`{figure}` {value}", fresh, once([HALLPLAN, "plan", folder]))


def run() -> None:
    shares()
    beside_peer()
    large()
