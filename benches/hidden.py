"""Makes an event with some aims and rules around a hidden plan. Usage: hidden.py FOLDER AIM+RULE+... PEOPLE SEED

The seats are taken first, and each column is then read off them. So the hidden plan, `witness.csv`, keeps every rule
and meets every aim, most of them in full. The rooms have little more than it needs.
"""

import itertools
import json
import sys
from collections import defaultdict
from collections.abc import Callable, Hashable
from pathlib import Path
from random import Random
from typing import Any

from events import colour, write_roster
from hall import Cell, Person, Room

Place = tuple[str, Cell]

AIMS = ("wishes prefer_apart unlike spare same_building same_room same_table far fewest-rooms even mix order").split()
RULES = "spacing apart rivals together rival-teams needs pins max only pairs sockets".split()
# The index of each of some wide lattices, with the shift from one line to the next and the lines in a period.
LATTICES = ((4, 0, 2), (5, 2, 1), (8, 3, 1), (8, 2, 2), (9, 0, 3), (10, 3, 1), (13, 5, 1))


def kinds() -> list[tuple[str, str]]:
    """Each aim with each later aim and each rule, but for those that are refused or replace each other."""
    left_out = [("unlike", "order"), ("fewest-rooms", "even"), ("fewest-rooms", "order"), ("even", "order")]
    return [
        pair for pair in [*itertools.combinations(AIMS, 2), *itertools.product(AIMS, RULES)] if pair not in left_out
    ]


class Hidden:
    def __init__(self, kind: tuple[str, ...], people: int, seed: int) -> None:
        self.kind, self.rng = kind, Random(f"{kind} {people} {seed}")
        self.has_tables = not {"same_table", "even"}.isdisjoint(kind) or ("mix" in kind and self.rng.random() < 0.5)
        self.has_teams = not {"together", "rival-teams"}.isdisjoint(kind)
        self.maps: dict[str, str] = {}
        self.rooms: dict[str, Room] = {}
        self.room_keys: dict[str, dict[str, Any]] = defaultdict(dict)
        self.rules: dict[str, Any] = {}
        self.pairs: list[Person] = []
        self.earlier: dict[Place, Place] = {}
        self.people: dict[Place, Person] = {}
        self.units: list[list[Place]] = []
        self.spacing = self.rng.choice(("beside", "cross")) if "spacing" in kind else None
        self.add_rooms(people)
        self.tables = {name: room.tables() for name, room in self.rooms.items()}
        self.leave_spare()
        self.people = {place: {"needs": "", "room": "", "seat": ""} for unit in self.units for place in unit}
        steps = {
            "apart": self.apart,
            "rivals": self.rivals,
            "together": self.together,
            "rival-teams": self.rival_teams,
            "needs": self.needs,
            "pins": self.pins,
            "max": self.limits,
            "only": self.only,
            "pairs": self.required,
            "sockets": self.sockets,
            "wishes": self.wishes,
            "prefer_apart": self.prefer_apart,
            "unlike": self.unlike,
            "same_building": self.same_building,
            "same_room": self.same_room,
            "same_table": self.same_table,
            "far": self.far,
            "mix": self.mix,
            "order": self.order,
        }
        for name in filter(kind.__contains__, steps):
            steps[name]()
        for fill in {"fewest-rooms", "even"}.intersection(kind):
            self.rules["fill"] = fill

    def draw(self, seats: float) -> str:
        rng = self.rng
        if self.has_tables:
            length, across = rng.randint(3, 5), rng.randint(1, 3)
            line = "." + ("#" * length + ".") * across
            lines = [line, line, "." * len(line)] * max(1, round(seats / 2 / length / across))
        else:
            blocks = [rng.randint(4, 9) for _ in range(1 if seats < 60 else 2)]
            lines = ["." + ".".join("#" * width for width in blocks) + "."] * max(2, round(seats / sum(blocks)))
        marks = {"#": "L" if {"needs", "spare"} & set(self.kind) else "#", ".": "*" if "sockets" in self.kind else "."}
        body = "\n".join("".join(marks[mark] if rng.random() < 0.12 else mark for mark in line) for line in lines)
        return "@" + "." * (len(lines[0]) - 1) + f"\n{body}\n"

    def add_room(self, seats: float) -> str:
        name = f"R{len(self.rooms) + 1}"
        self.maps[name] = self.draw(seats)
        self.rooms[name] = Room(self.maps[name])
        return name

    def add_rooms(self, people: int) -> None:
        usual, fullness = max(12, people / self.rng.randint(3, 8)), min(1, self.rng.uniform(0.85, 1.08))
        seats = usual * (2 if self.spacing or "rival-teams" in self.kind else 1) * (1.3 if "rivals" in self.kind else 1)
        while people - sum(map(len, self.units)) > usual / 2 or len(self.rooms) < 2:
            left = people - sum(map(len, self.units))
            name = self.add_room(seats * max(0.4, min(self.rng.uniform(0.5, 1.5), left / usual)))
            units = self.take_seats(name)
            self.units += [unit for unit in units if unit is units[0] or self.rng.random() < fullness]
        if "fewest-rooms" in self.kind:
            for _ in range(self.rng.randint(1, 3)):
                self.add_room(seats * self.rng.uniform(0.3, 0.8))

    def take_seats(self, name: str) -> list[list[Place]]:
        room, units = self.rooms[name], []
        free = set(room.seats)
        if "rivals" in self.kind:
            free -= {cell for cell in free if cell[0] % (3 if self.has_tables else 4) == 0}
        for start in sorted(room.seats):
            unit, size = [start], self.rng.randint(2, 4) if self.has_teams else 1
            if start in free:
                for cell in unit:
                    touching = [near for near in room.near(cell, "cross") if near in free and near not in unit]
                    unit += [near for near in touching if "order" not in self.kind or near[1] == cell[1]]
                    del unit[size:]
                free -= {*unit, *(room.near(start, self.spacing) if self.spacing else ())}
                if "rival-teams" in self.kind:
                    free -= {near for cell in unit for near in room.near(cell, "cross")}
                units.append([(name, cell) for cell in unit])
        return units

    def leave_spare(self) -> None:
        if "spare" in self.kind:
            lefts = [unit for unit in self.units if "left" in self.tags(unit[0])]
            lefts = self.rng.sample(lefts, min(len(lefts), self.rng.randint(1, 3)))
            others = self.rng.sample([unit for unit in self.units if unit not in lefts], 1 + len(self.units) // 40)
            self.units = [unit for unit in self.units if unit not in lefts + others]
            self.rules["spare"] = {"any": len(others), "left": len(lefts)}

    def tags(self, place: Place) -> set[str]:
        return self.rooms[place[0]].tags[place[1]]

    def near(self, place: Place, pattern: str) -> list[Place]:
        return [(place[0], cell) for cell in self.rooms[place[0]].near(place[1], pattern)]

    def table(self, place: Place) -> Hashable:
        return place[0], self.tables[place[0]][place[1]][0]

    def zones(self, zone_of: Callable[[Place], Hashable]) -> list[list[list[Place]]]:
        zones = defaultdict(list)
        for unit in self.units:
            zones[zone_of(unit[0])].append(unit)
        return list(zones.values())

    def coloured(self, column: str) -> dict[str, str]:
        pattern = self.rng.choice(("cross", "around"))
        if self.rng.random() < 0.3:
            self.tiled(column)
            return {column: pattern}
        values = [f"{column}{value}" for value in range(self.rng.randint(5, 8) if pattern == "around" else 3)]
        for name, room in self.rooms.items():
            cells = sorted(cell for own, cell in self.people if own == name)
            for cell, value in colour(self.rng, room, cells, pattern, values, [1] * len(values)).items():
                self.people[name, cell][column] = value
        return {column: pattern}

    def gathered(self, column: str, zone_of: Callable[[Place], Hashable], most: int) -> str:
        """Splits each zone's people into a few groups."""
        for number, units in enumerate(self.zones(zone_of)):
            weights = [self.rng.uniform(1, 4) for _ in range(self.rng.randint(1, most))]
            for unit, group in zip(units, self.rng.choices(range(len(weights)), weights, k=len(units)), strict=True):
                for place in unit:
                    self.people[place][column] = f"{column}{number}.{group}"
        return column

    def add_pairs(self, count: int, weights: list[str]) -> None:
        places, named = list(self.people), {frozenset((pair["id"], pair["other"])) for pair in self.pairs}
        for place in self.rng.sample(places, count):
            rule, within = self.rng.choice(("near", "near", "apart")), self.rng.choice(("beside", "around", "room"))
            inside = [own for own in places if own[0] == place[0]] if within == "room" else self.near(place, within)
            others = [own for own in places if own != place and (own in inside) == (rule == "near")]
            pair = (self.id(place), self.id(self.rng.choice(others))) if others else None
            if pair and frozenset(pair) not in named:
                named.add(frozenset(pair))
                weight = self.rng.choice(weights)
                self.pairs.append({"id": pair[0], "other": pair[1], "rule": rule, "within": within, "weight": weight})
                self.rules["pairs"] = "pairs.csv"

    def id(self, place: Place) -> str:
        return f"p{place[0]}{self.rooms[place[0]].label[place[1]]}"

    def apart(self) -> None:
        self.rules["apart"] = self.coloured("School")

    def rivals(self) -> None:
        for (name, (line, _)), person in self.people.items():
            person["Side"] = f"{name}.{line // (3 if self.has_tables else 4)}"
        self.rules["rivals"] = {"Side": "cross"}

    def together(self) -> None:
        for number, unit in enumerate(self.units):
            for place in unit:
                self.people[place]["Team"] = f"t{number}"
        self.rules["together"] = "Team"

    def rival_teams(self) -> None:
        self.together()
        self.rules["rivals"] = {"Team": "cross"}

    def needs(self) -> None:
        for place, person in self.people.items():
            person["needs"] = "left" if "left" in self.tags(place) and self.rng.random() < 0.8 else ""

    def pins(self) -> None:
        for (name, cell), person in self.people.items():
            draw = self.rng.random()
            person |= {"room": name if draw < 0.06 else "", "seat": self.rooms[name].label[cell] if draw < 0.02 else ""}

    def limits(self) -> None:
        for units in self.zones(lambda place: place[0]):
            self.room_keys[units[0][0][0]]["max"] = sum(map(len, units)) + self.rng.randint(0, 3)

    def only(self) -> None:
        for (name, _), person in self.people.items():
            person["Year"] = "first" if name == "R1" or self.rng.random() < 0.1 else "second"
        self.room_keys["R1"]["only"] = {"Year": "first"}

    def required(self) -> None:
        self.add_pairs(max(3, len(self.people) // self.rng.choice((12, 40))), [""])

    def sockets(self) -> None:
        """Two people who are more than six steps apart cannot share an outlet, so two such sets need two sockets."""
        for _ in range(2):
            chosen: list[Place] = []
            for name, (line, column) in self.people:
                steps = [abs(line - own[0]) + abs(column - own[1]) for room, own in chosen if room == name]
                if (
                    "power" in self.tags((name, (line, column)))
                    and min(steps, default=7) > 6
                    and self.rng.random() < 0.5
                ):
                    chosen.append((name, (line, column)))
                    self.people[chosen[-1]]["needs"] = "power"
                    self.rules["sockets"] = 2

    def wishes(self) -> None:
        self.add_pairs(max(3, len(self.people) // self.rng.choice((6, 20))), ["1", "2", "5"])

    def prefer_apart(self) -> None:
        self.rules["prefer_apart"] = self.coloured("Tutor")

    def unlike(self) -> None:
        """An earlier plan on the same seats, in which nobody had the seat or a neighbour that they have now."""
        places, sitting = list(self.people), dict[Place, Place]()
        for place in self.rng.sample(places, len(places)):
            shunned = {place, *self.near(place, "around")}
            for seat in self.rng.sample(places, len(places)):
                if (
                    seat not in sitting
                    and seat != place
                    and shunned.isdisjoint(map(sitting.get, self.near(seat, "around")))
                ):
                    sitting[seat], self.earlier[place] = place, seat
                    break
        self.rules["unlike"] = "earlier.csv"

    def same_building(self) -> None:
        for number, name in enumerate(self.rooms):
            self.room_keys[name]["building"] = f"B{number % max(2, len(self.rooms) // 2)}"
        self.rules["same_building"] = self.gathered("Faculty", lambda place: self.room_keys[place[0]]["building"], 4)

    def same_room(self) -> None:
        self.rules["same_room"] = self.gathered("Course", lambda place: place[0], 5)

    def same_table(self) -> None:
        self.rules["same_table"] = self.gathered("Circle", self.table, 3)

    def tiled(self, column: str) -> None:
        """Each room has the groups in an order of its own."""
        index, shift, period = self.rng.choice(LATTICES)
        across, values = index // period, {name: self.rng.sample(range(index), index) for name in self.rooms}
        for (name, (line, place)), person in self.people.items():
            coset = line % period * across + (place - shift * (line // period)) % across
            person[column] = f"{column}{values[name][coset]}"

    def far(self) -> None:
        self.tiled("Club")
        self.rules["far"] = "Club"

    def mix(self) -> None:
        values = itertools.cycle(range(self.rng.randint(2, 4)))
        for units in self.zones(self.table if self.has_tables else lambda place: place[0]):
            places = [place for unit in units for place in unit]
            for place in self.rng.sample(places, len(places)):
                self.people[place]["Level"] = f"l{next(values)}"
        self.rules["mix"] = {"Level": "table" if self.has_tables else "room"}

    def order(self) -> None:
        """Along the columns. If the other aim has groups, each has an order of its own."""
        along = sorted(self.people, key=lambda place: (int(place[0][1:]), place[1][1], place[1][0]))
        for number, place in enumerate(along):
            self.people[place]["Roll"] = str(number)
        columns = {"far": "Club", "mix": "Level", "apart": "School", "prefer_apart": "Tutor"}
        columns |= {"same_building": "Faculty", "same_room": "Course", "same_table": "Circle"}
        self.rules["order"] = {"by": "Roll"}
        for name in filter(columns.__contains__, self.kind):
            self.rules["order"]["group"] = columns[name]

    def write_plan(self, path: Path, places: dict[Place, Place]) -> None:
        seats = [(self.id(own), name, self.rooms[name].label[cell]) for own, (name, cell) in places.items()]
        write_roster(path, [{"id": own, "room": room, "seat": seat} for own, room, seat in seats])

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        people = [{"id": self.id(place), **person} for place, person in self.people.items()]
        write_roster(folder / "people.csv", self.rng.sample(people, len(people)))
        self.write_plan(folder / "witness.csv", {place: place for place in self.people})
        if self.earlier:
            self.write_plan(folder / "earlier.csv", self.earlier)
        if self.pairs:
            write_roster(folder / "pairs.csv", self.pairs)
        text = '[roster]\nfile = "people.csv"\nid = "id"\nneeds = "needs"\nroom = "room"\nseat = "seat"\n'
        for name, drawing in self.maps.items():
            (folder / f"{name}.txt").write_text(drawing)
            text += "[[rooms]]\n" + keys({"file": f"{name}.txt", "pitch": [1, 1], **self.room_keys[name]})
        spacing = {"spacing": self.spacing} if self.spacing else {}
        (folder / "event.toml").write_text(text + "[rules]\n" + keys(self.rules | spacing))


def keys(values: dict[str, object]) -> str:
    return "".join(f"{key} = {json.dumps(value, separators=(', ', ' = '))}\n" for key, value in values.items())


if __name__ == "__main__":
    Hidden(tuple(sys.argv[2].split("+")), int(sys.argv[3]), int(sys.argv[4])).write(Path(sys.argv[1]))
