"""Reading a room, printing and the door desk, each at two sizes."""

import json
import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path

from openpyxl import Workbook

from hall import letters
from measure import HALLPLAN, ROOT, WORK, best, header, row, serving
from planner import made, plan

DESKS = 8
CHECK_INS = 800


def rooms() -> None:
    header("Seats in a workbook", "`room --svg`")
    for lines, across in ((20, 25), (50, 100), (500, 100)):
        book = Workbook()
        for line in range(lines):
            labels = [f"{letters(line)}{x}" + ":broken" * ((line * across + x) % 97 == 0) for x in range(across)]
            book.worksheets[0].append(
                [cell for x, label in enumerate(labels) for cell in [None] * (x % 13 == 0) + [label]]
            )
        book.save(WORK / "room.xlsx")
        row(lines * across, best([HALLPLAN, "room", WORK / "room.xlsx", "--svg", WORK / "room.svg"]))


def screen() -> None:
    """The pages, with 5,000 people in one room of 5,400 seats."""
    folder = WORK / "screen"
    folder.mkdir(exist_ok=True)
    (folder / "room.txt").write_text((".".join(["#" * 15] * 6) + "\n") * 60)
    (folder / "people.csv").write_text("Id,Name\n" + "".join(f"s{n},Student {n}\n" for n in range(5000)))
    (folder / "event.toml").write_text(
        '[roster]\nfile = "people.csv"\nid = "Id"\nname = "Name"\n[[rooms]]\nfile = "room.txt"\n'
    )
    plan(folder, output=folder / "plan.csv")
    header("Action", "Until it shows")
    command = ["node", str(ROOT / "benches" / "screen.js"), str(folder)]
    timed = subprocess.run(command, env={**os.environ, "HALLPLAN": HALLPLAN}, stdout=subprocess.PIPE, check=True)
    for line in timed.stdout.decode().splitlines():
        row(*line.split("\t"))


def check_in(address: str, ids: list[str]) -> list[float]:
    connection, waits = HTTPConnection(address), []
    for person in ids:
        start = time.perf_counter()
        connection.request("POST", "/api/checkins", json.dumps({"id": person}).encode())
        if not json.load(connection.getresponse())["present"]:
            raise SystemExit(f"{person} was not checked in")
        waits.append(time.perf_counter() - start)
    return waits


def door(folder: Path) -> tuple[str, str]:
    (folder / "attendance.db").unlink(missing_ok=True)
    with serving(folder) as address:
        connection = HTTPConnection(address)
        connection.request("GET", "/api/plan")
        ids = [person["id"] for person in json.load(connection.getresponse())][:CHECK_INS]
        start = time.perf_counter()
        with ThreadPoolExecutor(DESKS) as desks:
            waits = sorted(sum(desks.map(lambda desk: check_in(address, ids[desk::DESKS]), range(DESKS)), []))
        return f"{len(waits) / (time.perf_counter() - start):.0f}", f"{waits[len(waits) * 99 // 100] * 1000:.0f} ms"


def print_and_door() -> None:
    header("People", "`print`", "The pack", "Check-ins a second", "99th percentile")
    for count in (7, 65, 650):
        folder = made("exam", count)
        _, summary = plan(folder, output=folder / "plan.csv")
        cost = best([HALLPLAN, "print", folder])
        size = sum(file.stat().st_size for file in (folder / "print").iterdir())
        row(summary["people"], cost, f"{size / 1e6:.1f} MB", *door(folder))
