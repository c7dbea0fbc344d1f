//! The settings of a new event, from an export and some rooms.

use std::fmt::Write;

use toml_edit::{Key, Value};

use super::guess::Guess;
use crate::formats::room::RoomOptions;
use crate::room::Front;
use crate::text::key;

/// A room's file, and how it was read.
pub struct NewRoom {
    pub file: String,
    pub name: String,
    pub options: RoomOptions,
}

const RULES: &str = r#"
[print]
public = "name"                        # door lists and cards show the "name", the "id" or "both"

# Patterns, from narrow to wide: beside, cross, around, wide. Remove the # from the rules that you want.
[rules]
# spacing = "beside"                   # nobody at all on these neighbours
# apart = { COLUMN = "around" }        # people with the same value are not neighbours
# prefer_apart = { COLUMN = "cross" }  # the same, where it can be done
# together = "Team"                    # people with the same value sit in one block
# rivals = { Team = "cross" }          # people with different values are not neighbours
# needs = ["power"]                    # tags that everyone's seat must have
# reserve = ["extra-time"]             # seats with these tags go only to people who need them
fill = "near"                          # near the doors; or "spread", or "in-order" of the rooms
"#;

/// Keys with their values, in the order in which they are written.
pub type Keys = Vec<(&'static str, Value)>;

pub fn roster_keys(file: &str, guess: &Guess) -> Keys {
    let text = |value: &Option<String>| value.as_deref().map(Value::from);
    let pair = |name: &str, value: &str| Value::from_iter([(name, value)]);
    let keys = [
        ("file", Some(file.into())),
        ("sheet", text(&guess.sheet)),
        ("id", text(&guess.id)),
        (
            "name",
            if guess.name.len() > 1 { Some(guess.name.iter().collect()) } else { guess.name.first().map(Value::from) },
        ),
        ("needs", text(&guess.needs)),
        ("flags", guess.left.as_ref().map(|column| pair("left", column))),
        ("room", text(&guess.room)),
        ("seat", text(&guess.seat)),
        ("where", guess.only.as_ref().map(|(column, value)| pair(column, value))),
        ("ignore", (!guess.ignore.is_empty()).then(|| guess.ignore.iter().collect())),
    ];
    keys.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

impl NewRoom {
    /// Its keys, with a name of its own if another room has its name. `taken` gets the name.
    pub fn keys(&self, taken: &mut Vec<String>) -> Keys {
        let names = std::iter::once(self.name.clone())
            .chain((2..taken.len() + 3).map(|count| format!("{} {count}", self.name)));
        let name =
            names.into_iter().find(|name| !taken.iter().any(|other| key(other) == key(name))).unwrap_or_default();
        taken.push(name.clone());
        let keys = [
            ("file", Some(self.file.as_str().into())),
            ("sheet", self.options.sheet.as_deref().map(Value::from)),
            ("name", Some(name.into())),
            ("seat_mark", self.options.seat_mark.as_deref().map(Value::from)),
            ("front", (self.options.front == Front::Bottom).then(|| "bottom".into())),
            ("pitch", self.options.pitch.map(|pitch| [pitch.lines as i64, pitch.columns as i64].into_iter().collect())),
        ];
        keys.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }
}

/// A commented `event.toml`. The roster and the rooms may be added later.
pub fn settings_text(title: &str, roster: Option<(&str, &Guess)>, rooms: &[NewRoom]) -> String {
    let lines =
        |keys: Keys| keys.iter().fold(String::new(), |text, (name, value)| text + &format!("{name} = {value}\n"));
    let mut text =
        format!("# The event's settings. Paths start from this file's folder.\ntitle = {}\n", Value::from(title));
    if let Some(encoding) = rooms.iter().find_map(|room| room.options.charset) {
        let _ = writeln!(text, "encoding = {}", Value::from(encoding.name().to_lowercase()));
    }
    let mut column = "Section".to_owned();
    if let Some((file, guess)) = roster {
        let _ = write!(
            text,
            "\n# Columns: {}\n[roster]\n{}",
            crate::text::list(&guess.columns, 20),
            lines(roster_keys(file, guess))
        );
        text += "\n# To add columns from another file, matched by id. For needs, also put needs = \"Needs\" above.\n# [[roster.join]]\n# file = \"accommodations.csv\"\n# id = \"Student ID\"\n";
        let is_group = |name: &&String| {
            ["section", "school", "group", "class", "paper"].iter().any(|word| key(name).contains(word))
        };
        column = guess.columns.iter().find(is_group).map_or(column, |name| Key::new(name).to_string());
    }
    let mut names = Vec::new();
    for room in rooms {
        if names.is_empty() {
            text += "\n# A room can also have tags = [\"extra-time\"], block = [\"A1\"], spacing, max = 40 and private = true.";
        }
        let _ = write!(text, "\n[[rooms]]\n{}", lines(room.keys(&mut names)));
    }
    text + &RULES.replace("COLUMN", &column)
}
