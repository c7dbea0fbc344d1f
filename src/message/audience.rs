//! A message in the words that its reader knows: keys and flags at a terminal, and arguments in Python. The pages get
//! its parts, and word them in `parts/wording.js`.

use std::cell::Cell;

use serde::{Serialize, Serializer};
use serde_json::Value as Json;

use super::parts::{Message, Part};
use super::setting::{Key, Mention, Owner, Setting};

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "python"), allow(dead_code))]
pub enum Audience {
    /// Also a script that calls the server, and Rust, whose settings are TOML too.
    Terminal,
    /// Python, for an event that has a folder.
    PythonFolder,
    /// Python, for an event that is given as arguments.
    PythonValues,
    Pages,
}

thread_local! {
    /// Serde passes nothing from its caller down to a field.
    static READER: Cell<Audience> = const { Cell::new(Audience::Terminal) };
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match READER.get() {
            Audience::Pages => self.0.serialize(serializer),
            audience => audience.words(self).serialize(serializer),
        }
    }
}

impl Audience {
    /// Messages that are serialized meanwhile are for this audience.
    pub fn serializing<T>(self, work: impl FnOnce() -> T) -> T {
        let (before, done) = (READER.replace(self), work());
        READER.set(before);
        done
    }

    pub fn words(self, message: impl Into<Message>) -> String {
        let words = |part| match part {
            Part::Words(words) | Part::Room(words) => words,
            Part::Break => "\n".to_owned(),
            Part::Location { file, place, .. } => format!("{file}{place}: "),
            Part::Tag(name) | Part::Within(name) => format!("`{name}`"),
            Part::Setting(setting) => self.mention(&setting),
        };
        message.into().0.into_iter().map(words).collect()
    }

    fn mention(self, setting: &Setting) -> String {
        let (key, is_python) = (setting.key, self == Self::PythonValues);
        let flag = |value| setting.as_flag(value).filter(|_| self == Self::Terminal);
        let line =
            |value, place: &str| if is_python { setting.in_python(value) } else { setting.in_toml(value) + place };
        match &setting.mention {
            _ if key == Key::ChosenSitting => if self == Self::Terminal { "--sitting" } else { "sitting=" }.to_owned(),
            _ if key == Key::JoinedFile => "--join FILE".to_owned(),
            Mention::Word => key.name().to_owned(),
            Mention::Name | Mention::Full if is_python => setting.argument(),
            Mention::Name | Mention::Full if key.name().is_empty() => heading(key),
            Mention::Name => format!("`{}`", key.name()),
            Mention::Full => format!("`{}` under {}", key.name(), heading(key)),
            Mention::Add(item) if is_python => format!("add {} to {}", items(item), setting.argument()),
            Mention::Add(item) => format!("add {} to `{}`{}", items(item), key.name(), setting.place()),
            Mention::Set(Json::Null) if is_python => format!("remove {}", setting.argument()),
            Mention::Set(Json::Null) if let Some(Owner::Entry(name)) = &setting.owner => {
                format!("remove {name:?} from `{}`{}", key.name(), setting.place())
            }
            Mention::Set(Json::Null) => format!("remove `{}`{}", key.name(), setting.place()),
            Mention::Set(value) => match flag(value) {
                Some(flag) => format!("use {flag} ({})", line(value, " in event.toml")),
                None => format!("set {}", line(value, &setting.place())),
            },
            Mention::Example(value) => format!(", as in {}", line(value, "")),
            Mention::OrName(_) if setting.owner.is_none() => String::new(),
            Mention::OrName(value) => {
                let example = flag(value).unwrap_or_else(|| line(value, &setting.place()));
                format!(", or name its {}, as in {example}", key.name())
            }
        }
    }
}

fn heading(key: Key) -> String {
    match key.path().0 {
        "rooms" => "[[rooms]]".to_owned(),
        "join" => "[[roster.join]]".to_owned(),
        heading => format!("[{heading}]"),
    }
}

/// As TOML and Python write it, but for Python's `True`.
fn literal(value: &Json) -> String {
    if value.is_array() { format!("[{}]", items(value)) } else { value.to_string() }
}

/// One, or those of a list.
fn items(value: &Json) -> String {
    value.as_array().map_or_else(|| value.to_string(), |items| joined(items, literal, ", "))
}

/// The same, or a table of such.
fn toml_literal(value: &Json) -> String {
    let entry = |(name, value): (&String, &Json)| format!("{} = {}", Json::from(&**name), literal(value));
    let table = |entries: &serde_json::Map<_, _>| entries.iter().map(entry).collect::<Vec<_>>().join(", ");
    value.as_object().map_or_else(|| literal(value), |entries| format!("{{ {} }}", table(entries)))
}

fn joined(items: &[Json], text: fn(&Json) -> String, between: &str) -> String {
    items.iter().map(text).collect::<Vec<_>>().join(between)
}

/// A word as a shell must be given it.
pub fn for_shell(word: &str) -> String {
    if word.chars().all(|mark| mark.is_alphanumeric() || "-_./:=".contains(mark) || mark == std::path::MAIN_SEPARATOR) {
        word.to_owned()
    } else if word.contains(['"', '$', '`', '!']) {
        format!("'{}'", word.replace('\'', "'\\''"))
    } else {
        format!("\"{word}\"")
    }
}

impl Setting {
    fn as_flag(&self, value: &Json) -> Option<String> {
        const FLAGS: [Key; 6] = [Key::Sheet, Key::Encoding, Key::SeatMark, Key::Front, Key::Layout, Key::Scale];
        let Some(Owner::Argument(file)) = self.owner.as_ref().filter(|_| FLAGS.contains(&self.key)) else {
            return None;
        };
        let text: fn(&Json) -> String = |value| value.as_str().unwrap_or_default().to_owned();
        let value = value.as_array().map_or_else(|| text(value), |items| joined(items, text, ","));
        let value =
            file.as_ref().filter(|_| self.key == Key::Encoding).map_or(value.clone(), |file| format!("{file}={value}"));
        Some(format!("--{} {}", self.key.name().replace('_', "-"), for_shell(&value)))
    }

    fn is_of_room(&self) -> bool {
        self.key.path().0 == "rooms" || matches!(self.owner, Some(Owner::Room(_) | Owner::Argument(_)))
    }

    fn in_toml(&self, value: &Json) -> String {
        let name =
            if let Some(Owner::Entry(name)) = &self.owner { &Json::from(&**name).to_string() } else { self.key.name() };
        format!("{name} = {}", toml_literal(value))
    }

    fn place(&self) -> String {
        match &self.owner {
            Some(Owner::File { name, join: Some(_) }) => format!(" under file = {name:?} in event.toml"),
            _ if self.key.path().0.is_empty() => " in the first line of this file".to_owned(),
            _ if self.is_of_room() => " for this room in event.toml".to_owned(),
            _ => format!(" under {} in event.toml", heading(self.key)),
        }
    }

    fn argument(&self) -> String {
        match (self.key.path(), &self.owner) {
            ((heading, ""), Some(Owner::Entry(name))) => format!("{heading}[{name:?}]"),
            ((heading, key), Some(Owner::Entry(name))) => format!("{heading}[{key:?}][{name:?}]"),
            (("join", ""), _) => "roster[\"join\"]".to_owned(),
            ((heading, ""), _) => format!("{heading}="),
            ((_, name), _) if self.is_of_room() => format!("rooms[…][{name:?}]"),
            (("join", name), _) | ((_, name), Some(Owner::File { join: Some(_), .. })) => {
                format!("roster[\"join\"][…][{name:?}]")
            }
            ((heading, name), _) => format!("{heading}[{name:?}]"),
        }
    }

    fn in_python(&self, value: &Json) -> String {
        let value = value.as_bool().map_or_else(|| literal(value), |flag| if flag { "True" } else { "False" }.into());
        format!("{} = {value}", self.argument())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::message::{Tag, message};

    #[test]
    fn each_audience_gets_a_setting_as_it_knows_it() {
        let (advice, name) = (message!("{}{}", Key::Front.set("bottom"), Key::Encoding.or_name("gbk")), "{} `max`");
        let words = |audience: Audience, owner| audience.words(advice.clone().of(&owner));
        assert_eq!(
            words(Audience::Terminal, Owner::Argument(Some("a b".into()))),
            r#"use --front bottom (front = "bottom" in event.toml), or name its encoding, as in --encoding "a b=gbk""#
        );
        assert_eq!(Audience::Terminal.words(&advice), r#"set front = "bottom" for this room in event.toml"#);
        assert!(words(Audience::PythonValues, Owner::Room(0)).starts_with(r#"set rooms[…]["front"] = "bottom", or"#));
        let parts = Audience::Pages.serializing(|| serde_json::json!(message!("{name} needs {}", Tag("max"))));
        assert_eq!(parts, serde_json::json!([{"words": "{} `max` needs "}, {"tag": "max"}]));
    }
}
