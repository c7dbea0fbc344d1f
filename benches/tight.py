"""Kinds of event that leave the planner almost no slack, each built around a hidden plan.

Usage: tight.py FOLDER KIND ROOMS SEED
"""

import sys
from collections import Counter
from random import Random

from events import KINDS, People, event, lecture_hall, personal
from hall import Cell, Room


def gym(rng: Random, seats: float) -> str:
    across = rng.randint(12, 20)
    rows = [".#" * across + ".", "." * (2 * across + 1)] * round(seats / across)
    return "\n".join(["@" + "." * 2 * across, *rows]) + "\n"


def two_papers(rng: Random, name: str, room: Room) -> People:
    """A chequerboard in 98% of the seats, with a phase of its own in each block."""
    phase = {p: sum(block[0]) + len(block) for p, block in room.tables().items()}
    seats = [p for p in sorted(room.seats) if rng.random() < 0.98]
    return {p: {"paper": "AB"[(sum(p) + phase[p]) % 2], **personal(rng, name, room, p)} for p in seats}


def five_schools(rng: Random, name: str, room: Room) -> People:
    """Every desk is taken, and the schools differ in size."""
    school: dict[Cell, int] = {}
    for p in sorted(room.seats):
        used = {school.get(q) for q in room.near(p, "around")}
        school[p] = rng.choices(range(5), [0 if s in used else (9, 6, 4, 2, 1)[s] for s in range(5)])[0]
    return {p: {"school": f"School {s}", **personal(rng, name, room, p)} for p, s in school.items()}


def wide_full(rng: Random, name: str, room: Room) -> People:
    """The fullest of many greedy arrangements, with needs and pins taken from it."""

    def greedy() -> list[Cell]:
        down, right, turn, noise = rng.choice([1, -1]), rng.choice([1, -1]), rng.choice([1, -1]), rng.random()
        taken: list[Cell] = []
        blocked: set[Cell] = set()
        for p in sorted(
            sorted(room.seats), key=lambda p: (down * p[0], right * p[1] + 2 * noise * rng.random())[::turn]
        ):
            if p not in blocked:
                taken.append(p)
                blocked.update(room.near(p, "wide"))
        return taken

    people = {p: personal(rng, name, room, p) for p in max((greedy() for _ in range(40)), key=len)}
    for p in rng.sample(sorted(people), len(people) // 15):
        people[p] |= {"room": name, "seat": room.label[p]}
    return people


def parties(rng: Random, name: str, room: Room) -> People:
    """Parties of three to eight in 95% of the seats or more."""
    party: dict[Cell, Cell] = {}
    for start in sorted(room.seats):
        block, size = [start] * (start not in party), rng.randint(3, 8)
        for p in block:
            party[p] = start
            block += [q for q in room.near(p, "cross") if q not in party and q not in block][: size - len(block)]
    sizes = Counter(party.values())
    smallest_first = sorted(party, key=lambda p: (sizes[party[p]], party[p]))
    dropped = {party[p] for p in smallest_first[: max(0, len(party) // 20 - 8)]}
    return {p: {"team": f"{name}{room.label[start]}"} for p, start in party.items() if start not in dropped}


KINDS.update(
    {
        "two-papers": (two_papers, lecture_hall, 300, 'apart = { paper = "cross" }'),
        "five-schools": (five_schools, gym, 250, 'apart = { school = "around" }'),
        "wide-full": (wide_full, lecture_hall, 400, 'spacing = "wide"'),
        "parties": (parties, lecture_hall, 400, 'together = "team"'),
    }
)

if __name__ == "__main__":
    print(len(event(sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))), "people")
