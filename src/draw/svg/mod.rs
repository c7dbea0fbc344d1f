//! A scene as SVG, on its own or inside a page.

mod floor;
mod legend;
mod placed;
mod seats;
mod symbols;
mod tracks;

use maud::{Markup, html};

use super::Scene;
use super::paint::{INK, PAPER};
use super::typeset::{elided, longest_word, text_width, wrap};
pub use legend::legend;
pub use tracks::{Frame, SEAT_TYPE, Window};

const FONT: &str = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif";

/// The usual width of a name's lines on a seat.
pub const NAME_WIDTH: f32 = 66.0;

/// A picture with its title and legend, as a file.
pub fn document(scene: &Scene) -> String {
    let longest = scene.spots.iter().flat_map(|spot| spot.captions.iter().chain([&spot.label])).map(String::len).max();
    let frame = Frame::new(scene, ((8 * longest.unwrap_or(0) + 14).max(38), Frame::seat_height(scene)));
    titled(scene, &frame)
}

/// The same of some seats and those next to them.
pub fn excerpt(scene: &Scene, seats: &[usize]) -> String {
    let span = |at: fn(&super::Spot) -> usize, size: usize| {
        let tracks = || seats.iter().map(|&seat| at(&scene.spots[seat]));
        tracks().min().unwrap_or(0).saturating_sub(1)..size.min(tracks().max().unwrap_or(0) + 2)
    };
    let (lines, columns) = scene.size();
    let window = (span(|spot| spot.y, lines), span(|spot| spot.x, columns));
    titled(scene, &Frame::new(scene, (116, Frame::seat_height(scene))).part(window))
}

/// The room alone, to fill a wide screen. It is drawn flatter than it is where that makes the names larger.
pub fn for_screen(scene: &Scene) -> String {
    const WIDE: f32 = 1.9;
    let fitted = |factor: f64| {
        let scene = scene.clone().flattened(factor);
        let frame = Frame::snug(&scene);
        ((frame.height() as f32).max(frame.width() as f32 / WIDE), scene, frame)
    };
    let flatter = [0.8, 0.65, 0.5, 0.4, 0.3].map(fitted).into_iter();
    let (height, scene, frame) =
        flatter.fold(fitted(1.0), |best, next| if next.0 < 0.92 * best.0 { next } else { best });
    let frame = frame.stretched(&scene, (WIDE * height, height));
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (frame.width()) " " (frame.height()) } font-family=(FONT) { (room(&scene, &frame)) }
    };
    svg.into_string()
}

fn titled(scene: &Scene, frame: &Frame) -> String {
    const MARGIN: usize = 24;
    const HEAD: usize = 68;
    let inner =
        frame.width().max(420).max(text_width(&scene.title, 26.0).max(text_width(&scene.subtitle, 13.0)) as usize);
    let (key, key_height) = legend(scene, inner);
    let (width, height) = (inner + 2 * MARGIN, HEAD + frame.height() + key_height + 2 * MARGIN + 12);
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (width) " " (height) } width=(width) height=(height)
            font-family=(FONT) fill=(INK) role="img" {
            title { (scene.title) }
            rect width="100%" height="100%" fill=(PAPER) {}
            text x=(MARGIN) y=(MARGIN + 24) font-size="26" font-weight="700" { (scene.title) }
            text x=(MARGIN) y=(MARGIN + 48) font-size="15" { (scene.subtitle) }
            g transform={ "translate(" (MARGIN + (inner - frame.width()) / 2) " " (MARGIN + HEAD) ")" } { (room(scene, frame)) }
            g transform={ "translate(" (MARGIN) " " (MARGIN + HEAD + frame.height() + 16) ")" } { (key) }
        }
    };
    svg.into_string() + "\n"
}

/// The room alone, from (0, 0) to the frame's width and height.
pub fn room(scene: &Scene, frame: &Frame) -> Markup {
    html! {
        g text-anchor="middle" fill=(INK) { (floor::draw(scene, frame)) (seats::draw(scene, frame)) }
    }
}

/// A name on a few lines that fit a seat. A long word makes the seat wider, up to a point.
pub fn wrapped(name: &str) -> Vec<String> {
    const WIDEST: f32 = 110.0;
    const MOST_LINES: usize = 12;
    let width = longest_word(name, SEAT_TYPE).max(text_width(name, SEAT_TYPE) / 3.0).clamp(NAME_WIDTH, WIDEST);
    let lines = |text: &str| wrap(text, SEAT_TYPE, width);
    lines(&elided(name, |text| lines(text).len() <= MOST_LINES))
}
