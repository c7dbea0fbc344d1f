"""The invigilators' rota beside CP-SAT. Each rota is judged from its file, by the rules as they are written here."""

import csv
import itertools
import random
import shutil
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from ortools.sat.python import cp_model

from measure import HALLPLAN, WORK, Cost, header, once, row

STAFF, DUTIES, PER = 150, 1500, 30
PEER_SECONDS = 60
SEEDS = 2


@dataclass(frozen=True)
class Kind:
    name: str
    starts: tuple[int, ...]
    """Of each day's sittings, in minutes."""
    lengths: tuple[int, ...]
    days: int
    away: float
    """The chance of each person and day."""
    limited: float
    """The share of the staff who have a `most`."""


STAGGERED = (540, 570, 720, 810, 930), (90, 120, 150, 180, 225)
HOURLY = tuple(range(480, 1080, 60)), (60, 90, 120, 180, 240)
KINDS = (
    Kind("Two sittings a day, 10 days", (540, 840), (120, 180), 10, 0.1, 0.2),
    Kind("Five starts a day, 8 days", *STAGGERED, 8, 0.15, 0.3),
    Kind("The same in 5 days", *STAGGERED, 5, 0.1, 0.1),
    Kind("The same with many away", *STAGGERED, 5, 0.3, 0.3),
    Kind("A start every hour, 4 days", *HOURLY, 4, 0.2, 0.3),
    Kind("The same in 2 days", *HOURLY, 2, 0.1, 0.3),
)


@dataclass(frozen=True)
class Post:
    day: int
    start: int
    end: int
    room: str
    needed: int

    @property
    def sitting(self) -> str:
        return f"{date(self.day)} {self.start // 60:02}:{self.start % 60:02}"


@dataclass
class Week:
    posts: list[Post]
    away: list[set[int]]
    most: list[int]

    def at_once(self) -> set[tuple[int, ...]]:
        """The posts that run at each start."""
        return {
            tuple(at for at, own in enumerate(self.posts) if own.day == post.day and own.start <= post.start < own.end)
            for post in self.posts
        }


def date(day: int) -> str:
    return f"2027-05-{10 + day}"


def make(kind: Kind, rng: random.Random) -> Week:
    slots, posts, left = itertools.cycle(itertools.product(range(kind.days), kind.starts)), list[Post](), DUTIES
    while left:
        (day, start), needed = next(slots), min(left, rng.choice((1, 1, 2, 2, 3, 4, 8)))
        room = f"R{start}-{sum((post.day, post.start) == (day, start) for post in posts)}"
        posts.append(Post(day, start, start + rng.choice(kind.lengths), room, needed))
        left -= needed
    away = [{day for day in range(kind.days) if rng.random() < kind.away} for _ in range(STAFF)]
    return Week(posts, away, [rng.randint(2, 9) if rng.random() < kind.limited else DUTIES for _ in range(STAFF)])


def write_event(folder: Path, week: Week) -> None:
    """Everybody is pinned to a room, so that each post needs what it should."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    people = (
        f"C{at}-{seat},{post.sitting},{post.end - post.start},{post.room}\n"
        for at, post in enumerate(week.posts)
        for seat in range(post.needed * PER - PER // 2)
    )
    (folder / "people.csv").write_text("id,sitting,minutes,room\n" + "".join(people))
    names = dict.fromkeys(post.room for post in week.posts)
    rooms = "".join(f'[[rooms]]\nname = "{name}"\nsize = [15, 15]\n' for name in names)
    roster = '[roster]\nfile = "people.csv"\nid = "id"\nsitting = "sitting"\nroom = "room"\n'
    (folder / "without-staff.txt").write_text(f'{roster}[time]\nduration = "minutes"\n{rooms}')


def write_staff(folder: Path, week: Week) -> None:
    lines = (
        f"S{person},{most if most < DUTIES else ''},{';'.join(map(date, away))}\n"
        for person, (most, away) in enumerate(zip(week.most, week.away, strict=True))
    )
    (folder / "staff.csv").write_text("name,most,away\n" + "".join(lines))


def read_rota(folder: Path, week: Week) -> list[int]:
    """Each person's number of duties."""
    posts = {(post.sitting, post.room): at for at, post in enumerate(week.posts)}
    lines = csv.DictReader((folder / "rota.csv").read_text(encoding="utf-8-sig").splitlines())
    duties = {(posts[line["sitting"], line["room"]], int(line["id"][1:])) for line in lines}
    holders, loads = Counter(post for post, _ in duties), Counter(person for _, person in duties)
    if not (
        all(holders[at] <= post.needed for at, post in enumerate(week.posts))
        and all(week.posts[post].day not in week.away[person] for post, person in duties)
        and all(load <= week.most[person] for person, load in loads.items())
        and all(sum((at, person) in duties for at in posts) < 2 for posts in week.at_once() for person in loads)
    ):
        raise SystemExit(f"the rota in {folder} breaks a rule")
    return list(loads.values())


def figures(loads: list[int]) -> tuple[int, int]:
    """The open duties, and the sum of the squares of each person's number."""
    return DUTIES - sum(loads), sum(load**2 for load in loads)


def peer(week: Week) -> tuple[tuple[int, int] | None, bool, float]:
    """Its best figures, whether they are proved, and its time. Posts that overlap the same others are one to it."""
    at_once = [set(posts) for posts in week.at_once()]
    cliques = [posts for posts in at_once if not any(posts < others for others in at_once)]
    needed = Counter[tuple[int, tuple[int, ...]]]()
    for at, post in enumerate(week.posts):
        needed[post.day, tuple(index for index, posts in enumerate(cliques) if at in posts)] += post.needed
    model = cp_model.CpModel()
    has = [{kind: model.new_bool_var("") for kind in needed if kind[0] not in away} for away in week.away]
    for kind, most in needed.items():
        model.add(sum(own.get(kind, 0) for own in has) <= most)
    costs = []
    for own, most in zip(has, week.most, strict=True):
        for clique in range(len(cliques)):
            model.add_at_most_one(taken for (_, within), taken in own.items() if clique in within)
        # A variable for each further duty makes the square linear. A duty that is filled outweighs any square.
        turns = [model.new_bool_var("") for _ in range(min(most, 20))]
        model.add(sum(turns) == sum(own.values()))
        costs += [(2 * turn + 1 - 1000) * taken for turn, taken in enumerate(turns)]
    model.minimize(sum(costs))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds, solver.parameters.num_workers = PEER_SECONDS, 2
    solver.parameters.subsolvers.append("max_lp")
    solver.parameters.symmetry_level = 0
    status = solver.solve(model)
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return None, False, solver.wall_time
    return figures([sum(map(solver.value, own.values())) for own in has]), status == cp_model.OPTIMAL, solver.wall_time


def plan(folder: Path, staff: str, *options: str) -> Cost:
    """Its exit status is 3 where the staff are short."""
    (folder / "event.toml").write_text((folder / "without-staff.txt").read_text() + staff)
    return min(once([HALLPLAN, "plan", folder, *options], statuses=(0, 3)) for _ in range(3))


def run() -> None:
    titles = "`plan --fresh`", "Without staff", "Open, squares", f"CP-SAT in {PEER_SECONDS} s", "Its time", "Ratio"
    header("Week", "Seed", *titles)
    for kind, seed in itertools.product(KINDS, range(SEEDS)):
        week, folder = make(kind, random.Random(seed)), WORK / f"rota-{KINDS.index(kind)}-{seed}"
        write_event(folder, week)
        write_staff(folder, week)
        seats, whole = plan(folder, "", "--fresh"), plan(folder, '[staff]\nfile = "staff.csv"\n', "--fresh")
        ours, (theirs, is_proved, seconds) = figures(read_rota(folder, week)), peer(week)
        found = "no rota" if theirs is None else f"{theirs}{', proved' if is_proved else ''}"
        row(kind.name, seed, whole.time, seats.time, ours, found, f"{seconds:.1f} s", f"{seconds / whole.seconds:.0f}x")
