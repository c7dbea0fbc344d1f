"""Kinds of event whose rooms are as full as a greedy rule gets them. Usage: crowded.py FOLDER KIND ROOMS SEED"""

import sys
from collections.abc import Callable
from random import Random

from events import KINDS, People, colour, lecture_hall, personal
from hall import Cell, Room
from tight import event, parties


def grown(room: Room, start: Cell, free: set[Cell], size: int) -> list[Cell]:
    block = [start]
    for p in block:
        block += [q for q in room.near(p, "cross") if q in free and q not in block][: size - len(block)]
    return block


def blocks(room: Room, seats: set[Cell], size: Callable[[], int], gap: str | None) -> list[list[Cell]]:
    """Joined blocks that use up the seats, each out of the others' reach."""
    free, found = set(seats), []
    for start in sorted(seats):
        if start in free:
            found.append(grown(room, start, free, size()))
            free -= {q for p in found[-1] for q in [p, *(room.near(p, gap) if gap else [])]}
    return found


def rival_teams(least: int, most: int, gap: str) -> Callable[[Random, str, Room], People]:
    def fill(rng: Random, name: str, room: Room) -> People:
        teams = blocks(room, room.seats, lambda: rng.randint(least, most), gap)
        return {p: {"team": f"{name}{room.label[team[0]]}"} for team in teams for p in team}

    return fill


def school_zones(rng: Random, name: str, room: Room) -> People:
    """Each school has a zone, which its teams of up to three fill."""
    return {
        p: {"school": f"{name}{room.label[zone[0]]}", "team": f"{name}{room.label[team[0]]}"}
        for zone in blocks(room, room.seats, lambda: rng.choice([9, 12, 18]), "cross")
        for team in blocks(room, set(zone), lambda: 3, None)
        for p in team
    }


def with_needs(fill: Callable[[Random, str, Room], People]) -> Callable[[Random, str, Room], People]:
    return lambda rng, name, room: {p: who | personal(rng, name, room, p) for p, who in fill(rng, name, room).items()}


def mixed_teams(rng: Random, name: str, room: Room) -> People:
    """Teams in nearly every seat, whose members must not touch anybody of their own school."""
    people = parties(rng, name, room)
    school = colour(rng, room, sorted(people), "cross", list("ABCDE"), [1] * 5)
    return {p: who | {"school": school[p]} for p, who in people.items()}


def host_school(rng: Random, name: str, room: Room) -> People:
    """One school has a seat in every square of four, and 25 others have nearly all the rest."""
    hosts = {team[0]: "Host" for team in blocks(room, room.seats, lambda: 1, "around")}
    seats = [p for p in sorted(room.seats) if p in hosts or rng.random() < 0.93]
    school = colour(rng, room, seats, "around", [f"School {i}" for i in range(25)], [1] * 25, hosts)
    return {p: {"school": school[p], **personal(rng, name, room, p)} for p in seats}


def four_papers(rng: Random, name: str, room: Room) -> People:
    """Two papers take turns along each line, with a phase of its own, in 98% of the seats."""
    people: People = {}
    for block in {block[0]: block for block in room.tables().values()}.values():
        turn, first, phases = rng.choice([1, -1]), rng.randrange(2), [rng.random() < 0.3 for _ in range(99)]
        for p in block:
            line, along = p[::turn]
            if p in room.seats and rng.random() < 0.98:
                people[p] = {"paper": "ABCD"[(line + first) % 2 * 2 + (along + phases[line]) % 2]}
    return people


def spaced(pattern: str, share: float) -> Callable[[Random, str, Room], People]:
    def fill(rng: Random, name: str, room: Room) -> People:
        seats = [team[0] for team in blocks(room, room.seats, lambda: 1, pattern)]
        return {p: personal(rng, name, room, p) for p in seats if rng.random() < share}

    return fill


RIVALS = 'together = "team"\nrivals = {{ {} = "{}" }}'
KINDS.update(
    {
        "school-zones": (school_zones, lecture_hall, 130, RIVALS.format("school", "cross")),
        "large-teams": (rival_teams(8, 20, "cross"), lecture_hall, 130, RIVALS.format("team", "cross")),
        "small-teams": (rival_teams(2, 5, "cross"), lecture_hall, 130, RIVALS.format("team", "cross")),
        "teams-around": (rival_teams(3, 8, "around"), lecture_hall, 130, RIVALS.format("team", "around")),
        "rival-needs": (with_needs(rival_teams(2, 6, "cross")), lecture_hall, 130, RIVALS.format("team", "cross")),
        "party-needs": (with_needs(parties), lecture_hall, 130, 'together = "team"'),
        "mixed-teams": (mixed_teams, lecture_hall, 130, 'together = "team"\napart = { school = "cross" }'),
        "host-school": (host_school, lecture_hall, 150, 'apart = { school = "around" }'),
        "four-papers": (four_papers, lecture_hall, 140, 'apart = { paper = "around" }'),
        "around": (spaced("around", 0.93), lecture_hall, 350, 'spacing = "around"'),
        "wide": (spaced("wide", 0.85), lecture_hall, 350, 'spacing = "wide"'),
    }
)

if __name__ == "__main__":
    print(len(event(sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))), "people")
