"""Events that are given as values."""

import csv
import io
import re

import numpy
import pandas
import pytest
from conftest import PROJECT

import hallplan

HALL = {"Hall": "@\n.####\n.####\n"}
ADA = [{"id": "1", "name": "Ada", "school": "North"}]


def places(result):
    return {seat["id"]: seat["seat"] for seat in result.seats}


def test_the_manuals_examples_run(example, monkeypatch, tmp_path):
    example("exam").rename(tmp_path / "my-event")
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (PROJECT / "docs/python.md").read_text(encoding="utf-8"), re.DOTALL)
    assert len(blocks) > 1
    exec("".join(blocks), {})


@pytest.mark.parametrize("convert", [lambda frame: frame, pandas.DataFrame.convert_dtypes])
def test_a_frame_with_gaps_is_read_as_text(convert):
    text = "id,name,team,needs,born\n1,Ada,7,,2001-02-03\n2,Bo,,left,\n3,,7,,\n4,Di,,,\n"
    frame = convert(pandas.read_csv(io.StringIO(text), dtype={"id": float}, parse_dates=["born"]))
    event = {"rooms": {"Hall": {"map": "@####", "seat_tags": {"left": "A2"}}}, "rules": {"together": "team"}}
    result = hallplan.plan(people=frame.to_dict("records"), **event)
    assert (places(result)["2"], places(result)["4"]) == ("A2", "A1")
    assert result == hallplan.plan(people=csv.DictReader(io.StringIO(text)), **event)


def test_rooms_may_come_from_a_frame():
    rooms = pandas.DataFrame({"seats": [3, 2], "max": [1, None]}, index=["A", "B"]).to_dict("index")
    assert [room["people"] for room in hallplan.plan(people=[{"id": id} for id in "123"], rooms=rooms).rooms] == [1, 2]


def test_a_glance_shows_who_is_left_out():
    people = [{"id": 1, "role": "Student"}, {"id": 2, "role": "Students"}]
    assert "leaves out 1 row" in repr(hallplan.plan(people=people, rooms=HALL, roster={"where": {"role": "Student"}}))


def test_numbers_and_lists_are_text():
    people = [{"id": numpy.int64(2**60), "needs": numpy.array(["a", "b"])}, {"id": 1.5, "needs": {"b"}}, {"id": "007"}]
    room = {"map": "@###", "seat_tags": {"a": "A3", "b": ("A1", "A3")}, "max": numpy.int32(3), "block": None}
    assert places(hallplan.plan(people=people, rooms={101: room})) == {str(2**60): "A3", "1.5": "A1", "007": "A2"}


def test_rooms_of_every_kind_keep_their_order(tmp_path):
    (tmp_path / "room #2.txt").write_text("@#")
    rooms = {"Z": str(tmp_path / "room #2.txt"), "Y": "@#", "X": {"seats": 1}, "W": tmp_path / "room #2.txt"}
    result = hallplan.plan(people=[{"id": id} for id in range(3)], rooms=rooms, rules={"fill": "in-order"})
    assert [(room["name"], room["people"]) for room in result.rooms] == [("Z", 1), ("Y", 1), ("X", 1), ("W", 0)]


def test_seats_are_checked_and_repaired():
    event = {"people": [*ADA, {"id": "2", "school": "North"}], "rooms": HALL, "rules": {"apart": {"school": "around"}}}
    seats = [{"id": 1, "room": "Hall", "seat": "A1"}, {"id": 2, "room": "Hall", "seat": "B2"}]
    audit = hallplan.check(seats=seats, **event)
    assert not audit and [breach["rule"] for breach in audit.broken] == ["apart"]
    repaired = hallplan.plan(seats=seats, **event)
    assert len(repaired.moved) == 1 and hallplan.check(seats=repaired.seats, **event).valid


def test_an_impossible_event_is_a_result():
    result = hallplan.plan(people=[{"id": id} for id in range(9)], rooms=HALL)
    assert (result.status, len(result.seats), len(result.unseated)) == ("impossible", 8, 1)
    assert not result and result.reasons[0] in repr(result)


@pytest.mark.parametrize(
    "change, message",
    [
        ({"people": []}, "no people"),
        ({"people": None}, "both people= and rooms="),
        ({"people": ADA * 2}, "stands twice"),
        ({"people": [*ADA, {"id": float("nan")}]}, "no id or name"),
        ({"people": [{"id": 1.2345678901234567e17}]}, "rounded the long ids"),
        ({"people": [{"id": "\ud800"}]}, "surrogate"),
        ({"people": [{"id": b"1"}]}, "people[0]: found a value of the type bytes"),
        ({"people": pandas.DataFrame(ADA)}, 'to_dict("records")'),
        ({"people": ["Ada"]}, "people[0]: found a str"),
        ({"rooms": {}}, "no room"),
        ({"rooms": ["@##"]}, "rooms: found a list"),
        ({"rooms": {"Hall": "hall.xlsx"}}, "hall.xlsx: cannot be read"),
        ({"rooms": {"Hall": "@#?"}}, 'the map of "Hall", line 1, column 3'),
        ({"rooms": {"Hall": 40}}, "expected a map, a path or a dict"),
        ({"rules": {"aprat": {}}}, 'unknown key "aprat"'),
        ({"rules": {"apart": {"class": "around"}}}, 'no column "class"'),
        ({"rules": {"spacing": object()}}, "expected text, a number, a list or a dict"),
        ({"rules": {"apart": {"school": None}}}, "rules['apart']: found None"),
        ({"people": [{"id": 1, "Of": ["M", "P"]}], "rules": {"apart": {"of": "around"}}}, "a list under 'Of'"),
        ({"rooms": {"Hall": {"seats": 9, "name": "Gym"}}}, "also given the name"),
        ({"seats": [{"id": "1"}]}, "seats[0] has no 'room'"),
        ({"seed": -1}, "seed"),
        ({"effort": 0}, "effort"),
        ({"time_limit": "soon"}, "time_limit"),
        ({"event": "."}, "its own people"),
    ],
)
def test_bad_input_is_named(change, message):
    with pytest.raises(hallplan.InputError, match=re.escape(message)):
        hallplan.plan(**{"people": ADA, "rooms": HALL, **change})


def test_a_week_is_planned_and_checked_with_its_times():
    people = [{"id": 1, "when": "Mon 9:00", "exam": "A"}, {"id": 2, "when": "Mon 9:30", "exam": "B"}]
    week = {"people": people, "rooms": HALL, "roster": {"sitting": "when", "course": "exam"}}
    with pytest.raises(hallplan.InputError, match=re.escape('time["duration"] = "2 h"')):
        hallplan.plan(**week)
    week["time"] = {"duration": "2 h"}
    result = hallplan.plan(**week)
    assert len(set(places(result).values())) == 2
    assert hallplan.check(**week, seats=result.seats).valid
    shared = [{**seat, "seat": "A1"} for seat in result.seats]
    assert {breach["rule"] for breach in hallplan.check(**week, seats=shared).broken} == {"overlap"}

    people.append({"id": 1, "when": "Mon 9:30", "exam": "B"})
    result = hallplan.plan(**week)
    assert result.status == "impossible"
    assert result.conflicts == [{"id": "1", "courses": ["A", "B"], "sittings": ["Mon 9:00", "Mon 9:30"]}]


def test_rounds_are_sittings_with_their_repeats():
    event = {"people": [{"id": guest} for guest in range(9)], "rooms": {"Hall": {"tables": {"count": 3, "seats": 3}}}}
    assert hallplan.plan(**event, rules={"rounds": 4}).repeats == 0
    result = hallplan.plan(**event, rules={"rounds": 5})
    assert list(result.sittings) == [f"Round {number}" for number in range(1, 6)]
    assert result.repeats == hallplan.check(**event, rules={"rounds": 5}, seats=result.seats).repeats == 9


def test_an_order_is_kept_and_checked():
    event = {"people": [{"id": number} for number in (10, 9, 1)], "rooms": {"Hall": "###"}, "rules": {"order": "id"}}
    seats = hallplan.plan(**event).seats
    assert {seat["id"]: seat["seat"] for seat in seats} == {"1": "A1", "9": "A2", "10": "A3"}
    reversed_seats = [{**seat, "seat": f"A{4 - int(seat['seat'][1])}"} for seat in seats]
    assert hallplan.check(**event, seats=reversed_seats).out_of_order == 2
