//! An error as an answer: a status other than 200, and JSON with a sentence and a code.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use crate::error::{Code, Cure, Error};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Refusal {
    error: String,
    code: Code,
    cure: Option<Cure>,
}

fn status(code: Code) -> StatusCode {
    match code {
        Code::BadInput | Code::NotARoom | Code::Storage | Code::ClosedPipe => StatusCode::BAD_REQUEST,
        Code::NeedsToken => StatusCode::UNAUTHORIZED,
        Code::Forbidden => StatusCode::FORBIDDEN,
        Code::UnknownId | Code::NotFound => StatusCode::NOT_FOUND,
        Code::Incomplete
        | Code::Unreadable
        | Code::UnknownNeed
        | Code::NoPlan
        | Code::NeedsSitting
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
        (status(self.code), Json(Refusal { error: self.to_string(), code: self.code, cure })).into_response()
    }
}
