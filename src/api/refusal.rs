//! An error as an answer: a status other than 200, and JSON with a sentence and a code.

use serde::Serialize;

use super::exchange::Response;
use super::role::Role;
use crate::error::{Code, Cure, Error};
use crate::message::Message;
use crate::workspace::NO_SEAT_ADVICE;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Refusal {
    error: Message,
    code: Code,
    cure: Option<Cure>,
}

fn status(code: Code) -> u16 {
    match code {
        Code::BadInput | Code::NotARoom | Code::ClosedPipe => 400,
        Code::Storage => 503,
        Code::NeedsToken => 401,
        Code::Forbidden => 403,
        Code::UnknownId | Code::NotFound => 404,
        Code::Incomplete
        | Code::Unreadable
        | Code::UnknownNeed
        | Code::Question
        | Code::Conflict
        | Code::NoPlan
        | Code::NeedsSitting
        | Code::OtherEvent
        | Code::Stale
        | Code::BreaksRules
        | Code::NoSeat
        | Code::IdTaken
        | Code::Ignored => 409,
        Code::TooLarge => 413,
        Code::Internal => 500,
    }
}

pub fn past_limit(bytes: u64) -> Error {
    Code::TooLarge.error(format!("This is past the limit of {} MB.", bytes >> 20))
}

/// None tells the door link what the files say of anybody.
pub fn refusal(error: &Error, role: Role) -> Response {
    let (code, cure) = (error.code, error.diagnostics.first().and_then(|first| first.cure.clone()));
    let refusal = match for_the_door(code).filter(|_| role == Role::Door) {
        Some(message) => Refusal { error: message.into(), code, cure: None },
        None => Refusal { error: error.into(), code, cure },
    };
    Response { status: status(code), ..Response::file(".json", serde_json::json!(refusal).to_string()) }
}

/// What takes the place of a message that may quote a need or a cell.
fn for_the_door(code: Code) -> Option<String> {
    match code {
        Code::UnknownId
        | Code::IdTaken
        | Code::Conflict
        | Code::Ignored
        | Code::NoPlan
        | Code::NeedsSitting
        | Code::OtherEvent
        | Code::Stale
        | Code::NotFound
        | Code::Storage
        | Code::NeedsToken
        | Code::Forbidden => None,
        Code::NoSeat => Some(format!("No free seat keeps every rule for this person. {NO_SEAT_ADVICE}")),
        Code::BadInput | Code::TooLarge => {
            Some("This cannot be taken as it is. Check what was typed, or tell the organiser.".into())
        }
        _ => {
            Some("The event's files are not ready, or cannot be read. Tell the organiser, whose pages say why.".into())
        }
    }
}
