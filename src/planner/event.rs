//! An event that has been read, and what can be done with it.

use std::fmt;
use std::sync::Arc;

use super::audit::Audit;
use super::options::Options;
use super::plan::{Assignment, Plan};
use super::{Error, EventBuilder, in_words};
use crate::event::{self, check};
use crate::formats::event::Loaded;
use crate::formats::settings::Settings;
use crate::formats::source::Given;
use crate::proposal::{self, Member, Request};

/// People, rooms and rules. It is cheap to clone, and never changes.
#[derive(Clone)]
pub struct Event {
    loaded: Arc<Loaded>,
    warnings: Arc<[String]>,
    notes: Arc<[String]>,
    settings: Arc<Settings>,
    files: Arc<Given>,
}

impl Event {
    /// Starts an event with nobody and no room.
    pub fn builder() -> EventBuilder {
        EventBuilder::default()
    }

    pub(super) fn new(loaded: Arc<Loaded>, settings: Settings, files: Given) -> Self {
        let [warnings, notes] = [&loaded.remarks.warnings, &loaded.remarks.notes].map(|own| in_words(own).into());
        Self { loaded, warnings, notes, settings: settings.into(), files: files.into() }
    }

    /// What may not be what was meant, but changes no seat, such as a reserved tag that no seat has.
    /// Show them to the organiser.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }

    /// What was left out as the settings ask, or was not read, such as rows that `where` filters and a workbook's
    /// other sheets. Show them too.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().map(String::as_str)
    }

    /// Seats everyone if it can. Look at the plan's [`status`](Plan::status).
    ///
    /// # Errors
    ///
    /// Only if the plan found fails its own check, which is a fault in hallplan.
    pub fn plan(&self, options: &Options) -> Result<Plan, Error> {
        self.propose(None, options)
    }

    /// Seats everyone, and moves as few as it can from their `old` seats. Those may be from an event with other
    /// people, rooms or rules.
    ///
    /// ```
    /// # use hallplan::planner::{Assignment, Event, Options};
    /// let event = Event::builder().person([("id", "1")]).person([("id", "2")]).room("Hall", "@###").build()?;
    /// let old = [Assignment::new("1", "Hall", "A2"), Assignment::new("2", "Hall", "A9")];
    /// let plan = event.repair(&old, &Options::new())?;
    /// assert_eq!(plan.seats()[0], old[0]);
    /// assert!(plan.moved().eq(["2"]));
    /// # Ok::<(), hallplan::planner::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`plan`](Self::plan).
    pub fn repair(&self, old: &[Assignment], options: &Options) -> Result<Plan, Error> {
        self.propose(Some(&self.matched(old)), options)
    }

    /// Lists every rule that these seats break, whoever chose them.
    ///
    /// ```
    /// # use hallplan::planner::{Assignment, Event};
    /// let event = Event::builder().person([("id", "1")]).person([("id", "2")]).room("Hall", "@##").build()?;
    /// let audit = event.check(&[Assignment::new("1", "Hall", "A1"), Assignment::new("2", "Hall", "A1")]);
    /// assert!(!audit.is_valid());
    /// assert_eq!(audit.breaches()[0].rule(), "shared");
    /// # Ok::<(), hallplan::planner::Error>(())
    /// ```
    #[must_use]
    pub fn check(&self, seats: &[Assignment]) -> Audit {
        let (event, plan) = (&self.loaded.event, self.matched(seats));
        Audit::new(proposal::audit::Audit::new(event, &plan, &[], check(event, &plan)))
    }

    fn matched(&self, seats: &[Assignment]) -> event::Plan {
        let event = &self.loaded.event;
        event::Plan::new(event, &event.ids(), seats.iter().map(|seat| seat.0.clone()).collect())
    }

    fn propose(&self, before: Option<&event::Plan>, options: &Options) -> Result<Plan, Error> {
        let request = Request { before, options: options.0.clone(), ..Request::default() };
        let only = Member { name: None, event: &self.loaded.event, request, is_wanted: true };
        let (plan, summary) = proposal::propose(&[only], &self.settings, &*self.files).map_err(Error)?.remove(0);
        Ok(Plan::new(plan, summary))
    }
}

impl fmt::Debug for Event {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let event::Event { people, rooms, .. } = &self.loaded.event;
        formatter
            .debug_struct("Event")
            .field("people", &people.len())
            .field("rooms", &rooms.len())
            .finish_non_exhaustive()
    }
}
