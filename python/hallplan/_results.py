"""What `plan` and `check` return. The attributes are the keys of `--json`, with `warnings` and `notes`."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypedDict

Status: TypeAlias = Literal["planned", "impossible", "not-found"]


class Place(TypedDict):
    room: str
    seat: str


class _Seated(Place):
    id: str


class Seat(_Seated, total=False):
    paper: str
    sitting: str


_Places = TypedDict("_Places", {"from": Place, "to": Place}, total=False)


class Change(_Places):
    id: str


class Breach(TypedDict):
    rule: str
    message: str
    people: list[str]
    seats: list[Place]


class Cure(TypedDict):
    says: str
    changes: list[dict[str, Any]]
    changes_all_sittings: bool


class Conflict(TypedDict):
    id: str
    courses: list[str]
    sittings: list[str]


class RoomUse(TypedDict):
    name: str
    people: int
    seats: int


class Duty(TypedDict):
    sitting: str
    room: str
    id: str
    name: str


class Staff(TypedDict):
    needed: int
    rota: list[Duty]
    changes: list[dict[str, Any]]
    broken: list[str]
    shortages: list[str]
    aims: list[str]


def staff_troubles(staff: Staff | None) -> list[str]:
    return staff["broken"] + staff["shortages"] if staff else []


def is_sound(staff: Staff | None) -> bool:
    return not staff_troubles(staff)


@dataclass(frozen=True, kw_only=True, repr=False)
class _Figures:
    people: int
    seated: int
    walk: int
    clashes: int
    paper_clashes: int
    unmet: int
    same_seats: int
    same_neighbours: int
    spare: dict[str, int]
    splits: int
    table_splits: int
    building_splits: int
    uneven: int
    out_of_order: int
    repeats: int
    closest: float | None
    aims: list[str]
    unmet_wishes: list[str]
    unchecked: list[str]
    """The rooms in which a rule about neighbours cannot be checked, since they are not drawn."""
    exceptions: list[str]
    """The breaches that the organiser has allowed."""
    warnings: list[str]
    """What was read, but may not be what was meant."""
    notes: list[str]
    """What was left out or not read."""
    unstaffed: int | None = None
    staff: Staff | None = None
    """The invigilators' rota. Where there are sittings, it is in the result for all of them."""

    def _doubts(self, **more: list[Any]) -> str:
        """What a glance at the result must not miss."""
        lists = more | {"staff": staff_troubles(self.staff)}
        lists |= {name: getattr(self, name) for name in ("unchecked", "exceptions", "warnings", "notes")}
        return "".join(f", {name}={items[:5]}{'…' if items[5:] else ''}" for name, items in lists.items() if items)


@dataclass(frozen=True, kw_only=True, repr=False)
class Plan(_Figures):
    """Seats that break no rule. They are for everyone only if `status` is "planned". It is true if they are, and no
    duty of a rota is open."""

    status: Status
    seats: list[Seat]
    lower_bound: int
    unproved: str | None
    moved: list[Change]
    joined: list[Change]
    left: list[Change]
    unseated: list[Change]
    moves_at_least: int
    renamed: list[dict[str, str]]
    reasons: list[str]
    cures: list[Cure]
    rooms: list[RoomUse]
    changed: bool
    cut_short: bool

    def __bool__(self) -> bool:
        return self.status == "planned" and is_sound(self.staff)

    def __repr__(self) -> str:
        return f"<Plan {self.status}: {self.seated} of {self.people} seated{self._doubts(reasons=self.reasons)}>"


@dataclass(frozen=True, kw_only=True, repr=False)
class Audit(_Figures):
    """What a check found. It is true if it is valid."""

    valid: bool
    broken: list[Breach]

    def __bool__(self) -> bool:
        return self.valid

    def __repr__(self) -> str:
        broken = [breach["message"] for breach in self.broken]
        return f"<Audit valid={self.valid}: {self.seated} of {self.people} seated{self._doubts(broken=broken)}>"
