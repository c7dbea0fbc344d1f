"""The results for all of an event's sittings together."""

from collections.abc import Mapping
from typing import Any

from ._results import Audit, Breach, Conflict, Cure, Plan, Seat, Staff, Status, is_sound, staff_troubles

_WORST_LAST: list[Status] = ["planned", "impossible", "not-found"]


class _Sittings:
    def __init__(self, sittings: Mapping[str, Plan | Audit], whole: dict[str, Any]) -> None:
        each = sittings.values()
        aims: list[str] = whole["aims"]
        self.conflicts: list[Conflict] = whole["conflicts"]
        self.unstaffed: int | None = whole["unstaffed"]
        self.staff: Staff | None = whole["staff"]
        self.repeats = sum(own.repeats for own in each)
        self.aims = aims + [f"{name}: {aim}" for name, own in sittings.items() for aim in own.aims]
        self.unchecked = list(dict.fromkeys(room for own in each for room in own.unchecked))
        self.exceptions = [f"{name}: {breach}" for name, own in sittings.items() for breach in own.exceptions]
        self.warnings = list(dict.fromkeys(warning for own in each for warning in own.warnings))
        self.notes = list(dict.fromkeys(note for own in each for note in own.notes))
        self._shown = f"{aims} {dict(sittings)}" if aims else str(dict(sittings))
        self._shown += f" {staff_troubles(self.staff)[:5]}" if not is_sound(self.staff) else ""
        self._is_good = all(each) and is_sound(self.staff)

    def __bool__(self) -> bool:
        return self._is_good

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._shown}>"


class Week(_Sittings):
    """A plan for each sitting. `status` is the worst of theirs, and each of `seats` names its `sitting`."""

    def __init__(self, sittings: dict[str, Plan], whole: dict[str, Any]) -> None:
        super().__init__(sittings, whole)
        self.sittings = sittings
        self.status: Status = max((own.status for own in sittings.values()), key=_WORST_LAST.index)
        self.seats: list[Seat] = [{**seat, "sitting": name} for name, own in sittings.items() for seat in own.seats]
        self.reasons = [f"{name}: {reason}" for name, own in sittings.items() for reason in own.reasons]
        self.cures: list[Cure] = [
            {**cure, "says": f"{name}: {cure['says']}"} for name, own in sittings.items() for cure in own.cures
        ]


class WeekAudit(_Sittings):
    """An audit of each sitting. It is true if all are valid."""

    def __init__(self, sittings: dict[str, Audit], whole: dict[str, Any]) -> None:
        super().__init__(sittings, whole)
        self.sittings = sittings
        self.valid = bool(self)
        self.broken: list[Breach] = [
            {**breach, "message": f"{name}: {breach['message']}"}
            for name, own in sittings.items()
            for breach in own.broken
        ]
