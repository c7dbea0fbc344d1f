//! A mail-merge file with one row for each person, and all their sittings in it.

use super::table::Csv;
use crate::event::{Event, Place};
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
    // A mail merge needs each column's name to be its own.
    let title = |&column: &usize| {
        if OWN.contains(&key(&columns[column]).as_str()) {
            format!("{} (roster)", columns[column])
        } else {
            columns[column].clone()
        }
    };
    let mut header: Vec<String> =
        OWN[..3].iter().map(|&name| name.to_owned()).chain(personal.iter().map(title)).collect();
    for turn in 1..=enrolments.iter().map(Vec::len).max().unwrap_or(0) {
        let names = OWN[3..].iter().map(|&name| name.to_owned()).chain(changing.iter().map(title));
        header.extend(names.map(|name| format!("{name} {turn}")));
    }
    let mut csv = Csv::for_file();
    csv.row(header.iter().map(String::as_str));
    for own in enrolments {
        let (mut lines, mut cells) = (Vec::new(), Vec::new());
        for enrolment in own {
            let (name, event, seating) = sittings[enrolment.0];
            let (room, seat) = event.labels(seating[enrolment.1]);
            lines.push(if seat.is_empty() {
                format!("{name}: ask the staff for your seat")
            } else {
                format!("{name}: {room}, seat {seat}")
            });
            cells.extend(
                [name, room, seat].into_iter().chain(changing.iter().map(|&column| &*person(enrolment).fields[column])),
            );
        }
        let (first, timetable) = (person(&own[0]), lines.join("\n"));
        let fields = personal.iter().map(|&column| values(own, column).first().copied().unwrap_or_default());
        csv.row(
            [&*first.id, &first.name, &timetable]
                .into_iter()
                .chain(fields)
                .chain(cells)
                .chain(std::iter::repeat(""))
                .take(header.len()),
        );
    }
    csv.into_bytes()
}
