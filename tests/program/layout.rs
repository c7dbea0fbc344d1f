//! The layout that ARCHITECTURE.md describes, read from the source's `use` lines and paths.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::harness::project;

/// Each part of `src`, and the others that it may name.
const LAYERS: [(&str, &[&str]); 20] = [
    ("text", &[]),
    ("room", &[]),
    ("arrive", &["room"]),
    ("number", &["room"]),
    ("shuffle", &["room"]),
    ("message", &["text", "room"]),
    ("error", &["message"]),
    ("event", &["text", "room", "message"]),
    ("solve", &["text", "room", "message", "event"]),
    ("formats", &["text", "room", "shuffle", "message", "error", "event"]),
    ("import", &["text", "room", "message", "error", "event", "formats"]),
    ("judge", &["text", "room", "arrive", "number", "shuffle", "message", "error", "formats"]),
    ("draw", &["text", "room", "event"]),
    ("proposal", &["text", "room", "message", "error", "event", "solve", "formats"]),
    ("planner", &["text", "message", "error", "event", "solve", "formats", "proposal"]),
    ("workspace", &["text", "room", "message", "error", "event", "solve", "formats", "import", "draw", "proposal"]),
    (
        "api",
        &[
            "text",
            "room",
            "arrive",
            "number",
            "shuffle",
            "message",
            "error",
            "event",
            "judge",
            "draw",
            "proposal",
            "workspace",
        ],
    ),
    ("web", &["text", "message", "error", "workspace", "api"]),
    (
        "cli",
        &[
            "text",
            "room",
            "arrive",
            "number",
            "shuffle",
            "message",
            "error",
            "event",
            "judge",
            "draw",
            "proposal",
            "workspace",
            "web",
        ],
    ),
    ("python", &["message", "error", "planner", "workspace", "cli"]),
];

/// The files of a part, each with its code but for tests and comments.
fn sources(path: &Path) -> BTreeMap<PathBuf, String> {
    if path.file_stem().is_some_and(|name| name == "tests") {
        return BTreeMap::new();
    }
    if path.is_dir() {
        return path.read_dir().unwrap().flat_map(|entry| sources(&entry.unwrap().path())).collect();
    }
    let Ok(text) = std::fs::read_to_string(path.with_extension("rs")) else { return BTreeMap::new() };
    let lines = text.lines().take_while(|line| *line != "mod tests {");
    [(path.with_extension("rs"), lines.filter(|line| !line.trim_start().starts_with("//")).collect())].into()
}

fn of(part: &str) -> BTreeMap<PathBuf, String> {
    let files = sources(&project("src").join(part));
    assert!(!files.is_empty(), "{part}");
    files
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|mark: char| !mark.is_alphanumeric() && mark != '_').filter(|word| !word.is_empty())
}

/// The names that follow a prefix such as `crate::`, alone or in braces.
fn named<'a>(code: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    code.split(prefix).skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => words(list.split('}').next().unwrap()).collect(),
        None => Vec::from_iter(words(rest).next()),
    })
}

#[test]
fn each_part_names_only_those_that_it_may() {
    for (part, allowed) in LAYERS {
        for (path, code) in of(part) {
            for other in named(&code, "crate::").filter(|other| *other != part) {
                assert!(allowed.contains(&other), "{} names {other}", path.display());
            }
        }
    }
}

#[test]
fn formats_and_the_planner_touch_no_disk_or_clock() {
    for (path, code) in ["formats", "import", "solve", "event", "draw", "proposal", "planner"].into_iter().flat_map(of)
    {
        assert!(!named(&code, "std::").any(|module| ["fs", "time", "env"].contains(&module)), "{}", path.display());
    }
}

#[test]
fn proofs_bounds_and_searches_see_only_the_model() {
    for (path, code) in
        ["solve/model", "solve/proof", "solve/program", "solve/relax", "solve/search"].into_iter().flat_map(of)
    {
        assert!(!words(&code).any(|word| ["Event", "Rule", "Venue", "Pattern"].contains(&word)), "{}", path.display());
    }
}

#[test]
fn no_files_of_a_folder_import_each_other_in_a_circle() {
    let files: BTreeMap<_, _> =
        ["event", "solve", "formats", "draw", "proposal", "workspace", "web", "cli"].into_iter().flat_map(of).collect();
    let siblings = |path: &PathBuf| -> Vec<&PathBuf> {
        let sibling = |name| Some(files.get_key_value(&path.with_file_name(format!("{name}.rs")))?.0);
        named(&files[path], "super::").filter_map(sibling).collect()
    };
    for start in files.keys() {
        let (mut reached, mut pending) = (BTreeSet::new(), siblings(start));
        while let Some(path) = pending.pop() {
            assert_ne!(path, start, "it is part of a circle of imports");
            if reached.insert(path) {
                pending.extend(siblings(path));
            }
        }
    }
}
