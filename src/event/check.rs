//! The audit of a plan. It reads the rules literally, and shares no logic with the search.

use serde::Serialize;

use super::{Event, GroupRule, Place, Plan};
use crate::room::Pattern;
use crate::text::{count, list, quoted};

/// The kind of rule that is broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Broken {
    /// The plan lists the person with no seat.
    Unseated,
    /// The plan does not list the person.
    Missing,
    Stranger,
    Twice,
    Seat,
    Shared,
    Needs,
    Reserve,
    Pin,
    Max,
    Spacing,
    Apart,
    Rivals,
    Together,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Breach {
    pub rule: Broken,
    pub message: String,
    /// Ids.
    pub people: Vec<String>,
    pub seats: Vec<NamedSeat>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct NamedSeat {
    room: String,
    seat: String,
}

struct Audit<'a> {
    event: &'a Event,
    seating: &'a [Option<Place>],
    /// For each room and seat, the first person on it.
    sitting: Vec<Vec<Option<usize>>>,
    breaches: Vec<Breach>,
}

pub fn check(event: &Event, plan: &Plan) -> Vec<Breach> {
    let mut audit = Audit::new(event, &plan.seating);
    audit.rows(plan);
    for (person, place) in audit.seated() {
        audit.own_seat(person, place);
        audit.neighbours(person, place);
    }
    audit.room_limits();
    audit.teams();
    audit.breaches
}

/// The pairs of neighbours that each `prefer_apart` rule would rather not have.
pub fn clashes(event: &Event, seating: &[Option<Place>]) -> usize {
    let audit = Audit::new(event, seating);
    let pairs = |rule: &GroupRule| {
        let alike = |(person, place)| {
            audit.near(place, rule.pattern).filter(|&other| person < other && rule.by.same(person, other)).count()
        };
        audit.seated().map(alike).sum::<usize>()
    };
    event.rules.prefer_apart.iter().map(pairs).sum()
}

impl<'a> Audit<'a> {
    fn new(event: &'a Event, seating: &'a [Option<Place>]) -> Self {
        let sitting = event.rooms.iter().map(|venue| vec![None; venue.room.seats().len()]).collect();
        let mut audit = Self { event, seating, sitting, breaches: Vec::new() };
        for (person, place) in audit.seated() {
            audit.sitting[place.room][place.seat].get_or_insert(person);
        }
        audit
    }

    fn seated(&self) -> impl Iterator<Item = (usize, Place)> + use<'a> {
        self.seating.iter().enumerate().filter_map(|(person, place)| Some((person, (*place)?)))
    }

    fn near(&self, place: Place, pattern: Pattern) -> impl Iterator<Item = usize> {
        let seats = self.event.rooms[place.room].room.neighbour_indexes(self.event.seat(place), pattern);
        seats.filter_map(move |seat| self.sitting[place.room][seat])
    }

    /// Records a breach whose message starts with the people and their seats.
    fn breach(&mut self, rule: Broken, people: &[usize], what: &str) {
        let event = self.event;
        let who = |&person: &usize| match self.seating[person] {
            Some(place) => format!("{} at {}", event.people[person].called(), event.describe(place)),
            None => event.people[person].called(),
        };
        let seats = people.iter().filter_map(|&person| self.seating[person]).map(|place| event.labels(Some(place)));
        self.breaches.push(Breach {
            rule,
            message: format!("{} {what}", list(people.iter().map(who), 8)),
            people: people.iter().map(|&person| event.people[person].id.clone()).collect(),
            seats: seats.map(|(room, seat)| NamedSeat { room: room.to_owned(), seat: seat.to_owned() }).collect(),
        });
    }

    fn rows(&mut self, plan: &Plan) {
        for (person, entry) in plan.entries.iter().enumerate().filter(|&(person, _)| plan.seating[person].is_none()) {
            match entry {
                None => self.breach(Broken::Missing, &[person], "is not in the plan"),
                Some(entry) if !entry.has_seat() => self.breach(Broken::Unseated, &[person], "has no seat"),
                Some(entry) => {
                    let what = format!(
                        "has seat {} in room {}, which the event does not have",
                        quoted(&entry.seat),
                        quoted(&entry.room)
                    );
                    self.breach(Broken::Seat, &[person], &what);
                }
            }
        }
        for (person, entry) in &plan.repeats {
            self.breach(Broken::Twice, &[*person], &format!("is in the plan again, at {} {}", entry.room, entry.seat));
        }
        for entry in &plan.strangers {
            self.breaches.push(Breach {
                rule: Broken::Stranger,
                message: format!(
                    "{} at {} {} is not on the roster",
                    crate::text::called(&entry.name, &entry.id),
                    entry.room,
                    entry.seat
                ),
                people: vec![entry.id.clone()],
                seats: vec![NamedSeat { room: entry.room.clone(), seat: entry.seat.clone() }],
            });
        }
    }

    fn own_seat(&mut self, index: usize, place: Place) {
        let (event, rules) = (self.event, &self.event.rules);
        let (person, venue, seat) = (&event.people[index], &event.rooms[place.room], event.seat(place));
        if !venue.is_usable(place.seat) {
            let why = if seat.is_broken() {
                "is broken"
            } else if seat.walk().is_none() {
                "has no way to it"
            } else {
                "is blocked"
            };
            self.breach(Broken::Seat, &[index], &format!("has a seat that {why}"));
        }
        if let Some(first) = self.sitting[place.room][place.seat].filter(|&first| first != index) {
            self.breach(Broken::Shared, &[first, index], "have the same seat");
        }
        let has = |tag: &String| venue.tags_of(place.seat).any(|known| known == tag);
        let needs = || person.needs.iter().chain(&rules.needs);
        for need in needs().filter(|need| !has(need)) {
            self.breach(Broken::Needs, &[index], &format!("needs `{need}`, which that seat does not have"));
        }
        for tag in rules.reserve.iter().filter(|&tag| has(tag) && !needs().any(|need| need == tag)) {
            self.breach(Broken::Reserve, &[index], &format!("has a seat that is reserved for people who need `{tag}`"));
        }
        if let Some(room) =
            person.room.filter(|&room| room != place.room || person.seat.is_some_and(|seat| seat != place.seat))
        {
            let pin = person.seat.map_or(event.rooms[room].name.clone(), |seat| event.describe(Place { room, seat }));
            self.breach(Broken::Pin, &[index], &format!("is pinned to {pin}"));
        }
    }

    fn neighbours(&mut self, person: usize, place: Place) {
        let event = self.event;
        let later =
            |audit: &Self, pattern| audit.near(place, pattern).filter(|&other| person < other).collect::<Vec<_>>();
        if let Some(pattern) = event.rooms[place.room].spacing {
            for other in later(self, pattern) {
                self.breach(
                    Broken::Spacing,
                    &[person, other],
                    &format!("sit too close (spacing `{}`)", pattern.name()),
                );
            }
        }
        for (kind, rules) in [(Broken::Apart, &event.rules.apart), (Broken::Rivals, &event.rules.rivals)] {
            for GroupRule { by, pattern } in rules {
                for other in
                    later(self, *pattern).into_iter().filter(|&other| by.same(person, other) == (kind == Broken::Apart))
                {
                    let (column, pattern) = (&event.columns[by.column], pattern.name());
                    let what = match kind {
                        Broken::Apart => format!(
                            "are neighbours with the same {column}, {} (apart `{pattern}`)",
                            quoted(by.value_of(person))
                        ),
                        _ => format!("are neighbours who differ in {column} (rivals `{pattern}`)"),
                    };
                    self.breach(kind, &[person, other], &what);
                }
            }
        }
    }

    fn room_limits(&mut self) {
        for (room, venue) in self.event.rooms.iter().enumerate() {
            let people: Vec<usize> = self.sitting[room].iter().flatten().copied().collect();
            if let Some(max) = venue.max.filter(|&max| people.len() > max) {
                self.breach(Broken::Max, &people, "");
                if let Some(breach) = self.breaches.last_mut() {
                    breach.message =
                        format!("{} has {}, but its max is {max}", venue.name, count(people.len(), "person"));
                }
            }
        }
    }

    fn teams(&mut self) {
        let Some(teams) = &self.event.rules.together else { return };
        let mut reached = vec![false; self.seating.len()];
        for mut team in teams.members() {
            team.retain(|&person| self.seating[person].is_some());
            let mut pending: Vec<usize> = team.first().copied().into_iter().collect();
            while let Some(person) = pending.pop() {
                if let (false, Some(place)) = (std::mem::replace(&mut reached[person], true), self.seating[person]) {
                    pending.extend(self.near(place, Pattern::Cross).filter(|&other| teams.same(person, other)));
                }
            }
            if team.iter().any(|&person| !reached[person]) {
                let what = format!(
                    "share the {} {} but do not sit together",
                    self.event.columns[teams.column],
                    quoted(teams.value_of(team[0]))
                );
                self.breach(Broken::Together, &team, &what);
            }
        }
    }
}
