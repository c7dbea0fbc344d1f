"""Runs the benchmarks, and prints the tables of docs/performance.md. Usage: run.py [PART...]

It needs g++ and GNU time, and installs its Python packages under target/.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

from measure import ROOT, WORK


def enter_environment() -> None:
    environment = ROOT / "target" / "venv"
    if Path(sys.prefix) != environment:
        python = environment / "bin" / "python"
        venv.create(environment, with_pip=True, symlinks=True)
        subprocess.run([python, "-m", "pip", "install", "-qr", ROOT / "benches" / "requirements.txt"], check=True)
        os.execv(python, [str(python), *sys.argv])


def main() -> None:
    enter_environment()
    # These need the packages.
    import aims
    import classics
    import corners
    import everyday
    import halls
    import page
    import planner
    import rota
    import rounds
    import search
    import week
    import wishes

    parts = {
        "classics": classics.run,
        "peer": planner.beside_peer,
        "seeds": planner.seeds,
        "repairs": search.repairs,
        "crowded": search.crowded,
        "scale": planner.scale,
        "week": week.run,
        "rota": rota.run,
        "rooms": everyday.rooms,
        "halls": halls.run,
        "wishes": wishes.run,
        "aims": aims.run,
        "rounds": rounds.beside_peer,
        "order": rounds.in_order,
        "corners": corners.run,
        "door": everyday.print_and_door,
        "screen": everyday.screen,
        "page": page.run,
    }
    if unknown := set(sys.argv[1:]) - set(parts):
        raise SystemExit(f"found {sorted(unknown)}, expected some of {list(parts)}")
    if "HALLPLAN" not in os.environ:
        subprocess.run(["cargo", "build", "--release"], cwd=ROOT, check=True)
    WORK.mkdir(parents=True, exist_ok=True)
    for part in sys.argv[1:] or parts:
        parts[part]()


if __name__ == "__main__":
    main()
