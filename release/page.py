"""Builds hallplan as one web page: the routes as WebAssembly, and the pages, with all that they need inside."""

import base64
import html
import lzma
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import licences
from targets import BUILD, PROJECT, Target, anonymous_paths, has_library

TARGET = Target("browser", "wasm32-unknown-unknown", "browser")
WORK = BUILD / "browser"
RUST = "1.96.0"
MOST_BYTES = 6_000_000
# It allows only what the page holds or makes itself. The printed pages inherit it, and have styles and a script.
POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; "
    "img-src data:; worker-src blob:; form-action 'none'; base-uri 'none'"
)


def run(*command: str | Path, **environment: str) -> str:
    program = shutil.which(command[0]) or sys.exit(f"error: the page needs {command[0]}; see docs/releasing.md")
    options = {**os.environ, **environment}
    done = subprocess.run([program, *command[1:]], cwd=PROJECT, env=options, check=True, stdout=subprocess.PIPE)
    return done.stdout.decode()


def choose_rust() -> None:
    """The usual one if it can build WebAssembly, and otherwise conda-forge's."""
    if has_library(TARGET):
        return
    prefix = WORK / "rust"
    if not (prefix / "bin" / "rustc").exists():
        if not shutil.which("micromamba"):
            sys.exit(f"error: run `rustup target add {TARGET.triple}` first")
        packages = [f"rust={RUST}", f"rust-std-{TARGET.triple}={RUST}"]
        run("micromamba", "create", "-qy", "-p", prefix, "-c", "conda-forge", *packages)
    os.environ["PATH"] = f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}"


def compile_module() -> bytes:
    """Leaves its JavaScript side in `WORK`."""
    if not shutil.which("clang"):
        sys.exit("error: the page needs clang, for SQLite; see docs/releasing.md")
    locked = ("--locked", "--target-dir", str(WORK))
    command = ["cargo", "rustc", *locked, "--release", "--lib", "--crate-type=cdylib", "--target", TARGET.triple]
    # Addresses have only 32 bits here. A count that outgrew them must stop the work, and not give a wrong answer.
    command += [
        "--no-default-features",
        "--features=wasm",
        "--",
        "-Coverflow-checks=on",
        "-Clink-arg=-zstack-size=8388608",
    ]
    unused = " ".join(f"-USQLITE_ENABLE_{part}" for part in ("FTS5", "RTREE", "SESSION", "DBSTAT_VTAB"))
    run(*command, CARGO_ENCODED_RUSTFLAGS="\x1f".join(anonymous_paths()), SQLITE_WASM_RS_FLAGS=unused)
    module = WORK / TARGET.triple / "release" / "hallplan.wasm"
    run("cargo", "run", *locked, "--manifest-path=release/bindgen/Cargo.toml", "--", module, WORK)
    return (WORK / "hallplan_bg.wasm").read_bytes()


def bundle(entry: str) -> str:
    """A script or a style sheet with all that it imports, fit to stand inside a page."""
    options = ["--bundle", "--minify-whitespace", f"--alias:hallplan-module={WORK / 'hallplan.js'}"]
    text = run("npx", "esbuild", f"src/wasm/assets/{entry}", *options, "--log-level=warning")
    if re.search("<!--|</(script|style)", text, re.IGNORECASE):
        sys.exit(f"error: {entry} has text that would end its element")
    return text


def assemble(module: bytes, notices: str) -> str:
    assets = PROJECT / "src" / "web" / "assets"
    frame = (assets / "index.html").read_text(encoding="utf-8").replace("MENU", "start")
    frame = re.sub(r' *<(script|link) [^>]*"/assets/.*\n', "", frame)
    # Browsers can unpack gzip themselves, but with that only a slow module would fit.
    packed = base64.b64encode(lzma.compress(module, check=lzma.CHECK_CRC32)).decode()
    head = f"""<meta http-equiv="Content-Security-Policy" content="{POLICY}" />
<style>{bundle("style.css")}</style>
<script>{(assets / "support.js").read_text(encoding="utf-8")}</script>
"""
    tail = f"""<template id="licences"><pre>{html.escape(notices)}</pre></template>
<script type="text/plain" id="module">{packed}</script>
<script type="text/plain" id="worker">{bundle("worker.js")}</script>
<script>{bundle("main.js")}</script>
"""
    top, rest = frame.split("</head>")
    return top + head + "</head>" + rest.replace("</body>", tail + "</body>")


def unpacker_licence() -> str:
    """Its package has the notices at the head of its script, and the MIT licence only by name."""
    script = PROJECT / "node_modules" / "xz-decompress" / "dist" / "package" / "xz-decompress.js"
    notices = script.read_text(encoding="utf-8").partition("*/")[0].removeprefix("/*!")
    return f"xz-decompress, by Tim Perry, is under the MIT licence, whose terms are above.{notices}"


def sqlite_licences() -> str:
    """Its build for browsers brings a small C library, whose notices are in no file of their own."""
    return (
        "SQLite is built with these, each under the MIT licence, whose terms are above:\n"
        "parts of musl, Copyright (c) Rich Felker, et al.; its qsort, Copyright (c) Valentin Ochs;\n"
        "printf, Copyright (c) Marco Paland."
    )


def write(path: Path) -> None:
    choose_rust()
    if not (PROJECT / "node_modules" / "xz-decompress").is_dir():
        run("npm", "ci", "--silent")
    own = [(PROJECT / name).read_text(encoding="utf-8") for name in ("LICENSE-MIT", "LICENSE-APACHE")]
    others = [unpacker_licence(), sqlite_licences(), licences.text(TARGET, "wasm")]
    notices = "\n\n".join([f"{path.stem} is under either of these two licences.", *own, *others])
    page = assemble(compile_module(), notices).encode()
    if len(page) > MOST_BYTES:
        sys.exit(f"error: the page has {len(page):,} bytes, and may have {MOST_BYTES:,}")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(page)
    print(path)
