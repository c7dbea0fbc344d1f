//! Seeded random events. Every test of the planner draws its rules from [`rules`].

use std::ops::RangeInclusive;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::aims::random_aims;
use crate::event::{
    Aim, Earlier, Effect, Event, Fill, Grouping, Level, NamedPair, Only, PairRule, Pairs, Person, Place, Placeholders,
    Plan, Public, Requests, Rule, Scope, Seating, Spare, Venue, Zone, check,
};
use crate::message::Key;
use crate::room::tests::{random_map, random_placed, undrawn};
use crate::room::{Near, Outlet, Pattern, Room};

const COLUMNS: [&str; 2] = ["team", "school"];

fn one_in(rng: &mut Rng, odds: u8) -> bool {
    rng.u8(..odds) == 0
}

fn near(rng: &mut Rng) -> Near {
    match rng.u8(..8) {
        0 => Near::Table,
        1 | 2 => rng.choice(["70 cm", "1 m", "4 ft", "1.6 m"]).unwrap().parse().unwrap(),
        _ => Pattern::ALL[rng.choice([0, 0, 1, 1, 2, 3]).unwrap()].into(),
    }
}

/// Any mix of rules.
fn rules(rng: &mut Rng, people: &[Person], rooms: &[Venue]) -> Vec<Rule> {
    let groups =
        |column: usize| Grouping::new(column, people.iter().map(|person| &person.fields[column]), Placeholders::Alone);
    let mut rules = Vec::new();
    for (room, venue) in rooms.iter().enumerate() {
        rules.extend(one_in(rng, 4).then(|| Rule::Spacing { room, within: near(rng) }));
        rules.extend(one_in(rng, 5).then(|| Rule::Limit { room, most: rng.usize(..=venue.room.seats().len() / 2) }));
    }
    rules.extend(one_in(rng, 3).then(|| Rule::Together(groups(0))));
    for column in 0..COLUMNS.len() {
        let kinds = [
            (4, Key::Apart, Pairs::Same(groups(column)), Effect::Forbid),
            (6, Key::Rivals, Pairs::Different(groups(column)), Effect::Forbid),
            (5, Key::PreferApart, Pairs::Same(groups(column)), Effect::Avoid),
        ];
        for (odds, key, who, effect) in kinds {
            rules.extend(one_in(rng, odds).then(|| Rule::Pair(PairRule { key, who, within: near(rng), effect })));
        }
    }
    rules.extend(one_in(rng, 30).then(|| Rule::Need("power".to_owned())));
    rules.extend(["left", "quiet"].into_iter().filter(|_| one_in(rng, 6)).map(|tag| Rule::Reserve(tag.to_owned())));
    rules.extend(one_in(rng, 3).then(|| Rule::Sockets(rng.choice([None, Some(1), Some(2), Some(4)]).unwrap())));
    rules.extend(one_in(rng, 6).then(|| {
        Rule::Only(Only::new(rng.usize(..rooms.len()), groups(1), ["a", "b", "1", "2"].map(str::to_owned).into()))
    }));
    rules.extend(random_aims(rng, groups));
    // The planner guesses at the distances in a room that is not drawn, and the checker does not.
    rules.retain(|rule| !matches!(rule, Rule::Aim(Aim::Far, _)) || rooms.iter().all(|venue| !venue.room.is_undrawn()));
    for column in 0..COLUMNS.len() {
        rules.extend(
            one_in(rng, 8).then(|| Rule::Mix(groups(column), rng.choice([Level::Table, Level::Room]).unwrap())),
        );
    }
    if one_in(rng, 5) {
        let needs =
            [None, Some("left"), Some("power")].into_iter().zip([rng.usize(..3), rng.usize(..3), rng.usize(..2)]);
        let spare = needs.map(|(need, people)| Spare { key: String::new(), need: need.map(str::to_owned), people });
        rules.push(Rule::Spare(spare.collect()));
    }
    // These go last and by id, so that they stay the same when some people are dropped.
    let (has_pairs, has_earlier, seed) = (one_in(rng, 3), one_in(rng, 6), rng.u64(..));
    let own_rng =
        |person: &Person| Rng::with_seed(seed ^ person.id.parse::<u64>().unwrap().wrapping_mul(0x9E37_79B9_7F4A_7C15));
    let pair = |(index, person): (usize, &Person)| named_pair(&mut own_rng(person), index, people);
    rules.extend(has_pairs.then(|| Rule::Named(people.iter().enumerate().filter_map(pair).collect())));
    if has_earlier {
        let place = |mut rng: Rng| {
            let room = rng.usize(..rooms.len());
            Some(Place { room, seat: rng.choice(rooms[room].usable().collect::<Vec<_>>())? })
        };
        let (mut earlier, mut taken) = (Earlier::default(), FxHashSet::default());
        earlier.add(
            rooms,
            &people.iter().map(|person| place(own_rng(person)).filter(|&place| taken.insert(place))).collect(),
        );
        rules.push(Rule::Unlike(earlier.into()));
    }
    rules
}

/// With somebody whose id is a little higher, who in a crowd sits close by.
fn named_pair(rng: &mut Rng, person: usize, people: &[Person]) -> Option<NamedPair> {
    let id = (people[person].id.parse::<usize>().unwrap() + rng.usize(1..3)).to_string();
    let other = people.iter().position(|other| other.id == id).filter(|_| people.len() < 10 || one_in(rng, 4))?;
    let scope = if one_in(rng, 5) { Scope::Room } else { Scope::Near(near(rng)) };
    Some(NamedPair {
        people: [person, other],
        wants_near: rng.bool(),
        scope,
        weight: rng.bool().then(|| rng.u32(1..9)),
    })
}

fn venue(rng: &mut Rng, name: usize, lines: RangeInclusive<usize>, columns: RangeInclusive<usize>) -> Venue {
    let (lines, columns) = (rng.usize(lines), rng.usize(columns));
    let mut room = if lines * columns < 7 && one_in(rng, 6) {
        undrawn(lines * columns)
    } else if one_in(rng, 3) {
        random_placed(rng, lines, columns)
    } else {
        Room::from_map(&random_map(rng, lines, columns, "############LLA..*BX")).unwrap()
    };
    room.scale = "0.9 m, 0.6 m".parse().ok();
    if let Some(outlet) = room.clone().outlets().list.first().filter(|_| rng.bool()) {
        room.described_outlets.push(Outlet { sockets: Some(rng.usize(..3)), ..outlet.clone() });
    }
    Venue {
        building: None,
        first_in_building: (name > 0 && rng.bool()).then_some(0),
        name: format!("Room {name}"),
        tags: one_in(rng, 8).then(|| "quiet".to_owned()).into_iter().collect(),
        seat_tags: Vec::new(),
        label_aliases: Vec::new(),
        blocked: (0..room.seats().len()).filter(|_| one_in(rng, 15)).collect(),
        taken_sockets: Vec::new(),
        private: false,
        is_closed: false,
        closures: Vec::new(),
        room: room.into(),
    }
}

fn event(rng: &mut Rng, people: Vec<Person>, rooms: Vec<Venue>) -> Event {
    let (rules, columns) = (rules(rng, &people, &rooms), COLUMNS.map(str::to_owned).into());
    let even = Fill::Even { least_tables: 0 };
    let fill =
        rng.choice([Fill::Near, Fill::Near, Fill::Near, Fill::Spread, Fill::InOrder, Fill::FewestRooms, even]).unwrap();
    Event {
        title: String::new(),
        columns,
        people,
        id_aliases: Vec::new(),
        printing: crate::event::Printing::default(),
        rooms,
        rules,
        fill,
        public: Public::Name,
        papers: Vec::new(),
        slot: None,
        staffing: None,
    }
}

/// Turns some pins to a seat into pins to its table.
fn loosen_pin(rng: &mut Rng, requests: &mut Requests, rooms: &[Venue]) {
    if let Some((room, seat)) = requests.room.zip(requests.seat).filter(|_| rng.bool()) {
        let first = Place { room, seat: rooms[room].room.tables().mates(seat)[0] };
        (requests.seat, requests.table) = (None, Some(Zone(first)));
    }
}

/// Every seat, usable or not.
pub fn places(event: &Event) -> Vec<Place> {
    let of_room = |(room, venue): (usize, &Venue)| (0..venue.room.seats().len()).map(move |seat| Place { room, seat });
    event.rooms.iter().enumerate().flat_map(of_room).collect()
}

/// Up to five people, few enough for brute force. Many such events have no plan.
pub fn tiny_event(rng: &mut Rng) -> Event {
    let (count, widest) = if rng.bool() { (1, 5) } else { (2, 3) };
    let rooms: Vec<Venue> = (0..count).map(|name| venue(rng, name, 1..=3, 2..=widest)).collect();
    let person = |index: usize| {
        let room = one_in(rng, 7).then(|| rng.usize(..rooms.len()));
        let needs = [("left", 12), ("power", 8), ("quiet", 40)].into_iter().filter(|&(_, odds)| one_in(rng, odds));
        let mut requests = Requests {
            needs: needs.map(|(need, _)| need.to_owned()).collect(),
            avoids: Vec::from_iter(one_in(rng, 8).then(|| rng.choice(["left", "power", "quiet"]).unwrap().to_owned())),
            seat: room.filter(|_| rng.bool()).map(|room| rng.usize(..rooms[room].room.seats().len())),
            room,
            ..Requests::default()
        };
        loosen_pin(rng, &mut requests, &rooms);
        let fields = COLUMNS.map(|_| rng.choice(["", "a", "A", "b", "c"]).unwrap().into()).into();
        Person { id: index.to_string().into(), fields, requests: requests.if_any(), ..Person::default() }
    };
    let count = 1 + rooms.iter().map(|venue| venue.usable().count()).sum::<usize>() / 2;
    let people = (0..count.min(5)).map(person).collect();
    event(rng, people, rooms)
}

/// An event of 50 to 300 people, with a seating that proves it possible.
pub fn mid_sized_event(rng: &mut Rng) -> (Event, Seating) {
    loop {
        let rooms: Vec<Venue> = (0..rng.usize(2..=4)).map(|name| venue(rng, name, 7..=14, 8..=18)).collect();
        let (event, seating) = without_rule_breakers(&rooms, crowd(rng, &rooms), rng.u64(..));
        if (50..=300).contains(&event.people.len()) {
            return (event, seating);
        }
    }
}

/// With `same_room` for courses that the seating keeps whole, up to three to a room.
pub fn with_courses((mut event, seating): (Event, Seating), rng: &mut Rng) -> (Event, Seating) {
    let courses: Vec<_> =
        seating.iter().flatten().map(|place| format!("{} {}", place.room, rng.u8(..3)).into()).collect();
    event.rules.retain(|rule| !matches!(rule, Rule::Aim(Aim::SameBuilding | Aim::SameRoom, _)));
    event.rules.push(Rule::Aim(Aim::SameRoom, Grouping::new(0, courses.iter(), Placeholders::Alone)));
    (event, seating)
}

/// Somebody on most seats, in teams of up to four along a row, with needs and pins that suit their seats.
fn crowd(rng: &mut Rng, rooms: &[Venue]) -> Vec<(Person, Place)> {
    let (mut crowd, schools) = (Vec::new(), rng.usize(3..12));
    for (room, venue) in rooms.iter().enumerate() {
        let team_size = rng.usize(1..=4);
        for seat in venue.usable() {
            let (at, pinned) = (&venue.room.seats()[seat], one_in(rng, 25));
            let needs =
                ["left", "power", "quiet"].into_iter().filter(|&need| venue.tags_of(seat).any(|tag| tag == need));
            let mut requests = Requests {
                needs: needs.filter(|_| one_in(rng, 3)).map(str::to_owned).collect(),
                avoids: Vec::from_iter(one_in(rng, 20).then(|| "accessible".to_owned())),
                room: pinned.then_some(room),
                seat: (pinned && rng.bool()).then_some(seat),
                ..Requests::default()
            };
            loosen_pin(rng, &mut requests, rooms);
            let person = Person {
                id: crowd.len().to_string().into(),
                requests: requests.if_any(),
                fields: [format!("{room} {} {}", at.y(), at.x() / team_size), rng.usize(..schools).to_string()]
                    .map(Into::into)
                    .into(),
                ..Person::default()
            };
            crowd.extend((!one_in(rng, 6)).then_some((person, Place { room, seat })));
        }
    }
    rng.shuffle(&mut crowd);
    crowd
}

/// Drops somebody from each breach until the checker finds none, which works whatever the rules are.
fn without_rule_breakers(rooms: &[Venue], mut crowd: Vec<(Person, Place)>, seed: u64) -> (Event, Seating) {
    loop {
        let (people, seating): (_, Seating) =
            crowd.iter().map(|(person, place)| (person.clone(), Some(*place))).unzip();
        let event = event(&mut Rng::with_seed(seed), people, rooms.to_vec());
        let mut dropped = FxHashSet::default();
        for mut breach in check(&event, &Plan::of(&event, seating.clone())) {
            if !breach.people.iter().any(|id| dropped.contains(id)) {
                dropped.extend(breach.people.pop());
            }
        }
        if dropped.is_empty() {
            return (event, seating);
        }
        crowd.retain(|(person, _)| !dropped.contains(&*person.id));
    }
}

/// How many cases a test tries.
pub fn cases(usual: u64) -> u64 {
    std::env::var("HALLPLAN_CASES").map_or(usual, |cases| cases.parse().unwrap())
}
