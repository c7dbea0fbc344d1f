"""Jobs whose time could grow faster than their size, each at two sizes."""

import json
import shutil
import time
from http.client import HTTPConnection
from pathlib import Path

from measure import HALLPLAN, WORK, Cost, best, header, row, serving
from planner import made, plan


def walker(columns: int) -> Cost:
    source = WORK / "walker.in"
    source.write_text(f"2 {columns} {10**18}\n{'#' * (columns - 1)}a\n{'*' * columns}\n")
    return best([HALLPLAN, "judge", "shuffle"], source, runs=3)


def party_that_never_fits(seats: int) -> Cost:
    """Tables of two, some of them behind each other, leave no five seats together."""
    room, events = WORK / "pairs.txt", WORK / "events.txt"
    room.write_text("@\n" + (".##" * 100 + "\n" + ".##" * 100 + "\n.\n") * (seats // 400))
    events.write_text("any\nleave A1\nparty 5\n" * 500)
    return best([HALLPLAN, "arrive", room, events], runs=3)


def planned(rooms: int) -> Path:
    folder = WORK / "corner"
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(made("exam", rooms), folder, ignore=shutil.ignore_patterns("print", "attendance.db"))
    plan(folder, output=folder / "plan.csv")
    return folder


def answered(connection: HTTPConnection, route: str, body: dict[str, str]) -> float:
    start = time.perf_counter()
    connection.request("POST", f"/api/{route}", json.dumps(body).encode())
    if not json.load(connection.getresponse())["seat"]:
        raise SystemExit(f"{body} got no seat")
    return time.perf_counter() - start


def latecomer(rooms: int) -> str:
    """The first check-in is what loads the event."""
    with serving(planned(rooms)) as address:
        desk = HTTPConnection(address)
        load = answered(desk, "checkins", {"id": "000001"})
        late = min(answered(desk, "latecomers", {"id": f"L{number}", "name": "Late"}) for number in range(3))
    return f"{Cost(late, 0).time}, where a load takes {Cost(load, 0).time}"


def late_list(rooms: int, rows: int) -> str:
    folder = planned(rooms)
    (folder / "late.csv").write_text("id,name\n" + "".join(f"L{number},Late {number}\n" for number in range(rows)))
    start = time.perf_counter()
    with serving(folder):
        seconds = time.perf_counter() - start
    seated = (folder / "plan.csv").read_text().count(",Late ")
    return f"{Cost(seconds, 0).time} for {seated} seats, where `plan` takes {plan(made('exam', rooms))[0].time}"


def run() -> None:
    header("Job", "Size", "Time", "At ten times the size")
    row("one person walks along a 2 × N map, 10^18 rounds", "N = 3·10^4", walker(30_000), walker(300_000))
    parties = (party_that_never_fits(seats) for seats in (10**4, 10**5))
    row("`arrive`: `any`, `leave A1`, and a `party 5` that never fits, 500 times", "10^4 seats", *parties)
    row("one latecomer at the door", "10^4 people", latecomer(65), latecomer(650))
    row("`serve` with unseated rows in `late.csv`", "10^3 people, 100 rows", late_list(7, 100), late_list(65, 1000))
