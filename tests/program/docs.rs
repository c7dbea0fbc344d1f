//! The commands in the docs, run as they are written.
//!
//! In a `console` block, each `$` line must succeed and print the lines under it, where `...` stands for any.
//! The commands of one page run in order, in a folder that has the examples and the samples.

use crate::harness::{Folder, copy, project};

#[test]
fn the_docs_commands_do_what_they_show() {
    let pages = std::fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut commands = 0;
    for page in pages.filter(|path| path.is_file()).chain([project("README.md")]) {
        let folder = Folder::like("tests/samples/rosters");
        for shared in ["examples", "tests/samples"] {
            copy(&project(shared), &folder.path(shared));
        }
        std::fs::create_dir_all(folder.path("docs/pictures")).unwrap();
        let text = std::fs::read_to_string(&page).unwrap().replace('\r', "");
        let blocks = text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let arguments =
                command.strip_prefix("hallplan ").or(command.strip_prefix("cargo run --release -- ")).unwrap();
            let printed = folder.run(arguments).ok();
            let mut printed = printed.lines().map(str::trim_end);
            for line in shown.lines().filter(|line| *line != "...") {
                assert!(printed.any(|other| other == line), "{}: `{command}` does not print {line:?}", page.display());
            }
            commands += 1;
        }
    }
    assert!(commands > 15);
}

#[test]
fn every_command_has_examples_a_man_page_and_completions() {
    let folder = Folder::empty();
    folder.run("man -o pages").ok();
    let completions = folder.run("completions bash").ok();
    for command in
        ["open", "init", "plan", "check", "print", "serve", "around", "room", "arrive", "number", "shuffle", "judge"]
    {
        assert!(folder.run(&format!("{command} --help")).ok().contains(&format!("Examples:\n  hallplan {command}")));
        assert!(
            folder.read(&format!("pages/hallplan-{command}.1")).contains(".SH OPTIONS")
                && completions.contains(command)
        );
    }
}

#[test]
fn the_built_in_examples_plan_and_print() {
    for example in ["exam", "olympiad", "hackathon", "theatre", "classroom", "dinner", "networking", "week"] {
        let folder = Folder::empty();
        for command in [&format!("init --example {example}"), "plan", "check", "print"] {
            folder.run(command).ok();
        }
    }
}
