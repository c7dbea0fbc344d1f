//! Each room's list in seat order, with a box to sign. It is passed round, so it shows no needs.

use maud::{Markup, html};

use super::Pack;
use crate::text::count;

pub(super) fn page(pack: &Pack) -> Markup {
    let body = html! {
        @for (room, venue) in pack.rooms_in_use() {
            (sheet(pack, &venue.name, &pack.by_room[room].iter().map(|&(person, _)| person).collect::<Vec<_>>()))
        }
        @if !pack.unseated.is_empty() { (sheet(pack, "Unseated", &pack.unseated)) }
    };
    pack.stamp.document("Sign-in sheets", include_str!("sign_in.css"), &body)
}

/// The banner is in the table's head, which the browser repeats on every sheet.
fn sheet(pack: &Pack, title: &str, people: &[usize]) -> Markup {
    html! {
        section.flow {
            table {
                colgroup { col.seat; col; col.id; col.signature; }
                thead {
                    tr { td colspan="4" { (pack.stamp.banner(title, &format!("Sign-in · {}", count(people.len(), "person")))) } }
                    tr { th { "Seat" } th { "Name" } th { "Id" } th { "Signature" } }
                }
                tbody { @for &index in people {
                    @let person = &pack.event.people[index];
                    tr {
                        td { b { (pack.event.labels(pack.seating[index]).1) } @if let Some(paper) = pack.paper(index) { br; small { (paper) } } }
                        td { bdi { (person.name) } }
                        td { @if person.id != person.name { (person.id) } }
                        td.box {}
                    }
                } }
            }
        }
    }
}
