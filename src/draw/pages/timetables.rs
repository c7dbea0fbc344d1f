//! Each person's sittings: as a page to search, and as slips to hand out. Both give only the usual times.

use maud::{Markup, html};

use super::find;
use super::public::Listed;
use super::sheets::{Cell, Style, Table};
use super::stamp::Out;
use super::week::{Sitting, Week};
use crate::draw::typeset::{elided, text_width};
use crate::event::{Exam, Moment, Person, hour_of};
use crate::text::{count, folded};

const SLIPS_STYLE: &str = "table{border:dashed #555;border-width:0.2mm 0}tbody tr:last-child{border:0}";

impl Week<'_> {
    /// Somebody who has a private room in any sitting is left out whole, since a gap would give them away.
    pub fn timetables(&self, out: Out) {
        let is_public = |&(sitting, person): &(usize, usize)| {
            self.sittings[sitting].seating[person].is_none_or(|place| !self.event.rooms[place.room].private)
        };
        let shown = self.in_public_order().into_iter().filter(|(_, own)| own.iter().all(is_public));
        let people = html! { @for (listed, own) in shown {
            li data-name=(listed.shown) data-aside=(listed.aside) data-plain=(folded(&listed.shown)) data-namesake[listed.has_namesake] {
                (find::who(&listed))
                @for &(sitting, person) in own { (self.sittings[sitting].entry(person)) }
            }
        } };
        find::searchable(&self.stamp, self.event.public, out, |out| out(people), |_| {});
    }

    pub fn slips(&self, out: Out) {
        let exams = || self.event.people.iter().flat_map(Person::exams).filter_map(|exam| exam.times);
        let extra = if exams().any(|times| times.own != times.usual) { " · Any extra time comes on top" } else { "" };
        let title = elided(self.stamp.title, |title| text_width(title, 8.0) < 280.0);
        let foot = format!("{title} · Plan {}{extra}", self.stamp.fingerprint);
        let slips: Vec<Table> =
            self.in_public_order().iter().map(|(listed, own)| self.slip(listed, own, &foot)).collect();
        let detail = format!("To cut out · {}", count(slips.len(), "person"));
        self.stamp
            .document("Timetable slips", SLIPS_STYLE, out, |out| out(self.stamp.sheets("Timetables", &detail, &slips)));
    }

    fn slip(&self, listed: &Listed, own: &[(usize, usize)], foot: &str) -> Table {
        let columns = [("Exam", 42.0), ("Day", 46.0), ("Time", 30.0), ("Room", 42.0), ("Seat", 26.0)];
        let rows = own.iter().flat_map(|&(sitting, person)| self.sittings[sitting].lines(person));
        let heading = Some((listed.with_aside(&listed.in_list), String::new()));
        Table { heading, foot: Some(foot.to_owned()), ..Table::new(&columns, rows) }
    }
}

impl Sitting<'_> {
    /// A slip's line for each of somebody's exams.
    fn lines(&self, index: usize) -> impl Iterator<Item = Vec<Cell>> {
        let (person, slot) = (&self.event.people[index], self.event.slot.as_ref());
        let (room, seat) = self.event.labels(self.seating[index]);
        let line = move |turn: usize| {
            let exam = person.exams().get(turn);
            let course = exam.map_or("", |exam| person.course_in_public(exam));
            let hours = match exam.and_then(|exam| exam.times) {
                _ if turn > 0 && person.is_back_to_back() => "Straight after".to_owned(),
                Some(times) => times.usual.to_string(),
                None => slot.map(|slot| hour_of(slot.hold.start).to_string()).unwrap_or_default(),
            };
            let day = slot.map(|slot| slot.day.as_str()).filter(|day| !day.is_empty()).unwrap_or(self.name);
            vec![
                Style::Bold.cell(if course.is_empty() && day != self.name { self.name } else { course }),
                Style::Plain.cell(day),
                Style::Unbroken.cell(hours),
                Style::Plain.cell(if seat.is_empty() { "Ask the staff" } else { room }),
                Style::Bold.cell(if seat.is_empty() { String::new() } else { format!("Seat {seat}") }),
            ]
        };
        (0..person.exams().len().max(1)).map(line)
    }

    /// With what `find.js` makes a calendar's entry of, if the date is sure.
    fn entry(&self, index: usize) -> Markup {
        let (person, stamp) = (&self.event.people[index], |moment: Moment| moment.strftime("%Y%m%dT%H%M%S"));
        let start = self.event.slot.as_ref().filter(|slot| slot.is_dated).map(|slot| slot.hold.start);
        let courses = person.exams().iter().map(|exam| person.course_in_public(exam)).filter(|own| !own.is_empty());
        let courses = courses.collect::<Vec<_>>().join(if person.is_back_to_back() { ", then " } else { ", " });
        html! {
            div.sitting data-start=[start.map(stamp)] data-end=[start.and(usual_end(person)).map(stamp)] data-exam=[start.map(|_| courses)] {
                span { bdi { (self.name) } @for exam in person.exams_in_public() { p.exam { bdi { (exam) } } } }
                (find::whereabouts(self.event, self.seating[index]))
            }
        }
    }
}

/// Of the last of their exams, had they no extra time.
fn usual_end(person: &Person) -> Option<Moment> {
    let later = |end: Moment, exam: &Exam| {
        let usual = exam.times?.usual;
        let start = if person.is_back_to_back() { usual.start.max(end) } else { usual.start };
        Some(end.max(start + usual.start.duration_until(usual.end)))
    };
    person.exams().iter().try_fold(person.hold()?.start, later)
}
