"""The arguments of `plan` and `check`, as the compiled part takes them."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from ._cells import text

Path: TypeAlias = str | os.PathLike[str]
Keys: TypeAlias = Mapping[str, Any]
Rows: TypeAlias = Iterable[Mapping[Any, Any]]
Rooms: TypeAlias = Mapping[str, Path | Keys]


class InputError(ValueError):
    """The event cannot be read as it is. The message says where, and why."""


@dataclass
class Source:
    folder: str | None = None
    sitting: str | None = None
    people: list[list[tuple[str, str]]] = field(default_factory=list)
    maps: list[tuple[str, str]] = field(default_factory=list)
    settings: str = "{}"
    seats: list[tuple[str, ...]] | None = None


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
        raise InputError("sitting= is for an event's folder; give only the people of one sitting")
    return _in_memory(**given)


def _in_memory(people: Path | Rows, rooms: Rooms, seats: Rows | None = None, **sections: Keys) -> Source:
    found = Source()
    settings: dict[str, Any] = {name: _keys(name, keys) for name, keys in sections.items()}
    if isinstance(people, str | os.PathLike):
        settings["roster"] = {**settings.get("roster", {}), "file": os.fspath(people)}
    else:
        found.people = [list(row.items()) for row in _rows("people", people)]
    settings["rooms"] = [_room(name, room, found.maps) for name, room in _keys("rooms", rooms).items()]
    try:
        found.settings = json.dumps(_without_none(settings), default=_plain, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise InputError(f"settings: {error}") from None
    if seats is not None:
        found.seats = [_seat(index, row) for index, row in enumerate(_rows("seats", seats))]
    return found


def _keys(what: str, keys: object) -> dict[str, Any]:
    if not isinstance(keys, Mapping):
        raise InputError(f"{what}: found a {type(keys).__name__}, expected a dict")
    return {text(key): value for key, value in keys.items()}


def _rows(what: str, rows: Rows) -> Iterator[dict[str, str]]:
    expected = 'expected a list of dicts, such as a data frame\'s to_dict("records")'
    if not isinstance(rows, Iterable) or isinstance(rows, Mapping | str) or hasattr(rows, "columns"):
        raise InputError(f"{what}: found a {type(rows).__name__}, {expected}")
    for index, row in enumerate(rows):
        if not isinstance(row, Mapping):
            raise InputError(f"{what}[{index}]: found a {type(row).__name__}, {expected}")
        try:
            yield {text(column): text(value) for column, value in row.items()}
        except ValueError as error:
            raise InputError(f"{what}[{index}]: {error}") from None


def _seat(index: int, row: dict[str, str]) -> tuple[str, ...]:
    for key in ("id", "room", "seat"):
        if key not in row:
            raise InputError(f"seats[{index}] has no {key!r}")
    return row["id"], row["room"], row["seat"], row.get("paper", "")


def _room(name: str, room: Path | Keys, maps: list[tuple[str, str]]) -> dict[str, Any]:
    if isinstance(room, str | os.PathLike):
        room = {"map" if isinstance(room, str) and _is_map(room) else "file": room}
    if not isinstance(room, Mapping):
        raise InputError(f"rooms[{name!r}]: found a {type(room).__name__}, expected a map, a path or a dict")
    keys = {**room, "name": name}
    if (drawing := keys.pop("map", None)) is not None:
        if not isinstance(drawing, str) or keys.get("file") is not None:
            raise InputError(f"rooms[{name!r}]: expected its map as text, and then no file")
        keys["file"] = f"the map of {name!r}"
        maps.append((keys["file"], drawing))
    return keys


def _is_map(room: str) -> bool:
    return "\n" in room or not (re.search(r"\.[A-Za-z]{3,}$", room) or os.path.exists(room))


def _without_none(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {text(key): _without_none(item) for key, item in value.items() if item is not None}
    return [_without_none(item) for item in value] if isinstance(value, list | tuple) else value


def _plain(value: object) -> object:
    """For what JSON does not know: paths, sets and NumPy's numbers and arrays."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, set | frozenset):
        return sorted(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"found {value!r}, expected text, a number, a list or a dict")
