//! The invigilators' rota: read, made, saved and printed.

mod swap;
mod view;

use std::path::{Path, PathBuf};

use super::print::fingerprint::of_bytes;
use super::print::pack;
use super::state::{Choice, Folder, Reading, Schedule, Snapshot, Workspace};
use super::storage::bytes;
use crate::draw::pages::{MARK, Stamp, rota as page};
use crate::error::{Code, Error};
use crate::formats::source::Source;
use crate::formats::staff::{Resolver, RotaFile};
use crate::message::{Key, message};
use crate::rota::{Demand, Rota};
pub use crate::rota::{Staffed, Summary as RotaSummary};
use crate::text::list;

/// The duties that an event's plans need, with its rota's file as it was then.
pub struct Duties {
    demand: Demand,
    reading: Reading,
    folder: Folder,
    /// Empty if there is none.
    bytes: Vec<u8>,
    file: Result<RotaFile, Error>,
}

impl Schedule {
    /// It must be of all the sittings.
    pub fn duties(&self) -> Result<Duties, Error> {
        let snapshots = self.sittings.iter().map(|sitting| sitting.snapshot.as_ref().map_err(Error::clone));
        self.duties_with(&snapshots.collect::<Result<Vec<_>, _>>()?)
    }

    /// The same by newer snapshots of its sittings.
    pub fn duties_with(&self, snapshots: &[&Snapshot]) -> Result<Duties, Error> {
        let each = || self.sittings.iter().zip(snapshots);
        if snapshots.iter().any(|snapshot| snapshot.plan().is_err()) {
            let unplanned = each().filter(|(_, own)| own.plan().is_err()).filter_map(|(own, _)| own.name.as_ref());
            let of = Some(list(unplanned, 4)).filter(|names| !names.is_empty()).map(|names| format!(" of {names}"));
            return Err(Code::NoPlan.error(format!("The rota needs the plan{} first.", of.unwrap_or_default())));
        }
        let mut seated = Vec::new();
        for (sitting, snapshot) in each() {
            let has_begun = !sitting.workspace.session().present(snapshot)?.is_empty();
            seated.push((snapshot.event(), &snapshot.seated()?.seating[..], has_begun));
        }
        let folder = self.sittings[0].workspace.folder.of_sitting(None);
        let (demand, bytes) = (self.reading.period.demand(&seated)?, folder.rota_bytes()?);
        let file = read(&folder, &self.reading, &demand, &bytes);
        Ok(Duties { demand, reading: self.reading.clone(), folder, bytes, file })
    }

    /// The duties of an event that has a staff list and no open question.
    pub(super) fn duties_for_rota(&self) -> Result<Duties, Error> {
        if !self.has_staff_list() {
            return Err(
                Code::Incomplete.error(message!("There is no rota until you add {}.", Key::StaffFile.in_full()))
            );
        }
        self.require_answers().and_then(|()| self.duties())
    }

    /// Whether the seats may yet go to other rooms.
    fn has_broken_plan(&self) -> bool {
        self.sittings
            .iter()
            .flat_map(|sitting| &sitting.snapshot)
            .any(|own| own.faults().is_ok_and(|found| !found.is_empty()))
    }

    pub fn has_staff_list(&self) -> bool {
        self.event().has_staff_list()
    }
}

fn read(
    folder: &Folder,
    Reading { settings, period, .. }: &Reading,
    demand: &Demand,
    bytes: &[u8],
) -> Result<RotaFile, Error> {
    if bytes.is_empty() {
        return Ok(RotaFile::default());
    }
    let source = Source { path: folder.rota_path(), bytes: bytes.to_vec() };
    RotaFile::read(&source, settings, &Resolver::new(demand, &period.week, settings, folder))
}

impl Folder {
    fn rota_bytes(&self) -> Result<Vec<u8>, Error> {
        let path = self.rota_path();
        if self.store.exists(&path) { Ok(self.store.read(&path)?.bytes) } else { Ok(Vec::new()) }
    }
}

impl Workspace {
    /// Of the whole event, whichever sitting this is.
    pub fn duties(&self) -> Result<Duties, Error> {
        self.schedule(Choice::All, None)?.duties_for_rota()
    }

    /// The page `rota.html` as it would be printed now.
    pub fn rota_sheets(&self) -> Result<Vec<u8>, Error> {
        let schedule = self.schedule(Choice::All, None)?;
        if schedule.has_broken_plan() {
            return Err(Code::BreaksRules.error("Repair the seating plans first."));
        }
        schedule.duties_for_rota()?.sheets()
    }

    /// Puts the rota's sheets into a pack, by default the event's. An error is why it has none.
    pub fn print_rota(&self, duties: Option<&Duties>, folder: Option<&Path>) -> Result<(), Error> {
        let folder = folder.map_or_else(|| self.folder.of_sitting(None).pack_path(), Path::to_owned);
        let sheets = duties.map(Duties::sheets).transpose();
        let made = sheets.iter().flatten().map(|sheets| (page::FILE, bytes(move || sheets)));
        let left_out: &[&str] = if matches!(sheets, Ok(Some(_))) { &[] } else { &[page::FILE] };
        pack::replace(self.folder.store, &folder, made.collect(), left_out, MARK)?;
        sheets.map(drop)
    }

    /// The same for the pages, which say for themselves what is wrong with a rota.
    pub(super) fn print_rota_if_sound(&self, duties: Option<&Duties>) -> Result<(), Error> {
        self.print_rota(duties.filter(|own| own.sound_rota().is_ok()), None)
    }

    /// The same where no schedule is open. Without a staff list none needs to be.
    pub fn print_any_rota(&self) -> Result<(), Error> {
        let has_list = self.folder.read_settings()?.spec.staff_file().is_some();
        self.print_rota_if_sound(has_list.then(|| self.duties().ok()).flatten().as_ref())
    }
}

impl Duties {
    pub fn path(&self) -> PathBuf {
        self.folder.rota_path()
    }

    /// `None` until one has been made.
    fn rota(&self) -> Result<Option<&Rota>, Error> {
        self.file.as_ref().map(|file| self.has_rota().then_some(&file.rota)).map_err(Error::clone)
    }

    /// One that breaks no rule. It may have open duties.
    fn sound_rota(&self) -> Result<&Rota, Error> {
        let rota = self.rota()?.ok_or_else(|| Code::NoPlan.error("There is no rota yet."))?;
        let first = self.demand.breaches(rota).into_iter().next();
        first.map_or(Ok(rota), |breach| Err(Code::BreaksRules.error(format!("Repair the rota first: {breach}."))))
    }

    /// With no rota, every duty is open.
    pub fn audit(&self) -> Result<RotaSummary, Error> {
        Ok(self.demand.audit(self.rota()?.unwrap_or(&Rota::default())))
    }

    pub fn has_rota(&self) -> bool {
        !self.bytes.is_empty()
    }

    /// Makes or repairs the rota, and checks it.
    pub fn propose(&self, is_fresh: bool) -> Result<(Rota, RotaSummary), Error> {
        let old = if is_fresh { None } else { self.rota()? };
        let (rota, summary) = self.demand.propose(old);
        match summary.broken.first() {
            Some(breach) => {
                Err(Code::Internal.error(format!("the new rota breaks a rule, so it is not used: {breach}")))
            }
            None => Ok((rota, summary)),
        }
    }

    /// Returns whether the file had to be written. One that has these duties stays as it was typed.
    pub fn save(&mut self, rota: &Rota) -> Result<bool, Error> {
        let is_same = |old: &Rota| old.strays.is_empty() && old.duties == rota.duties;
        if self.rota().is_ok_and(|old| old.is_some_and(is_same)) {
            return Ok(false);
        } else if self.folder.rota_bytes()? != self.bytes || !self.reading.stamps.are_current() {
            return Err(stale());
        }
        let (folder, settings) = (&self.folder, &self.reading.settings);
        folder.store.spare_inputs(&self.path(), settings.named_files().map(|own| folder.path(own)))?;
        folder.make_state()?;
        self.bytes = self.file.clone().unwrap_or_default().bytes_with(&self.demand, rota);
        self.file = read(folder, &self.reading, &self.demand, &self.bytes);
        folder.store.replace(&self.path(), &self.bytes).map(|()| true)
    }

    /// It changes with any duty, and with its hours.
    fn fingerprint(&self, rota: &Rota) -> String {
        let posts = self.demand.posts.iter().map(|post| format!("{} {} ", post.hours(), post.needed));
        of_bytes(&[RotaFile::default().bytes_with(&self.demand, rota), posts.collect::<String>().into_bytes()].concat())
    }

    /// The page `rota.html`.
    fn sheets(&self) -> Result<Vec<u8>, Error> {
        let (rota, mut text) = (self.sound_rota()?, String::new());
        let fingerprint = &self.fingerprint(rota);
        let stamp =
            Stamp { title: &self.reading.period.whole.event.title, fingerprint, contents: "", is_of_rota: true };
        page::page(&stamp, &self.demand, rota, &mut |part| text += &part.0);
        Ok(text.into_bytes())
    }

    /// Whether the event's pack has sheets of another rota.
    pub fn has_old_sheets(&self) -> bool {
        let printed = self.folder.store.own_text(&self.folder.pack_path().join(page::FILE));
        printed.is_some_and(|old| old.contains(MARK) && !self.sheets().is_ok_and(|new| new == old.as_bytes()))
    }
}

fn stale() -> Error {
    Code::Stale.error("The rota, the staff or the plans were changed elsewhere, so this was not saved. Look again.")
}
