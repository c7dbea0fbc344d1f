"""A university's exam period from one export, and ten times that."""

import shutil
import subprocess
from pathlib import Path
from random import Random

from measure import HALLPLAN, ROOT, WORK, header, once, row
from overlaps import faults

SITTINGS = 50
EXAMS_EACH = 5
STARTS = ["09:00", "09:30", "12:00", "14:00", "15:30"]
ROSTER = '[roster]\nfile = "people.csv"\nid = "id"\nname = "name"\nneeds = "needs"\n'
TIME = '[time]\nduration = "minutes"\nchangeover = "15 min"\nconflicts = "back-to-back"\n'
RULES = """[rules]
spacing = "beside"
reserve = ["extra-time"]
same_seat = ["extra-time"]
papers = ["A", "B", "C"]
"""


def rooms(folder: Path, halls: int, small: int) -> str:
    (folder / "hall.txt").write_text("@\n" + ".L######.L######.L######.\n" * 14)
    (folder / "small.txt").write_text("@\n" + ".#######.\n" * 6)
    keys = [f'file = "hall.txt"\nname = "Hall {room}"' for room in range(halls)]
    keys += [f'file = "small.txt"\nname = "Small {room}"\ntags = ["extra-time"]' for room in range(small)]
    return "".join(f"[[rooms]]\n{room}\n" for room in keys)


def period(enrolments: int) -> Path:
    """The sittings differ in size, and the largest fills about nine tenths of the rooms."""
    rng, folder = Random(enrolments), WORK / f"week-{enrolments}"
    folder.mkdir(exist_ok=True)
    slots = [slot for slot in range(SITTINGS) for _ in range(rng.randint(2, 6))]
    lines = ["id,name,course,sitting,needs"]
    for student in range(enrolments // EXAMS_EACH):
        need = rng.choices(["", "left", "extra time"], [90, 5, 5])[0]
        own: set[int] = set()
        while len(own) < EXAMS_EACH:
            own.add(rng.choice(slots))
        lines += [f"{student},Student {student},C{slot}-{student % 7},Slot {slot},{need}" for slot in sorted(own)]
    (folder / "people.csv").write_text("\n".join(lines) + "\n")
    roster = ROSTER + 'sitting = "sitting"\n'
    (folder / "event.toml").write_text(roster + rooms(folder, enrolments // 5000, enrolments // 7500) + RULES)
    return folder


def staggered(enrolments: int) -> Path:
    """Ten days of five starts, with exams of four lengths. The busiest moment takes most of the seats."""
    rng, folder = Random(enrolments), WORK / f"staggered-{enrolments}"
    folder.mkdir(exist_ok=True)
    starts = [f"{day}/05/2027,{start}" for day in range(10, 20) for start in STARTS]
    courses = [(f"C{course}", rng.choice(starts), rng.choice([90, 120, 150, 180])) for course in range(400)]
    lines = ["id,name,course,date,start,minutes,needs"]
    for student in range(enrolments // EXAMS_EACH):
        need = rng.choices(["", "left", "25% extra time"], [90, 5, 5])[0]
        by_day: dict[str, tuple[str, str, int]] = {}
        while len(by_day) < EXAMS_EACH:
            exam = rng.choice(courses)
            # One in two hundred has two exams on a day, which may overlap.
            by_day[exam[1][:2] if student % 200 else exam[0]] = exam
        lines += [
            f"{student},Student {student},{name},{start},{minutes},{need}" for name, start, minutes in by_day.values()
        ]
    (folder / "people.csv").write_text("\n".join(lines) + "\n")
    roster = 'sitting = ["date", "start"]\ncourse = "course"\n'
    (folder / "event.toml").write_text(
        ROSTER + roster + TIME + rooms(folder, enrolments // 1750, enrolments // 3750) + RULES
    )
    return folder


def costs(folder: Path) -> list[str]:
    shutil.rmtree(folder / "sittings", ignore_errors=True)
    commands = (["plan", "--fresh"], ["plan", "--fresh", "--threads", "1"], ["check"], ["print"])
    found = [min(once([HALLPLAN, *command, folder]) for _ in range(3)) for command in commands]
    return [str(found[0]), *(cost.time for cost in found[1:])]


def find_page() -> None:
    header("People", "`find.html`", "Open", "First search", "Elements")
    for people in (4_000, 40_000):
        folder = staggered(people * EXAMS_EACH)
        for command in (["plan", "--fresh"], ["print"]):
            once([HALLPLAN, *command, folder])
        page = folder / "print" / "find.html"
        timed = subprocess.run(["node", ROOT / "benches" / "find.js", page], capture_output=True, text=True, check=True)
        row(people, f"{page.stat().st_size / 2**20:.1f} MB", *timed.stdout.strip().split("\t"))


def run() -> None:
    header("Enrolments", "Sittings", "`plan`", "On one thread", "`check`", "`print`", "Overlaps")
    for enrolments in (30_000, 300_000):
        row(enrolments, "one at a time", *costs(period(enrolments)), "")
        folder = staggered(enrolments)
        row(enrolments, "staggered", *costs(folder), sum(faults(folder).values()))
    find_page()
