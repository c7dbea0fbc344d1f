"""CP-SAT on an event from hidden.py. It is told the hidden plan's figures, and need only match them."""

import itertools
import math
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any

from ortools.sat.python import cp_model

from hidden import Hidden, Place


class Peer:
    """A variable for each person and seat. People go by their hidden places, and latecomers by numbers."""

    def __init__(self, event: Hidden, spare: dict[str, int]) -> None:
        self.event, self.model = event, cp_model.CpModel()
        self.seats = [(name, cell) for name, room in event.rooms.items() for cell in sorted(room.seats)]
        late = [{"needs": need.replace("any", "")} for need, people in spare.items() for _ in range(people)]
        self.people: dict[Hashable, dict[str, str]] = dict([*event.people.items(), *enumerate(late)])
        self.at = {(person, seat): self.model.new_bool_var("") for person in self.people for seat in self.seats}
        for person, own in self.people.items():
            self.model.add_exactly_one(self.at[person, seat] for seat in self.seats)
            self.model.add(self.count([person], [seat for seat in self.seats if not self.allows(own, seat)]) == 0)
        for seat in self.seats:
            self.model.add_at_most_one(self.at[person, seat] for person in self.people)

    def allows(self, person: dict[str, str], seat: Place) -> bool:
        only = self.event.room_keys[seat[0]].get("only", {})
        return (
            person["needs"] in {"", *self.event.tags(seat)}
            and person.get("room", "") in ("", seat[0])
            and person.get("seat", "") in ("", self.event.rooms[seat[0]].label[seat[1]])
            and all(person.get(column) == value for column, value in only.items())
        )

    def count(self, people: Iterable[Hashable], seats: list[Place]) -> cp_model.LinearExpr:
        return cp_model.LinearExpr.sum([self.at[person, seat] for person in people for seat in seats])

    def groups(self, column: str) -> list[list[Place]]:
        groups = defaultdict(list)
        for place, person in self.event.people.items():
            groups[person[column]].append(place)
        return list(groups.values())

    def zones(self, zone_of: Callable[[Place], Hashable]) -> list[list[Place]]:
        return [[seat for seat in self.seats if zone_of(seat) == zone] for zone in {*map(zone_of, self.seats)}]

    def within(self, seat: Place, scope: str) -> list[Place]:
        return [own for own in self.seats if own[0] == seat[0]] if scope == "room" else self.event.near(seat, scope)

    def keep_apart(
        self, some: Iterable[Hashable], others: Iterable[Hashable], near: Callable[[Place], list[Place]]
    ) -> None:
        for seat in self.seats:
            for other in near(seat):
                self.model.add(self.count(some, [seat]) + self.count(others, [other]) <= 1)

    def keep_pair(self, a: Place, b: Place, is_near: bool, scope: str) -> None:
        for seat in self.seats:
            self.model.add(self.count([b], self.within(seat, scope)) == is_near).only_enforce_if(self.at[a, seat])

    def use_at_most(self, people: list[Place], zones: list[list[Place]], most: int) -> None:
        used = [self.model.new_bool_var("") for _ in zones]
        self.model.add(sum(used) <= most)
        for zone, is_used in zip(zones, used, strict=True):
            self.model.add(self.count(people, zone) <= len(zone) * is_used)

    def add_rules(self) -> None:
        event, place_of = self.event, {self.event.id(place): place for place in self.event.people}
        if spacing := event.spacing:
            self.keep_apart(self.people, self.people, lambda seat: event.near(seat, spacing))
        for key in ("apart", "prefer_apart", "rivals"):
            for column, pattern in event.rules.get(key, {}).items():
                for group in self.groups(column):
                    others = [person for person in self.people if (person in group) != (key == "rivals")]
                    self.keep_apart(group, others, {seat: event.near(seat, pattern) for seat in self.seats}.__getitem__)
        # Each member touches the same teammate as in the hidden plan, which spares it the other shapes.
        for unit in event.units:
            for member in unit[1:]:
                self.keep_pair(member, next(own for own in unit if own in event.near(member, "cross")), True, "cross")
        for pair in event.pairs:
            self.keep_pair(place_of[pair["id"]], place_of[pair["other"]], pair["rule"] == "near", pair["within"])
        for name, keys in event.room_keys.items():
            self.model.add(
                self.count(self.people, [own for own in self.seats if own[0] == name]) <= keys.get("max", 999)
            )
        for person, seat in event.earlier.items():
            self.model.add(self.at[person, seat] == 0)
        for a, b in itertools.combinations(event.earlier, 2):
            if event.earlier[b] in event.near(event.earlier[a], "around"):
                self.keep_pair(a, b, False, "around")

    def add_aims(self, figures: dict[str, Any]) -> None:
        event, everyone = self.event, list(self.event.people)
        rooms, tables = self.zones(lambda seat: seat[0]), self.zones(event.table)
        buildings = self.zones(lambda seat: event.room_keys[seat[0]].get("building"))
        for key, zones in (("same_building", buildings), ("same_room", rooms), ("same_table", tables)):
            for group in self.groups(event.rules[key]) if key in event.rules else []:
                self.use_at_most(group, zones, 1)
        if "far" in event.kind:
            least = (figures["closest"] or math.inf) - 1e-6
            close = {
                a: [b for b in self.within(a, "room") if a < b and math.dist(a[1], b[1]) < least] for a in self.seats
            }
            for group in self.groups("Club"):
                self.keep_apart(group, group, close.__getitem__)
        if "fewest-rooms" in event.kind:
            self.use_at_most(everyone, rooms, len({room for room, _ in everyone}))
        if "even" in event.kind:
            hidden, squares = Counter(map(event.table, everyone)), [self.model.new_int_var(0, 999, "") for _ in tables]
            self.use_at_most(everyone, tables, len(hidden))
            self.model.add(sum(squares) <= sum(people * people for people in hidden.values()))
            for square, table in zip(squares, tables, strict=True):
                for people in range(len(table)):
                    self.model.add(square >= (2 * people + 1) * self.count(everyone, table) - people * (people + 1))
        if "mix" in event.kind:
            cells = list(itertools.product(self.groups("Level"), tables if event.has_tables else rooms))
            off = [self.model.new_int_var(0, 999, "") for _ in cells]
            self.model.add(sum(off) <= figures["uneven"])
            for (group, zone), own in zip(cells, off, strict=True):
                excess = len(everyone) * self.count(group, zone) - len(group) * self.count(everyone, zone)
                self.model.add(excess < len(everyone) * (own + 1))
                self.model.add(-excess < len(everyone) * (own + 1))
        if "order" in event.kind:
            self.add_order()

    def add_order(self) -> None:
        order, people = self.event.rules["order"], self.event.people
        path = sorted(self.seats, key=lambda seat: (int(seat[0][1:]), seat[1][1], seat[1][0]))
        for group in self.groups(order["group"]) if "group" in order else [list(people)]:
            queue = sorted(
                (int(people[own]["Roll"]), own) for own in group if not people[own]["needs"] + people[own]["room"]
            )
            ranks = [sum(rank * self.at[person, seat] for rank, seat in enumerate(path)) for _, person in queue]
            for earlier, later in itertools.pairwise(ranks):
                self.model.add(earlier < later)


def seconds_to_reach(event: Hidden, figures: dict[str, Any], limit: float) -> float | None:
    """The solver's time alone, without that of building the model."""
    peer, solver = Peer(event, figures["spare"]), cp_model.CpSolver()
    peer.add_rules()
    peer.add_aims(figures)
    solver.parameters.max_time_in_seconds, solver.parameters.num_workers = limit, 8
    start, status = time.perf_counter(), solver.solve(peer.model)
    if status == cp_model.INFEASIBLE:
        raise SystemExit(f"the peer's model rules out the hidden plan of {event.kind}")
    return time.perf_counter() - start if status in (cp_model.OPTIMAL, cp_model.FEASIBLE) else None
