//! A scene as text. Colour adds to it, and the characters alone tell everything else.

use std::fmt::Write;
use std::ops::Range;

use anstyle::{Ansi256Color, Style};

use super::paint::{self, Rgb};
use super::raster::Raster;
use super::scene::Badge;
use super::{Floor, Paint, Scene, Spot};
use crate::room::{Cell, Front};

/// More than this is no use in a terminal.
const MOST_LINES: usize = 150;
const MOST_PANELS: usize = 4;

fn nearest(colour: Rgb) -> Ansi256Color {
    let [red, green, blue] = colour.0.map(|level| level.saturating_sub(35) / 40);
    Ansi256Color(16 + 36 * red + 6 * green + blue)
}

fn filled(colour: Rgb) -> Style {
    nearest(colour.ink()).on(nearest(colour))
}

fn sign(badge: Badge) -> char {
    ['<', '&', '~', '+'][badge as usize]
}

struct Layout<'a> {
    scene: &'a Scene,
    /// The characters that a cell takes. Below 3 there is no room for labels.
    cell: usize,
    /// The width of the margin that names each row's first seat, where the cells cannot.
    margin: usize,
    raster: Raster<'a>,
}

/// The scene for a window this many characters wide: with labels if they fit, else as a map, else in panels.
pub fn draw(scene: &Scene, width: usize) -> String {
    let longest = scene.spots.iter().map(|spot| spot.label.chars().count()).max().unwrap_or(0);
    let raster = Raster::of(scene, MOST_LINES, MOST_PANELS * width.clamp(10, 1000));
    let columns = raster.grid.columns;
    let margin = if longest == 0 { 0 } else { longest + 1 };
    let (cell, margin) = match width {
        _ if longest > 0 && columns * (longest + 1).max(3) <= width => ((longest + 1).max(3), 0),
        _ if margin + 2 * columns <= width => (2, margin),
        _ => (1, margin),
    };
    let layout = Layout { scene, cell, margin, raster };
    let across = (width.saturating_sub(margin) / cell).max(10);
    let mut text = String::new();
    for first in (0..columns).step_by(across).take(MOST_PANELS) {
        let panel = first..columns.min(first + across);
        if across < columns {
            let _ = writeln!(text, "Columns {} to {} of {columns}", panel.start + 1, panel.end);
        }
        layout.panel(&mut text, &panel);
    }
    if layout.raster.is_cut || across * MOST_PANELS < columns {
        text += "The room goes on beyond this; --svg draws all of it.\n";
    }
    text + &layout.legend(width)
}

impl Layout<'_> {
    fn panel(&self, text: &mut String, columns: &Range<usize>) {
        let front =
            format!("{:margin$}{:─^width$}\n", "", " front ", margin = self.margin, width = columns.len() * self.cell);
        let labelled = self.cell > 2 || self.margin > 0;
        if labelled && self.scene.front == Front::Top {
            *text += &front;
        }
        for y in 0..self.raster.by_line.len() {
            *text += self.line(y, columns).trim_end();
            text.push('\n');
        }
        if self.scene.front == Front::Bottom {
            *text += &front;
        }
    }

    fn line(&self, y: usize, columns: &Range<usize>) -> String {
        let (grid, cell) = (&self.raster.grid, self.cell);
        let mut spots = self.raster.by_line[y].iter().filter(|(x, _)| columns.contains(x)).peekable();
        let first = spots.peek().filter(|_| self.margin > 0).map_or("", |(_, spot)| &spot.label);
        let mut text = format!("{first:0$}", self.margin);
        for x in columns.clone() {
            let (shown, style) = match (spots.next_if(|(column, _)| *column == x), grid.cells[grid.index(y, x)]) {
                (Some((_, spot)), _) => self.spot(spot),
                (_, Cell::Wall) => ("X".repeat(cell), filled(paint::WALL)),
                (_, Cell::Door) => ("@".to_owned(), filled(paint::DOOR).bold()),
                (_, Cell::Outlet) => ("*".to_owned(), nearest(paint::OUTLET).on_default().bold()),
                _ if matches!(self.scene.floor, Floor::Placed(_)) => (String::new(), Style::new()),
                _ => (".".to_owned(), Style::new().dimmed()),
            };
            let _ = write!(text, "{style}{shown:cell$}{style:#}");
        }
        let notes: Vec<&str> = self
            .raster
            .notes
            .iter()
            .filter(|note| note.line == y && columns.contains(&note.column))
            .map(|note| &*note.text)
            .collect();
        if !notes.is_empty() {
            let _ = write!(text, " ← {}", notes.join(" · "));
        }
        text
    }

    fn spot(&self, spot: &Spot) -> (String, Style) {
        let shown = match spot.badges.first() {
            _ if self.cell <= 2 => spot.glyph.to_string(),
            _ if spot.paint == Paint::Unusable => format!("{}!", spot.label),
            _ if spot.glyph == 'o' => format!("{}=", spot.label),
            Some(&badge) => format!("{}{}", spot.label, sign(badge)),
            None => spot.label.clone(),
        };
        let plain = matches!(spot.paint, Paint::Empty | Paint::Unusable);
        (shown, if plain { Style::new() } else { filled(spot.paint.colour()) })
    }

    fn legend(&self, width: usize) -> String {
        let scene = self.scene;
        let has = |glyph: char| scene.spots.iter().any(|spot| spot.glyph == glyph);
        let mut entries: Vec<String> = Vec::new();
        if self.cell > 2 {
            entries.extend(
                Badge::ALL
                    .into_iter()
                    .filter(|&badge| scene.has_badge(badge))
                    .map(|badge| format!("{} {}", sign(badge), badge.meaning())),
            );
            entries.extend(
                [('B', "! not usable"), ('o', "= taken")]
                    .iter()
                    .filter(|entry| has(entry.0))
                    .map(|entry| entry.1.to_owned()),
            );
        } else {
            let teams = scene.spots.iter().any(|spot| matches!(spot.paint, Paint::Group(_)));
            let glyphs =
                [('#', "seat"), ('L', "left-handed"), ('A', "accessible"), ('B', "not usable"), ('o', "taken")];
            let shown = glyphs.iter().filter(|&&(glyph, _)| has(glyph) && !(teams && glyph == 'o'));
            entries.extend(
                shown.map(|(glyph, meaning)| format!("{glyph} {meaning}")).chain(teams.then(|| "a-z teams".to_owned())),
            );
        }
        let fixtures = [(Cell::Door, "@ door"), (Cell::Outlet, "* outlet"), (Cell::Wall, "X wall")];
        entries.extend(fixtures.iter().filter(|(cell, _)| scene.has(*cell)).map(|(_, entry)| (*entry).to_owned()));
        let mut lines: Vec<String> = Vec::new();
        for entry in entries {
            match lines.last_mut().filter(|line| line.len() + 3 + entry.len() <= width) {
                Some(line) => line.extend(["   ", &entry]),
                None => lines.push(entry),
            }
        }
        if let Some([near, far]) = &scene.scale {
            let swatch = |step: u8| format!("{0}·{0:#}", filled(Paint::Shade(f32::from(step) / 7.0).colour()));
            lines.push(format!("{near} {} {far}", (0..8).map(swatch).collect::<String>()));
        }
        format!("\n{}\n", lines.join("\n"))
    }
}
