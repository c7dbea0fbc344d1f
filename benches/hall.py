"""A slow, literal reading of the rules for maps and plain rosters, which the generator and the peer use."""

import csv
import heapq
import tomllib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import pairwise
from pathlib import Path

Cell = tuple[int, int]
Person = dict[str, str]

CROSS = [(-1, 0), (0, -1), (0, 1), (1, 0)]
TAGS = {"L": {"left"}, "A": {"accessible"}}


def letters(n: int) -> str:
    return (letters(n // 26 - 1) if n >= 26 else "") + chr(65 + n % 26)


def commonest(gaps: Iterable[int]) -> int:
    counts = Counter(gaps)
    return min(counts, key=lambda gap: (-counts[gap], gap), default=1)


class Room:
    def __init__(self, text: str) -> None:
        lines = text.splitlines()
        width = max(map(len, lines))
        self.cell = {(r, c): ch for r, line in enumerate(lines) for c, ch in enumerate(line.ljust(width, "."))}
        self.chairs = {p for p, ch in self.cell.items() if ch in "#LAB" or ch.islower()}
        self.seats = {p for p in self.chairs if self.cell[p] != "B"}
        self.walled = "X" in text
        by_line: dict[int, list[int]] = defaultdict(list)
        for r, c in sorted(self.chairs):
            by_line[r].append(c)
        self.label = {(r, c): f"{letters(i)}{j + 1}" for i, r in enumerate(by_line) for j, c in enumerate(by_line[r])}
        rows = list(by_line)
        self.pitch = (
            commonest(b - a for a, b in pairwise(rows)),
            commonest(b - a for cs in by_line.values() for a, b in pairwise(cs)),
        )
        doors = [(0, p) for p, ch in self.cell.items() if ch == "@"]
        doors = doors or [(1, p) for p, ch in self.cell.items() if p[0] == 0 and ch != "X"]
        self.walk = self._spread(doors, lambda p: 3 if p in self.chairs else 1)
        reach = self._spread([(0, p) for p, ch in self.cell.items() if ch == "*"], lambda p: 1, 3)
        self.tags = {p: TAGS.get(self.cell[p], set()) | ({"power"} if p in reach else set()) for p in self.seats}

    def open_around(self, p: Cell) -> list[Cell]:
        return [q for q in ((p[0] + a, p[1] + b) for a, b in CROSS) if self.cell.get(q, "X") != "X"]

    def _spread(self, heap: list[tuple[int, Cell]], cost: Callable[[Cell], int], limit: int = 10**9) -> dict[Cell, int]:
        done: dict[Cell, int] = {}
        heapq.heapify(heap)
        while heap:
            d, p = heapq.heappop(heap)
            if p not in done and d <= limit:
                done[p] = d
                for q in self.open_around(p):
                    heapq.heappush(heap, (d + cost(p), q))
        return done

    def near(self, p: Cell, pattern: str) -> list[Cell]:
        k = 2 if pattern == "wide" else 1
        h, w = (0 if pattern == "beside" else k * self.pitch[0]), k * self.pitch[1]
        return [
            (p[0] + a, p[1] + b)
            for a in range(-h, h + 1)
            for b in range(-w, w + 1)
            if (a or b)
            and not (pattern == "cross" and a and b)
            and (p[0] + a, p[1] + b) in self.seats
            and not (self.walled and self._wall_between(p, (p[0] + a, p[1] + b)))
        ]

    def _wall_between(self, p: Cell, q: Cell) -> bool:
        lines, columns = (range(min(pair), max(pair) + 1) for pair in zip(p, q, strict=True))
        return any(self.cell[r, c] == "X" for r in lines for c in columns)

    def tables(self) -> dict[Cell, list[Cell]]:
        table: dict[Cell, list[Cell]] = {}
        for start in sorted(self.chairs):
            if start not in table:
                block = table[start] = [start]
                for p in block:
                    for q in self.open_around(p):
                        if q in self.chairs and q not in table:
                            table[q] = block
                            block.append(q)
        return table


class Event:
    """An event whose rooms are maps and whose roster has the columns id, needs, room and seat.

    It knows the rules spacing, apart, rivals, together and needs.
    """

    def __init__(self, folder: Path) -> None:
        spec = tomllib.loads((folder / "event.toml").read_text())
        self.rules = spec.get("rules", {})
        self.rooms = {Path(r["file"]).stem: Room((folder / r["file"]).read_text()) for r in spec["rooms"]}
        with open(folder / spec["roster"]["file"], encoding="utf-8-sig", newline="") as roster:
            self.people = {p["id"]: p for p in csv.DictReader(roster)}

    def needs(self, person: Person) -> set[str]:
        return set(self.rules.get("needs", [])) | set(person.get("needs", "").replace(",", " ").split())

    def allows(self, person: Person, name: str, p: Cell) -> bool:
        room = self.rooms[name]
        return (
            self.needs(person) <= room.tags[p]
            and person.get("room", "") in ("", name)
            and person.get("seat", "") in ("", room.label[p])
        )
