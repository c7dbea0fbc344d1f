//! The audit of a plan. It reads the rules literally, and shares no logic with the search.

use serde::Serialize;

use super::{Effect, Entry, Event, Grouping, Level, NamedPair, Only, PairRule, Pairs, Place, Plan, Rule, seated};
use crate::message::{Key, Message, Tag, Within, message};
use crate::room::{Near, Pattern};
use crate::text::{called, count, list, quoted};

/// The kind of rule that is broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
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
    Avoid,
    Reserve,
    Pin,
    Max,
    Only,
    Sockets,
    Pairs,
    Spacing,
    Together,
    /// The plan gives the person none of the papers.
    Paper,
    /// The plan is at odds with where those who have checked in are sitting.
    CheckedIn,
    /// Somebody of another sitting has the seat, or is too near, or fills the room.
    Overlap,
    Closed,
    /// The person has another exam at the same time.
    Conflict,
    /// A rule about pairs, by its key.
    #[serde(untagged)]
    Pair(&'static str),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Breach {
    #[cfg_attr(test, ts(type = "string"))]
    pub rule: Broken,
    pub message: Message,
    /// Ids.
    pub people: Vec<String>,
    pub seats: Vec<NamedSeat>,
    /// The same people by their places in the event.
    #[serde(skip)]
    pub indices: Vec<usize>,
    /// What tells it from other breaches of its rule by these people, such as a tag.
    #[serde(skip)]
    pub about: String,
    /// For each of the people, the block of their team that they sit in. Under other rules, each is a block.
    #[serde(skip)]
    pub blocks: Vec<usize>,
    /// How many of the blocks need an exception for it to be allowed.
    #[serde(skip)]
    pub excess: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NamedSeat {
    pub(super) room: String,
    pub(super) seat: String,
}

impl NamedSeat {
    pub(super) fn at(event: &Event, place: Option<Place>) -> Self {
        let (room, seat) = event.labels(place);
        Self { room: room.to_owned(), seat: seat.to_owned() }
    }
}

impl Breach {
    pub(super) fn new(rule: Broken, message: Message, people: Vec<String>, seats: Vec<NamedSeat>) -> Self {
        Self { rule, message, people, seats, indices: Vec::new(), about: String::new(), blocks: Vec::new(), excess: 1 }
    }

    pub fn of_log(event: &Event, person: usize, place: Option<Place>, message: Message) -> Self {
        let seats = vec![NamedSeat::at(event, place)];
        Self::new(Broken::CheckedIn, message, vec![event.people[person].id.to_string()], seats)
    }
}

struct Audit<'a> {
    event: &'a Event,
    seating: &'a [Option<Place>],
    /// For each room and seat, the first person on it.
    sitting: Vec<Vec<Option<usize>>>,
    /// For each room, everyone in it.
    in_room: Vec<Vec<(usize, Place)>>,
    breaches: Vec<(Subject, Breach)>,
}

/// What a breach is listed under, in the order of the list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    Rows,
    Person(usize, Broken),
    Rooms,
    Teams,
}

/// Whether or not there is an exception for them.
pub(super) fn all_breaches(event: &Event, plan: &Plan) -> Vec<Breach> {
    let mut audit = Audit::new(event, &plan.seating);
    audit.rows(plan);
    for (person, place) in audit.seated() {
        audit.own_seat(person, place);
        if !event.papers.is_empty() && event.find_paper(plan.paper(person)).is_none() {
            audit.report(Broken::Paper, "", &[person], format!("has none of the papers {}", list(&event.papers, 8)));
        }
    }
    for rule in &event.rules {
        match rule {
            Rule::Spacing { room, within } => audit.spacing(*room, *within),
            Rule::Limit { room, most } => audit.limit(*room, *most),
            Rule::Together(teams) => audit.together(teams),
            Rule::Pair(rule) => audit.pairs(rule),
            Rule::Need(tag) => audit.seated().for_each(|(person, place)| audit.need(person, place, tag)),
            Rule::Reserve(tag) => audit.reserve(tag),
            Rule::Only(only) => audit.only(only, &rule.name(&event.columns)),
            Rule::Sockets(usual) => (0..event.rooms.len()).for_each(|room| audit.sockets(room, *usual)),
            Rule::Named(pairs) => pairs.iter().filter(|pair| pair.weight.is_none()).for_each(|pair| audit.named(pair)),
            Rule::Unlike(_) | Rule::Spare(_) | Rule::Aim(..) | Rule::Mix(..) | Rule::Order(_) | Rule::Rounds(_) => {}
        }
    }
    audit.breaches.sort_by_key(|&(subject, _)| subject);
    audit.breaches.into_iter().map(|(_, breach)| breach).collect()
}

/// The pairs of neighbours that the rules would rather not have, after the column of each such rule.
pub fn clashes(event: &Event, seating: &[Option<Place>]) -> Vec<(usize, [usize; 2])> {
    let audit = Audit::new(event, seating);
    let avoided = event.pair_rules().filter(|rule| rule.effect == Effect::Avoid);
    let of_rule = |rule: &PairRule| {
        let (Pairs::Same(Grouping { column, .. }) | Pairs::Different(Grouping { column, .. })) = rule.who;
        audit.neighbours_under(rule).into_iter().map(move |pair| (column, pair))
    };
    avoided.flat_map(of_rule).collect()
}

/// The pairs of neighbours that have the same paper.
pub fn paper_clashes(event: &Event, plan: &Plan, within: Pattern) -> usize {
    let (audit, paper) = (Audit::new(event, &plan.seating), |person| event.find_paper(plan.paper(person)));
    let neighbours = audit.in_room.iter().flat_map(|people| audit.neighbours(people, within.into()));
    neighbours.filter(|&[a, b]| paper(a).is_some() && paper(a) == paper(b)).count()
}

impl<'a> Audit<'a> {
    fn new(event: &'a Event, seating: &'a [Option<Place>]) -> Self {
        let sitting = event.rooms.iter().map(|venue| vec![None; venue.room.seats().len()]).collect();
        let in_room = vec![Vec::new(); event.rooms.len()];
        let mut audit = Self { event, seating, sitting, in_room, breaches: Vec::new() };
        for (person, place) in audit.seated() {
            audit.sitting[place.room][place.seat].get_or_insert(person);
            audit.in_room[place.room].push((person, place));
        }
        audit
    }

    fn seated(&self) -> impl Iterator<Item = (usize, Place)> + use<'a> {
        seated(self.seating)
    }

    fn near(&self, place: Place, within: Near) -> impl Iterator<Item = usize> {
        let seats = self.event.rooms[place.room].room.near(place.seat, within);
        seats.filter_map(move |seat| self.sitting[place.room][seat])
    }

    /// Each pair of neighbours that has one of these people first.
    fn neighbours(&self, people: &[(usize, Place)], within: Near) -> impl Iterator<Item = [usize; 2]> {
        people.iter().flat_map(move |&(person, place)| {
            self.near(place, within).filter(move |&other| person < other).map(move |other| [person, other])
        })
    }

    fn neighbours_under(&self, rule: &PairRule) -> Vec<[usize; 2]> {
        let neighbours = self.in_room.iter().flat_map(|people| self.neighbours(people, rule.within));
        neighbours.filter(|&[a, b]| rule.who.contains(a, b)).collect()
    }

    fn has_tag(&self, place: Place, tag: &str) -> bool {
        self.event.rooms[place.room].tags_of(place.seat).any(|known| known == tag)
    }

    /// A breach whose message starts with the people and their seats.
    fn breach(&self, rule: Broken, people: &[usize], what: impl Into<Message>) -> Breach {
        let event = self.event;
        let who = |&person: &usize| match self.seating[person] {
            Some(place) => format!("{} at {}", event.people[person].called(), event.describe(place)),
            None => event.people[person].called(),
        };
        let seats = people.iter().filter_map(|&person| self.seating[person]);
        let seats = seats.map(|place| NamedSeat::at(event, Some(place))).collect();
        let ids = people.iter().map(|&person| event.people[person].id.to_string()).collect();
        let message = message!("{} {}", list(people.iter().map(who), 8), what);
        Breach {
            indices: people.to_vec(),
            blocks: people.to_vec(),
            excess: people.len(),
            ..Breach::new(rule, message, ids, seats)
        }
    }

    /// Records a breach under the first of its people.
    fn report(&mut self, rule: Broken, about: &str, people: &[usize], what: impl Into<Message>) {
        let breach = Breach { about: about.to_owned(), ..self.breach(rule, people, what) };
        self.breaches.push((Subject::Person(people[0], rule), breach));
    }

    fn rows(&mut self, plan: &Plan) {
        let unplaced = plan.entries.iter().enumerate().filter(|&(person, _)| plan.seating[person].is_none());
        let unplaced = unplaced.map(|(person, entry)| match entry {
            None => self.breach(Broken::Missing, &[person], "is not in the plan"),
            Some(entry) if !entry.has_seat() => self.breach(Broken::Unseated, &[person], "has no seat"),
            Some(entry) => {
                let (seat, room) = (quoted(&entry.seat), quoted(&entry.room));
                let what = format!("has seat {seat} in room {room}, which the event does not have");
                self.breach(Broken::Seat, &[person], what)
            }
        });
        let repeats = plan.repeats.iter().map(|(person, entry)| {
            self.breach(Broken::Twice, &[*person], format!("is in the plan again, at {} {}", entry.room, entry.seat))
        });
        let strangers = plan.strangers.iter().map(|Entry { room, seat, id, name, .. }| {
            let message = message!("{} at {room} {seat} is not on the roster", called(name, id));
            let seats = vec![NamedSeat { room: room.to_string(), seat: seat.to_string() }];
            Breach::new(Broken::Stranger, message, vec![id.to_string()], seats)
        });
        let found: Vec<_> = unplaced.chain(repeats).chain(strangers).map(|breach| (Subject::Rows, breach)).collect();
        self.breaches.extend(found);
    }

    fn own_seat(&mut self, index: usize, place: Place) {
        let (event, requests) = (self.event, self.event.people[index].requests());
        if let Some(exams) = event.people[index].conflict() {
            self.report(Broken::Conflict, "", &[index], format!("has {exams} at once"));
        }
        if event.rooms[place.room].is_closed_for(&event.people[index]) {
            self.report(Broken::Closed, "", &[index], "is in a room that is closed at that time");
        } else if !event.rooms[place.room].is_usable(place.seat) {
            let why = match event.seat(place) {
                _ if event.rooms[place.room].is_closed => "is in a room for other sittings",
                seat if seat.is_broken() => "is broken",
                seat if seat.walk().is_none() => "has no way to it",
                _ => "is blocked",
            };
            self.report(Broken::Seat, why, &[index], format!("has a seat that {why}"));
        }
        if let Some(first) = self.sitting[place.room][place.seat].filter(|&first| first != index) {
            let breach = self.breach(Broken::Shared, &[first, index], "have the same seat");
            self.breaches.push((Subject::Person(index, Broken::Shared), breach));
        }
        requests.needs.iter().for_each(|tag| self.need(index, place, tag));
        for tag in requests.avoids.iter().filter(|tag| self.has_tag(place, tag)).collect::<Vec<_>>() {
            self.report(Broken::Avoid, tag, &[index], message!("must avoid {}, which that seat has", Tag(tag)));
        }
        let is_elsewhere = requests.room.is_some_and(|room| room != place.room)
            || requests.seat.is_some_and(|seat| seat != place.seat)
            || requests.table.is_some_and(|table| table != event.zone(place, Level::Table));
        if is_elsewhere && let Some(pin) = event.pin_of(&event.people[index]) {
            self.report(Broken::Pin, &pin, &[index], format!("is pinned to {pin}"));
        }
    }

    fn need(&mut self, person: usize, place: Place, tag: &str) {
        if !self.has_tag(place, tag) {
            self.report(Broken::Needs, tag, &[person], message!("needs {}, which that seat does not have", Tag(tag)));
        }
    }

    fn reserve(&mut self, tag: &String) {
        let everyone_needs_it = self.event.common_needs().any(|need| need == tag);
        for (person, place) in self.seated() {
            if self.has_tag(place, tag)
                && !everyone_needs_it
                && !self.event.people[person].requests().needs.contains(tag)
            {
                let what = message!("has a seat that is reserved for people who need {}", Tag(tag));
                self.report(Broken::Reserve, tag, &[person], what);
            }
        }
    }

    fn spacing(&mut self, room: usize, within: Near) {
        for pair in self.neighbours(&self.in_room[room], within).collect::<Vec<_>>() {
            self.report(
                Broken::Spacing,
                "",
                &pair,
                message!("sit too close ({} {})", Key::Spacing.word(), Within(within)),
            );
        }
    }

    fn pairs(&mut self, rule: &PairRule) {
        let forbidden = match rule.effect {
            Effect::Forbid => self.neighbours_under(rule),
            Effect::Avoid => return,
        };
        for pair in forbidden {
            let why = rule.who.describe(pair, self.event);
            let what = message!("are neighbours {why} ({} {})", rule.key.word(), Within(rule.within));
            let (Pairs::Same(groups) | Pairs::Different(groups)) = &rule.who;
            self.report(Broken::Pair(rule.key.name()), &self.event.columns[groups.column], &pair, what);
        }
    }

    fn limit(&mut self, room: usize, most: usize) {
        let people: Vec<usize> = self.sitting[room].iter().flatten().copied().collect();
        if people.len() > most {
            let (name, seated) = (&self.event.rooms[room].name, count(people.len(), "person"));
            let message = message!("{name} has {seated}, but its max is {most}");
            self.breaches.push((
                Subject::Rooms,
                Breach { message, excess: people.len() - most, ..self.breach(Broken::Max, &people, "") },
            ));
        }
    }

    fn only(&mut self, only: &Only, name: &Message) {
        for (person, _) in self.in_room[only.room].clone().into_iter().filter(|&(person, _)| !only.admits(person)) {
            self.report(
                Broken::Only,
                &self.event.columns[only.groups.column],
                &[person],
                message!("is in a room that is kept for others ({})", name),
            );
        }
    }

    fn sockets(&mut self, room: usize, usual: Option<usize>) {
        let (event, outlets) = (self.event, self.event.rooms[room].room.outlets());
        let mut plugged = vec![Vec::new(); outlets.list.len()];
        for &(person, place) in
            self.in_room[room].iter().filter(|&&(person, _)| event.needs_power(&event.people[person]))
        {
            outlets.of_seat[place.seat].into_iter().for_each(|outlet| plugged[outlet].push(person));
        }
        for (outlet, people) in plugged.into_iter().enumerate() {
            if let Some(sockets) =
                event.rooms[room].free_sockets(outlet, usual).filter(|&sockets| people.len() > sockets)
            {
                let what = format!("would draw power from one outlet, which has {}", count(sockets, "socket"));
                let breach = Breach { excess: people.len() - sockets, ..self.breach(Broken::Sockets, &people, what) };
                self.breaches.push((Subject::Rooms, breach));
            }
        }
    }

    fn named(&mut self, pair: &NamedPair) {
        if let [Some(a), Some(b)] = pair.people.map(|person| self.seating[person])
            && !pair.is_met(self.event, [a, b])
        {
            self.report(
                Broken::Pairs,
                &pair.kind(),
                &pair.people,
                message!("must be {}, as the pairs file says", pair.asks()),
            );
        }
    }

    fn together(&mut self, teams: &Grouping) {
        // For each person, the first member of their block.
        let mut block_of: Vec<Option<usize>> = vec![None; self.seating.len()];
        let mut pending = Vec::new();
        for mut team in teams.members() {
            team.retain(|&person| self.seating[person].is_some());
            for &first in &team {
                pending.push(first);
                while let Some(person) = pending.pop() {
                    if let (None, Some(place)) = (block_of[person], self.seating[person]) {
                        block_of[person] = Some(first);
                        pending
                            .extend(self.near(place, Pattern::Cross.into()).filter(|&other| teams.same(person, other)));
                    }
                }
            }
            if let count @ 2.. = team.iter().filter(|&&person| block_of[person] == Some(person)).count() {
                let (column, value) = (&self.event.columns[teams.column], quoted(teams.value_of(team[0])));
                let value = if self.event.is_hidden(teams.column) { "(hidden)".into() } else { value };
                let what = format!("share the {column} {value} but do not sit together");
                let blocks = team.iter().filter_map(|&person| block_of[person]).collect();
                let breach = Breach { blocks, excess: count - 1, ..self.breach(Broken::Together, &team, what) };
                self.breaches.push((Subject::Teams, breach));
            }
        }
    }
}
