//! The lists of who came, as downloads.

use jiff::tz::TimeZone;
use serde::Deserialize;

use super::exchange::{Request, Response};
use super::role::Role;
use super::state::Visit;
use crate::error::Error;
use crate::text::quoted;
use crate::workspace::AttendanceList;
use crate::workspace::state::Choice;

#[derive(Deserialize)]
struct Clock {
    /// The reader's, such as Europe/London.
    zone: Option<String>,
}

fn zone(request: &Request) -> Result<TimeZone, Error> {
    let named = |name: String| {
        TimeZone::get(&name).map_err(|_| Error::new(format!("There is no time zone {}.", quoted(&name))))
    };
    request.query::<Clock>()?.zone.map_or_else(|| Ok(TimeZone::system()), named)
}

fn download(request: &Request, list: &AttendanceList, name: impl Fn(&str) -> String) -> Result<Response, Error> {
    let (ending, bytes) = if request.path.ends_with("xlsx") { ("xlsx", list.workbook()?) } else { ("csv", list.csv()) };
    Ok(Response::download(&name(ending), bytes))
}

/// The door desk's link shows no column of the roster, and so no course.
pub fn of_sitting(on: &Visit, request: &Request) -> Result<Response, Error> {
    let list = on.workspace().attendance(&zone(request)?, on.role == Role::Organiser)?;
    download(request, &list, |ending| on.workspace().file_name("attendance", ending))
}

pub fn of_all(on: &Visit, request: &Request) -> Result<Response, Error> {
    let list = on.workspace().schedule(Choice::All, None)?.attendance(&zone(request)?)?;
    download(request, &list, |ending| format!("attendance of all sittings.{ending}"))
}
