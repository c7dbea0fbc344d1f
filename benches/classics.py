"""The three classic problems beside contest-style C++, and beside the cost of just copying their bytes."""

import filecmp
import subprocess
from collections.abc import Callable
from pathlib import Path
from random import Random

import inputs
from measure import HALLPLAN, ROOT, WORK, best, header, once, row


def made(name: str, text: Callable[[Random], str]) -> Path:
    path = WORK / f"{name}.in"
    if not path.exists():
        path.write_text(text(Random(1)))
    return path


def baseline(problem: str) -> Path:
    source = ROOT / "benches" / "baselines" / f"{problem}.cpp"
    subprocess.run(["g++", "-O2", "-march=native", source, "-o", WORK / problem], check=True)
    return WORK / problem


def run() -> None:
    cases: list[tuple[str, str, Callable[[Random], str], Callable[[Random], str]]] = [
        ("dining", "10^7 guests", inputs.dining, lambda rng: inputs.dining(rng, 10**6)),
        ("married", "5·10^6 queries", inputs.married, lambda rng: inputs.married(rng, 5 * 10**5)),
        ("shuffle", "3000 × 3000, 100 rounds", inputs.shuffle, lambda rng: inputs.shuffle(rng, 949)),
    ]
    header("Work", "Baseline", "hallplan", "Ratio", "Floor", "A tenth of the size")
    for problem, size, full, tenth in cases:
        source, peer, ours = made(problem, full), baseline(problem), [HALLPLAN, "judge", problem]
        expected, got = WORK / "expected.out", WORK / "got.out"
        once([peer], source, expected)
        once(ours, source, got)
        if not filecmp.cmp(expected, got, shallow=False):
            raise SystemExit(f"{problem}: the outputs differ")
        slow, fast = best([peer], source, runs=2), best(ours, source, runs=15)
        floor, small = best(["cat", source, expected]), best(ours, made(f"{problem}-tenth", tenth))
        row(f"{problem}, {size}", slow.time, fast, f"{slow.seconds / fast.seconds:.0f}x", floor.time, small)
    hundred = made("hundred", lambda rng: inputs.shuffle(rng, 4000, 100, teams=3))
    endless = made("endless", lambda _: hundred.read_text().replace(" 100\n", f" {10**18}\n", 1))
    tenth_endless = made("endless-tenth", lambda rng: inputs.shuffle(rng, 1265, 10**18, teams=3))
    slow, fast = once([baseline("shuffle")], hundred), best([HALLPLAN, "judge", "shuffle"], endless, runs=3)
    floor, small = best(["cat", endless, endless]), best([HALLPLAN, "judge", "shuffle"], tenth_endless)
    ratio = f"{slow.seconds / fast.seconds:.0f}x"
    row("shuffle, 4000 × 4000, 3 teams, 10^18 rounds", f"{slow.time} for 100 rounds", fast, ratio, floor.time, small)
