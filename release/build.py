"""Builds an archive for each system, and the web page, in target/archives. docs/releasing.md lists what it needs."""

import argparse
import hashlib
import shutil
import tempfile
import tomllib
from pathlib import Path

import licences
import page
from targets import BUILD, PROJECT, Target, compile_for, known, output, sysroot

ARCHIVES = BUILD / "archives"
VERSION = tomllib.loads((PROJECT / "Cargo.toml").read_text(encoding="utf-8"))["package"]["version"]


def pack(target: Target, program: Path, notices: str) -> None:
    name = f"hallplan-{VERSION}-{target.name}"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, name)
        (folder / "licences").mkdir(parents=True)
        shutil.copy(program, folder)
        shutil.copy(PROJECT / "release" / "read-me.txt", folder / "Read me.txt")
        made = shutil.ignore_patterns("plan.csv", "late.csv", "print", "sittings", "attendance.db*")
        for part in ("docs", "examples"):
            shutil.copytree(PROJECT / part, folder / part, ignore=made)
        for own in (*PROJECT.glob("*.md"), *PROJECT.glob("LICENSE-*")):
            shutil.copy(own, folder)
        (folder / "licences" / "dependencies.txt").write_text(notices, encoding="utf-8")
        shutil.copy(sysroot() / "share/doc/rust/COPYRIGHT-library.html", folder / "licences" / "rust.html")
        # Only tar keeps the right to run a file, whatever unpacks it on Linux.
        print(shutil.make_archive(str(ARCHIVES / name), "gztar" if target.system == "Linux" else "zip", scratch, name))


def write_checksums() -> None:
    """In the form that `sha256sum --check` reads."""
    archives = sorted(ARCHIVES.glob("hallplan-*"))
    lines = (f"{hashlib.sha256(archive.read_bytes()).hexdigest()}  {archive.name}\n" for archive in archives)
    (ARCHIVES / "SHA256SUMS").write_bytes("".join(lines).encode())


def main() -> None:
    targets = {**known(), page.TARGET.name: page.TARGET}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("systems", nargs="*", metavar="SYSTEM", help=f"{', '.join(targets)} (default: all)")
    names = parser.parse_args().systems or list(targets)
    if unknown := set(names) - set(targets):
        parser.error(f"there is no system {unknown.pop()}; choose from {', '.join(targets)}")
    output("cargo", "fetch", "--locked")
    for name in names:
        if targets[name] == page.TARGET:
            page.write(ARCHIVES / f"hallplan-{VERSION}.html")
        else:
            notices = licences.text(targets[name])
            pack(targets[name], compile_for(targets[name]), notices)
        write_checksums()


if __name__ == "__main__":
    main()
