//! A reason in an organiser's words, with the event's names.
//!
//! Its advice has not been tried, so it says only what must change at least.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::model::{Id, PersonId, RoomId, Scope};
use super::reason::{Demand, LargeGroup, PairObstacle, Reason, SeatObstacle, Shortage, TeamObstacle};
use crate::event::{Event, Grouping, NamedPair, Person, Place, Rule, RuleId};
use crate::room::Near;
use crate::text::{count, list, number, suggestion};

struct Sentence<'a> {
    reason: &'a Reason,
    event: &'a Event,
}

impl Reason {
    pub fn display<'a>(&'a self, event: &'a Event) -> impl fmt::Display + 'a {
        Sentence { reason: self, event }
    }
}

impl fmt::Display for Sentence<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (event, everyone) = (self.event, count(self.event.people.len(), "person"));
        match self.reason {
            Reason::NoSuitableSeat(people) => out.write_str(&self.no_suitable_seat(people)),
            Reason::SamePin { people, place } => {
                let (both, place) = (self.names(people, 2), event.describe(*place));
                write!(out, "{both} are both pinned to {place}, which holds 1: change at least one of the pins.")
            }
            Reason::PinsBreakRules { people, places, rules } => {
                let (both, [first, second]) = (self.names(people, 2), places.map(|place| event.describe(place)));
                let rules = list(rules.iter().map(|&rule| self.rule(rule)), 3);
                write!(
                    out,
                    "{both} are pinned to {first} and {second}, which breaks {rules}: change at least one of the pins."
                )
            }
            Reason::TooFewSeats(shortage) => out.write_str(&self.too_few_seats(shortage)),
            Reason::GroupTooLarge(group) => out.write_str(&self.group_too_large(group)),
            Reason::TeamCannotJoin { member, size, obstacle } => out.write_str(&self.team(*member, *size, obstacle)),
            Reason::TooManyLargeTeams { teams, size, fit } => write!(
                out,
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
                write!(
                    out,
                    "The event has {everyone}, but in teams of their sizes{gaps}, at most {} fit: add room for at least {} more.",
                    number(fit),
                    number(event.people.len() - fit)
                )
            }
            Reason::TooFewSockets { demands, fit } => {
                let people = demands.iter().map(|demand| demand.people).sum::<usize>();
                let parts =
                    list(demands.iter().map(|&demand| format!("{} {}", number(demand.people), self.asks(demand))), 5);
                write!(
                    out,
                    "The outlets near their seats have sockets for at most {} of {} ({parts}): add sockets for at least {} more.",
                    number(fit),
                    count(people, "person"),
                    number(people - fit)
                )
            }
            Reason::PairsCannotHold { people, obstacle } => out.write_str(&self.pairs(people, *obstacle)),
            Reason::EverySeatingFails => write!(out, "Every way to seat the {everyone} breaks a rule."),
            Reason::NoneFound { unseated } => write!(
                out,
                "The best plan found leaves {} of the {everyone} without a seat, though a full plan may exist.",
                number(unseated)
            ),
            Reason::KeptOut { person, obstacles } => out.write_str(&self.kept_out(*person, obstacles)),
            Reason::AlsoLeftOver(people) => write!(out, "Also left over: {}.", self.names(people, 20)),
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

    fn rule(&self, rule: RuleId) -> String {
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
    fn asks(&self, Demand { example, people }: Demand) -> String {
        let (need, are) = if people == 1 { ("needs", "is") } else { ("need", "are") };
        let tags = list(self.needs(example).map(|tag| format!("`{tag}`")), 8);
        let room = self.person(example).requests().room.map(|room| self.event.rooms[room].name.clone());
        let pin = self.pinned_place(example).map(|place| self.event.describe(place)).or(room);
        let needs = (!tags.is_empty()).then(|| format!("{need} {tags}"));
        let avoids = list(self.person(example).requests().avoids.iter().map(|tag| format!("`{tag}`")), 8);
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
            (!avoids.is_empty()).then(|| format!("must avoid {avoids}")),
            pin.map(|pin| format!("{are} pinned to {pin}")),
            (!barred.is_empty()).then(|| format!("{are} kept out of {barred} by `only`")),
        ];
        list(parts.into_iter().flatten(), 4)
    }
}

/// The longer sentences.
impl Sentence<'_> {
    fn no_suitable_seat(&self, people: &[PersonId]) -> String {
        let (event, example) = (self.event, people[0]);
        let who = format!("{} {}", self.names(people, 3), self.asks(Demand { example, people: people.len() }));
        if self.person(example).requests().room.is_some_and(|room| event.rooms[room].is_closed) {
            return format!("{who}, but that room is for other sittings: open it for this one, or change the pin.");
        }
        if self.pinned_place(example).is_some_and(|pin| !event.rooms[pin.room].is_usable(pin.seat)) {
            return format!("{who}, which is broken, blocked or out of reach: change at least that pin.");
        }
        let known = event.seat_tags();
        if let Some(need) = self.needs(example).find(|need| !known.contains(need)) {
            if event.rooms.iter().any(|venue| venue.is_closed && venue.all_tags().any(|tag| tag == need)) {
                return format!(
                    "{who}, but the seats with the tag `{need}` are in rooms for other sittings: \
                     open one for this sitting, or tag other seats."
                );
            }
            let hint = if known.is_empty() { String::new() } else { format!(" ({})", suggestion(need, known)) };
            return format!(
                "{who}, but 0 usable seats have the tag `{need}`: \
                 tag at least one seat for each of them, or correct the need{hint}."
            );
        }
        if event.rooms.iter().all(|venue| venue.usable().next().is_none()) {
            return "The rooms have 0 usable seats: add at least one room.".to_owned();
        }
        let tags = list(event.reserved_tags().map(|tag| format!("`{tag}`")), 8);
        let reserved = if tags.is_empty() { tags } else { format!(" and are not reserved for others ({tags})") };
        format!("{}, but 0 seats suit{reserved}: change at least one tag, need or pin.", who.trim_end())
    }

    fn too_few_seats(&self, shortage: &Shortage) -> String {
        let Shortage { demands, lacking, suitable_seats, limited_rooms, .. } = shortage;
        let (people, every_seat_suits) =
            (demands.iter().map(|demand| demand.people).sum(), *suitable_seats == shortage.all_seats);
        let many = count(people, "person");
        let who = match demands[..] {
            _ if people == self.event.people.len() && every_seat_suits => format!("The event has {many}"),
            _ if demands.iter().any(|&demand| self.asks(demand).is_empty()) => {
                format!("The event has {many} for the seats that are not reserved")
            }
            [demand] => format!("{many} {}", self.asks(demand)),
            _ => {
                let parts = demands.iter().map(|&demand| format!("{} {}", number(demand.people), self.asks(demand)));
                format!("{many} want the same seats ({})", list(parts, 5))
            }
        };
        let limits =
            (!limited_rooms.is_empty()).then(|| format!(" within the max of {}", self.rooms(limited_rooms, 3)));
        let terms = self.spacings(&shortage.spacings).into_iter().chain(limits).collect::<Vec<_>>().join(" and");
        let seats = count(*suitable_seats, if every_seat_suits { "seat" } else { "suitable seat" });
        let (fit, lacking) = (number(people - lacking), number(lacking));
        format!("{who}, but at most {fit} fit on the {seats}{terms}: add room for at least {lacking} more.")
    }

    /// It names the rooms, unless all have the same.
    fn spacings(&self, rules: &[RuleId]) -> Option<String> {
        let mut rooms: BTreeMap<Near, Vec<RoomId>> = BTreeMap::new();
        for &rule in rules {
            if let Rule::Spacing { room, within } = *self.event.rule(rule) {
                rooms.entry(within).or_default().push(RoomId::new(room));
            }
        }
        let part = |(near, rooms): (&Near, &Vec<RoomId>)| {
            if rooms.len() == self.event.rooms.len() {
                format!("`{near}`")
            } else {
                format!("`{near}` in {}", self.rooms(rooms, 3))
            }
        };
        (!rooms.is_empty()).then(|| format!(" at spacing {}", list(rooms.iter().map(part), 4)))
    }

    fn group_too_large(&self, large: &LargeGroup) -> String {
        let asks = large.class.map(|class| self.asks(class)).filter(|asks| !asks.is_empty());
        let (who, suitable) = asks.map_or((String::new(), "seat"), |asks| (format!(" who {asks}"), "suitable seat"));
        format!(
            "{} has {}{who}, but at most {} can keep to {}: add room for at least {} more of them.",
            self.group(self.event.rule(large.rule).grouping(), large.member),
            count(large.size, "person"),
            count(large.fit, suitable),
            self.rule(large.rule),
            number(large.size - large.fit)
        )
    }

    fn team(&self, member: PersonId, size: usize, obstacle: &TeamObstacle) -> String {
        let teams = self.event.rules.iter().find(|rule| matches!(rule, Rule::Together(_))).and_then(Rule::grouping);
        let (team, size) = (self.group(teams, member), count(size, "person"));
        match obstacle {
            TeamObstacle::PinnedToRooms(rooms) => format!(
                "{team} must sit together, but its members are pinned to {} rooms, {}: change at least one pin.",
                rooms.len(),
                self.rooms(rooms, 4)
            ),
            TeamObstacle::MustSitApart(rule) => format!(
                "{team} must sit together, but its {size} share one {}, which must sit apart: drop at least one of the two rules.",
                self.column(*rule)
            ),
            TeamObstacle::BlocksTooSmall { largest, has_spacing } => format!(
                "{team} has {size}, but the largest block of suitable seats that touch holds {largest}{}: \
                 split the team, or give it a block for at least {size}.",
                if *has_spacing { " at the spacing" } else { "" }
            ),
            TeamObstacle::NoBlockHoldsPins(pinned) => format!(
                "{team} has {size}, but no block of that many seats holds the pinned seats of {}: change at least one pin.",
                self.names(pinned, 3)
            ),
        }
    }

    fn pairs(&self, people: &[PersonId], obstacle: PairObstacle) -> String {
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
                let asks = list(own.map(NamedPair::asks), 3);
                format!(
                    "{who} must be {asks}, but no two seats allow that with their needs, their pins and the other rules"
                )
            }
            PairObstacle::TooManyPartners { most } => format!(
                "{} must be next to {}, but no seat that suits has more than {most} such neighbours",
                self.names(&people[..1], 1),
                self.names(&people[1..], 6)
            ),
            PairObstacle::TooManyTogether { scope, most } => {
                format!(
                    "{many} must share a {} ({who}), but none holds more than {} of them",
                    zone(scope),
                    number(most)
                )
            }
            PairObstacle::JoinedByOthers(scope) => {
                format!("{who} must not share a {}, but other lines or their teams bind them to one", zone(scope))
            }
            PairObstacle::TooManyApart { scope, most } => format!(
                "{many} must each have a {0} without the others ({who}), but there {1} only {2} for them",
                zone(scope),
                if most == 1 { "is" } else { "are" },
                count(most, zone(scope))
            ),
        };
        format!("{cause}: change at least one line of the pairs file, or give it a weight to make it a wish.")
    }

    fn kept_out(&self, person: PersonId, obstacles: &BTreeMap<SeatObstacle, usize>) -> String {
        // Several rooms' spacings can read the same, and are then counted as one.
        let mut causes: BTreeMap<String, usize> = BTreeMap::new();
        for (obstacle, seats) in obstacles {
            let cause = match *obstacle {
                SeatObstacle::Taken => "taken".to_owned(),
                SeatObstacle::RoomIsFull => "in a room that is at its max".to_owned(),
                SeatObstacle::OutletIsFull => "at an outlet with no socket left".to_owned(),
                SeatObstacle::Rule(rule) => format!("ruled out by {}", self.rule(rule)),
                SeatObstacle::TooSmallForTeam => "too small a gap for the team".to_owned(),
                SeatObstacle::AwayFromTeam => "not next to the team (together)".to_owned(),
            };
            *causes.entry(cause).or_default() += seats;
        }
        let (who, suitable) = (self.person(person).called(), count(obstacles.values().sum(), "seat"));
        let causes = list(causes.iter().map(|(cause, seats)| format!("{} {cause}", number(seats))), 8);
        format!("{who} has no seat. Of the {suitable} that would suit: {causes}.")
    }
}
