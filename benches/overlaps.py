"""Counts the seats and people that are in two exams at once, from the CSV files alone.

It shares nothing with hallplan, and reads only a week like that of `week.py` or `tests/samples/time/university`:

    python3 benches/overlaps.py FOLDER
"""

import csv
import math
import re
import sys
import tomllib
from collections import defaultdict
from datetime import datetime, timedelta
from itertools import pairwise
from pathlib import Path

Stay = tuple[datetime, datetime]


def rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def stays(folder: Path) -> dict[tuple[str, datetime], Stay]:
    """By id and start. Exams that overlap are one stay if they are sat back to back."""
    settings = tomllib.loads((folder / "event.toml").read_text(encoding="utf-8"))
    roster, time = settings["roster"], settings["time"]
    joined = {row[join["id"]]: row for join in roster.get("join", []) for row in rows(folder / join["file"])}
    exams = defaultdict(list)
    for row in rows(folder / roster["file"]):
        row |= joined.get(row[roster["id"]], {})
        percent = re.match(r"\d+(?=%)", row.get(roster["needs"], ""))
        minutes = math.ceil(int(row[time["duration"]]) * (100 + int(percent[0] if percent else 0)) / 100)
        start = datetime.strptime(" ".join(row[column] for column in roster["sitting"]), "%d/%m/%Y %H:%M")
        exams[row[roster["id"]]].append((start, timedelta(minutes=minutes)))
    found = {}
    for person, own in exams.items():
        first = end = datetime.min
        for start, length in sorted(own, key=lambda exam: exam[0]):
            if start >= end or time.get("conflicts") != "back-to-back":
                first = end = start
            end += length
            found[person, first] = (first, end)
    return found


def overlapping(all_stays: list[list[Stay]], gap: timedelta) -> int:
    return sum(later[0] < earlier[1] + gap for own in all_stays for earlier, later in pairwise(sorted(own)))


def faults(folder: Path) -> dict[str, int]:
    changeover = tomllib.loads((folder / "event.toml").read_text(encoding="utf-8"))["time"].get("changeover", "0")
    waiting, of_seat, of_person = stays(folder), defaultdict(list), defaultdict(list)
    for plan in folder.glob("sittings/*/plan.csv"):
        start = datetime.strptime(plan.parent.name[:16], "%d-%m-%Y-%H-%M")
        for row in rows(plan):
            if row["seat"]:
                stay = waiting.pop((row["id"], start))
                of_seat[row["room"], row["seat"]].append(stay)
                of_person[row["id"]].append(stay)
    return {
        "seats held twice": overlapping(list(of_seat.values()), timedelta(minutes=int(changeover.split()[0]))),
        "people in two seats": overlapping(list(of_person.values()), timedelta()),
        "people with no seat": len(waiting),
    }


if __name__ == "__main__":
    counts = faults(Path(sys.argv[1]))
    print(counts)
    sys.exit(any(counts.values()))
