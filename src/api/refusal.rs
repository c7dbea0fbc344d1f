//! An error as an answer: a status other than 200, and JSON with a sentence and a code.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde::Serialize;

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

fn status(code: Code) -> StatusCode {
    match code {
        Code::BadInput | Code::NotARoom | Code::ClosedPipe => StatusCode::BAD_REQUEST,
        Code::Storage => StatusCode::SERVICE_UNAVAILABLE,
        Code::NeedsToken => StatusCode::UNAUTHORIZED,
        Code::Forbidden => StatusCode::FORBIDDEN,
        Code::UnknownId | Code::NotFound => StatusCode::NOT_FOUND,
        Code::Incomplete
        | Code::Unreadable
        | Code::UnknownNeed
        | Code::NoPlan
        | Code::NeedsSitting
        | Code::OtherEvent
        | Code::Stale
        | Code::BreaksRules
        | Code::NoSeat
        | Code::IdTaken
        | Code::Ignored => StatusCode::CONFLICT,
        Code::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        Code::Internal => StatusCode::INTERNAL_SERVER_ERROR,
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let cure = self.diagnostics.first().and_then(|first| first.cure.clone());
        (status(self.code), Extension(self.code), Json(Refusal { error: (&self).into(), code: self.code, cure }))
            .into_response()
    }
}

/// The last look at an answer: every refusal gets a code, and none tells the door link what the files say of anybody.
pub fn review(response: Response, role: Role) -> Response {
    let (status, code) = (response.status(), response.extensions().get::<Code>().copied());
    let error = match code {
        None if status.is_success() => return response,
        None if status == StatusCode::NOT_FOUND || status == StatusCode::METHOD_NOT_ALLOWED => {
            Code::NotFound.error("There is no such route.")
        }
        None => Error::new("The request is not what this route takes."),
        Some(code) => match for_the_door(code).filter(|_| role == Role::Door) {
            Some(message) => code.error(message),
            None => return response,
        },
    };
    (status, error).into_response()
}

/// What takes the place of a message that may quote a need or a cell.
fn for_the_door(code: Code) -> Option<String> {
    match code {
        Code::UnknownId
        | Code::IdTaken
        | Code::Ignored
        | Code::NoPlan
        | Code::NeedsSitting
        | Code::OtherEvent
        | Code::Stale
        | Code::NotFound
        | Code::Storage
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
