//! Files as other programs write them, and names that hallplan must read back.

use crate::exports::people;
use crate::harness::Folder;
use crate::planning::hall;

/// A new event, with one of the samples as its roster.
fn started(sample: &str) -> Folder {
    let folder = Folder::like("tests/samples/formats");
    folder.write("a.txt", hall(3, "####")).run(&format!("init {sample}.xlsx a.txt")).ok();
    folder
}

#[test]
fn a_workbook_may_have_parts_in_utf_16_and_headers_that_disagree_on_the_time() {
    for sample in ["utf16-parts", "zip-timestamps"] {
        let people = people(&started(sample));
        assert_eq!((people.len(), &*people[0]), (6, "S0 Ada Byron"), "{sample}");
    }
}
