"""`plan` and `check`."""

import json
from collections.abc import Callable
from numbers import Real
from typing import Any, SupportsIndex, overload

from . import _native
from ._inputs import InputError, Keys, Path, Rooms, Rows, source
from ._results import Audit, Plan, Seat, Status, Week, WeekAudit

_WORST_LAST: list[Status] = ["planned", "impossible", "not-found"]
_MOST_EFFORT = 1_000_000


@overload
def plan(
    *,
    people: Path | Rows,
    rooms: Rooms,
    rules: Keys | None = None,
    roster: Keys | None = None,
    needs: Keys | None = None,
    seats: Rows | None = None,
    fresh: bool = False,
    seed: int = 0,
    effort: int = 1,
    time_limit: float | None = None,
) -> Plan: ...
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
    people: Path | Rows | None = None,
    rooms: Rooms | None = None,
    rules: Keys | None = None,
    roster: Keys | None = None,
    needs: Keys | None = None,
    seats: Rows | None = None,
    fresh: bool = False,
    seed: int = 0,
    effort: int = 1,
    time_limit: float | None = None,
) -> Plan | Week:
    """Seats the people of an event's folder, or `people` in `rooms`.

    The folder's plan, or `seats`, is repaired with few moves unless `fresh` is true. An event that has sittings
    gives a Week, unless one is named. If not everyone fits, the result's `status` says so.

    Raises InputError for bad input.
    """
    if time_limit is not None and not (isinstance(time_limit, Real) and time_limit >= 0):
        raise InputError(f"time_limit: found {time_limit!r}, expected a number of seconds")
    search = bool(fresh), _whole("seed", seed, 0, 2**64 - 1), _whole("effort", effort, 1, _MOST_EFFORT), time_limit
    given = source(event, sitting, people=people, rooms=rooms, rules=rules, roster=roster, needs=needs, seats=seats)
    plans = {name: Plan(**keys) for name, keys in _by_sitting(lambda: _native.plan(given, *search)).items()}
    if "" in plans:
        return plans[""]
    everyone: list[Seat] = [{**seat, "sitting": name} for name, own in plans.items() for seat in own.seats]
    return Week(
        status=max((own.status for own in plans.values()), key=_WORST_LAST.index), sittings=plans, seats=everyone
    )


@overload
def check(
    *,
    people: Path | Rows,
    rooms: Rooms,
    seats: Rows,
    rules: Keys | None = None,
    roster: Keys | None = None,
    needs: Keys | None = None,
) -> Audit: ...
@overload
def check(event: Path, *, sitting: str) -> Audit: ...
@overload
def check(event: Path) -> Audit | WeekAudit: ...
def check(
    event: Path | None = None,
    *,
    sitting: str | None = None,
    people: Path | Rows | None = None,
    rooms: Rooms | None = None,
    seats: Rows | None = None,
    rules: Keys | None = None,
    roster: Keys | None = None,
    needs: Keys | None = None,
) -> Audit | WeekAudit:
    """Lists every rule that is broken by the plan in an event's folder, or by `seats`.

    Raises InputError for bad input, or if there is no plan.
    """
    given = source(event, sitting, people=people, rooms=rooms, rules=rules, roster=roster, needs=needs, seats=seats)
    if event is None and seats is None:
        raise InputError("give the plan to check as seats=")
    audits = {name: Audit(**keys) for name, keys in _by_sitting(lambda: _native.check(given)).items()}
    return audits[""] if "" in audits else WeekAudit(valid=all(audits.values()), sittings=audits)


def _by_sitting(call: Callable[[], str]) -> dict[str, dict[str, Any]]:
    """The name is empty where there is only one."""
    try:
        answer = call()
    except ValueError as error:
        raise InputError(str(error)) from None
    except TypeError as error:
        # Text that is not Unicode comes as its cause.
        raise InputError(str(error.__cause__ or error)) from None
    return {keys.pop("sitting") or "": keys for keys in json.loads(answer)}


def _whole(name: str, value: object, least: int, most: int) -> int:
    if not isinstance(value, SupportsIndex) or not least <= int(value) <= most:
        raise InputError(f"{name}: found {value!r}, expected a whole number from {least} to {most}")
    return int(value)
