"""The arguments of `plan` and `check`, as the compiled part takes them."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from ._cells import is_list, is_missing, setting, text

Path: TypeAlias = str | os.PathLike[str]
Keys: TypeAlias = Mapping[str, Any]
Rows: TypeAlias = Iterable[Mapping[Any, Any]]
Rooms: TypeAlias = Mapping[Any, object]


class InputError(ValueError):
    """The event cannot be read as it is. The message says where, and why."""


@dataclass
class Source:
    folder: str | None = None
    sitting: str | None = None
    people: list[list[tuple[str, str]]] = field(default_factory=list)
    maps: list[str | None] = field(default_factory=list)
    settings: str = "{}"
    seats: list[tuple[str, ...]] | None = None
    rota: list[tuple[str, ...]] | None = None


def source(event: Path | None, sitting: str | None, **parts: Any) -> Source:
    given = {name: part for name, part in parts.items() if part is not None}
    if event is not None:
        if not isinstance(event, str | os.PathLike):
            raise InputError("the first argument is an event's folder; give a list of people as people=")
        if given:
            raise InputError(f"an event's folder has its own {next(iter(given))}: give the one or the other")
        if sitting is not None and not isinstance(sitting, str):
            raise InputError(f"sitting: found {sitting!r}, expected its name as text")
        return Source(folder=os.fspath(event), sitting=sitting)
    if "people" not in given or "rooms" not in given:
        raise InputError("give an event's folder, or both people= and rooms=")
    if sitting is not None:
        raise InputError("sitting= is for an event's folder; with people=, all sittings are planned together")
    return _in_memory(**given)


def _in_memory(
    people: Rows, rooms: Rooms, seats: Rows | None = None, rota: Rows | None = None, **sections: Keys
) -> Source:
    found = Source()
    settings: dict[str, Any] = {name: _section(name, keys) for name, keys in sections.items()}
    settings["rooms"] = [_room(text(name), room, found.maps) for name, room in _dict("rooms", rooms).items()]
    found.settings = json.dumps(settings)
    found.people = [list(row.items()) for row in _rows("people", people, _grouping_columns(settings))]
    if seats is not None:
        found.seats = [_seat(index, row) for index, row in enumerate(_rows("seats", seats, set()))]
    if rota is not None:
        columns = "sitting", "room", "id", "name"
        found.rota = [tuple(row.get(column, "") for column in columns) for row in _rows("rota", rota, set())]
    return found


def _dict(what: str, keys: object) -> Mapping[Any, Any]:
    if not isinstance(keys, Mapping):
        raise InputError(f"{what}: found a {type(keys).__name__}, expected a dict")
    return keys


def _section(what: str, keys: object) -> dict[str, Any]:
    """A key whose value is missing is not set."""
    given = {text(key): value for key, value in _dict(what, keys).items() if not is_missing(value)}
    for key, value in given.items():
        try:
            given[key] = setting(value)
        except ValueError as error:
            raise InputError(f"{what}[{key!r}]: {error}") from None
    return given


def _grouping_columns(settings: Keys) -> set[str]:
    rules = settings.get("rules", {})
    keys = "apart", "rivals", "prefer_apart", "mix", "together", "same_table", "same_room", "same_building", "far"
    named = [rules.get(key) for key in keys]
    order = rules.get("order")
    named += [order.get("by"), order.get("group")] if isinstance(order, dict) else [order]
    named += [room.get("only") for room in settings["rooms"]]
    return {_folded(name) for own in named if own for name in (own if isinstance(own, dict) else [own])}


def _folded(column: object) -> str:
    return " ".join(text(column).casefold().split())


def _rows(what: str, rows: Rows, grouping: set[str]) -> Iterator[dict[str, str]]:
    expected = 'expected a list of dicts, such as a data frame\'s to_dict("records")'
    if not isinstance(rows, Iterable) or isinstance(rows, Mapping | str) or hasattr(rows, "columns"):
        raise InputError(f"{what}: found a {type(rows).__name__}, {expected}")
    for index, row in enumerate(rows):
        if not isinstance(row, Mapping):
            raise InputError(f"{what}[{index}]: found a {type(row).__name__}, {expected}")
        try:
            for column, value in row.items():
                if is_list(value) and len(value) > 1 and _folded(column) in grouping:
                    raise ValueError(f"found a list under {column!r}, but a rule takes one value for each person")
            yield {text(column): text(value) for column, value in row.items()}
        except ValueError as error:
            raise InputError(f"{what}[{index}]: {error}") from None


def _seat(index: int, row: dict[str, str]) -> tuple[str, ...]:
    for key in ("id", "room", "seat"):
        if key not in row:
            raise InputError(f"seats[{index}] has no {key!r}")
    return row.get("sitting", ""), row["id"], row["room"], row["seat"], row.get("paper", "")


def _room(name: str, room: object, maps: list[str | None]) -> dict[str, Any]:
    if isinstance(room, str | os.PathLike):
        room = {"map" if isinstance(room, str) and _is_map(room) else "file": room}
    if not isinstance(room, Mapping):
        raise InputError(f"rooms[{name!r}]: found a {type(room).__name__}, expected a map, a path or a dict")
    keys = _section(f"rooms[{name!r}]", room)
    if keys.setdefault("name", name) != name:
        raise InputError(f"rooms[{name!r}] is also given the name {keys['name']!r}")
    if (drawing := keys.pop("map", None)) is not None:
        if not isinstance(drawing, str) or keys.get("file") is not None:
            raise InputError(f"rooms[{name!r}]: expected its map as text, and then no file")
    maps.append(drawing)
    return keys


def _is_map(room: str) -> bool:
    return "\n" in room or not (re.search(r"\.[A-Za-z]{3,}$|[/\\]", room) or os.path.exists(room))
