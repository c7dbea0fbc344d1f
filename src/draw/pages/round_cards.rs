//! A card for each guest, with their table in every round.

use maud::{Markup, html};

use super::public::Listed;
use super::stamp::Out;
use super::week::Week;
use crate::draw::typeset::boxed;

/// In points.
const WIDTH: f32 = 230.0;
/// In millimetres: a sheet's cards together, a card without its rounds, and a row of those.
const SHEET: f32 = 242.5;
const HEAD: f32 = 20.5;
const ROW: f32 = 14.0;

impl Week<'_> {
    pub fn round_cards(&self, out: Out) {
        let guests = self.in_public_order();
        let rows = self.sittings.len().div_ceil(if self.sittings.len() > 75 { 7 } else { 5 });
        let height = HEAD + ROW * rows.max(2) as f32;
        let on_a_sheet = 2 * (SHEET / height) as usize;
        let style = concat!(include_str!("cards.css"), include_str!("round_cards.css"));
        self.stamp.document("Guests' cards", style, out, |out| {
            for (index, sheet) in guests.chunks(on_a_sheet).enumerate() {
                out(html! {
                    section.page {
                        div.cards { @for (listed, own) in sheet { (self.card(listed, own, self.sittings.len().div_ceil(rows), height)) } }
                        footer { span {} span { "page " (index + 1) " of " (guests.len().div_ceil(on_a_sheet)) } }
                    }
                });
            }
        });
    }

    fn card(&self, listed: &Listed, own: &[(usize, usize)], across: usize, height: f32) -> Markup {
        let fields = &self.person(own).fields;
        let shown = self.event.printing.show.iter().map(|&column| &*fields[column]).filter(|value| !value.is_empty());
        let name = listed.with_aside(&listed.shown);
        let heading = [&*name].into_iter().chain(shown).collect::<Vec<_>>().join(" · ");
        let (name_size, name) = boxed(&heading, (7.0, 18.0), (0.92 * WIDTH, 24.0));
        // One row of rounds has the height of two.
        let largest = if across == self.sittings.len() { 28.0 } else { 15.0 };
        let width = WIDTH / across as f32 - 3.0;
        let round = |&(round, person): &(usize, usize)| {
            let (event, place) = (self.sittings[round].event, self.sittings[round].seating[person]);
            let (room, seat) = event.labels(place);
            let table = place.and_then(|place| event.rooms[place.room].room.named_table(place.seat));
            let more = [(event.rooms.len() > 1).then_some(room), table.map(|_| seat)];
            let (size, main) = boxed(
                table.unwrap_or(if place.is_some() { seat } else { "Ask" }),
                (6.0, largest),
                (0.9 * width, 1.2 * largest),
            );
            let (small, more) = boxed(
                &more.into_iter().flatten().collect::<Vec<_>>().join(" "),
                (6.0, 0.4 * largest + 1.0),
                (width, 0.8 * largest + 3.0),
            );
            html! {
                div {
                    p { (if across > 5 { (round + 1).to_string() } else { self.sittings[round].name.to_owned() }) }
                    p.table style={ "font-size:" (size) "pt" } { bdi { (main) } }
                    p style={ "font-size:" (small) "pt" } { bdi { (more) } }
                }
            }
        };
        html! {
            div.card style={ "height:" (height) "mm" } {
                p.name style={ "font-size:" (name_size) "pt" } { bdi { (name) } }
                div.rounds style={ "grid-template-columns:repeat(" (across) ",1fr)" } { @for enrolment in own { (round(enrolment)) } }
                div.origin { span.event dir="auto" { (self.stamp.title) } span.fingerprint { "Plan " (self.stamp.fingerprint) } }
            }
        }
    }
}
