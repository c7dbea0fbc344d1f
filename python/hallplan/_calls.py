"""`plan` and `check`."""

import json
from collections.abc import Callable
from numbers import Integral, Real
from typing import Any, overload

from . import _native
from ._inputs import InputError, Keys, Path, Rooms, Rows, source
from ._results import Audit, Plan, is_sound
from ._weeks import Week, WeekAudit

_MOST_EFFORT = 1_000_000


@overload
def plan(
    *,
    people: Rows,
    rooms: Rooms,
    rules: Keys | None = None,
    roster: Keys | None = None,
    needs: Keys | None = None,
    answers: Keys | None = None,
    staff: Keys | None = None,
    rota: Rows | None = None,
    seats: Rows | None = None,
    fresh: bool = False,
    seed: int = 0,
    effort: int = 1,
    time_limit: float | None = None,
) -> Plan: ...
@overload
def plan(
    *,
    people: Rows,
    rooms: Rooms,
    rules: Keys | None = None,
    roster: Keys | None = None,
    needs: Keys | None = None,
    answers: Keys | None = None,
    staff: Keys | None = None,
    rota: Rows | None = None,
    time: Keys,
    seats: Rows | None = None,
    fresh: bool = False,
    seed: int = 0,
    effort: int = 1,
    time_limit: float | None = None,
) -> Plan | Week: ...
@overload
def plan(
    event: Path, *, sitting: str, fresh: bool = False, seed: int = 0, effort: int = 1, time_limit: float | None = None
) -> Plan: ...
@overload
def plan(
    event: Path, *, fresh: bool = False, seed: int = 0, effort: int = 1, time_limit: float | None = None
) -> Plan | Week: ...
def plan(
    event: Path | None = None,
    *,
    sitting: str | None = None,
    people: Rows | None = None,
    rooms: Rooms | None = None,
    rules: Keys | None = None,
    roster: Keys | None = None,
    needs: Keys | None = None,
    answers: Keys | None = None,
    staff: Keys | None = None,
    rota: Rows | None = None,
    time: Keys | None = None,
    seats: Rows | None = None,
    fresh: bool = False,
    seed: int = 0,
    effort: int = 1,
    time_limit: float | None = None,
) -> Plan | Week:
    """Seats the people of an event's folder, or `people` in `rooms`.

    The folder's plan, or `seats`, is repaired with few moves, and so is the `rota`, unless `fresh` is true. An event
    that has sittings gives a Week, unless one is named. If not everyone fits, the result's `status` says so.

    Raises InputError for bad input.
    """
    if time_limit is not None and not (isinstance(time_limit, Real) and 0 <= time_limit < 1e18):
        raise InputError(f"time_limit: found {time_limit!r}, expected a number of seconds")
    search = bool(fresh), _whole("seed", seed, 0, 2**64 - 1), _whole("effort", effort, 1, _MOST_EFFORT), time_limit
    sections = {"rules": rules, "roster": roster, "needs": needs, "time": time, "answers": answers, "staff": staff}
    given = source(event, sitting, people=people, rooms=rooms, seats=seats, rota=rota, **sections)
    parts, whole = _by_sitting(lambda: _native.plan(given, *search))
    plans = {name: Plan(**keys) for name, keys in parts.items()}
    return plans[""] if "" in plans else Week(plans, whole)


@overload
def check(
    *,
    people: Rows,
    rooms: Rooms,
    seats: Rows,
    rules: Keys | None = None,
    roster: Keys | None = None,
    needs: Keys | None = None,
    answers: Keys | None = None,
    staff: Keys | None = None,
    rota: Rows | None = None,
) -> Audit: ...
@overload
def check(
    *,
    people: Rows,
    rooms: Rooms,
    seats: Rows,
    rules: Keys | None = None,
    roster: Keys | None = None,
    needs: Keys | None = None,
    answers: Keys | None = None,
    staff: Keys | None = None,
    rota: Rows | None = None,
    time: Keys,
) -> Audit | WeekAudit: ...
@overload
def check(event: Path, *, sitting: str) -> Audit: ...
@overload
def check(event: Path) -> Audit | WeekAudit: ...
def check(
    event: Path | None = None,
    *,
    sitting: str | None = None,
    people: Rows | None = None,
    rooms: Rooms | None = None,
    seats: Rows | None = None,
    rules: Keys | None = None,
    roster: Keys | None = None,
    needs: Keys | None = None,
    answers: Keys | None = None,
    staff: Keys | None = None,
    rota: Rows | None = None,
    time: Keys | None = None,
) -> Audit | WeekAudit:
    """Lists every rule that is broken by the plan in an event's folder, or by `seats`.

    Raises InputError for bad input, or if there is no plan.
    """
    sections = {"rules": rules, "roster": roster, "needs": needs, "time": time, "answers": answers, "staff": staff}
    given = source(event, sitting, people=people, rooms=rooms, seats=seats, rota=rota, **sections)
    if event is None and seats is None:
        raise InputError("give the plan to check as seats=")
    parts, whole = _by_sitting(lambda: _native.check(given))
    for keys in parts.values():
        keys["valid"] &= is_sound(keys.get("staff"))
    audits = {name: Audit(**keys) for name, keys in parts.items()}
    return audits[""] if "" in audits else WeekAudit(audits, whole)


def _by_sitting(call: Callable[[], str]) -> tuple[dict[str, dict[str, Any]], dict[str, Any]]:
    """Each one's keys by its name, which is empty where there is only one; and what is about all together."""
    try:
        answer = json.loads(call())
    except ValueError as error:
        raise InputError(str(error)) from None
    except TypeError as error:
        # Text that is not Unicode comes as its cause.
        raise InputError(str(error.__cause__ or error)) from None
    parts = {keys.pop("sitting") or "": keys for keys in answer.pop("parts")}
    if "" in parts:
        parts[""] |= {"unstaffed": answer["unstaffed"], "staff": answer["staff"]}
    return parts, answer


def _whole(name: str, value: object, least: int, most: int) -> int:
    if not isinstance(value, Integral) or not least <= int(value) <= most:
        raise InputError(f"{name}: found {value!r}, expected a whole number from {least} to {most}")
    return int(value)
