//! A reason in an organiser's words, with the event's names.
//!
//! Its advice has not been tried, so it says only what must change at least.

use std::collections::{BTreeMap, BTreeSet};

use super::model::{Id, PersonId, RoomId, Scope};
use super::reason::{Demand, LargeGroup, PairObstacle, Reason, SeatObstacle, Shortage, TeamObstacle};
use crate::event::{Event, Grouping, NamedPair, Person, Place, Rule, RuleId};
use crate::message::{Key, Message, Owner, Tag, Within, message};
use crate::room::Near;
use crate::text::{count, list, number, suggestion};

struct Sentence<'a> {
    reason: &'a Reason,
    event: &'a Event,
    /// What stands before the number of all its people.
    whole: &'static str,
}

impl Reason {
    pub fn message(&self, event: &Event) -> Message {
        Sentence { reason: self, event, whole: "The event has" }.message()
    }

    /// To follow a time of day, for an event of all who are in the rooms then.
    pub fn message_at_once(&self, event: &Event) -> Message {
        Sentence { reason: self, event, whole: "there are" }.message()
    }
}

impl Sentence<'_> {
    fn message(&self) -> Message {
        let (event, everyone) = (self.event, count(self.event.people.len(), "person"));
        match self.reason {
            Reason::NoSuitableSeat(people) => self.no_suitable_seat(people),
            Reason::SamePin { people, place } => {
                let (both, place) = (self.names(people, 2), event.describe(*place));
                message!("{both} are both pinned to {place}, which holds 1: change at least one of the pins.")
            }
            Reason::PinsBreakRules { people, places, rules } => {
                let (both, [first, second]) = (self.names(people, 2), places.map(|place| event.describe(place)));
                let rules = Message::list(rules.iter().map(|&rule| self.rule(rule)), 3);
                message!(
                    "{both} are pinned to {first} and {second}, which breaks {}: change at least one of the pins.",
                    rules
                )
            }
            Reason::TooFewSeats(shortage) => self.too_few_seats(shortage),
            Reason::GroupTooLarge(group) => self.group_too_large(group),
            Reason::TeamCannotJoin { member, size, obstacle } => self.team(*member, *size, obstacle),
            Reason::TooManyLargeTeams { teams, size, fit } => message!(
                "{} have {size} or more people, but the blocks of seats that touch hold at most {} such teams: \
                 add blocks for at least {} more.",
                count(*teams, "team"),
                number(fit),
                number(teams - fit)
            ),
            Reason::TeamsDoNotFit { fit, rivals } => {
                let columns = list(rivals.iter().map(|&rule| self.column(rule)), 3);
                let gaps = if rivals.is_empty() {
                    String::new()
                } else {
                    format!(" and with the gaps of rivals on {columns}")
                };
                message!(
                    "The event has {everyone}, but in teams of their sizes{gaps}, at most {} fit: add room for at least {} more.",
                    number(fit),
                    number(event.people.len() - fit)
                )
            }
            Reason::TooFewSockets { demands, fit } => {
                let people = demands.iter().map(|demand| demand.people).sum::<usize>();
                let parts = self.demands(demands);
                message!(
                    "The outlets near their seats have sockets for at most {} of {} ({}): add sockets for at least {} more.",
                    number(fit),
                    count(people, "person"),
                    parts,
                    number(people - fit)
                )
            }
            Reason::PairsCannotHold { people, obstacle } => self.pairs(people, *obstacle),
            Reason::EverySeatingFails => message!("Every way to seat the {everyone} breaks a rule."),
            Reason::NoneFound { unseated } => message!(
                "The best plan found leaves {} of the {everyone} without a seat, though a full plan may exist.",
                number(unseated)
            ),
            Reason::KeptOut { person, obstacles } => self.kept_out(*person, obstacles),
            Reason::AlsoLeftOver(people) => message!("Also left over: {}.", self.names(people, 20)),
        }
    }
}

/// Names.
impl Sentence<'_> {
    fn person(&self, person: PersonId) -> &Person {
        &self.event.people[person.index()]
    }

    fn names(&self, people: &[PersonId], most: usize) -> String {
        list(people.iter().map(|&person| self.person(person).called()), most)
    }

    fn rooms(&self, rooms: &[RoomId], most: usize) -> String {
        list(rooms.iter().map(|room| &self.event.rooms[room.index()].name), most)
    }

    fn rule(&self, rule: RuleId) -> Message {
        self.event.rule(rule).name(&self.event.columns)
    }

    fn column(&self, rule: RuleId) -> &str {
        self.event.rule(rule).grouping().map_or("", |groups| &self.event.columns[groups.column])
    }

    /// Somebody's group, such as "North (School)".
    fn group(&self, groups: Option<&Grouping>, member: PersonId) -> String {
        let name =
            |groups: &Grouping| format!("{} ({})", groups.value_of(member.index()), self.event.columns[groups.column]);
        let shown = groups.filter(|groups| !self.event.is_hidden(groups.column));
        shown.map_or_else(|| format!("The group of {}", self.person(member).called()), name)
    }

    fn needs(&self, person: PersonId) -> impl Iterator<Item = &str> {
        self.event.needs_of(self.person(person))
    }

    fn pinned_place(&self, person: PersonId) -> Option<Place> {
        Some(Place { room: self.person(person).requests().room?, seat: self.person(person).requests().seat? })
    }

    /// What a class asks of its seats, such as "need `left` and are pinned to Gym"; empty if nothing.
    fn asks(&self, Demand { example, people }: Demand) -> Message {
        let (need, are) = if people == 1 { ("needs", "is") } else { ("need", "are") };
        let tags = Message::list(self.needs(example).map(Tag), 8);
        let pin = self.event.pin_of(self.person(example));
        let needs = (!tags.is_empty()).then(|| message!("{need} {}", tags));
        let avoids = Message::list(self.person(example).requests().avoids.iter().map(|tag| Tag(tag)), 8);
        let barred = self.event.rules.iter().filter_map(|rule| match rule {
            Rule::Only(only)
                if !only.admits(example.index())
                    && self.person(example).requests().room.is_none_or(|room| room == only.room) =>
            {
                Some(RoomId::new(only.room))
            }
            _ => None,
        });
        let barred = self.rooms(&Vec::from_iter(barred.collect::<BTreeSet<_>>()), 3);
        let parts = [
            needs,
            (!avoids.is_empty()).then(|| message!("must avoid {}", avoids)),
            pin.map(|pin| message!("{are} pinned to {pin}")),
            (!barred.is_empty()).then(|| message!("{are} kept out of {barred} by {}", Key::Only)),
        ];
        Message::list(parts.into_iter().flatten(), 4)
    }

    fn demands(&self, demands: &[Demand]) -> Message {
        Message::list(demands.iter().map(|&demand| message!("{} {}", number(demand.people), self.asks(demand))), 5)
    }
}

/// The longer sentences.
impl Sentence<'_> {
    fn no_suitable_seat(&self, people: &[PersonId]) -> Message {
        let (event, example) = (self.event, people[0]);
        let asks = Some(self.asks(Demand { example, people: people.len() })).filter(|asks| !asks.is_empty());
        let asks = asks.unwrap_or_else(|| message!("{} a seat", if people.len() == 1 { "needs" } else { "need" }));
        let who = message!("{} {}", self.names(people, 3), asks);
        if self.person(example).requests().room.is_some_and(|room| event.rooms[room].is_closed) {
            return message!(
                "{}, but that room is for other sittings, or closed: open it for this one, or change the pin.",
                who
            );
        }
        if self.pinned_place(example).is_some_and(|pin| !event.rooms[pin.room].is_usable(pin.seat)) {
            return message!("{}, which is broken, blocked or out of reach: change at least that pin.", who);
        }
        let known = event.seat_tags();
        if let Some(need) = self.needs(example).find(|need| !known.contains(need)) {
            if event.rooms.iter().any(|venue| venue.is_closed && venue.all_tags().any(|tag| tag == need)) {
                return message!(
                    "{}, but the seats with the tag {} are in rooms for other sittings, or closed: \
                     open one for this sitting, or tag other seats.",
                    who,
                    Tag(need)
                );
            }
            let hint = if known.is_empty() { String::new() } else { format!(" ({})", suggestion(need, known)) };
            return message!(
                "{}, but 0 usable seats have the tag {}: \
                 tag at least one seat for each of them, or correct the need{hint}.",
                who,
                Tag(need)
            );
        }
        if event.rooms.iter().all(|venue| venue.usable().next().is_none()) {
            return "The rooms have 0 usable seats: add at least one room.".into();
        }
        let tags = Message::list(event.reserved_tags().map(Tag), 8);
        let reserved = if tags.is_empty() { tags } else { message!(" and are not reserved for others ({})", tags) };
        let shut = list(event.rooms.iter().filter(|venue| venue.is_closed).map(|venue| &venue.name), 3);
        let (without, open) = if shut.is_empty() {
            Default::default()
        } else {
            (format!(" without {shut}"), "open a room for this sitting, or ")
        };
        message!("{}, but 0 seats suit{}{without}: {open}change at least one tag, need or pin.", who, reserved)
    }

    fn too_few_seats(&self, shortage: &Shortage) -> Message {
        let Shortage { demands, lacking, suitable_seats, limited_rooms, .. } = shortage;
        let (people, every_seat_suits) =
            (demands.iter().map(|demand| demand.people).sum(), *suitable_seats == shortage.all_seats);
        let many = count(people, "person");
        let who = match demands[..] {
            _ if people == self.event.people.len() && every_seat_suits => message!("{} {many}", self.whole),
            _ if demands.iter().any(|&demand| self.asks(demand).is_empty()) => {
                message!("{} {many} for the seats that are not reserved", self.whole)
            }
            [demand] => message!("{many} {}", self.asks(demand)),
            _ => message!("{many} want the same seats ({})", self.demands(demands)),
        };
        let limits = limited_rooms.first().map(|&room| {
            message!(
                " within the {} of {}",
                Key::Max.word().of(Owner::Room(room.index())),
                self.rooms(limited_rooms, 3)
            )
        });
        let terms = Message::join(self.spacings(&shortage.spacings).into_iter().chain(limits), " and");
        let seats = count(*suitable_seats, if every_seat_suits { "seat" } else { "suitable seat" });
        let (fit, lacking) = (number(people - lacking), number(lacking));
        message!("{}, but at most {fit} fit on the {seats}{}: add room for at least {lacking} more.", who, terms)
    }

    /// It names the rooms, unless all have the same.
    fn spacings(&self, rules: &[RuleId]) -> Option<Message> {
        let mut rooms: BTreeMap<Near, Vec<RoomId>> = BTreeMap::new();
        for &rule in rules {
            if let Rule::Spacing { room, within } = *self.event.rule(rule) {
                rooms.entry(within).or_default().push(RoomId::new(room));
            }
        }
        let part = |(near, rooms): (&Near, &Vec<RoomId>)| {
            if rooms.len() == self.event.rooms.len() {
                Within(near).into()
            } else {
                message!("{} in {}", Within(near), self.rooms(rooms, 3))
            }
        };
        (!rooms.is_empty())
            .then(|| message!(" at {} {}", Key::Spacing.word(), Message::list(rooms.iter().map(part), 4)))
    }

    fn group_too_large(&self, large: &LargeGroup) -> Message {
        let asks = large.class.map(|class| self.asks(class)).filter(|asks| !asks.is_empty());
        let (who, suitable) =
            asks.map_or((Message::default(), "seat"), |asks| (message!(" who {}", asks), "suitable seat"));
        message!(
            "{} has {}{}, but at most {} can keep to {}: add room for at least {} more of them.",
            self.group(self.event.rule(large.rule).grouping(), large.member),
            count(large.size, "person"),
            who,
            count(large.fit, suitable),
            self.rule(large.rule),
            number(large.size - large.fit)
        )
    }

    fn team(&self, member: PersonId, size: usize, obstacle: &TeamObstacle) -> Message {
        let (team, size) = (self.group(self.event.teams(), member), count(size, "person"));
        match obstacle {
            TeamObstacle::PinnedToRooms(rooms) => message!(
                "{team} must sit together, but its members are pinned to {} rooms, {}: change at least one pin.",
                rooms.len(),
                self.rooms(rooms, 4)
            ),
            TeamObstacle::MustSitApart(rule) => message!(
                "{team} must sit together, but its {size} share one {}, which must sit apart: drop at least one of the two rules.",
                self.column(*rule)
            ),
            TeamObstacle::BlocksTooSmall { largest, has_spacing } => message!(
                "{team} has {size}, but the largest block of suitable seats that touch holds {largest}{}: \
                 split the team, or give it a block for at least {size}.",
                if *has_spacing { " at the spacing" } else { "" }
            ),
            TeamObstacle::NoBlockHoldsPins(pinned) => message!(
                "{team} has {size}, but no block of that many seats holds the pinned seats of {}: change at least one pin.",
                self.names(pinned, 3)
            ),
        }
    }

    fn pairs(&self, people: &[PersonId], obstacle: PairObstacle) -> Message {
        let (who, many) = (self.names(people, 6), count(people.len(), "person"));
        let zone = |scope| if scope == Scope::Room { "room" } else { "table" };
        let cause = match obstacle {
            PairObstacle::NoTwoSeats => {
                let lines = self
                    .event
                    .rules
                    .iter()
                    .flat_map(|rule| if let Rule::Named(pairs) = rule { &pairs[..] } else { &[] });
                let own = lines.filter(|pair| {
                    pair.weight.is_none() && people.iter().all(|person| pair.people.contains(&person.index()))
                });

                message!(
                    "{who} must be {}, but no two seats allow that with their needs, their pins and the other rules",
                    Message::list(own.map(NamedPair::asks), 3)
                )
            }
            PairObstacle::TooManyPartners { most } => message!(
                "{} must be next to {}, but no seat that suits has more than {most} such neighbours",
                self.names(&people[..1], 1),
                self.names(&people[1..], 6)
            ),
            PairObstacle::TooManyTogether { scope, most } => {
                message!(
                    "{many} must share a {} ({who}), but none holds more than {} of them",
                    zone(scope),
                    number(most)
                )
            }
            PairObstacle::JoinedByOthers(scope) => {
                message!("{who} must not share a {}, but other lines or their teams bind them to one", zone(scope))
            }
            PairObstacle::TooManyApart { scope, most } => message!(
                "{many} must each have a {0} without the others ({who}), but there {1} only {2} for them",
                zone(scope),
                if most == 1 { "is" } else { "are" },
                count(most, zone(scope))
            ),
        };
        message!("{}: change at least one line of the pairs file, or give it a weight to make it a wish.", cause)
    }

    fn kept_out(&self, person: PersonId, obstacles: &BTreeMap<SeatObstacle, usize>) -> Message {
        // Several rooms' spacings can read the same, and are then counted as one.
        let mut causes: Vec<(Message, usize)> = Vec::new();
        for (obstacle, seats) in obstacles {
            let cause = match *obstacle {
                SeatObstacle::Taken => "taken".into(),
                SeatObstacle::RoomIsFull => "in a room that is at its max".into(),
                SeatObstacle::OutletIsFull => "at an outlet with no socket left".into(),
                SeatObstacle::Rule(rule) => message!("ruled out by {}", self.rule(rule)),
                SeatObstacle::TooSmallForTeam => "too small a gap for the team".into(),
                SeatObstacle::AwayFromTeam => message!("not next to the team ({})", Key::Together.word()),
            };
            match causes.iter_mut().find(|(known, _)| *known == cause) {
                Some((_, all)) => *all += seats,
                None => causes.push((cause, *seats)),
            }
        }
        let (who, suitable) = (self.person(person).called(), count(obstacles.values().sum(), "seat"));
        let causes = Message::list(causes.iter().map(|(cause, seats)| message!("{} {}", number(seats), cause)), 8);
        message!("{who} has no seat. Of the {suitable} that would suit: {}.", causes)
    }
}
