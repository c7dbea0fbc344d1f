//! Writes the print pack.

use std::path::{Path, PathBuf};

use super::pack;
use crate::draw::pages::{MARK, PAGES, Pack, Reprint, SOME_CARDS, Stamp, left_out, page_files, week};
use crate::error::{Code, Error};
use crate::event::{Breach, Event, Plan, Repeats};
use crate::formats::export::Export;
use crate::formats::remarks::Remarks;
use crate::formats::{plan, timetables};
use crate::message::Audience;
use crate::proposal::summary::Change;
use crate::workspace::state::{SITTINGS, Schedule, Snapshot, Workspace};
use crate::workspace::storage::{Contents, Store, bytes};

const SPREADSHEETS: [&str; 2] = ["plan.xlsx", "mail-merge.csv"];

pub enum Printing {
    Done(Printed),
    Refused(Vec<Breach>),
}

pub struct Printed {
    pub folder: PathBuf,
    pub fingerprint: String,
    /// If only the cards that changed were made.
    pub cards: Option<CardChanges>,
    pub unseated: usize,
}

#[derive(Default)]
pub struct CardChanges {
    /// Who gets a new card.
    pub new: Vec<Change>,
    /// Whose old card is to be taken away, and from where.
    pub withdrawn: Vec<Change>,
}

impl CardChanges {
    fn of(Reprint { is_new, withdrawn, earlier }: &Reprint, event: &Event, plan: &Plan) -> Self {
        let change = |person: usize| {
            let (now, has_moved) =
                (event.entry(person, plan.seating[person]), earlier.seating[person] != plan.seating[person]);
            Change::new(&now, earlier.entries[person].as_ref().filter(|_| has_moved), Some(&now))
        };
        Self {
            new: (0..is_new.len()).filter(|&person| is_new[person]).map(change).collect(),
            withdrawn: withdrawn.iter().map(|old| Change::new(old, Some(old), None)).collect(),
        }
    }
}

/// If the earlier plan is one of a pack's spreadsheets, that pack tells all that its cards said.
fn reprint(store: Store, snapshot: &Snapshot, pack: &Pack, since: &Path) -> Result<Reprint, Error> {
    let encoding = snapshot.reading.settings.spec.encoding;
    let earlier = plan::read(&store.read(since)?, encoding, snapshot.event(), &mut Remarks::default())?;
    let index = SPREADSHEETS.iter().any(|name| since.ends_with(name)).then(|| since.with_file_name("index.html"));
    Ok(pack.compared_with(earlier, index.and_then(|index| store.own_text(&index)).as_deref()))
}

impl Workspace {
    /// The folder is by default the event's `print`. With `since`, only cards that differ from that plan's are made.
    pub fn print(&self, snapshot: &Snapshot, folder: Option<&Path>, since: Option<&Path>) -> Result<Printing, Error> {
        let (event, plan) = (snapshot.event(), snapshot.plan()?);
        let breaches = snapshot.faults()?;
        if !breaches.is_empty() {
            return Ok(Printing::Refused(breaches));
        }
        let (seating, fingerprint) = (&plan.seating, snapshot.fingerprint()?);
        let stamp = Stamp {
            title: &event.title,
            fingerprint: &fingerprint,
            contents: &snapshot.contents_with(&fingerprint)?,
            is_of_rota: false,
        };
        let mut pack = Pack::new(event, plan, stamp);
        pack.is_of_sitting = self.sitting_name().is_some();
        pack.reprint = since.map(|since| reprint(self.folder.store, snapshot, &pack, since)).transpose()?;
        let (pack, export) = (&pack, Export::new(event, plan));
        let folder = folder.map_or_else(|| self.folder.pack_path(), Path::to_owned);
        let footer = format!("Plan {fingerprint}");
        let workbook: Contents = Box::new(|draft| export.workbook(&footer, draft.scratch, draft.output));
        let spreadsheets = SPREADSHEETS.into_iter().zip([workbook, bytes(|| export.csv())]);
        let pages = PAGES.iter().filter(|page| (page.is_for)(event));
        let pages = pages.map(|page| (page.file, pack::page(move |out| (page.render)(pack, out))));
        pack::replace(self.folder.store, &folder, spreadsheets.chain(pages).collect(), &left_out(&PAGES, event), MARK)?;
        let cards = pack.reprint.as_ref().map(|reprint| CardChanges::of(reprint, event, plan));
        let unseated = seating.iter().filter(|place| place.is_none()).count();
        Ok(Printing::Done(Printed { folder, fingerprint, cards, unseated }))
    }

    /// The event's own pack, with only the cards that differ from the last one's.
    pub fn print_changes(&self, snapshot: &Snapshot) -> Result<Printing, Error> {
        self.print(snapshot, None, Some(&self.printed_plan()))
    }

    /// What that would come to. With no pack to compare with, it is nothing.
    pub fn changes_since_print(&self, snapshot: &Snapshot) -> CardChanges {
        let changes = |plan| {
            let pack = Pack::new(snapshot.event(), plan, Stamp::default());
            Ok(CardChanges::of(
                &reprint(self.folder.store, snapshot, &pack, &self.printed_plan())?,
                snapshot.event(),
                plan,
            ))
        };
        snapshot.plan().and_then(changes).unwrap_or_default()
    }

    pub fn pack_lacks_cards(&self) -> bool {
        self.printed_file("index.html").is_ok_and(|page| memchr::memmem::find(&page, SOME_CARDS.as_bytes()).is_some())
    }

    fn printed_plan(&self) -> PathBuf {
        self.folder.pack_path().join(SPREADSHEETS[1])
    }

    /// The pack for all the sittings together. Theirs are in their own folders, or below `folder` if that is given.
    pub fn print_schedule(&self, schedule: &Schedule, folder: Option<&Path>) -> Result<PathBuf, Error> {
        let (mut sittings, mut contents) = (Vec::new(), Vec::new());
        for sitting in &schedule.sittings {
            let (name, snapshot) =
                (sitting.name.as_deref().unwrap_or_default(), sitting.snapshot.as_ref().map_err(Error::clone)?);
            let own = format!("{SITTINGS}/{}", sitting.workspace.folder.sitting_folder().unwrap_or_default());
            let link =
                if folder.is_some() { format!("{own}/index.html") } else { format!("../{own}/print/index.html") };
            let fingerprint = snapshot.fingerprint()?;
            contents.push(snapshot.contents_with(&fingerprint)?);
            sittings.push(week::Sitting {
                name,
                event: snapshot.event(),
                seating: &snapshot.plan()?.seating,
                fingerprint,
                link,
            });
        }
        let all = super::fingerprint::of_bytes(
            sittings.iter().map(|sitting| sitting.fingerprint.as_str()).collect::<String>().as_bytes(),
        );
        let enrolments = schedule.reading.period.enrolments();
        let seatings: Vec<_> = sittings.iter().map(|sitting| (sitting.name, sitting.event, sitting.seating)).collect();
        let stamp = Stamp {
            title: &schedule.event().title,
            fingerprint: &all,
            contents: &contents.join(" "),
            is_of_rota: false,
        };
        let rounds: Vec<_> = sittings.iter().map(|sitting| (sitting.event, sitting.seating)).collect();
        let repeats = Repeats::of(&rounds).map(|repeats| Audience::Terminal.words(repeats.sentence()));
        let week = week::Week { event: schedule.event(), stamp, sittings: &sittings, enrolments: &enrolments, repeats };
        let (week, event) = (&week, schedule.event());
        let pages = week::PAGES.iter().filter(|page| (page.is_for)(event));
        let pages = pages.map(|page| (page.file, pack::page(move |out| (page.render)(week, out))));
        let merge = bytes(|| timetables::csv(&seatings, &enrolments, &schedule.reading.period.whole.roles.sitting));
        let (files, folder) =
            (pages.chain([(SPREADSHEETS[1], merge)]), folder.map_or_else(|| self.folder.pack_path(), Path::to_owned));
        pack::replace(self.folder.store, &folder, files.collect(), &left_out(&week::PAGES, event), MARK)
            .map(|()| folder)
    }

    /// Where its sitting's pack goes when the packs of all go to one folder.
    pub fn folder_below(&self, folder: &Path) -> Option<PathBuf> {
        Some(folder.join(SITTINGS).join(self.folder.sitting_folder()?))
    }

    /// Whether there is a pack for all the sittings together, which printing one of them leaves as it is.
    pub fn has_schedule_pack(&self) -> bool {
        self.folder.store.exists(&self.folder.of_sitting(None).pack_path().join("find.html"))
    }

    /// One of the files in the event's own pack.
    pub fn printed_file(&self, name: &str) -> Result<Vec<u8>, Error> {
        let known = page_files().chain(SPREADSHEETS).find(|known| *known == name);
        let file = known
            .and_then(|name| self.folder.store.read_up_to(&self.folder.pack_path().join(name), u32::MAX.into()).ok());
        file.map(|file| file.bytes).ok_or_else(|| Code::NotFound.error("The print pack has no such file."))
    }
}
