//! The layout that ARCHITECTURE.md describes, read from the source's `use` lines and paths.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::harness::project;

/// Each part of `src`, and the others that it may name.
const LAYERS: [(&str, &[&str]); 22] = [
    ("text", &[]),
    ("room", &[]),
    ("arrive", &["room"]),
    ("number", &["room"]),
    ("shuffle", &["room"]),
    ("message", &["text", "room"]),
    ("error", &["message"]),
    ("event", &["text", "room", "message"]),
    ("solve", &["text", "room", "message", "event"]),
    ("rota", &["text", "event"]),
    ("formats", &["text", "room", "shuffle", "message", "error", "event", "rota"]),
    ("import", &["text", "room", "message", "error", "event", "formats"]),
    ("judge", &["text", "room", "arrive", "number", "shuffle", "message", "error", "formats"]),
    ("draw", &["text", "room", "event", "rota"]),
    ("proposal", &["text", "room", "message", "error", "event", "solve", "rota", "formats"]),
    ("planner", &["text", "message", "error", "event", "solve", "formats", "proposal"]),
    (
        "workspace",
        &["text", "room", "message", "error", "event", "solve", "rota", "formats", "import", "draw", "proposal"],
    ),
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
    ("wasm", &["message", "error", "workspace", "api"]),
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
    ("python", &["message", "error", "event", "solve", "rota", "formats", "proposal", "planner", "workspace", "cli"]),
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
fn named<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    let names = |rest: &'a str| match rest.strip_prefix('{') {
        Some(list) => words(list.split('}').next().unwrap()).collect(),
        None => Vec::from_iter(words(rest).next()),
    };
    code.split(prefix).skip(1).flat_map(names).collect()
}

#[test]
fn each_part_names_only_those_that_it_may() {
    for (part, allowed) in LAYERS {
        for (path, code) in of(part) {
            for other in named(&code, "crate::").into_iter().filter(|other| *other != part) {
                assert!(allowed.contains(&other), "{} names {other}", path.display());
            }
        }
    }
}

#[test]
fn only_the_storage_touches_the_disk_or_the_clock_and_only_the_server_knows_http() {
    let parts = ["formats", "import", "solve", "event", "draw", "proposal", "planner", "workspace", "api"];
    for (path, code) in parts.into_iter().flat_map(of).filter(|(path, _)| !path.ends_with("storage/disk.rs")) {
        let outside = ["fs", "tempfile", "Instant", "SystemTime", "axum", "tokio"];
        assert!(!words(&code).any(|word| outside.contains(&word)), "{}", path.display());
        // The catalogue is of the events in the user's home folder.
        assert!(!code.contains("std::env") || path.ends_with("files.rs"), "{}", path.display());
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

/// The modules from `src` down to a file.
fn module(path: &Path) -> Vec<&str> {
    let steps = path.strip_prefix(project("src")).unwrap().iter();
    steps.map(|step| step.to_str().unwrap().trim_end_matches(".rs")).filter(|&step| step != "mod").collect()
}

#[test]
fn no_modules_of_a_folder_import_each_other_in_a_circle() {
    let parts =
        ["message", "event", "solve", "formats", "import", "draw", "proposal", "workspace", "api", "web", "cli"];
    let files: BTreeMap<_, _> = parts.into_iter().flat_map(of).collect();
    let mut imports: BTreeMap<Vec<&str>, BTreeSet<Vec<&str>>> = BTreeMap::new();
    for (path, code) in &files {
        let own = module(path);
        for depth in 1..own.len() {
            let (folder, is_last) = (&own[..depth], depth + 1 == own.len());
            let prefixes =
                [format!("crate::{}::", folder.join("::"))].into_iter().chain(is_last.then(|| "super::".into()));
            let others = prefixes.flat_map(|prefix| named(code, &prefix)).filter(|&other| other != own[depth]);
            imports.entry(own[..=depth].to_vec()).or_default().extend(others.map(|other| [folder, &[other]].concat()));
        }
    }
    // The aims call on the searches, which ask each aim for its measure.
    imports.remove(&vec!["solve", "aims"]).unwrap();
    for (start, others) in &imports {
        let (mut reached, mut pending) = (BTreeSet::new(), Vec::from_iter(others));
        while let Some(other) = pending.pop() {
            assert_ne!(other, start, "it is part of a circle of imports");
            if reached.insert(other) {
                pending.extend(imports.get(other).into_iter().flatten());
            }
        }
    }
}
