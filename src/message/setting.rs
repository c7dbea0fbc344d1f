//! The settings that messages point to.

use serde::Serialize;
use serde_json::Value as Json;

macro_rules! keys {
    ($($key:ident $path:literal),*) => {
        /// The pages have a label for each, in `parts/labels.js`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        pub enum Key {
            $(#[serde(rename = $path)] $key),*
        }

        impl Key {
            /// Its heading in `event.toml`, and its name under that. Either may be empty.
            pub fn path(self) -> (&'static str, &'static str) {
                let path = match self { $(Self::$key => $path),* };
                path.split_once('.').unwrap_or((path, ""))
            }
        }
    };
}

keys! {
    Roster "roster", RosterFile "roster.file", Id "roster.id", Name "roster.name", Needs "roster.needs", Flags "roster.flags",
    Avoid "roster.avoid", Notes "roster.notes", Room "roster.room", Seat "roster.seat", Sitting "roster.sitting",
    Course "roster.course",
    Where "roster.where", Unless "roster.unless", Ignore "roster.ignore", Join "join", Match "join.match", Unmatched "join.unmatched",
    JoinWhere "join.where", Header "roster.header", UnsureSheets "roster.unsure_sheets",
    SideBySide "roster.side_by_side",
    Sheet "roster.sheet", Encoding "roster.encoding", Separator "roster.separator", SkipHidden "roster.skip_hidden",
    Meanings "needs", Answers "answers", Folders "folders",
    Rooms "rooms", RoomName "rooms.name", File "rooms.file", Tables "rooms.tables", Size "rooms.size", Benches "rooms.benches",
    Seats "rooms.seats", SeatMark "rooms.seat_mark", Front "rooms.front", Layout "rooms.layout", Scale "rooms.scale",
    Block "rooms.block", RoomSpacing "rooms.spacing", Max "rooms.max", Only "rooms.only", Sittings "rooms.sittings", Closed "rooms.closed",
    Duration "time.duration", End "time.end", Extra "time.extra", UsualExtra "time.usual_extra",
    Changeover "time.changeover", Dates "time.dates", Untimed "time.untimed", Conflicts "time.conflicts",
    Spacing "rules.spacing", Apart "rules.apart", PreferApart "rules.prefer_apart", Rivals "rules.rivals",
    Together "rules.together", SameRoom "rules.same_room", SameTable "rules.same_table",
    SameBuilding "rules.same_building", Mix "rules.mix", Order "rules.order", Rounds "rules.rounds",
    Fill "rules.fill", Far "rules.far", CommonNeeds "rules.needs",
    Reserve "rules.reserve", Pairs "rules.pairs", Unlike "rules.unlike", Sockets "rules.sockets", Spare "rules.spare",
    SameSeat "rules.same_seat", Public "print.public", Hide "print.hide", State ".state",
    StaffFile "staff.file", Away "staff.away",
    ChosenSitting "request.sitting", JoinedFile "request.join"
}

/// Whose setting it is. A reader does not know, so its caller says.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Owner {
    Room(usize),
    /// The roster, or the joined file at this place in their list.
    File {
        name: String,
        join: Option<usize>,
    },
    /// A name under a heading that has no keys of its own, such as a phrase under `[needs]`.
    Entry(String),
    /// A file that is in no event yet, with its name if it is one of several.
    Argument(Option<String>),
}

/// How a sentence brings a setting in. Those with a value are its answers.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Mention {
    /// As a word of the sentence: spacing.
    Word,
    /// `ignore`
    Name,
    /// `ignore` under \[roster\]
    Full,
    /// add "Total" to `ignore` under \[roster\]
    Add(#[cfg_attr(test, ts(type = "unknown"))] Json),
    /// set front = "bottom". Null removes the key.
    Set(#[cfg_attr(test, ts(type = "unknown"))] Json),
    /// , as in state = "resit". Where there is a control, it is left out.
    Example(#[cfg_attr(test, ts(type = "unknown"))] Json),
    /// , or name its sheet, as in sheet = "Hall". For a file that has no settings of its own, it is left out.
    OrName(#[cfg_attr(test, ts(type = "unknown"))] Json),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Setting {
    pub key: Key,
    pub owner: Option<Owner>,
    pub mention: Mention,
}

impl Key {
    pub fn name(self) -> &'static str {
        self.path().1
    }

    /// Whether each room or file has its own.
    fn has_owner(self) -> bool {
        let is_of_file =
            [Self::Sheet, Self::Encoding, Self::Separator, Self::SkipHidden, Self::JoinWhere].contains(&self);
        is_of_file || (self.path().0 == "rooms" && self != Self::Rooms)
    }

    pub(super) fn mention(self, mention: Mention) -> Setting {
        Setting { key: self, owner: None, mention }
    }

    pub fn word(self) -> Setting {
        self.mention(Mention::Word)
    }

    pub fn in_full(self) -> Setting {
        self.mention(Mention::Full)
    }

    pub fn set(self, value: impl Into<Json>) -> Setting {
        self.mention(Mention::Set(value.into()))
    }

    pub fn add(self, item: impl Into<Json>) -> Setting {
        self.mention(Mention::Add(item.into()))
    }

    pub fn example(self, value: impl Into<Json>) -> Setting {
        self.mention(Mention::Example(value.into()))
    }

    pub fn or_name(self, example: &str) -> Setting {
        self.mention(Mention::OrName(example.into()))
    }
}

impl Setting {
    pub fn of(self, owner: Owner) -> Self {
        Self { owner: Some(owner), ..self }
    }

    /// Says which room or file it is of, unless that has been said.
    pub fn assign(&mut self, owner: &Owner) {
        if self.owner.is_none() && self.key.has_owner() {
            self.owner = Some(owner.clone());
        }
    }
}
