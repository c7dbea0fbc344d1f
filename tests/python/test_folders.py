"""Events on disk, beside the command."""

import dataclasses
import json

import pytest
from conftest import run

import hallplan


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def as_json(result):
    return {key: value for key, value in dataclasses.asdict(result).items() if key not in ("warnings", "notes")}


@pytest.mark.parametrize("name", ["exam", "olympiad", "hackathon"])
def test_results_are_those_of_the_command(example, name):
    folder = example(name)
    assert as_json(hallplan.plan(folder, seed=3)) == json.loads(run("plan", folder, "--seed=3", "--json").stdout)
    assert as_json(hallplan.check(str(folder))) == json.loads(run("check", folder, "--json").stdout)
    assert not hallplan.plan(folder).changed
    assert hallplan.plan(folder, fresh=True).changed


def test_nothing_is_written(example, stored):
    for folder in [example("exam"), example("week"), *(path.parent for path in stored.rglob("event.toml"))]:
        before = contents(folder)
        assert hallplan.plan(folder).status == "planned"
        assert contents(folder) == before
    assert any(stored.rglob("attendance.db"))


def test_a_week_has_a_result_for_each_sitting(example):
    folder = example("week")
    week, printed = hallplan.plan(folder), json.loads(run("plan", folder, "--json").stdout)
    assert week.seats == [{**seat, "sitting": own["name"]} for own in printed["sittings"] for seat in own["seats"]]
    first = next(iter(week.sittings))
    assert hallplan.plan(folder, sitting=first).seats == week.sittings[first].seats
    assert hallplan.check(folder).valid
    path = next(folder.rglob("plan.csv"))
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:-1]))
    audit = hallplan.check(folder)
    assert not audit and sorted(own.valid for own in audit.sittings.values()) == [False, True, True, True]


def test_a_week_says_who_has_no_seat_of_their_own(tmp_path):
    (tmp_path / "people.csv").write_text("id,day,needs,seat\n1,Mon,x,A1\n1,Tue,x,A2\n")
    roster = 'roster = { file = "people.csv", id = "id", sitting = "day", needs = "needs", seat = "seat" }'
    (tmp_path / "event.toml").write_text(f'{roster}\nrooms = [{{ size = [1, 2], tags = "x" }}]\nrules.same_seat = "x"')
    sentence = hallplan.plan(tmp_path).aims[0]
    assert "cannot count on one seat" in sentence and sentence in run("plan", tmp_path).stdout
    assert sentence in repr(hallplan.check(tmp_path))


def test_what_is_not_there_is_bad_input(example, tmp_path):
    with pytest.raises(hallplan.InputError, match="event.toml: there is no such file"):
        hallplan.plan(tmp_path / "nowhere")
    with pytest.raises(hallplan.InputError, match="plan.csv: there is no such plan"):
        hallplan.check(example("exam"))
    with pytest.raises(ValueError, match='there is no sitting "Sunday"'):
        hallplan.plan(example("week"), sitting="Sunday")


def test_the_command_has_its_help_and_statuses(tmp_path):
    bare = run("plan", "--help")
    assert bare.returncode == 0 and "Usage: hallplan plan" in bare.stdout
    assert run("plan", tmp_path).returncode == 2


def test_the_rota_is_that_of_the_command(example):
    folder = example("week")
    (folder / "staff.csv").write_text("name\nAda\nBo\nCy\n")
    with (folder / "event.toml").open("a") as settings:
        settings.write('[staff]\nfile = "staff.csv"\n')
    week, printed = hallplan.plan(folder), json.loads(run("plan", folder, "--json").stdout)
    assert (week.staff, week.unstaffed, week.status, bool(week)) == (printed["staff"], 1, "planned", False)
    assert not hallplan.check(folder).valid


def test_a_rota_of_values_is_repaired_and_checked(tmp_path):
    (tmp_path / "staff.csv").write_text("name\nAda\nBo\nCy\n")
    staff = {"file": tmp_path / "staff.csv", "per": 1}
    event = {"people": [{"id": 1}, {"id": 2}], "rooms": {"Hall": "@\n.###\n"}, "staff": staff}
    first = hallplan.plan(**event)
    done = {"seats": first.seats, "rota": first.staff["rota"]}
    assert hallplan.check(**event, **done).valid
    staff["away"] = {"Ada": "all"}
    assert hallplan.check(**event, **done).staff["broken"] == ["Ada is away, but has a duty in Hall"]
    assert not hallplan.check(**event, **done)
    [change] = hallplan.plan(**event, **done).staff["changes"]
    assert (change["from"]["id"], change["to"]["id"]) == ("Ada", "Cy")
