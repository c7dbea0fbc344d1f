"""Makes an event around a hidden valid plan, so it is known to be solvable. Usage: events.py FOLDER KIND ROOMS SEED"""

import csv
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random

from hall import Cell, Person, Room

People = dict[Cell, Person]
Kind = tuple[Callable[[Random, str, Room], People], Callable[[Random, float], str], int, str]

FIRST = (
    "Ada Bo Chen Dara Emil Fay Gus Hana Ivo Jun Kai Léa Mina Noor Oto Pia Quinn Ravi Søren Tuan Uma Vik Wen Yara Zoë"
).split()
LAST = (
    "Abe Berg Costa Diaz Eze Fox Gül Haas Ito Jain Kim Li "
    "Müller Nair O'Neil Park Rossi Sato Tran Ueda Voss Wu Young Žák"
).split()


def lecture_hall(rng: Random, seats: float) -> str:
    blocks = [rng.randint(5, 11) for _ in range(2 if seats < 200 else 3)]
    lines = []
    for r in range(max(3, round(seats / sum(blocks)))):
        row = [["B" if rng.random() < 0.015 else "#" for _ in range(n)] for n in blocks]
        for block in row:
            block[0] = "A" if r == 0 else "L" if rng.random() < 0.7 else block[0]
        lines.append("." + ".".join(map("".join, row)) + ".")
    width = len(lines[0])
    return "\n".join(["@" + "." * (width - 1), *lines, "." * (width - 1) + rng.choice("@.")]) + "\n"


def table_hall(rng: Random, seats: float) -> str:
    lengths = [rng.randint(4, 9) for _ in range(4)]

    def gap() -> str:
        return "".join("*" if rng.random() < 0.16 else "." for _ in range(sum(lengths) + 5))

    lines = ["@" + gap()[1:]]
    for _ in range(round(seats / 2 / sum(lengths))):
        lines += ["." + ".".join("#" * n for n in lengths) + "."] * 2 + [gap()]
    return "\n".join(lines) + "\n"


def colour(
    rng: Random,
    room: Room,
    seats: list[Cell],
    pattern: str,
    values: list[str],
    weights: list[float],
    given: dict[Cell, str] | None = None,
) -> dict[Cell, str]:
    got = dict(given or {})
    for p in seats:
        if p not in got:
            used = {got.get(q) for q in room.near(p, pattern)}
            got[p] = rng.choices(values, [0 if v in used else w for v, w in zip(values, weights, strict=True)])[0]
    return got


def personal(rng: Random, name: str, room: Room, p: Cell) -> Person:
    tags = room.tags[p] - {"power"}
    pinned = rng.random() < 0.005
    return {
        "needs": " ".join(tags) if rng.random() < 0.8 else "",
        "room": name if pinned or rng.random() < 0.02 else "",
        "seat": room.label[p] if pinned else "",
    }


def exam(rng: Random, name: str, room: Room) -> People:
    spaced: set[Cell] = set()
    for p in sorted(room.seats):
        if spaced.isdisjoint(room.near(p, "beside")):
            spaced.add(p)
    seats = [p for p in sorted(spaced) if rng.random() < 0.85]
    section = colour(rng, room, seats, "around", [f"S{i:02}" for i in range(1, 13)], [1] * 12)
    return {p: {"section": section[p], **personal(rng, name, room, p)} for p in seats}


def olympiad(rng: Random, name: str, room: Room) -> People:
    seats = [p for p in sorted(room.seats) if rng.random() < 0.98]
    hosts = {p: "School 01" for p in seats if p[0] % 2 == 1 and p[1] % 2 == 1 and rng.random() < 0.9}
    school = colour(
        rng, room, seats, "around", [f"School {i:02}" for i in range(2, 61)], [1 / i for i in range(1, 60)], hosts
    )
    paper = colour(rng, room, seats, "cross", ["junior", "middle", "senior", "open"], [4, 3, 2, 1])
    return {p: {"school": school[p], "paper": paper[p], **personal(rng, name, room, p)} for p in seats}


def hackathon(rng: Random, name: str, room: Room) -> People:
    free = {p for p in room.seats if "power" in room.tags[p]}
    placed: People = {}
    for start in sorted(free, key=lambda p: (p[1], p[0])):
        if start in free:
            team, size = [start], rng.choice([2, 3, 3, 4, 4, 4, 5])
            for p in team:
                team += [q for q in sorted(room.near(p, "cross"), key=lambda q: q[1]) if q in free and q not in team][
                    : size - len(team)
                ]
            if len(team) > 1:
                free -= {q for p in team for q in [p, *room.near(p, "cross")]}
                if rng.random() < 0.92:
                    placed |= {p: {"team": f"{name}{room.label[start]}"} for p in team}
    return placed


def two_sections(rng: Random, name: str, room: Room) -> People:
    return {p: person | {"section": "AB"[p[0] % 2]} for p, person in exam(rng, name, room).items()}


def wired_hall(rng: Random, seats: float) -> str:
    return lecture_hall(rng, seats).replace(".", "*")


KINDS: dict[str, Kind] = {
    "exam": (exam, lecture_hall, 350, 'spacing = "beside"\napart = { section = "around" }'),
    "olympiad": (olympiad, lecture_hall, 155, 'apart = { school = "around", paper = "cross" }'),
    "hackathon": (hackathon, table_hall, 260, 'needs = ["power"]\ntogether = "team"\nrivals = { team = "cross" }'),
}
KINDS["two-sections"] = (two_sections, *KINDS["exam"][1:])
KINDS["lecture-teams"] = (hackathon, wired_hall, *KINDS["hackathon"][2:])


def write_roster(path: Path, people: list[Person]) -> None:
    with open(path, "w", newline="", encoding="utf-8") as f:
        out = csv.DictWriter(f, list(people[0]), lineterminator="\n")
        out.writeheader()
        out.writerows(people)


def event(where: str | Path, kind: str, rooms: int, seed: int) -> dict[str, tuple[str, str]]:
    """Writes the event and returns its hidden plan."""
    fill, draw, size, rules = KINDS[kind]
    rng, folder, placed = Random(seed), Path(where), []
    (folder / "rooms").mkdir(parents=True, exist_ok=True)
    names = [f"hall-{i + 1}" for i in range(rooms)]
    for name in names:
        text = draw(rng, size * rng.uniform(0.5, 1.5))
        (folder / "rooms" / f"{name}.txt").write_text(text)
        room = Room(text)
        placed += [(name, room.label[p], person) for p, person in fill(rng, name, room).items()]
    rng.shuffle(placed)
    people: list[Person] = []
    teams: dict[str, str] = {}
    for i, (_, _, person) in enumerate(placed):
        if "team" in person:
            person["team"] = teams.setdefault(person["team"], f"Team {len(teams) + 1}")
        people.append({"id": f"{i + 1:06}", "name": f"{rng.choice(FIRST)} {rng.choice(LAST)}", **person})
    write_roster(folder / "people.csv", people)
    columns = "".join(f'{c} = "{c}"\n' for c in ("id", "name", "needs", "room", "seat") if c in people[0])
    listed = "".join(f'[[rooms]]\nfile = "rooms/{name}.txt"\n\n' for name in names)
    (folder / "event.toml").write_text(
        f'title = "Sample {kind}"\n\n[roster]\nfile = "people.csv"\n{columns}\n'
        f'{listed}[rules]\n{rules}\nfill = "near"\n'
    )
    return {person["id"]: (name, label) for person, (name, label, _) in zip(people, placed, strict=True)}


if __name__ == "__main__":
    print(len(event(sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))), "people")
