//! The times on a room's cover sheet: each exam's, and those of whoever ends at another.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::lists::who;
use super::pack::Pack;
use super::sheets::{Style, Table};
use crate::event::{Exam, Person, Span, hour_of};
use crate::text::number;

/// An exam's times by the timetable, and its course.
type Timetabled<'a> = (Option<Span>, &'a str);

fn timetabled(exam: &Exam) -> Timetabled<'_> {
    (exam.times.map(|times| times.usual), &exam.course)
}

impl Pack<'_> {
    fn people_by_exam(&self, people: &[usize]) -> BTreeMap<Timetabled<'_>, usize> {
        let mut counts = BTreeMap::new();
        let exams = people.iter().flat_map(|&person| self.event.people[person].exams());
        exams.for_each(|exam| *counts.entry(timetabled(exam)).or_default() += 1);
        counts.retain(|&key, _| key != (None, ""));
        counts
    }

    pub(super) fn exams(&self, people: &[usize]) -> Table {
        let start = self.event.slot.as_ref().map(|slot| slot.hold.start);
        let row = |((usual, course), people): (Timetabled, usize)| {
            let is_later = usual.is_some_and(|usual| Some(usual.start) != start);
            let hours = if is_later {
                "After another: see below".to_owned()
            } else {
                usual.map(|own| own.to_string()).unwrap_or_default()
            };
            vec![Style::Plain.cell(course), Style::Bold.cell(number(people)), Style::Bold.cell(hours)]
        };
        let hours = if self.event.has_lengths() { "Usual times" } else { "" };
        Table::new(&[("Exam", 82.0), ("People", 20.0), (hours, 84.0)], self.people_by_exam(people).into_iter().map(row))
    }

    /// In the order of their ends. Where no course tells two lengths apart, it has all but those of the commoner.
    pub(super) fn own_ends(&self, people: &[usize]) -> Table {
        let (event, counts) = (self.event, self.people_by_exam(people));
        let is_usual = |exam: &Exam| {
            let of_course = counts.iter().filter(|((_, course), _)| *course == exam.course);
            let is_told =
                of_course.min_by_key(|&(_, &people)| Reverse(people)).is_none_or(|(&own, _)| own == timetabled(exam));
            is_told && exam.times.is_none_or(|times| times.own == times.usual)
        };
        let end = |person: &Person| person.exams().iter().filter_map(|exam| Some(exam.times?.own.end)).max();
        let mut listed = people.to_vec();
        listed.retain(|&person| {
            event.people[person].is_back_to_back() || !event.people[person].exams().iter().all(is_usual)
        });
        listed.sort_by_key(|&person| end(&event.people[person]));
        let row = |index: usize| {
            let person = &event.people[index];
            vec![
                Style::Bold.cell(event.labels(self.seating[index]).1),
                who(person),
                Style::Bold.cell(end(person).map(|end| hour_of(end).to_string()).unwrap_or_default()),
                Style::Plain.cell(sits(person)),
            ]
        };
        Table::new(&[("Seat", 22.0), ("Who", 60.0), ("Own end", 24.0), ("Sits", 80.0)], listed.into_iter().map(row))
    }
}

fn sits(person: &Person) -> String {
    if !person.is_back_to_back() {
        return person.exams().iter().map(|exam| exam.course.as_str()).collect::<Vec<_>>().join(", ");
    }
    let exam = |Exam { course, times }: &Exam| {
        let name = if course.is_empty() { "one exam" } else { course };
        times.map_or(name.to_owned(), |times| format!("{name} {}", times.own))
    };
    format!("Back to back, in this seat: {}", person.exams().iter().map(exam).collect::<Vec<_>>().join(", then "))
}
