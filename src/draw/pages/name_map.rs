//! A room with its people's names, on one sheet if at all possible: on their seats, or else in a list under the map.

use std::cell::LazyCell;

use maud::{Markup, html};

use super::columns::{Columns, Entry, Group, Style};
use super::labels::{chair_number, with_chair_numbers, with_short_labels};
use super::map_sheets::{KEY_LINE, MapSheets, Paper};
use super::stamp::Stamp;
use crate::draw::svg::wrapped;
use crate::draw::{Chairs, Paint, Scene};
use crate::room::Room;

pub(super) const STYLE: &str = concat!(include_str!("maps.css"), include_str!("columns.css"));
/// Up to so many people get larger paper, if that is what one sheet takes.
const ONE_SHEET: usize = 150;
/// No sheet holds more.
const MOST_ON_A_SHEET: usize = 500;

/// What is written of the person on a seat.
pub(super) struct Named {
    pub seat: usize,
    pub captions: Vec<String>,
    /// In italics.
    pub details: Vec<String>,
}

pub(super) struct NameMap<'a> {
    pub room: &'a Room,
    /// With the seats that are taken painted.
    pub scene: Scene,
    /// In seat order.
    pub people: Vec<Named>,
    /// Whether a seat keeps its label beside a name.
    pub has_labels: bool,
    pub detail: String,
    /// What stands under the map, and its height in millimetres.
    pub key: (Markup, f32),
}

impl NameMap<'_> {
    pub fn with_names(&self) -> Scene {
        let mut scene = self.scene.clone();
        if !self.has_labels {
            scene.spots.iter_mut().for_each(|spot| spot.label.clear());
        }
        for Named { seat, captions, details } in &self.people {
            let lines = |texts: &[String]| texts.iter().flat_map(|text| wrapped(text)).collect();
            (scene.spots[*seat].captions, scene.spots[*seat].details) = (lines(captions), lines(details));
        }
        scene
    }

    pub fn render(&self, stamp: &Stamp) -> Markup {
        let named = self.with_names();
        let papers = [(Paper::Usual, MOST_ON_A_SHEET), (Paper::Large, ONE_SHEET)];
        let mut papers = papers.into_iter().filter(|&(_, most)| self.people.len() <= most);
        papers
            .find_map(|(paper, _)| self.on_seats(&named, paper, stamp).or_else(|| self.over_list(paper, stamp)))
            .or_else(|| self.before_lists(stamp))
            .unwrap_or_else(|| self.sheets(&named, Paper::Usual, self.key.clone()).render(stamp))
    }

    fn sheets<'s>(&self, scene: &'s Scene, paper: Paper, key: (Markup, f32)) -> MapSheets<'s> {
        MapSheets {
            scene,
            detail: self.detail.clone(),
            largest: 0.45,
            matters: |spot| !matches!(spot.paint, Paint::Empty | Paint::Unusable),
            key,
            paper,
            is_tight: false,
        }
    }

    fn on_seats(&self, named: &Scene, paper: Paper, stamp: &Stamp) -> Option<Markup> {
        let easiest = if self.room.has_named_tables() { Chairs::Level } else { Chairs::Facing };
        let ways = [(easiest, 1.0), (Chairs::Level, 0.7), (Chairs::Level, 0.45), (Chairs::Sideways, 1.0)];
        // A grid is the same in each.
        ways.into_iter().take(if self.room.as_placed().is_some() { ways.len() } else { 1 }).find_map(
            |(chairs, depth)| {
                let scene = named.clone().with_chairs(chairs).flattened(depth);
                self.sheets(&scene, paper, self.key.clone()).on_one_sheet(stamp)
            },
        )
    }

    /// The room with labels alone, the easiest to read first.
    fn bare_scenes(&self) -> Vec<Scene> {
        let mut whole = self.scene.clone();
        whole.spots.iter_mut().for_each(|spot| spot.badges.clear());
        let others = if self.room.is_of_tables() {
            vec![with_chair_numbers(whole, self.room)]
        } else {
            vec![whole.clone(), with_short_labels(whole)]
        };
        let sideways = others.last().map(|short| short.clone().with_chairs(Chairs::Sideways));
        others.into_iter().chain(sideways).collect()
    }

    fn groups(&self) -> Vec<Group> {
        let entry = |Named { seat, captions, details }: &Named| Entry {
            key: chair_number(self.room, *seat).to_owned(),
            text: [captions.join(" ")]
                .iter()
                .chain(details)
                .filter(|text| !text.is_empty())
                .cloned()
                .collect::<Vec<_>>()
                .join(", "),
        };
        let group = |people: &[Named]| Group {
            heading: self.room.named_table(people[0].seat).map(str::to_owned),
            entries: people.iter().map(entry).collect(),
        };
        self.people.chunk_by(|a, b| self.room.named_table(a.seat) == self.room.named_table(b.seat)).map(group).collect()
    }

    fn over_list(&self, paper: Paper, stamp: &Stamp) -> Option<Markup> {
        let (groups, scenes, (width, height)) = (self.groups(), self.bare_scenes(), paper.areas()[0]);
        let with_list = |size| {
            let block = |across| Columns::new(&groups, Style { size, across, width, is_key_first: true }).block(height);
            let (list, tall) = (2..=8).filter_map(block).min_by(|a, b| a.1.total_cmp(&b.1))?;
            Some((html! { (list) (self.key.0) }, tall + self.key.1))
        };
        // Setting the list takes most of a pack's time, and the first size often does.
        let keys = [10.0, 8.5, 7.5, 6.8, 6.1].map(|size| LazyCell::new(move || with_list(size)));
        let mut choices =
            scenes.iter().flat_map(|scene| keys.iter().filter_map(move |key| Some((scene, (**key).clone()?))));
        choices
            .find_map(|(scene, key)| MapSheets { is_tight: true, ..self.sheets(scene, paper, key) }.on_one_sheet(stamp))
    }

    /// A large room of tables: the floor, and then its names.
    fn before_lists(&self, stamp: &Stamp) -> Option<Markup> {
        let scenes = self.room.is_of_tables().then(|| self.bare_scenes())?;
        let key = (html! { div.key { p { "The names are on the next sheet." } } (self.key.0) }, KEY_LINE + self.key.1);
        let sheets = |scene| MapSheets { is_tight: true, ..self.sheets(scene, Paper::Usual, key.clone()) };
        let floor = scenes.iter().find_map(|scene| sheets(scene).on_one_sheet(stamp))?;
        let names = Columns::new(&self.groups(), Style { size: 8.0, across: 4, width: 186.0, is_key_first: true });
        Some(html! { (floor) (stamp.in_columns(&self.scene.title, "Who is where", &names)) })
    }
}
