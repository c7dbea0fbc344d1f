//! A door list by team, for those who come together.

use super::pack::Pack;
use super::public::NOT_LISTED;
use super::sheets::{Style, Table};
use super::stamp::Out;
use crate::event::{Event, Grouping, Public};

/// The teams, unless their column could tell what the public may not see: it may hold surnames or addresses.
pub(super) fn shown(event: &Event) -> Option<&Grouping> {
    let teams = event.teams()?;
    let is_harmless = || event.public != Public::Id && teams.values.iter().all(|team| !team.contains('@'));
    (!event.is_hidden(teams.column) && (event.printing.show.contains(&teams.column) || is_harmless())).then_some(teams)
}

pub(super) fn page(pack: &Pack, out: Out) {
    let Some(teams) = shown(pack.event) else { return };
    let has_rooms = pack.public_rooms().nth(1).is_some();
    let name = |person: usize| pack.listed[person].with_aside(&pack.listed[person].shown);
    let row = |team: &str, people: &mut [usize]| {
        people.sort_by_key(|&person| pack.seating[person]);
        let joined =
            |text: &dyn Fn(usize) -> String| people.iter().map(|&person| text(person)).collect::<Vec<_>>().join(", ");
        let (room, _) = pack.event.labels(pack.seating[people[0]]);
        let seats = if room.is_empty() {
            "Ask the staff".to_owned()
        } else {
            // A word joiner keeps `T7-6` on one line.
            joined(&|person| pack.event.labels(pack.seating[person]).1.replace('-', "-\u{2060}"))
        };
        vec![
            Style::Bold.cell(team),
            Style::Plain.cell(joined(&name)),
            Style::Bold.cell(seats).over(if has_rooms { room } else { "" }),
        ]
    };
    let mut rows = Vec::new();
    for (team, mut people) in Pack::by_value(teams, &pack.public_people()) {
        if teams.value_of(people[0]).is_empty() {
            rows.extend(people.chunks_mut(1).map(|alone| row("", alone)));
        } else {
            // An exception or a partial plan can part a team.
            let room = |&person: &usize| pack.seating[person].map(|place| place.room);
            people.sort_by_key(room);
            rows.extend(people.chunk_by_mut(|a, b| room(a) == room(b)).map(|part| row(team, part)));
        }
    }
    let table = Table::new(&[("Team", 50.0), ("Who", 84.0), ("Seats", 52.0)], rows);
    pack.stamp.document("Door list by team", "", out, |out| {
        out(if table.rows.is_empty() {
            pack.empty_public_page()
        } else {
            pack.stamp.sheets("Teams", NOT_LISTED, &[table])
        });
    });
}
