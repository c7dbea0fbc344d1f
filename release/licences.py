"""The licences of all that is linked into the program. Run it to write those of the Python wheel anew."""

import importlib.util
import json
import re
import sys
from pathlib import Path
from typing import Any

from targets import PROJECT, Target, known, output

Package = dict[str, Any]

# None of these asks for more than its notice.
ALLOWED = {"0BSD", "Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "BSL-1.0", "CC0-1.0", "ISC", "MIT", "MIT-0"}
ALLOWED |= {"Unicode-3.0", "Unlicense", "Zlib"}
NOTICE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
RULE = "=" * 100
OF_WHEEL = PROJECT / "python" / "dependencies.txt"


def is_allowed(expression: str) -> bool:
    """Whether an SPDX expression leaves a choice of licences that are all allowed."""

    def verdict(plain: str) -> str:
        choices = (re.findall(r"[\w.+-]+", re.sub(r"\bAND\b|WITH \S+", "", choice)) for choice in plain.split(" OR "))
        return "MIT" if any(names and set(names) <= ALLOWED for names in choices) else "refused"

    expression = expression.replace("/", " OR ")
    while "(" in expression:
        expression = re.sub(r"\(([^()]*)\)", lambda group: verdict(group[1]), expression)
    return verdict(expression) == "MIT"


def linked(target: Target, features: str = "cli") -> list[Package]:
    tree = ["cargo", "tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none", "--target", target.triple]
    tree += ["--no-default-features", "--features", features]
    used = {tuple(line.split()[:2]) for line in output(*tree).splitlines()}
    packages = json.loads(output("cargo", "metadata", "--locked", "--format-version=1", "--all-features"))["packages"]
    return [own for own in packages if (own["name"], "v" + own["version"]) in used and own["source"]]


def notices_of(package: Package) -> list[str]:
    folder = Path(package["manifest_path"]).parent
    # A package that links a C library has that in a folder, with its notice.
    paths = [*folder.iterdir(), *(folder.glob("*/*") if package["links"] else [])]
    named = [path for path in sorted(paths) if NOTICE.match(path.name)]
    files = [file for path in named for file in (sorted(path.iterdir()) if path.is_dir() else [path])]
    authors = ", ".join(package["authors"]) or "its authors"
    without_file = f"By {authors}, under {package['license']}. Its package has no notice of its own."
    return [file.read_text(encoding="utf-8").strip() for file in files] or [without_file]


def of_c_library(target: Target) -> dict[str, str]:
    """Where it is linked in, and is not the system's own. Zig has the notices."""
    files = {
        "musl": {"musl": "lib/libc/musl/COPYRIGHT", "Zig": "LICENSE", "libunwind": "lib/libunwind/LICENSE.TXT"},
        "gnu": {"MinGW-w64": "lib/libc/mingw/COPYING"},
    }.get(target.triple.rsplit("-", 1)[1], {})
    if not files:
        return {}
    zig = importlib.util.find_spec("ziglang")
    if not zig or not zig.origin:
        sys.exit("error: run `pip install -r release/requirements.txt` first")
    return {name: (Path(zig.origin).parent / file).read_text(encoding="utf-8").strip() for name, file in files.items()}


def listed(packages: list[Package], others: dict[str, str]) -> str:
    """Each notice stands once, under all that it is for."""
    notices = []
    for package in packages:
        name = f"{package['name']} ({package['license']})"
        if not is_allowed(package["license"] or ""):
            sys.exit(f"error: {name} has a licence that the program cannot be given away under")
        notices += [(name, notice) for notice in notices_of(package)]
    users: dict[str, tuple[str, dict[str, None]]] = {}
    for name, notice in [*notices, ("SQLite", "SQLite is in the public domain."), *others.items()]:
        users.setdefault("".join(notice.split()), (notice, {}))[1][name] = None
    parts = (f"{RULE}\n" + "\n".join(names) + f"\n{RULE}\n\n{notice}\n" for notice, names in users.values())
    own = "hallplan is built with Rust's standard library (MIT OR Apache-2.0), and with the following.\n"
    return "\n".join([own, *parts])


def text(target: Target, features: str = "cli") -> str:
    return listed(linked(target, features), of_c_library(target))


def of_wheel() -> str:
    """For any system. It is kept in the source, since maturin runs no script of ours."""
    packages = {own["id"]: own for target in known().values() for own in linked(target, "python")}
    return listed(sorted(packages.values(), key=lambda own: (own["name"], own["version"])), {})


if __name__ == "__main__":
    OF_WHEEL.write_text(of_wheel(), encoding="utf-8", newline="\n")
