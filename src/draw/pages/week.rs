//! The pages for all of an event's sittings together, and their overview.

use maud::html;

use super::sheets::{Cell, Style, Table};
use super::stamp::{Out, Stamp};
use super::{PackFile, Page, public};
use crate::event::{Event, Person, Place, Span};
use crate::text::{count, list, number};

pub struct Sitting<'a> {
    pub name: &'a str,
    pub event: &'a Event,
    pub seating: &'a [Option<Place>],
    pub fingerprint: String,
    /// To its own pack.
    pub link: String,
}

pub struct Week<'a> {
    pub event: &'a Event,
    pub stamp: Stamp<'a>,
    pub sittings: &'a [Sitting<'a>],
    /// Each person's sittings, with their place among the people there.
    pub enrolments: &'a [Vec<(usize, usize)>],
    /// Of rounds: who meets again, in words.
    pub repeats: Option<String>,
}

type WeekPage = Page<fn(&Week, Out)>;

pub const PAGES: [WeekPage; 5] = [
    WeekPage::new("index.html", |week, out| week.overview(out), "Overview", "For you: the rooms of each sitting."),
    WeekPage::new(
        "cards.html",
        |week, out| week.round_cards(out),
        "Guests' cards",
        "One for each guest, with their table in every round.",
    )
    .only(|event| event.meet().is_some()),
    WeekPage::new(
        "find.html",
        |week, out| week.timetables(out),
        "Find my seat",
        "Public. Each person's timetable; works offline on a phone.",
    ),
    WeekPage::new(
        "timetables.html",
        |week, out| week.slips(out),
        "Timetable slips",
        "Cut them out, and give each person their own.",
    )
    .only(|event| event.meet().is_none()),
    WeekPage::new(
        "courses.html",
        |week, out| week.courses(out),
        "Lists by course",
        "Staff only: each course's rooms and people, with a box for each script.",
    )
    .only(Event::has_courses),
];

/// `event` has the people of all sittings.
pub fn contents(event: &Event) -> Vec<PackFile> {
    let pages = PAGES.iter().filter(|page| (page.is_for)(event)).map(|page| (page.file, page.title, page.purpose));
    let merge = ("mail-merge.csv", "Mail merge", "Staff only: a row for each person, with their timetable.");
    pages
        .chain(super::rota_file(event))
        .chain([merge])
        .map(|(file, title, purpose)| PackFile { file, title, purpose, is_usual: true })
        .collect()
}

impl Week<'_> {
    /// Whose these enrolments are.
    pub(super) fn person(&self, own: &[(usize, usize)]) -> &Person {
        &self.sittings[own[0].0].event.people[own[0].1]
    }

    /// Everyone as the public sees them, with their enrolments.
    pub(super) fn in_public_order(&self) -> Vec<(public::Listed, &[(usize, usize)])> {
        let people: Vec<_> = self.enrolments.iter().map(|own| self.person(own)).collect();
        let listed = public::listings(self.event.public, &people);
        let mut all: Vec<_> = listed.into_iter().zip(self.enrolments.iter().map(Vec::as_slice)).collect();
        all.sort_by(|(a, _), (b, _)| (&a.order, &a.aside).cmp(&(&b.order, &b.aside)));
        all
    }

    pub fn overview(&self, out: Out) {
        let size = format!("{} · {}", count(self.enrolments.len(), "person"), count(self.sittings.len(), "sitting"));
        let columns = [("Sitting", 40.0), ("Plan", 20.0), ("People", 26.0), ("In use", 58.0), ("Free", 42.0)];
        let lacks_date = |own: &Sitting| own.event.slot.as_ref().is_none_or(|slot| !slot.is_dated);
        let body = html! {
            section.page {
                (self.stamp.banner("All sittings", &size))
                (super::index::links(&contents(self.event)[1..]))
                @if self.event.meet().is_none() && self.sittings.iter().any(lacks_date) {
                    p { "Find my seat offers calendar files only for sittings whose names have an hour, and a date with its year that can be read in only one way." }
                }
                @if let Some(repeats) = &self.repeats { p { (repeats) } }
                p { "Each sitting's name opens its own pack. In a room that is in use, the rules may keep some of the other seats empty." }
            }
            (self.stamp.sheets("Rooms in each sitting", "", &[Table::new(&columns, (0..self.sittings.len()).map(|sitting| self.row(sitting)))]))
        };
        self.stamp.document("All sittings", include_str!("index.css"), out, |out| out(body));
    }

    /// A room is free only if it is open, and nobody of any sitting is in it, for all of this one's time.
    fn row(&self, index: usize) -> Vec<Cell> {
        let (sitting, span) = (&self.sittings[index], self.sittings[index].event.span());
        let is_meanwhile = |other: Option<Span>| span.zip(other).is_some_and(|(own, other)| own.overlaps(other));
        let others = self.sittings.iter().filter(|other| is_meanwhile(other.event.span()));
        let meanwhile: Vec<Vec<usize>> =
            others.map(|other| other.heads(|person| is_meanwhile(person.hold()))).collect();
        let (mut used, mut of_others, mut free) = (Vec::new(), Vec::new(), Vec::new());
        for (room, (venue, people)) in sitting.event.rooms.iter().zip(sitting.heads(|_| true)).enumerate() {
            let (name, seats) = (&venue.name, count(venue.usable().count(), "seat"));
            if people > 0 {
                used.push(format!("{name}: {} of {seats}", number(people)));
            } else if meanwhile.iter().any(|heads| heads[room] > 0) {
                of_others.push(name);
            } else if venue.closures.is_empty() && !venue.is_closed {
                free.push(format!("{name}: {seats}"));
            }
        }
        used.extend(
            (!of_others.is_empty()).then(|| format!("For other sittings: {}", list(&of_others, of_others.len()))),
        );
        let unseated = sitting.seating.iter().filter(|place| place.is_none()).count();
        used.extend((unseated > 0).then(|| format!("{} without a seat", count(unseated, "person"))));
        let hours = span.filter(|_| sitting.event.has_lengths()).map(|span| format!("Rooms in use {span}"));
        vec![
            Cell { link: Some(sitting.link.clone()), ..Style::Bold.cell(sitting.name).over(hours.unwrap_or_default()) },
            Style::Small.cell(&sitting.fingerprint),
            Style::Bold
                .cell(number(sitting.seating.len()))
                .over(sitting.event.invigilators_for(sitting.heads(|_| true)).unwrap_or_default()),
            Style::Small.cell(used.join(" · ")),
            Style::Small.cell(free.join(" · ")),
        ]
    }
}

impl Sitting<'_> {
    /// For each room, how many of the people who count are in it.
    fn heads(&self, counts: impl Fn(&Person) -> bool) -> Vec<usize> {
        let counted = self.event.people.iter().zip(self.seating).filter(|(person, _)| counts(person));
        self.event.count_by_room(counted.filter_map(|(_, place)| place.as_ref()))
    }
}
