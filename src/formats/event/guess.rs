//! Which columns of an export mean what.

use rustc_hash::FxHashSet;

use crate::error::Error;
use crate::formats::encoding::Charset;
use crate::formats::source::Source;
use crate::formats::table::{self, Listing, Purpose, Row, Table};
use crate::text::{key, list, quoted};

/// Each list has the likeliest first. Canvas, Gradescope and Moodle lead the ids.
const IDS: &[&str] = &[
    "sis user id",
    "sid",
    "id number",
    "student id",
    "student number",
    "student no",
    "candidate number",
    "candidate id",
    "candidate no",
    "exam number",
    "ticket",
    "matriculation number",
    "matrikelnummer",
    "registration number",
    "roll number",
    "participant id",
    "id",
    "user id",
    "netid",
    "sis login id",
    "username",
    "login",
    "email address",
    "email",
    "e mail",
    "number",
];
const GIVEN: &[&str] =
    &["first name", "firstname", "given name", "given names", "forename", "first", "vorname", "prénom"];
const FAMILY: &[&str] = &["last name", "lastname", "family name", "surname", "last", "nachname", "nom"];
const WHOLE: &[&str] =
    &["name", "full name", "student", "student name", "candidate", "candidate name", "participant", "pupil"];
const NEEDS: &[&str] = &["needs", "accommodations", "accommodation", "access arrangements", "arrangements"];
const LEFT: &[&str] = &["left handed", "lefthanded", "left hander"];
/// The roles in a course that sit no exam.
const STAFF: &[&str] = &[
    "instructor",
    "teacher",
    "non editing teacher",
    "ta",
    "teaching assistant",
    "reader",
    "grader",
    "designer",
    "observer",
    "manager",
    "admin",
    "staff",
];
/// Rows of a Canvas export that are not students.
const NOT_PEOPLE: [&str; 3] = ["Points Possible", "Student, Test", "Test Student"];

#[derive(Clone, Default)]
pub struct Guess {
    pub sheet: Option<String>,
    pub columns: Vec<String>,
    pub id: Option<String>,
    pub name: Vec<String>,
    pub needs: Option<String>,
    pub left: Option<String>,
    pub room: Option<String>,
    pub seat: Option<String>,
    /// The column and value that students have.
    pub only: Option<(String, String)>,
    pub ignore: Vec<String>,
    /// A warning, if no header was recognised.
    pub doubt: Option<String>,
}

fn plain(title: &str) -> String {
    key(&title.replace(['_', '-', '.', '?', ':'], " "))
}

pub fn is_needs(title: &str) -> bool {
    NEEDS.contains(&plain(title).as_str())
}

/// A table under the header that looks most like a roster's.
pub fn listing(table: &Table) -> Result<Listing<'_>, Error> {
    Listing::new(table, |title| {
        [IDS, GIVEN, FAMILY, WHOLE].iter().any(|titles| titles.contains(&plain(title).as_str()))
    })
}

/// Of a workbook, it takes the first sheet whose columns it knows.
pub fn roster(source: &Source, charset: Charset) -> Result<Guess, Error> {
    let sheets = table::sheet_names(source)?;
    let read = |sheet: Option<&String>| {
        let table = table::read(source, sheet.map(String::as_str), charset, Purpose::People)?;
        Ok::<_, Error>(Guess { sheet: sheet.filter(|_| sheets.len() > 1).cloned(), ..columns(&listing(&table)?) })
    };
    let mut guesses = sheets.iter().filter_map(|sheet| read(Some(sheet)).ok());
    let mut guess =
        guesses.find(|guess| !guess.name.is_empty() || guess.id.is_some()).map_or_else(|| read(sheets.first()), Ok)?;
    if guess.name.is_empty() && guess.id.is_none() {
        guess.name.extend(guess.columns.first().cloned());
        let row = list(guess.columns.iter().map(|column| quoted(column)), 5);
        let advice = "if that row is a person, add a header with Name and Id above it, and start again";
        guess.doubt = Some(format!(
            "no column of the roster is called a name or an id, so {row} is taken as its header; {advice}"
        ));
    }
    Ok(guess)
}

fn columns(listing: &Listing) -> Guess {
    let all = |titles: &[&str]| -> Vec<usize> {
        titles.iter().filter_map(|title| listing.columns.iter().position(|column| plain(column) == *title)).collect()
    };
    let (first, title) = (|titles| all(titles).first().copied(), |column: usize| listing.columns[column].clone());
    let name: Vec<usize> = match (first(GIVEN), first(FAMILY), first(WHOLE)) {
        (Some(given), Some(family), _) | (Some(given), None, Some(family)) | (None, Some(family), Some(given)) => {
            vec![given, family]
        }
        (given, family, whole) => whole.or(family).or(given).into_iter().collect(),
    };
    let is_student = |role: usize, row: Row| key(listing.get(row, role)) == "student";
    let is_staff = |role: usize, row: Row| STAFF.contains(&plain(listing.get(row, role)).as_str());
    // Any other role may be somebody who needs a seat.
    let is_course = |&role: &usize| {
        listing.rows().any(|row| is_student(role, row))
            && listing.rows().all(|row| is_student(role, row) || is_staff(role, row))
    };
    let role = first(&["role", "roles"]).filter(is_course);
    let name_of = |row: Row| name.iter().map(|&column| listing.get(row, column)).collect::<Vec<_>>().join(" ");
    let is_canvas = first(&["sis user id", "sis login id"]).is_some();
    let ignore: Vec<&str> =
        NOT_PEOPLE.into_iter().filter(|&text| is_canvas || listing.rows().any(|row| name_of(row) == text)).collect();
    let is_person = |row: &Row| {
        let called = name_of(*row);
        (name.is_empty() || !called.trim().is_empty())
            && !ignore.contains(&called.as_str())
            && role.is_none_or(|role| is_student(role, *row))
    };
    let values = |column: usize| listing.rows().filter(is_person).map(move |row| listing.get(row, column));
    let identifies = |&&column: &&usize| {
        let mut seen = FxHashSet::default();
        values(column).all(|id| !id.is_empty() && seen.insert(id))
    };
    let ids = all(IDS);
    // If no column has an id for everyone, the likeliest is named all the same, so that the gaps are reported.
    let id = ids.iter().find(identifies).or(ids.iter().find(|&&column| values(column).any(|id| !id.is_empty())));
    Guess {
        sheet: None,
        doubt: None,
        columns: listing.columns.clone(),
        id: id.copied().map(title),
        needs: first(NEEDS).map(title),
        left: first(LEFT).map(title),
        room: first(&["room"]).map(title),
        seat: first(&["seat"]).map(title),
        only: role.map(|role| (title(role), "Student".to_owned())),
        ignore: ignore.iter().map(|&text| text.to_owned()).collect(),
        name: name.iter().copied().map(title).collect(),
    }
}
