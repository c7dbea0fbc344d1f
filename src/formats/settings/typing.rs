//! Mistakes in `event.toml`, in a sentence with the cure and not in the parser's words.

use crate::error::Error;
use crate::formats::encoding::Position;
use crate::message::Origin;
use crate::text::suggestion;

/// Headings that people mistype, each with what it should be.
const HEADINGS: [(&str, &str); 11] = [
    ("[rooms]", "[[rooms]], with two brackets, above each room"),
    ("[roster.join]", "[[roster.join]], with two brackets, above each joined file"),
    ("[roster.person]", "[[roster.person]], with two brackets, above each person"),
    ("[[roster]]", "[roster], with one bracket; for more columns from another file, add a [[roster.join]]"),
    ("[[rules]]", "[rules], with one bracket"),
    ("[[needs]]", "[needs], with one bracket"),
    ("[[time]]", "[time], with one bracket"),
    ("[[print]]", "[print], with one bracket"),
    ("[[staff]]", "[staff], with one bracket"),
    ("[[answers]]", "[answers], with one bracket"),
    ("[join]", "[[roster.join]]"),
];

pub fn explain(error: &toml::de::Error, text: &str, origin: &Origin) -> Error {
    let heading = |line: &str| line.split('#').next().unwrap_or_default().replace(char::is_whitespace, "");
    let mistyped =
        |(line, number)| HEADINGS.iter().find(|(wrong, _)| *wrong == heading(line)).map(|found| (found, number));
    if let Some(((wrong, right), line)) = text.lines().zip(1..).find_map(mistyped) {
        return origin.error_on(line, format!("found {wrong}: write {right}"));
    }
    let (before, after) = text.split_at(text.floor_char_boundary(error.span().map_or(0, |span| span.start)));
    Position::START
        .after(before.as_bytes())
        .error(origin, reworded(error.message(), after.lines().next().unwrap_or_default()))
}

pub fn reworded(message: &str, rest_of_line: &str) -> String {
    let mut names = message.split('`').skip(1).step_by(2);
    if let Some(unknown) = message.starts_with("unknown field").then(|| names.next()).flatten() {
        return format!("found the unknown key {unknown:?}; {}", suggestion(unknown, names));
    }
    let cure = if rest_of_line.contains(['“', '”', '‘', '’']) {
        "; use straight quotes (\"), not curly ones"
    } else if rest_of_line.contains('\u{a0}') {
        "; the line has a non-breaking space: type a plain one"
    } else if message.contains("escape") || message.contains("unicode") {
        "; write paths with /, not \\"
    } else if message.contains("key") && message.contains("expected") && !message.contains("field") {
        "; a key with spaces or signs goes in quotes, as in \"25% extra time\" = \"extra-time\""
    } else if message.starts_with("duplicate key") {
        "; it stands twice, so keep one, and write several values as a list in [ ]"
    } else {
        ""
    };
    let plain_words = [
        ("missing field", "expected the key"),
        ("invalid type: ", "found "),
        ("found string ", "found "),
        ("found integer ", "found the number "),
        ("found floating point ", "found the number "),
        ("found boolean ", "found "),
        ("found sequence", "found a list"),
        ("found map", "found a table"),
        ("expected a sequence", "expected a heading in two brackets, such as [[rooms]], with file = \"…\" under it"),
        ("expected a map", "expected names and values in braces, such as { School = \"around\" }"),
        ("expected a boolean", "expected true or false, without quotes"),
        ("\n", "; "),
    ];
    plain_words.iter().fold(message.to_owned(), |message, (theirs, ours)| message.replace(theirs, ours)) + cure
}
