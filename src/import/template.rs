//! The settings of a new event, from an export and some rooms.

use std::collections::BTreeMap;
use std::fmt::Write;

use rustc_hash::FxHashSet;
use toml_edit::{Key, Value};

use super::guess::{Guess, Times};
use crate::event::EventKind;
use crate::formats::encoding::Charset;
use crate::formats::room::{Layout, ReadRoom, RoomOptions};
use crate::formats::settings::one_or_list;
use crate::room::Front;
use crate::text::key;

/// A room that is to be added.
#[derive(Clone, Default)]
pub struct NewRoom {
    name: String,
    /// Those that stand before its name, and those that follow it.
    keys: [Keys; 2],
    /// Of one that has a file.
    pub(super) seats: usize,
    pub(super) has_mark: bool,
    pub(super) layout: Option<Layout>,
    /// Those of [`SPARE_NEEDS`] that some seat has.
    spare_needs: Vec<&'static str>,
}

/// The needs for which a new event keeps a seat free.
const SPARE_NEEDS: [&str; 2] = ["left", "accessible"];

const TIME: &str = r#"
# `duration` or `end` is a column; `duration` may also be one length for all, such as "2 h". More keys:
# changeover = "15 min"                # before a seat is used again
# conflicts = "back-to-back"           # whoever has two exams at once sits one after the other
[time]
"#;

const RULES: &str = r#"
# What people wrote as a need, and the tag of the seats that it asks for. With [], it is only a note for the staff.
[needs]
# "25% extra time" = "extra-time"
# "reader" = []

[print]
public = "name"                        # door lists and cards show the "name", the "id" or "both"
merge = MERGE  # the roster's columns in the mail merge and the workbook
# show = ["Course"]                    # on cards and sign-in sheets
# count = ["Course"]                   # on each room's cover sheet
# hide = ["Suspected"]                 # on no page, even if a rule uses it

# Neighbours are "beside", "cross", "around", "wide", at one "table", or within a distance such as "1.5 m".
# Remove the # from the rules that you want.
[rules]
# spacing = "beside"                   # nobody at all on these neighbours
# apart = { COLUMN = "around" }        # people with the same value are not neighbours
# prefer_apart = { COLUMN = "cross" }  # the same, where it can be done
# together = "Team"                    # people with the same value sit in one block
# rivals = { Team = "cross" }          # people with different values are not neighbours
# needs = ["power"]                    # tags that everyone's seat must have
# reserve = ["extra-time"]             # seats with these tags go only to people who need them
# pairs = "pairs.csv"                  # named people to keep apart or near: id, other, rule, within, weight
# unlike = ["../midterm/plan.csv"]     # nobody has the seat or a neighbour that they had then
# same_room = "Course"                 # people with the same value share a room
# same_table = "Circle"                # or a table; there is same_building too
# mix = { COLUMN = "table" }           # each table, or each "room", has its share of each value
# order = { by = "Roll", group = "Branch" }  # in number order down the columns; with apart, groups take turns
# rounds = 4                           # seat everyone so many times, with new people each time
# far = "School"                       # people with the same value sit as far apart as can be
# sockets = 4                          # the people who need power that one outlet serves
# papers = ["A", "B", "C", "D"]        # versions of the paper, dealt so that neighbours differ
# same_seat = ["extra-time"]           # with sittings: people with such a need keep one seat
SPARE  # leave room for such latecomers, as far as the rooms allow
# fill = "spread"                      # or "near" the doors, "in-order" of the rooms, "fewest-rooms", or "even" tables

# Where hallplan asks a question, it may give you a line to put here.
[answers]
"#;

/// Keys with their values, in the order in which they are written.
pub type Keys = Vec<(&'static str, Value)>;

pub(super) fn encoding_value(charset: Charset) -> Option<Value> {
    charset.map(|encoding| encoding.name().to_lowercase().into())
}

/// Each tag with its columns.
pub(super) fn flags_value(flags: &[(String, String)]) -> Option<Value> {
    let mut by_tag: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for (tag, column) in flags {
        let columns = by_tag.entry(tag).or_default();
        columns.extend((!columns.contains(column)).then(|| column.clone()));
    }
    (!flags.is_empty())
        .then(|| by_tag.into_iter().filter_map(|(tag, columns)| Some((tag, one_or_list(&columns)?))).collect())
}

pub fn roster_keys(guess: &Guess) -> Keys {
    let text = |value: &Option<String>| value.as_deref().map(Value::from);
    let filter = |filter: &[(String, Vec<String>)]| {
        let entries = filter.iter().filter_map(|(column, values)| Some((column.clone(), one_or_list(values)?)));
        (!filter.is_empty()).then(|| entries.collect())
    };
    let keys = [
        ("file", one_or_list(&guess.files)),
        ("sheet", one_or_list(&guess.sheets)),
        ("unsure_sheets", one_or_list(&guess.unsure_sheets)),
        ("header", guess.lacks_header.then(|| false.into())),
        ("side_by_side", guess.side_by_side.map(|width| (width as i64).into())),
        ("encoding", encoding_value(guess.charset)),
        ("id", one_or_list(&guess.id)),
        ("name", one_or_list(&guess.name)),
        ("needs", one_or_list(&guess.arranged.needs)),
        ("flags", flags_value(&guess.arranged.flags)),
        ("notes", one_or_list(&guess.arranged.notes)),
        ("room", text(&guess.room)),
        ("seat", text(&guess.seat)),
        ("sitting", one_or_list(&guess.sitting)),
        ("course", text(&guess.course)),
        ("where", filter(&guess.only)),
        ("unless", filter(&guess.unless)),
        ("ignore", (!guess.ignore.is_empty()).then(|| guess.ignore.iter().collect())),
    ];
    present(keys)
}

pub fn time_keys(times: Option<&Times>) -> Keys {
    let Some(Times { duration, end, extra }) = times else { return Keys::new() };
    let keys = [
        ("duration", duration.as_deref().map(Value::from)),
        ("end", end.as_deref().map(Value::from)),
        ("extra", one_or_list(extra)),
    ];
    present(keys)
}

/// Those that have a value.
pub(super) fn present(keys: impl IntoIterator<Item = (&'static str, Option<Value>)>) -> Keys {
    keys.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

pub(super) fn file_keys(file: &str, sheet: Option<&str>, charset: Charset) -> Keys {
    present([("file", Some(file.into())), ("sheet", sheet.map(Value::from)), ("encoding", encoding_value(charset))])
}

impl NewRoom {
    /// `charset` is the file's own encoding, as against the event's.
    pub(super) fn of_file(file: &str, read: &ReadRoom, options: &RoomOptions, charset: Charset) -> Self {
        let usable = || read.room.seats().iter().filter(|seat| seat.is_usable());
        let spare_needs =
            SPARE_NEEDS.into_iter().filter(|&need| usable().any(|seat| seat.tags().any(|tag| tag == need)));
        let of_layout = present([
            ("seat_mark", options.seat_mark.as_deref().map(Value::from)),
            ("layout", options.layout.map(|layout| layout.name().into())),
            ("scale", options.scale.and_then(|scale| one_or_list(&scale.lengths()))),
            ("front", (options.front == Front::Bottom).then(|| "bottom".into())),
            ("pitch", options.pitch.map(|pitch| [pitch.lines as i64, pitch.columns as i64].into_iter().collect())),
        ]);
        Self {
            name: read.name.clone(),
            keys: [file_keys(file, options.table.sheet.as_deref(), charset), of_layout],
            seats: usable().count(),
            has_mark: options.seat_mark.is_some(),
            layout: options.layout,
            spare_needs: spare_needs.collect(),
        }
    }

    pub(super) fn described(name: String, keys: Keys) -> Self {
        Self { name, keys: [Keys::new(), keys], ..Self::default() }
    }

    /// Its keys, with a name of its own if another room has its name. `taken` has the names as they are compared, and gets this one.
    pub fn keys(&self, taken: &mut FxHashSet<String>) -> Keys {
        let building = self.keys[1].iter().find(|(key, _)| *key == "building").and_then(|(_, name)| name.as_str());
        let mut names = std::iter::once(self.name.clone())
            .chain(building.map(|building| format!("{building} {}", self.name)))
            .chain((2..u32::MAX).map(|count| format!("{} {count}", self.name)));
        let name = names.find(|name| taken.insert(key(name))).unwrap_or_default();
        [&self.keys[0][..], &[("name", name.into())], &self.keys[1]].concat()
    }
}

/// A commented `event.toml`. The roster and the rooms may be added later.
pub fn settings_text(
    title: &str,
    kind: Option<EventKind>,
    charset: Charset,
    roster: Option<&Guess>,
    rooms: &[NewRoom],
) -> String {
    let lines =
        |keys: Keys| keys.iter().fold(String::new(), |text, (name, value)| text + &format!("{name} = {value}\n"));
    let mut text =
        format!("# The event's settings. Paths start from this file's folder.\ntitle = {}\n", Value::from(title));
    if let Some(kind) = kind {
        let _ = writeln!(text, "kind = \"{}\"", kind.name());
    }
    if let Some(encoding) = encoding_value(charset) {
        let _ = writeln!(text, "encoding = {encoding}");
    }
    let mut column = "Section".to_owned();
    if let Some(guess) = roster {
        let _ = write!(
            text,
            "\n# Columns: {}\n[roster]\n{}",
            crate::text::list(&guess.columns, 20),
            lines(roster_keys(guess))
        );
        text += "\n# To add columns from another file, matched by id. For needs, also put needs = \"Needs\" above.\n# [[roster.join]]\n# file = \"accommodations.csv\"\n# id = \"Student ID\"\n";
        if guess.times.is_some() {
            let _ = write!(text, "{TIME}{}", lines(time_keys(guess.times.as_ref())));
        }
        column = guess.group.as_ref().map_or(column, |name| Key::new(name).to_string());
    }
    let mut names = FxHashSet::default();
    for room in rooms {
        if names.is_empty() {
            text += "\n# A room can also have tags = [\"extra-time\"], block = [\"A1\"], spacing, max = 40 and private = true.";
        }
        let _ = write!(text, "\n[[rooms]]\n{}", lines(room.keys(&mut names)));
    }
    let needs = SPARE_NEEDS.iter().filter(|need| rooms.iter().any(|room| room.spare_needs.contains(need)));
    let spare = needs.fold(String::new(), |spare, need| spare + &format!("{need} = 1, "));
    let merge: Value = roster.iter().flat_map(|guess| &guess.email).collect();
    let is_off = if kind.is_some_and(EventKind::is_informal) { "# " } else { "" };
    let spare = format!("{:37}", format!("{is_off}spare = {{ {spare}any = 3 }}"));
    let rules = RULES.replace("SPARE", &spare).replace("COLUMN", &column);
    text + &rules.replacen("MERGE", &format!("{:29}", merge.to_string()), 1)
}
