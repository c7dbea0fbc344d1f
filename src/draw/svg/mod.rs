//! A scene as SVG, on its own or inside a page.

mod floor;
mod legend;
mod placed;
mod seats;
mod tracks;

use std::ops::Range;

use maud::{Markup, html};

use super::Scene;
use super::paint::{INK, PAPER};
pub use legend::legend;
pub use tracks::Frame;

const FONT: &str = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif";

/// The width of a seat that holds a name.
pub const NAME_WIDTH: usize = 68;

/// A rectangle of a room's lines and columns.
pub type Window = (Range<usize>, Range<usize>);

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
    titled(scene, &Frame::new(scene, (NAME_WIDTH + 24, Frame::seat_height(scene))).part(window))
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

/// About how wide a text is. It errs on the wide side, since the reader's font is not known.
pub fn text_width(text: &str, size: f32) -> f32 {
    let width = |mark: char| match mark {
        '\u{300}'..='\u{36f}' => 0.0,
        'i' | 'l' | 'j' | 'I' | '.' | ',' | '\'' | ' ' => 0.32,
        'm' | 'w' | 'M' | 'W' | '@' => 0.95,
        '\u{1100}'.. if !('\u{1e00}'..'\u{2100}').contains(&mark) => 1.0,
        _ if mark.is_uppercase() => 0.72,
        _ => 0.6,
    };
    size * text.chars().map(width).sum::<f32>()
}

/// The largest size up to `size` at which the text fits the width.
pub fn fitted(text: &str, size: f32, width: f32) -> f32 {
    (size.min(size * width / text_width(text, size).max(1.0)) * 10.0).floor() / 10.0
}

/// A name on up to three lines of about equal length.
pub fn wrapped(name: &str) -> Vec<String> {
    let width = text_width(name, 12.0);
    let longest = (width / (width / NAME_WIDTH as f32).ceil().min(3.0)).max(NAME_WIDTH as f32 - 4.0);
    let mut lines: Vec<String> = Vec::new();
    for word in name.split_inclusive([' ', '-']) {
        let is_last = lines.len() == 3;
        match lines.last_mut().filter(|line| is_last || text_width(format!("{line}{word}").trim_end(), 12.0) <= longest)
        {
            Some(line) => *line += word,
            None => lines.push(word.to_owned()),
        }
    }
    lines
}
