//! What the columns of a staff list hold, by their headers.

use crate::error::Error;
use crate::formats::table::{Listing, Row, Table};
use crate::formats::words::{Phrase, Phrases, WORDS, is_like_a_name};

pub struct StaffColumns<'a> {
    pub listing: Listing<'a>,
    /// One, or the given name's and the family name's.
    pub name: Vec<usize>,
    pub id: Option<usize>,
    pub most: Option<usize>,
    pub away: Vec<usize>,
    /// Then it is one column of names.
    pub lacks_header: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Heading {
    FullName,
    Name,
    GivenName,
    FamilyName,
    /// Such as "Teacher", or "Name of the invigilator".
    Person,
    Id,
    Most,
    Away,
}

/// Of a file or a sheet.
pub fn is_staff_title(title: &str) -> bool {
    let title = Phrase::of_header(title);
    WORDS.staff.invigilator.is_within(&title) || title.words().any(|word| word == "staff")
}

fn heading(text: &str) -> Option<Heading> {
    let (headers, staff, whole) = (&WORDS.headers, &WORDS.staff, Phrase::of_header(text));
    let rest = staff.invigilator.removed_from(&headers.of_staff.removed_from(&whole));
    // "Most a day" and "Away from" mean something else.
    let is_only = |words: &Phrases, phrase: &Phrase| {
        let is_filler = |word: &str| word.parse::<u8>().is_ok() || staff.fillers.has(&Phrase::of(word));
        words.is_within(phrase) && words.removed_from(phrase).words().all(is_filler)
    };
    let is_of_staff = rest != whole;
    let is_id = [&headers.id, &headers.plain_id, &headers.login].iter().any(|words| words.has(&rest));
    let all = [
        (headers.full_name.has(&rest), Heading::FullName),
        (headers.name.has(&whole), Heading::Name),
        (headers.given_name.has(&rest), Heading::GivenName),
        (headers.family_name.has(&rest), Heading::FamilyName),
        (is_id || (is_of_staff && is_only(&headers.number, &rest)), Heading::Id),
        (
            is_of_staff
                && (rest.words().all(|word| staff.fillers.has(&Phrase::of(word))) || is_only(&headers.name, &rest)),
            Heading::Person,
        ),
        (is_only(&staff.most, &whole) && !whole.words().any(|word| word.starts_with("day")), Heading::Most),
        (is_only(&staff.away, &whole), Heading::Away),
    ];
    all.into_iter().find_map(|(holds, heading)| holds.then_some(heading))
}

impl<'a> StaffColumns<'a> {
    pub fn of(table: &'a Table) -> Result<Self, Error> {
        let cells = table.rows().take(50).flat_map(Row::cells).map(|(_, text)| text);
        let known: Vec<&str> = cells.filter(|text| heading(text).is_some()).collect();
        if known.is_empty() && table.width == 1 {
            let listing = Listing::without_header(table)?;
            return Ok(Self { listing, name: vec![0], id: None, most: None, away: Vec::new(), lacks_header: true });
        }
        let listing = Listing::new(table, &known)?;
        let headings: Vec<Option<Heading>> = listing.columns.iter().map(|name| heading(name)).collect();
        let all = |wanted: Heading| {
            (0..headings.len()).filter(|&column| headings[column] == Some(wanted)).collect::<Vec<_>>()
        };
        let first = |wanted: Heading| all(wanted).first().copied();
        // A "Faculty" may be somebody's department, and an "Invigilator" a yes or a no.
        let has_names = |&column: &usize| {
            2 * listing.rows().filter(|&row| is_like_a_name(listing.get(row, column))).count() > listing.rows().count()
        };
        let people = all(Heading::Person);
        let person = people.iter().copied().find(has_names).or(people
            .first()
            .copied()
            .filter(|&column| Phrase::of(&listing.columns[column]) != Phrase::of("faculty")));
        let name = match [Heading::FullName, Heading::GivenName, Heading::FamilyName, Heading::Name].map(first) {
            [Some(full), ..] => vec![full],
            [_, Some(given), Some(family), _]
            | [_, Some(given), None, Some(family)]
            | [_, None, Some(family), Some(given)] => vec![given, family],
            [_, given, family, name] => Vec::from_iter(name.or(person).or(family).or(given)),
        };
        if name.is_empty() {
            let question =
                r#"which column has the staff's names? Call it "name", and any others "id", "most" and "away""#;
            return Err(table.origin.error_on(listing.header.line(), question));
        }
        let (id, most, away) = (first(Heading::Id), first(Heading::Most), all(Heading::Away));
        Ok(Self { listing, name, id, most, away, lacks_header: false })
    }

    pub fn unread(&self) -> impl Iterator<Item = usize> {
        let is_read = |column: &usize| {
            self.name.iter().chain(&self.id).chain(&self.most).chain(&self.away).any(|own| own == column)
        };
        (0..self.listing.columns.len()).filter(move |column| !is_read(column))
    }
}
