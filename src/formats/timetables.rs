//! A mail-merge file with one row for each person, and all their sittings in it.

use super::table::Csv;
use crate::event::{Event, Person, Place, hour_of};
use crate::text::key;

type Sitting<'a> = (&'a str, &'a Event, &'a [Option<Place>]);

/// `enrolments` has each person's sittings, with their place among the people there. `when` are the columns that
/// name a sitting.
pub fn csv(sittings: &[Sitting], enrolments: &[Vec<(usize, usize)>], when: &[usize]) -> Vec<u8> {
    const OWN: [&str; 6] = ["id", "name", "timetable", "sitting", "room", "seat"];
    let columns = sittings.first().map_or(&[][..], |(_, event, _)| &event.columns);
    let person = |&(sitting, person): &(usize, usize)| &sittings[sitting].1.people[person];
    let values = |own: &'_ [(usize, usize)], column: usize| -> Vec<&str> {
        own.iter()
            .map(|enrolment| person(enrolment).fields[column].as_str())
            .filter(|value| !value.is_empty())
            .collect()
    };
    let repeats_own = |column: usize| {
        let is_own =
            |enrolment| [&*person(enrolment).id, &person(enrolment).name].contains(&&*person(enrolment).fields[column]);
        OWN[..2].contains(&key(&columns[column]).as_str()) && enrolments.iter().flatten().all(is_own)
    };
    let (personal, changing): (Vec<usize>, Vec<usize>) = sittings
        .first()
        .map(|(_, event, _)| event.printing.merge.clone())
        .into_iter()
        .flatten()
        .filter(|&column| !when.contains(&column) && !repeats_own(column))
        .partition(|&column| {
            enrolments.iter().all(|own| values(own, column).windows(2).all(|pair| pair[0] == pair[1]))
        });
    let has_exams =
        sittings.iter().any(|(_, event, _)| event.people.iter().any(|own| own.exams_in_public().next().is_some()));
    let of_exams: &[&str] = if has_exams { &["exam", "start", "end"] } else { &[] };
    // A mail merge needs each column's name to be its own.
    let title = |&column: &usize| {
        if [&OWN, of_exams].concat().contains(&key(&columns[column]).as_str()) {
            format!("{} (roster)", columns[column])
        } else {
            columns[column].clone()
        }
    };
    let mut header: Vec<String> =
        OWN[..3].iter().map(|&name| name.to_owned()).chain(personal.iter().map(title)).collect();
    for turn in 1..=enrolments.iter().map(Vec::len).max().unwrap_or(0) {
        let names = OWN[3..].iter().chain(of_exams).map(|&name| name.to_owned()).chain(changing.iter().map(title));
        header.extend(names.map(|name| format!("{name} {turn}")));
    }
    let mut csv = Csv::for_file();
    csv.row(header.iter().map(String::as_str));
    for own in enrolments {
        let (mut lines, mut cells) = (Vec::new(), Vec::new());
        for enrolment in own {
            let (name, event, seating) = sittings[enrolment.0];
            let (room, seat) = event.labels(seating[enrolment.1]);
            let exams: Vec<String> = person(enrolment).exams_in_public().collect();
            let what = if exams.is_empty() { name.to_owned() } else { format!("{name} ({})", exams.join("; ")) };
            lines.push(if seat.is_empty() {
                format!("{what}: ask the staff for your seat")
            } else {
                format!("{what}: {room}, seat {seat}")
            });
            cells.extend([name, room, seat].map(str::to_owned));
            cells.extend(exam_cells(person(enrolment)).into_iter().take(of_exams.len()));
            cells.extend(changing.iter().map(|&column| person(enrolment).fields[column].to_string()));
        }
        let (first, timetable) = (person(&own[0]), lines.join("\n"));
        let fields = personal.iter().map(|&column| values(own, column).first().copied().unwrap_or_default());
        csv.row(
            [&*first.id, &first.name, &timetable]
                .into_iter()
                .chain(fields)
                .chain(cells.iter().map(String::as_str))
                .chain(std::iter::repeat(""))
                .take(header.len()),
        );
    }
    csv.into_bytes()
}

/// The courses, the start and the usual end. Exams that are sat back to back have no usual end.
fn exam_cells(person: &Person) -> [String; 3] {
    let courses: Vec<&str> =
        person.exams().iter().map(|exam| exam.course.as_str()).filter(|course| !course.is_empty()).collect();
    let end = person.exams().first().and_then(|exam| Some(exam.times?.usual.end)).filter(|_| person.exams().len() == 1);
    let [start, end] = [person.hold().map(|hold| hold.start), end]
        .map(|own| own.map(|own| hour_of(own).to_string()).unwrap_or_default());
    [courses.join("; "), start, end]
}
