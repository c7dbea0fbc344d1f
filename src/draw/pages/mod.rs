//! The print pack's pages. Each is one self-contained file that prints on A4 and on Letter.

mod cards;
mod chart;
mod columns;
mod courses;
mod covers;
mod doors;
mod find;
mod guests;
mod index;
mod labels;
mod lists;
mod map_sheets;
mod maps;
mod name_map;
mod pack;
mod place_cards;
mod public;
mod ranges;
mod reprint;
mod rooms;
pub mod rota;
mod round_cards;
mod sheets;
mod sign_in;
mod stamp;
mod tables;
mod teams;
mod times;
mod timetables;
pub mod week;

pub use index::SOME_CARDS;
pub use pack::{Pack, Reprint};
pub use stamp::{MARK, Out, Stamp};

use crate::event::{Event, EventKind};

#[derive(Clone, Copy)]
pub struct Page<Render> {
    pub file: &'static str,
    title: &'static str,
    purpose: &'static str,
    pub render: Render,
    /// Whether an event's pack has it.
    pub is_for: fn(&Event) -> bool,
}

type PackPage = Page<fn(&Pack, Out)>;

impl<Render: Copy> Page<Render> {
    const fn new(file: &'static str, render: Render, title: &'static str, purpose: &'static str) -> Self {
        Self { file, title, purpose, render, is_for: |_| true }
    }

    const fn only(self, is_for: fn(&Event) -> bool) -> Self {
        Self { is_for, ..self }
    }
}

pub const PAGES: [PackPage; 14] = [
    PackPage::new("index.html", index::page, "Overview", "For you: head counts and notes."),
    PackPage::new("chart.html", chart::page, "Seating chart", "Public. The room with names only.")
        .only(|event| event.printing.kind.is_informal()),
    PackPage::new("guests.html", guests::page, "Guest list", "Public. By name and by table, for the entrance.")
        .only(|event| event.printing.kind == EventKind::Dinner),
    PackPage::new("ranges.html", ranges::page, "Door notice", "Public. Which numbers sit in which room.")
        .only(|event| event.order().is_some()),
    PackPage::new("doors.html", doors::page, "Door lists", "Public. Pin them up outside the rooms."),
    PackPage::new("teams.html", teams::page, "Door list by team", "Public. Each team, with its people and seats.")
        .only(|event| teams::shown(event).is_some()),
    PackPage::new("rooms.html", rooms::page, "Entrance maps", "Public. Each room with its seat numbers only."),
    PackPage::new("find.html", find::page, "Find my seat", "Public. One file to send round; works offline on a phone."),
    PackPage::new("cards.html", cards::page, "Desk cards", "Cut them out, and lay them down in their order."),
    PackPage::new(
        "covers.html",
        covers::page,
        "Cover sheets",
        "Staff only: what to carry to each room, and who has which arrangement.",
    ),
    PackPage::new("maps.html", maps::page, "Staff maps", "Staff only: names, groups, needs and notes."),
    PackPage::new(
        "tables.html",
        tables::page,
        "Lists by table",
        "Staff only: who is at each table, with notes and counts.",
    )
    .only(Event::has_tables),
    PackPage::new(
        "sign-in.html",
        sign_in::page,
        "Sign-in sheets",
        "To pass round: everyone in the room, with a box to sign.",
    ),
    PackPage::new(
        "courses.html",
        courses::page,
        "Lists by course",
        "Staff only: each course's rooms and people, with a box for each script.",
    )
    .only(Event::has_courses),
];

/// The file of each page that any pack may have.
pub fn page_files() -> impl Iterator<Item = &'static str> {
    PAGES.iter().map(|page| page.file).chain(week::PAGES.iter().map(|page| page.file)).chain([rota::FILE])
}

/// The files of those pages that an event's pack does not have.
pub fn left_out<Render>(pages: &[Page<Render>], event: &Event) -> Vec<&'static str> {
    pages.iter().filter(|page| !(page.is_for)(event)).map(|page| page.file).collect()
}

/// One of a pack's files, as a list of them shows it.
#[derive(serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PackFile {
    file: &'static str,
    title: &'static str,
    purpose: &'static str,
    /// Whether such an event usually wants it. The others are folded away.
    is_usual: bool,
}

/// Its file, title and purpose. It is in the pack of the whole event.
fn rota_file(event: &Event) -> Option<(&'static str, &'static str, &'static str)> {
    event.has_staff_list().then_some((rota::FILE, "Rota", "Staff only: the invigilators, by room and by person."))
}

pub fn contents(event: &Event, has_sittings: bool) -> Vec<PackFile> {
    let kind = event.printing.kind;
    let is_usual = |file: &str| match kind {
        EventKind::Classroom => ["chart.html", "cards.html", "maps.html"].contains(&file),
        EventKind::Dinner => ["chart.html", "guests.html", "cards.html", "tables.html", "find.html"].contains(&file),
        EventKind::Exam | EventKind::ExamWeek | EventKind::Contest => true,
    };
    let pages = PAGES
        .iter()
        .filter(|page| (page.is_for)(event))
        .map(|page| (page.file, if page.file == "cards.html" { cards::title(kind) } else { page.title }, page.purpose));
    let spreadsheets = [
        ("plan.xlsx", "Workbook", "Staff only: the plan, and a sheet for each room."),
        ("mail-merge.csv", "Mail merge", "Staff only: to e-mail each person their seat."),
    ];
    let listed = |(file, title, purpose)| PackFile { file, title, purpose, is_usual: is_usual(file) };
    pages.chain(rota_file(event).filter(|_| !has_sittings)).chain(spreadsheets).map(listed).collect()
}
