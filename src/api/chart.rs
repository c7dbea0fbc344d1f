//! The plan for a projector: one room with names only.

use serde::{Deserialize, Serialize};

use super::state::Visit;
use crate::draw::pages::{Pack, Stamp};
use crate::error::{Code, Error};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct ChartRequest {
    /// By default the first.
    room: Option<String>,
    /// As it is seen from the front.
    is_turned: Option<bool>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChartView {
    /// Those that are public and in use.
    rooms: Vec<String>,
    room: Option<String>,
    svg: Option<String>,
    /// How many people have no seat.
    unseated: usize,
}

/// As with the print pack, a plan that is in doubt is not shown.
pub fn read(on: &Visit, request: &ChartRequest) -> Result<ChartView, Error> {
    let snapshot = on.workspace().open()?;
    let plan = snapshot.plan()?;
    snapshot.require_answers()?;
    if !snapshot.faults()?.is_empty() {
        return Err(Code::BreaksRules.error("The plan needs a repair first."));
    }
    let pack = Pack::new(snapshot.event(), plan, Stamp::default());
    let asked = pack.charted_rooms().find(|&(_, name)| Some(name) == request.room.as_deref());
    let shown = asked.or_else(|| pack.charted_rooms().next());
    Ok(ChartView {
        rooms: pack.charted_rooms().map(|(_, name)| name.to_owned()).collect(),
        room: shown.map(|(_, name)| name.to_owned()),
        svg: shown.map(|(room, _)| pack.projected(room, request.is_turned == Some(true))),
        unseated: plan.seating.iter().filter(|place| place.is_none()).count(),
    })
}
