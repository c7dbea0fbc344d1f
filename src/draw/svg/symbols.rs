//! A door and an outlet, which look the same in every kind of room.

use maud::{Markup, html};

use crate::draw::paint::{DOOR, OUTLET, PAPER};

pub(super) fn door(left: usize, top: usize, width: usize, height: usize) -> Markup {
    html! {
        rect x=(left + 1) y=(top + 2) width=(width - 2) height=(height - 4) rx="3" fill=(DOOR) {}
        text x=(left + width / 2) y=(top + height / 2 + 4) font-size="12" font-weight="600" fill=(PAPER) { "Door" }
    }
}

pub(super) fn outlet(x: usize, y: usize) -> Markup {
    html! {
        circle cx=(x) cy=(y) r="8" fill=(PAPER) stroke=(OUTLET) stroke-width="1.6" {}
        path d={ "M" (x) " " (y) "m1.5-5.5l-5 6.5h3l-1 4.5 5-6.5h-3z" } fill=(OUTLET) {}
    }
}
