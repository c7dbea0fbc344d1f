"""The licences of all that is linked into the program."""

import importlib.util
import json
import re
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

from targets import Target, output

Package = dict[str, Any]

# None of these asks for more than its notice.
ALLOWED = {"0BSD", "Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "BSL-1.0", "CC0-1.0", "ISC", "MIT", "MIT-0"}
ALLOWED |= {"Unicode-3.0", "Unlicense", "Zlib"}
NOTICE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
RULE = "=" * 100


def is_allowed(expression: str) -> bool:
    """Whether an SPDX expression leaves a choice of licences that are all allowed."""

    def verdict(plain: str) -> str:
        choices = (re.findall(r"[\w.+-]+", re.sub(r"\bAND\b|WITH \S+", "", choice)) for choice in plain.split(" OR "))
        return "MIT" if any(names and set(names) <= ALLOWED for names in choices) else "refused"

    expression = expression.replace("/", " OR ")
    while "(" in expression:
        expression = re.sub(r"\(([^()]*)\)", lambda group: verdict(group[1]), expression)
    return verdict(expression) == "MIT"


def linked(target: Target) -> list[Package]:
    tree = ["cargo", "tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none", "--target", target.triple]
    used = {tuple(line.split()[:2]) for line in output(*tree).splitlines()}
    packages = json.loads(output("cargo", "metadata", "--locked", "--format-version=1"))["packages"]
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


def text(target: Target) -> str:
    """Each notice stands once, under all that it is for."""
    users = defaultdict(list)
    for package in linked(target):
        name = f"{package['name']} {package['version']} ({package['license']})"
        if not is_allowed(package["license"] or ""):
            sys.exit(f"error: {name} has a licence that the program cannot be given away under")
        for notice in notices_of(package):
            users[notice].append(name)
    users["SQLite is in the public domain."].append("SQLite")
    for name, notice in of_c_library(target).items():
        users[notice].append(name)
    parts = (f"{RULE}\n" + "\n".join(names) + f"\n{RULE}\n\n{notice}\n\n" for notice, names in users.items())
    return "hallplan is built with the following, and with Rust's standard library.\n\n" + "".join(parts)
