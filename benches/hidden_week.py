"""Makes a week with `same_seat` and one rule around a hidden plan, in which those who keep a seat share one room."""

from pathlib import Path
from random import Random

from events import write_roster
from hidden import Hidden, keys

RULES = ("spacing", "apart", "together", "rival-teams", "needs", "pins", "pairs")
SITTINGS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat")


def write(folder: Path, rule: str, people: int, seed: int) -> int:
    """Each seat or block of the first room goes to a few people or teams, who have no sitting in common.

    Returns the people of all sittings.
    """
    rng, event = Random(seed), Hidden((rule,), people // 3, seed)
    event.write(folder)
    rows, turns = [], dict[str, str]()
    for unit in event.units:
        order, cuts = rng.sample(SITTINGS, len(SITTINGS)), rng.choice(((0, 2, 4, 6), (0, 3, 6), (0, 2, 5), (0, 4, 6)))
        is_keeper = unit[0][0] == "R1"
        for turn in range(len(cuts) - 1) if is_keeper else [0]:
            for place in unit:
                person = event.people[place] | {"id": f"{'keeper' if is_keeper else 'other'}{turn}{event.id(place)}"}
                person |= {"needs": ";".join(filter(None, [person["needs"], "extra" if is_keeper else ""]))}
                person |= {"Team": f"{person['Team']}.{turn}"} if "Team" in person else {}
                turns.setdefault(event.id(place), person["id"])
                rows += [person | {"Sitting": sitting} for sitting in order[cuts[turn] : cuts[turn + 1]]]
    pairs = [pair | {"id": turns[pair["id"]], "other": turns[pair["other"]]} for pair in event.pairs]
    write_roster(folder / "people.csv", rng.sample(rows, len(rows)))
    if pairs:
        write_roster(folder / "pairs.csv", pairs)
    text = (
        (folder / "event.toml")
        .read_text()
        .replace("[[rooms]]\n", 'sitting = "Sitting"\n[[rooms]]\ntags = "extra"\n', 1)
    )
    (folder / "event.toml").write_text(text + keys({"same_seat": "extra", "reserve": "extra"}))
    return len(rows)
