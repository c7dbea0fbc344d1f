//! A room's picture on paper: on one sheet, turned to suit, or in as few parts as keep its type legible.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use maud::{Markup, html};

use super::stamp::Stamp;
use crate::draw::svg::{self, Frame, Window};
use crate::draw::{Scene, Spot};

/// The millimetres to a unit of the picture at which its smallest type is just over 6 points.
const LEGIBLE: f32 = 0.18;
/// The height of a line of the key, in millimetres.
pub(super) const KEY_LINE: f32 = 4.2;
const LEGEND_WIDTH: usize = 640;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Paper {
    /// A4 or Letter.
    Usual,
    /// A3 or Tabloid.
    Large,
}

impl Paper {
    /// The space for a map and its key in millimetres, upright and turned, as `maps.css` has it.
    pub fn areas(self) -> [(f32, f32); 2] {
        match self {
            Self::Usual => [(186.0, 213.0), (252.0, 147.0)],
            Self::Large => [(255.0, 354.0), (393.0, 216.0)],
        }
    }
}

/// How a room lies on its sheets.
struct Layout {
    is_turned: bool,
    /// In millimetres, without the key.
    area: (f32, f32),
    /// The parts that matter, and how many there are in all.
    windows: Vec<Window>,
    parts: usize,
    /// The millimetres to a unit, in the part that has fewest.
    scale: f32,
}

pub(super) struct MapSheets<'a> {
    pub scene: &'a Scene,
    pub detail: String,
    /// The most millimetres to a unit.
    pub largest: f32,
    /// Parts with no such seat are left out.
    pub matters: fn(&Spot) -> bool,
    /// What stands under the map, and its height in millimetres on an upright sheet.
    pub key: (Markup, f32),
    pub paper: Paper,
    /// Whether its seats have hardly a margin round their labels.
    pub is_tight: bool,
}

impl MapSheets<'_> {
    fn frame(&self) -> Frame {
        if self.is_tight { Frame::tight(self.scene) } else { Frame::snug(self.scene) }
    }

    fn scale(&self, frame: &Frame, (width, height): (f32, f32)) -> f32 {
        (width / frame.width() as f32).min(height / frame.height() as f32).min(self.largest)
    }

    fn layout(&self, whole: &Frame) -> Layout {
        let [upright, turned] = [false, true].map(|is_turned| {
            let (width, height) = self.paper.areas()[usize::from(is_turned)];
            let area = (width, height - self.key.1);
            let (windows, parts) = self.split(whole, area);
            let scales = windows.iter().map(|window| self.scale(&whole.part(window.clone()), area));
            Layout { is_turned, area, scale: scales.fold(f32::MAX, f32::min), windows, parts }
        });
        let merit =
            |own: &Layout| (own.scale >= LEGIBLE, Reverse(own.windows.len()), own.parts == 1, (own.scale * 1e3) as u32);
        if merit(&turned) > merit(&upright) { turned } else { upright }
    }

    pub fn is_one_sheet(&self) -> bool {
        self.layout(&self.frame()).parts == 1
    }

    /// If one legible sheet holds all that matters.
    pub fn on_one_sheet(&self, stamp: &Stamp) -> Option<Markup> {
        let whole = self.frame();
        let layout = self.layout(&whole);
        (layout.windows.len() == 1 && layout.scale >= LEGIBLE).then(|| self.pages(&whole, &layout, stamp))
    }

    pub fn render(&self, stamp: &Stamp) -> Markup {
        let whole = self.frame();
        self.pages(&whole, &self.layout(&whole), stamp)
    }

    fn pages(&self, whole: &Frame, layout: &Layout, stamp: &Stamp) -> Markup {
        let (scene, Layout { is_turned, area, windows, parts, .. }) = (self.scene, layout);
        let detail =
            if self.paper == Paper::Large { format!("{} · for A3 paper", self.detail) } else { self.detail.clone() };
        let unshown = match windows.len() {
            1 => "Nobody sits in the rest of the room.".to_owned(),
            parts => format!("Nobody sits outside these {parts} parts."),
        };
        let (legend, legend_height) = svg::legend(scene, LEGEND_WIDTH);
        html! { @for (index, window) in windows.iter().enumerate() {
            @let frame = whole.part(window.clone());
            @let scale = self.scale(&frame, *area);
            @let frame = frame.stretched(scene, (area.0 / scale, area.1 / scale));
            section.page.turned[*is_turned].large[self.paper == Paper::Large] { div.sheet {
                (stamp.banner(&scene.title, &detail))
                div.map {
                    svg viewBox={ "0 0 " (frame.width()) " " (frame.height()) } role="img" aria-label={ "Map of " (scene.title) }
                        style={ "width:" (frame.width() as f32 * scale) "mm;height:" (frame.height() as f32 * scale) "mm" } { (svg::room(scene, &frame)) }
                }
                (self.key.0)
                footer {
                    svg.legend viewBox={ "0 0 " (LEGEND_WIDTH) " " (legend_height) } { (legend) }
                    @if *parts > 1 {
                        span {
                            @if windows.len() > 1 { b { "Part " (index + 1) " of " (windows.len()) (self.seats_in(&frame)) } br; }
                            @if *parts > windows.len() { (unshown) }
                        }
                        (locator(whole, window))
                    }
                }
            } }
        } }
    }

    fn seats_in(&self, frame: &Frame) -> String {
        let mut shown = self.scene.spots.iter().filter(|spot| frame.shows(spot.y, spot.x) && !spot.label.is_empty());
        shown
            .next()
            .zip(shown.next_back())
            .map(|(first, last)| format!(": {} to {}", first.label, last.label))
            .unwrap_or_default()
    }

    /// The parts that matter, and how many there are in all.
    fn split(&self, whole: &Frame, area: (f32, f32)) -> (Vec<Window>, usize) {
        let (lines, columns) = self.scene.size();
        if self.scale(whole, area) >= LEGIBLE {
            return (vec![(0..lines, 0..columns)], 1);
        }
        let span = |at: fn(&Spot) -> usize| {
            let tracks = || self.scene.spots.iter().filter(|spot| (self.matters)(spot)).map(at);
            tracks().min().unwrap_or(0)..tracks().max().unwrap_or(0) + 1
        };
        let in_use = (span(|spot| spot.y), span(|spot| spot.x));
        if self.scene.spots.iter().any(|spot| !in_use.0.contains(&spot.y) || !in_use.1.contains(&spot.x))
            && self.scale(&whole.part(in_use.clone()), area) >= LEGIBLE
        {
            return (vec![in_use], 2);
        }
        let margins = whole.margins();
        let across = runs(columns, area.0 / LEGIBLE - margins.0 as f32, |column| whole.corner(0, column).0);
        let down = runs(lines, area.1 / LEGIBLE - margins.1 as f32, |line| whole.corner(line, 0).1);
        let part = |runs: &[Range<usize>], at: usize| runs.partition_point(|run| run.end <= at);
        let parts = |matters: fn(&Spot) -> bool| -> BTreeSet<_> {
            self.scene
                .spots
                .iter()
                .filter(|spot| matters(spot))
                .map(|spot| (part(&down, spot.y), part(&across, spot.x)))
                .collect()
        };
        (
            parts(self.matters).into_iter().map(|(y, x)| (down[y].clone(), across[x].clone())).collect(),
            parts(|_| true).len(),
        )
    }
}

/// The fewest runs of about equal length, none longer than `most`, given where each track starts.
fn runs(tracks: usize, most: f32, start: impl Fn(usize) -> usize) -> Vec<Range<usize>> {
    let cut = |most: f32| {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for track in 0..tracks {
            match runs.last_mut().filter(|run| (start(track + 1) - start(run.start)) as f32 <= most) {
                Some(run) => run.end += 1,
                None => runs.push(track..track + 1),
            }
        }
        runs
    };
    let fewest = cut(most);
    (10..20_u8)
        .map(|share| cut(most * f32::from(share) / 20.0))
        .find(|runs| runs.len() == fewest.len())
        .unwrap_or(fewest)
}

/// A thumbnail of the room with this part filled in.
fn locator(whole: &Frame, (lines, columns): &Window) -> Markup {
    let ((left, top), (right, bottom)) =
        (whole.corner(lines.start, columns.start), whole.corner(lines.end, columns.end));
    html! {
        svg.locator viewBox={ "0 0 " (whole.width()) " " (whole.height()) } role="img" aria-label="Where this part is" {
            rect width="100%" height="100%" fill="#ddd" {}
            rect x=(left) y=(top) width=(right - left) height=(bottom - top) {}
        }
    }
}
