"""The licences that go into an archive and into the wheel."""

import importlib.metadata
import sys

import pytest
from conftest import PROJECT

sys.path.append(str(PROJECT / "release"))

import licences
import targets


@pytest.mark.parametrize(
    "expression, is_allowed",
    [
        ("MIT/Apache-2.0", True),
        ("GPL-2.0-only OR MIT", True),
        ("(Apache-2.0 OR MIT) AND BSD-3-Clause", True),
        ("Apache-2.0 WITH LLVM-exception", True),
        ("(Apache-2.0 OR MIT) AND GPL-3.0-or-later", False),
        ("MIT AND (LGPL-2.1+ OR MPL-2.0)", False),
        ("", False),
    ],
)
def test_only_licences_that_ask_for_a_notice_are_allowed(expression, is_allowed):
    assert licences.is_allowed(expression) == is_allowed


@pytest.mark.parametrize("target", targets.known().values(), ids=targets.known())
def test_all_that_is_linked_may_be_given_away(target):
    packages = {package["name"]: package["license"] for package in licences.linked(target)}
    assert "calamine" in packages and "ts-rs" not in packages
    assert [name for name, licence in packages.items() if not licences.is_allowed(licence)] == []


def test_a_bundled_c_library_brings_its_notice(tmp_path):
    (tmp_path / "library").mkdir()
    (tmp_path / "library" / "LICENSE").write_text("Copyright of the library\n")
    package = {"manifest_path": tmp_path / "Cargo.toml", "links": "library", "authors": [], "license": "MIT"}
    assert licences.notices_of(package) == ["Copyright of the library"]


def test_the_wheel_has_the_notices_of_what_it_links_today():
    [file] = (file for file in importlib.metadata.files("hallplan") if file.name == "dependencies.txt")
    notices = file.read_text(encoding="utf-8")
    assert "\npyo3 (" in notices and "\ncalamine (" in notices
    is_current = notices == licences.of_wheel()
    assert is_current, "run `python3 release/licences.py`, and install the package again"
