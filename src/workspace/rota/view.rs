//! The staff and their duties, as the pages show them.

use serde::Serialize;

use super::Duties;
use crate::error::{Code, Diagnostic, Error};
use crate::event::Invigilator;
use crate::message::Message;
use crate::rota::{Demand, Rota};
use crate::text::digest;
use crate::workspace::state::{Choice, Workspace};

#[derive(Serialize, Default)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RotaView {
    version: String,
    staff: Vec<StaffRow>,
    /// None until every sitting has a plan.
    posts: Vec<PostRow>,
    questions: Vec<Diagnostic>,
    has_rota: bool,
    has_broken_plan: bool,
    /// Why `rota.csv` cannot be read.
    unreadable: Option<Message>,
    broken: Vec<String>,
    shortages: Vec<String>,
    aims: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct StaffRow {
    id: String,
    name: String,
    most: Option<usize>,
    away: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PostRow {
    sitting: String,
    room: String,
    hours: String,
    people: usize,
    needed: usize,
    /// Whether its sitting has check-ins.
    has_begun: bool,
    /// Places among the staff.
    holders: Vec<usize>,
}

impl Workspace {
    pub fn rota_view(&self) -> Result<RotaView, Error> {
        let schedule = self.schedule(Choice::All, None)?;
        let row = |own: &Invigilator| StaffRow {
            id: own.id.clone(),
            name: own.name.clone(),
            most: own.most,
            away: own.away_in_words.clone(),
        };
        let staff = schedule.reading.period.staff.iter().map(row).collect();
        let questions = schedule.require_answers().err().map(|open| open.diagnostics).unwrap_or_default();
        let view = match schedule.duties() {
            Err(error) if error.code == Code::NoPlan => RotaView::default(),
            duties => duties?.view(schedule.has_staff_list() && questions.is_empty()),
        };
        Ok(RotaView { staff, questions, has_broken_plan: schedule.has_broken_plan(), ..view })
    }
}

impl Duties {
    /// It changes with all that a place in the view could mean.
    pub(super) fn version(&self, rota: &Rota) -> String {
        let ids: Vec<&str> = self.demand.staff.iter().map(|own| own.id.as_str()).collect();
        let posts: Vec<String> = (0..self.demand.posts.len()).map(|post| self.demand.describe(post)).collect();
        format!("{:016x}", digest(format!("{:?}", (ids, posts, &rota.duties)).as_bytes()))
    }

    fn view(&self, reads_rota: bool) -> RotaView {
        let read = if reads_rota { self.rota() } else { Ok(None) };
        let unreadable = read.as_ref().err().map(Message::from);
        let rota = read.ok().flatten().cloned();
        let (has_rota, rota) = (rota.is_some(), rota.unwrap_or_default());
        let (Demand { posts, sittings, rooms, .. }, summary) = (&self.demand, self.demand.audit(&rota));
        let row = |(index, post): (usize, &crate::rota::Post)| PostRow {
            sitting: sittings[post.sitting].clone(),
            room: rooms[post.room].clone(),
            hours: post.hours(),
            people: post.people,
            needed: post.needed,
            has_begun: post.has_begun,
            holders: rota.at(index).iter().map(|duty| duty.person).collect(),
        };
        RotaView {
            version: self.version(&rota),
            posts: posts.iter().enumerate().map(row).collect(),
            has_rota,
            unreadable,
            broken: summary.broken,
            shortages: if has_rota { summary.shortages } else { Vec::new() },
            aims: summary.aims,
            ..RotaView::default()
        }
    }
}
