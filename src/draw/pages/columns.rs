//! Short entries in columns, as in a newspaper: under a map, or on sheets of their own.

use maud::{Markup, html};

use super::stamp::Stamp;
use crate::draw::typeset::{LEADING, POINTS_A_MILLIMETRE, elided, text_width, wrap};

/// In millimetres, between a sheet's banner and its foot.
const BODY: f32 = 220.0;

/// Entries that stay in one column if any holds them.
pub(super) struct Group {
    pub heading: Option<String>,
    pub entries: Vec<Entry>,
}

pub(super) struct Entry {
    /// In bold, such as a seat's label.
    pub key: String,
    pub text: String,
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    /// In points.
    pub size: f32,
    pub across: usize,
    /// Of all columns together, in millimetres.
    pub width: f32,
    pub is_key_first: bool,
}

/// A heading or an entry, broken into lines.
#[derive(Clone)]
struct Item {
    /// None for a heading.
    key: Option<String>,
    lines: Vec<String>,
}

pub(super) struct Columns {
    style: Style,
    key_width: f32,
    groups: Vec<Vec<Item>>,
}

impl Item {
    /// A heading has an empty line above it.
    fn height(&self) -> usize {
        self.lines.len() + usize::from(self.key.is_none())
    }
}

impl Columns {
    pub fn new(groups: &[Group], style: Style) -> Self {
        const MOST_LINES: usize = 6;
        // As `columns.css` has it. A key at the end of its line must not seem to start the next column's.
        let gutter = style.size * if style.is_key_first { 1.2 } else { 2.5 };
        let width = (style.width * POINTS_A_MILLIMETRE + gutter) / style.across as f32 - gutter;
        let keys = groups.iter().flat_map(|group| &group.entries).map(|entry| 1.1 * text_width(&entry.key, style.size));
        let key_width = keys.fold(0.0, f32::max).min(0.45 * width);
        let lines = |text: &str, width: f32| {
            let lines = |text: &str| wrap(text, style.size, width);
            lines(&elided(text, |text| lines(text).len() <= MOST_LINES))
        };
        let entry = |Entry { key, text }: &Entry| {
            let mut own = lines(text, width - key_width - 0.4 * style.size);
            own.resize(own.len().max(wrap(key, 1.1 * style.size, key_width + 0.1).len()), String::new());
            Item { key: Some(key.clone()), lines: own }
        };
        let group = |Group { heading, entries }: &Group| {
            let heading = heading.iter().map(|text| Item { key: None, lines: lines(text, 0.9 * width) });
            heading.chain(entries.iter().map(entry)).collect()
        };
        Self { style, key_width, groups: groups.iter().map(group).collect() }
    }

    /// In millimetres.
    fn line_height(&self) -> f32 {
        self.style.size * LEADING / POINTS_A_MILLIMETRE
    }

    fn lines(&self) -> usize {
        self.groups.iter().flatten().map(Item::height).sum()
    }

    /// Whether few entries take more than a line.
    pub fn is_tidy(&self) -> bool {
        let items = || self.groups.iter().flatten();
        10 * items().filter(|item| item.lines.len() > 1).count() <= items().count()
    }

    /// Columns of at most so many lines. A group that is cut has its heading again.
    fn cut(&self, most: usize) -> Vec<Vec<&Item>> {
        let (mut columns, mut used): (Vec<Vec<&Item>>, usize) = (Vec::new(), most);
        for group in &self.groups {
            let (heading, height) =
                (group.first().filter(|item| item.key.is_none()), group.iter().map(Item::height).sum::<usize>());
            if heading.is_some() && used + if height <= most { height } else { 5 } > most {
                used = most;
            }
            for item in group {
                if used + item.height() > most {
                    columns.push(heading.filter(|_| item.key.is_some()).into_iter().collect());
                    used = heading.filter(|_| item.key.is_some()).map_or(0, Item::height);
                }
                columns.last_mut().into_iter().for_each(|column| column.push(item));
                used += item.height();
            }
        }
        columns
    }

    /// The shortest columns, of at most `most` lines, that stand side by side.
    fn balanced(&self, most: usize) -> Option<(Vec<Vec<&Item>>, usize)> {
        let tallest = self.groups.iter().flatten().map(Item::height).max().unwrap_or(0);
        let whole = self.groups.iter().filter(|group| group.first().is_some_and(|item| item.key.is_none()));
        let longest = whole.map(|group| group.iter().map(Item::height).sum::<usize>()).filter(|&own| own <= 16).max();
        let least = self.lines().div_ceil(self.style.across).max(longest.unwrap_or(0)).max(tallest + 2);
        (least..=most).map(|lines| (self.cut(lines), lines)).find(|(columns, _)| columns.len() <= self.style.across)
    }

    /// All in one block of at most this height, with its height. Both are in millimetres.
    pub fn block(&self, most: f32) -> Option<(Markup, f32)> {
        let (columns, lines) = self.balanced((most / self.line_height()) as usize)?;
        Some((self.side_by_side(&columns), lines as f32 * self.line_height() + 2.0))
    }

    fn lines_on_a_sheet(&self) -> usize {
        (BODY / self.line_height()) as usize
    }

    pub fn sheet_count(&self) -> usize {
        self.cut(self.lines_on_a_sheet()).len().div_ceil(self.style.across)
    }

    /// A block for each sheet.
    fn sheets(&self) -> Vec<Markup> {
        let lines = self.lines_on_a_sheet();
        let columns = self.balanced(lines).map_or_else(|| self.cut(lines), |(columns, _)| columns);
        columns.chunks(self.style.across).map(|own| self.side_by_side(own)).collect()
    }

    fn side_by_side(&self, columns: &[Vec<&Item>]) -> Markup {
        let Style { size, across, width, is_key_first } = self.style;
        let key_width = (self.key_width * 10.0).ceil() / 10.0;
        html! {
            div.flow.key-last[!is_key_first] style={ "font-size:" (size) "pt;width:" (width) "mm;grid-template-columns:repeat(" (across) ",1fr);--key:" (key_width) "pt" } {
                @for column in columns { div { @for Item { key, lines } in column {
                    @if let Some(key) = key { p { b { (key) } span { bdi { (lines.concat()) } } } } @else { h3 { bdi { (lines.concat()) } } }
                } } }
            }
        }
    }
}

impl Stamp<'_> {
    pub(super) fn in_columns(&self, title: &str, detail: &str, columns: &Columns) -> Markup {
        let sheets = columns.sheets();
        html! { @for (index, sheet) in sheets.iter().enumerate() {
            section.page { (self.banner(title, detail)) (sheet) footer { span {} span { "page " (index + 1) " of " (sheets.len()) } } }
        } }
    }
}
