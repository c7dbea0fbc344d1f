//! `event.toml`: its keys as typed values, and changes to its text.

mod answers;
mod change;
mod edit;
mod order;
mod parsed;
mod relabel;
mod rules;
mod spec;
mod staff;
mod tables;
mod time;
mod typing;
mod value;

pub use change::{Change, KeyChange};
pub use edit::{Editor, from_json, one_or_list};
pub use parsed::Settings;
pub use spec::{Filter, JoinSpec, RoomSpec, RosterSpec, Spec};
pub use staff::StaffSpec;
pub use time::{Conflicts, TimeSpec};
pub use value::{Text, Texts, Unmatched, tags};
