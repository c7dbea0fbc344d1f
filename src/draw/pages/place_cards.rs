//! A card that folds and stands, with the name on both sides.

use maud::{Markup, html};

use super::pack::Pack;
use crate::draw::typeset::boxed;
use crate::event::Place;

pub(super) const ON_A_SHEET: usize = 6;

/// The upper half is upside down, and is the back once it is folded. Only that says where the card goes.
pub(super) fn card(pack: &Pack, person: usize, place: Place) -> Markup {
    /// In points, as are the sizes and heights below.
    const WIDTH: f32 = 230.0;
    let listed = &pack.listed[person];
    let (name_size, name) = boxed(&listed.shown, (8.0, 28.0), (WIDTH, 68.0));
    let small = |text: &str, largest: f32| {
        let (size, text) = boxed(text, (6.5, largest), (WIDTH, 16.0));
        html! { p style={ "font-size:" (size) "pt" } { bdi { (text) } } }
    };
    let name = html! { p.name style={ "font-size:" (name_size) "pt" } { bdi { (name) } } };
    let whereabouts = format!("{} {}", pack.event.seat(place).label(), listed.aside);
    let shown: Vec<String> = pack.shown(person).chain(pack.paper(person)).collect();
    html! {
        div.card.folding {
            div.back { (name) (small(whereabouts.trim_end(), 8.0)) }
            div { (name) (small(&shown.join(" · "), 11.0)) }
        }
    }
}
