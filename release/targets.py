"""The systems that hallplan is built for, and how to compile for each."""

import os
import platform
import subprocess
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
BUILD = PROJECT / os.environ.get("CARGO_TARGET_DIR", "target")


@dataclass(frozen=True)
class Target:
    name: str
    triple: str
    # As `platform.system()` calls it.
    system: str

    @property
    def program(self) -> str:
        return "hallplan.exe" if self.system == "Windows" else "hallplan"


def known() -> dict[str, Target]:
    windows = "msvc" if platform.system() == "Windows" else "gnu"
    targets = [
        Target("windows-x64", f"x86_64-pc-windows-{windows}", "Windows"),
        Target("macos-apple-silicon", "aarch64-apple-darwin", "Darwin"),
        Target("macos-intel", "x86_64-apple-darwin", "Darwin"),
        Target("linux-x64", "x86_64-unknown-linux-musl", "Linux"),
    ]
    return {target.name: target for target in targets}


def output(*command: str) -> str:
    return subprocess.run(command, cwd=PROJECT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout.strip()


def sysroot() -> Path:
    return Path(output("rustc", "--print", "sysroot"))


def has_library(target: Target) -> bool:
    """Whether Rust's standard library is installed for it."""
    return (sysroot() / "lib" / "rustlib" / target.triple).is_dir()


def anonymous_paths() -> list[str]:
    """Flags for rustc. A panic's message names its source file, which is not to tell of the computer that built it."""
    registry = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo")) / "registry" / "src"
    folders = {sysroot(): "rust", **dict.fromkeys(sorted(registry.glob("*")), "crates")}
    return [f"--remap-path-prefix={folder}={name}" for folder, name in folders.items()]


def compile_for(target: Target) -> Path:
    """Returns the program, which needs no library but its system's."""
    uses_zig = target.system == "Linux" or (target.system == "Darwin" and platform.system() != "Darwin")
    command = ["cargo-zigbuild" if uses_zig else "cargo", "rustc", "--release", "--locked", "--bin", "hallplan"]
    command += ["--target", target.triple]
    flags = anonymous_paths()
    if target.triple.endswith("msvc"):
        flags.append("-Ctarget-feature=+crt-static")
    environment = {"CARGO_ENCODED_RUSTFLAGS": "\x1f".join(flags), "CARGO_PROFILE_RELEASE_STRIP": "true"}
    if not has_library(target):
        command.append("-Zbuild-std")
        environment["RUSTC_BOOTSTRAP"] = "1"
    if target.system == "Linux":
        command += ["--", "-Clink-self-contained=no"]
    subprocess.run(command, cwd=PROJECT, env={**os.environ, **environment}, check=True)
    return BUILD / target.triple / "release" / target.program
