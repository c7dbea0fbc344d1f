//! What only the staff may know.

use crate::harness::Folder;

/// Bo and Cy need the private room, which has so many seats, on Monday.
fn week(private_seats: usize) -> Folder {
    let people = "id,name,day,needs,Email,Diagnosis\n101,Ada,Mon,,a@x.org,\n202,Secret Bo,Mon,secret,b@x.org,asthma\n\
        303,Secret Cy,Mon,secret,c@x.org,\n101,Ada,Tue,,a@x.org,\n";
    let roster = "file = \"people.csv\"\nid = \"id\"\nname = \"name\"\nneeds = \"needs\"\nsitting = \"day\"";
    let private = format!("name = \"Secret room\"\nsize = [1, {private_seats}]\ntags = \"secret\"\nprivate = true");
    let rooms = format!("[[rooms]]\nname = \"Hall\"\nsize = [2, 2]\n[[rooms]]\n{private}");
    let folder = Folder::empty();
    folder.write("people.csv", people);
    folder.write("event.toml", format!("[roster]\n{roster}\n{rooms}\n[rules]\nreserve = \"secret\"\n[print]\n"));
    folder
}

/// The text of every file in a pack but those that its index keeps for the staff or for the room itself.
fn public_files(folder: &Folder, pack: &str) -> Vec<(String, String)> {
    let index = folder.read(&format!("{pack}/index.html"));
    let is_public = |name: &String| {
        let purpose = index.split(&format!("href=\"{name}\"")).nth(1).map(|rest| rest.split("</a>").next().unwrap());
        let is_kept =
            |purpose: &str| ["Staff only", "Cut them out", "To pass round"].iter().any(|sign| purpose.contains(sign));
        name != "index.html" && !purpose.is_some_and(is_kept)
    };
    let names = folder.path(pack).read_dir().unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    names.filter(is_public).map(|name| (folder.read(&format!("{pack}/{name}")), name)).collect()
}

#[track_caller]
fn assert_no_secret_is_public(folder: &Folder) {
    folder.run("plan").ok();
    folder.run("print").ok();
    let files = ["print", "sittings/mon/print"].map(|pack| public_files(folder, pack)).concat();
    assert!(files.len() >= 4);
    for (text, name) in files {
        assert!(!text.to_lowercase().contains("secret") && !text.contains("asthma"), "{name}");
    }
}

#[test]
fn no_public_file_shows_a_private_room_or_its_people() {
    assert_no_secret_is_public(&week(2));
    assert_no_secret_is_public(week(2).add_to("[print]", "public = \"both\""));
}
