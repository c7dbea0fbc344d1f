//! The key to a picture, with only what the picture has.

use maud::{Markup, html};

use super::{seats, symbols};
use crate::draw::paint::{INK, WALL};
use crate::draw::scene::Badge;
use crate::draw::typeset::text_width;
use crate::draw::{Paint, Scene};
use crate::room::Cell;

const ROW: usize = 26;

/// The legend, wrapped to this width, and its height.
pub fn legend(scene: &Scene, width: usize) -> (Markup, usize) {
    let words = |text: &str| text_width(text, 13.0) as usize;
    let mut entries: Vec<(Markup, usize, &str)> = Vec::new();
    if let Some([near, far]) = &scene.scale {
        let ramp = html! {
            text y="14" { (near) }
            @for step in 0..12_u8 {
                rect x=(words(near) + 4 + 8 * usize::from(step)) y="2" width="8" height="14" fill=(Paint::Shade(f32::from(step) / 11.0).colour()) {}
            }
        };
        entries.push((ramp, words(near) + 100, far));
    }
    for badge in Badge::ALL.into_iter().filter(|&badge| scene.has_badge(badge)) {
        entries.push((seats::badge(badge, 5, 9, INK), 10, badge.meaning()));
    }
    if scene.has_unusable() {
        entries.push((seats::chair(Paint::Unusable, 0, 0, 18, 18), 18, "not usable"));
    }
    if scene.has(Cell::Outlet) {
        entries.push((symbols::outlet(9, 9), 18, "outlet"));
    }
    if scene.has(Cell::Wall) {
        entries.push((html! { rect y="2" width="18" height="14" fill=(WALL) {} }, 18, "wall"));
    }
    let (mut x, mut y, mut placed) = (0, 0, Vec::new());
    for (symbol, size, meaning) in entries {
        let length = size + 6 + words(meaning);
        if x > 0 && x + length > width {
            (x, y) = (0, y + ROW);
        }
        placed.push(
            html! { g transform={ "translate(" (x) " " (y) ")" } { (symbol) text x=(size + 6) y="14" { (meaning) } } },
        );
        x += length + 20;
    }
    (html! { g font-size="13" { @for entry in placed { (entry) } } }, y + ROW)
}
