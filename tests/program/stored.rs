//! Events that released versions stored. Each must open whole for ever, so none of them is ever edited.

use crate::harness::Folder;
use crate::serving::Server;

#[test]
fn an_event_of_format_1_opens_whole() {
    let folder = Folder::like("tests/stored/format-1");
    let plan = folder.read("plan.csv");
    folder.run("check").exits(0).says(&["seats 8 people"]);
    folder.run("plan").exits(0).says(&["Nothing to repair"]);
    folder.run("print").ok();
    assert_eq!(Server::start(&folder, "").get("attendance.csv"), folder.read("expected-attendance.csv"));
    assert_eq!(folder.read("plan.csv"), plan);
}

#[test]
fn a_log_from_a_later_version_is_left_alone() {
    let folder = Folder::like("tests/stored/format-1");
    rusqlite::Connection::open(folder.path("attendance.db")).unwrap().pragma_update(None, "user_version", 99).unwrap();
    folder.run("plan").refuses(&["attendance.db", "later version"]);
}
