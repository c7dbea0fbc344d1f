"""Unpacks an archive, and takes its program through init, plan, print, serve and open."""

import argparse
import hashlib
import json
import os
import shutil
import subprocess
import tempfile
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

FOLDER = "Prüfung été 2027"
ROSTER = "Élèves de l'année.csv"
ROOM = "Große Halle.txt"
# No proxy has a say in what goes to this computer.
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def require(is_so: object, what: str) -> None:
    if not is_so:
        raise SystemExit(f"failed: {what}")
    print(f"ok: {what}")


def ask(address: str, route: str, body: object = None) -> Any:  # noqa: ANN401
    data = None if body is None else json.dumps(body).encode()
    with OPENER.open(f"{address}/api/{route}", data, timeout=60) as answer:
        return json.load(answer)


class Program:
    def __init__(self, command: list[str], home: Path) -> None:
        self.command = command
        # The program itself stands in for the browser: it refuses the address, and ends.
        self.environment = {**os.environ, "HOME": str(home), "USERPROFILE": str(home), "BROWSER": command[-1]}
        self.home = home

    def run(self, folder: Path, *arguments: str) -> str:
        done = subprocess.run(
            [*self.command, *arguments], cwd=folder, env=self.environment, check=True, stdout=subprocess.PIPE
        )
        return done.stdout.decode()

    @contextmanager
    def serving(self, *arguments: str) -> Iterator[tuple[str, "subprocess.Popen[bytes]"]]:
        command = [*self.command, *arguments, "--port", "0"]
        with subprocess.Popen(command, cwd=self.home, env=self.environment, stdout=subprocess.PIPE) as server:
            try:
                yield server.stdout.readline().decode().strip() if server.stdout else "", server
            finally:
                server.terminate()


def unpack(archive: Path, folder: Path) -> Path:
    listed = (archive.parent / "SHA256SUMS").read_text().splitlines()
    require(f"{hashlib.sha256(archive.read_bytes()).hexdigest()}  {archive.name}" in listed, "the checksum is listed")
    shutil.unpack_archive(archive, folder)
    [program] = [*folder.glob("*/hallplan"), *folder.glob("*/hallplan.exe")]
    require("rusqlite" in (program.parent / "licences/dependencies.txt").read_text("utf-8"), "it has the licences")
    program.chmod(0o755)
    return program


def do_the_job(program: Program) -> None:
    event = program.home / FOLDER
    event.mkdir()
    (event / ROSTER).write_text("id,name\n1,Zoë Müller\n2,李明\n", encoding="utf-8")
    (event / ROOM).write_text("@####\n", encoding="utf-8")
    program.run(event, "init", ROSTER, ROOM)
    seats = json.loads(program.run(program.home, "plan", FOLDER, "--json"))["seats"]
    require([seat["room"] for seat in seats] == ["Große Halle"] * 2, "init and plan seat everyone")
    program.run(program.home, "print", FOLDER)
    require("Zoë Müller" in (event / "print/doors.html").read_text("utf-8"), "print makes the door list")
    with program.serving("serve", FOLDER) as (address, _):
        require(ask(address, "checkins", {"id": "2"})["name"] == "李明", "serve checks somebody in")
        require(ask(address, "latecomers", {"id": "3", "name": "Late"})["seat"], "serve seats a latecomer")
    require(json.loads(program.run(event, "check", "--json"))["seated"] == 3, "the files have the latecomer")


def use_the_start_page(program: Program) -> None:
    with program.serving("open", FOLDER) as (start, server):
        require(sum(row["present"] for row in ask(start, "plan")) == 2, "open serves the event")
        [listed] = ask(start, "start")["events"]
        require(ask(start, "start/open", {"path": listed["path"]})["address"] == start, "the start page lists it")
        address = ask(start, "start/new", {"title": "Ça va: 1/2?"})["address"]
        require(ask(address, "settings")["settings"]["title"] == "Ça va: 1/2?", "it makes a new event")
        ask(start, "start/stop", {})
        require(server.wait(timeout=60) == 0, "it stops hallplan")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("--runner", help="a program that runs it, such as release/wine.sh")
    arguments = parser.parse_args()
    runner = [os.path.abspath(shutil.which(arguments.runner) or arguments.runner)] if arguments.runner else []
    with tempfile.TemporaryDirectory(prefix="Mes données ", ignore_cleanup_errors=True) as home:
        program = Program([*runner, str(unpack(arguments.archive, Path(home, "Téléchargés")))], Path(home))
        do_the_job(program)
        use_the_start_page(program)


if __name__ == "__main__":
    main()
