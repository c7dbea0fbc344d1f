"""A university's exam period from one export, and ten times that."""

import shutil
from pathlib import Path
from random import Random

from measure import HALLPLAN, WORK, header, once, row

SITTINGS = 50
EXAMS_EACH = 5
RULES = """[rules]
spacing = "beside"
reserve = ["extra-time"]
same_seat = ["extra-time"]
papers = ["A", "B", "C"]
"""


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
    (folder / "hall.txt").write_text("@\n" + ".L######.L######.L######.\n" * 14)
    (folder / "small.txt").write_text("@\n" + ".#######.\n" * 6)
    rooms = [f'file = "hall.txt"\nname = "Hall {room}"' for room in range(enrolments // 5000)]
    rooms += [f'file = "small.txt"\nname = "Small {room}"\ntags = ["extra-time"]' for room in range(enrolments // 7500)]
    roster = '[roster]\nfile = "people.csv"\nid = "id"\nname = "name"\nneeds = "needs"\nsitting = "sitting"\n'
    (folder / "event.toml").write_text(roster + "".join(f"[[rooms]]\n{room}\n" for room in rooms) + RULES)
    return folder


def run() -> None:
    header("Enrolments", "Sittings", "`plan`", "On one thread", "`check`", "`print`")
    for enrolments in (30_000, 300_000):
        folder = period(enrolments)
        shutil.rmtree(folder / "sittings", ignore_errors=True)
        commands = (["plan", "--fresh"], ["plan", "--fresh", "--threads", "1"], ["check"], ["print"])
        costs = [min(once([HALLPLAN, *command, folder]) for _ in range(3)) for command in commands]
        row(enrolments, SITTINGS, costs[0], *(cost.time for cost in costs[1:]))
