//! Which of several lists of people are the roster, and what becomes of the others.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::guess::{Guess, Timetable, title};
use super::part::{Given, Likelihood, List, Part};
use crate::error::Error;
use crate::event::Lookup;
use crate::formats::roster::says_none;
use crate::formats::staff::{StaffColumns, is_staff_title};
use crate::formats::table::{Listing, Row};
use crate::formats::words::{Phrase, WORDS};
use crate::message::{Key, message};
use crate::text::names::{could_be_one_person, words};
use crate::text::{count, key};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Roster,
    /// Its people may or may not belong on the roster.
    Unsure,
    Join,
    /// The invigilators.
    Staff,
    /// With the reason.
    Nothing(&'static str),
}

/// What there is to weigh of one list.
pub struct Candidate<'a> {
    part: &'a Part<'a>,
    guess: &'a Guess,
    listing: Listing<'a>,
    /// Each row's id, as it is compared, and its name.
    people: Vec<(String, String)>,
    /// Whether its name or its header says that it is of staff, or of people who do not come.
    is_of_others: bool,
    as_invigilators: Likelihood,
    title: Phrase,
    /// Whether it is there for the needs in it.
    pub is_of_needs: bool,
    /// Whether its rows say which exam or sitting each is for.
    is_of_enrolments: bool,
}

/// The people of some lists.
#[derive(Default)]
struct Known<'a> {
    by_id: FxHashMap<&'a str, Vec<&'a str>>,
    names: FxHashSet<Vec<String>>,
}

impl<'a> Known<'a> {
    fn of(list: &'a Candidate) -> Self {
        let mut known = Self::default();
        known.add(list);
        known
    }

    fn add(&mut self, list: &'a Candidate) {
        for (id, name) in &list.people {
            let names = self.by_id.entry(id).or_default();
            names.extend((!id.is_empty() && !names.contains(&name.as_str())).then_some(name.as_str()));
            self.names.extend((!name.is_empty()).then(|| words(name)));
        }
    }

    /// How many of a list's rows are somebody else's. If none of its ids is known, they may be of another kind.
    fn strangers(&self, list: &Candidate, has_same_ids: bool) -> usize {
        let by_id = |(id, name): &&(String, String)| {
            self.by_id.get(id.as_str()).is_some_and(|names| names.iter().any(|own| could_be_one_person(own, name)))
        };
        let known = match list.people.iter().filter(by_id).count() {
            0 if !has_same_ids => list.people.iter().filter(|(_, name)| self.names.contains(&words(name))).count(),
            known => known,
        };
        list.people.len() - known
    }
}

impl<'a> Candidate<'a> {
    pub fn new(part: &'a Part<'a>, list: &'a List, timetables: &[&Timetable]) -> Result<Self, Error> {
        let (guess, listing) = (&list.guess, list.listing()?);
        let places = |names: &[String]| names.iter().filter_map(|name| listing.find(name)).collect::<Vec<_>>();
        let (id, name) = (places(&guess.id), places(&guess.name));
        let person = |row: Row| {
            let id = id.iter().map(|&column| listing.get(row, column)).find(|id| !id.is_empty()).unwrap_or_default();
            let parts = name.iter().map(|&column| listing.get(row, column)).filter(|part| !part.is_empty());
            (Lookup::loose_form(id), parts.collect::<Vec<_>>().join(" "))
        };
        // A row that lacks what the others have is a heading or a total.
        let is_whole = |(own_id, own_name): &(String, String)| {
            own_id.is_empty() == id.is_empty() && own_name.is_empty() == name.is_empty()
        };
        let people: Vec<_> = listing.rows().map(person).filter(is_whole).collect();
        let flags = guess.arranged.flags.iter().map(|(_, column)| column.clone());
        let needs = places(&guess.arranged.needs.iter().cloned().chain(flags).collect::<Vec<_>>());
        let needing =
            listing.rows().filter(|&row| needs.iter().any(|&column| !says_none(listing.get(row, column)))).count();
        let name_of_part = part.sheet.clone().unwrap_or_else(|| title(&list.table.origin));
        let (title, values) = (Phrase::of_header(&name_of_part), &WORDS.values);
        let is_of_staff = |name: &String| WORDS.headers.of_staff.is_within(&Phrase::of_header(name));
        let has_courses = |column: usize| timetables.iter().any(|timetable| timetable.has_courses_of(&listing, column));
        let is_of_courses = id.first().is_some_and(|&column| has_courses(column));
        let has_staff_header = guess.id.iter().chain(&guess.name).any(is_of_staff);
        let as_invigilators = as_invigilators(part, list, &name_of_part, has_staff_header);
        Ok(Self {
            as_invigilators,
            is_of_others: as_invigilators == Likelihood::Sure
                || values.withdrawn.is_within(&title)
                || values.absent.is_within(&title)
                || values.other_lists.is_within(&title)
                || values.staff.has(&title)
                || has_staff_header
                || is_of_courses,
            is_of_needs: WORDS.mentions_need(&title)
                || (!needs.is_empty() && (4 * needing >= 3 * people.len() || WORDS.is_about_needs(&title))),
            is_of_enrolments: !guess.sitting.is_empty() || (0..listing.columns.len()).any(has_courses),
            title,
            part,
            guess,
            listing,
            people,
        })
    }

    fn has_header_of(&self, other: &Self) -> bool {
        let identifying =
            |list: &Self| list.guess.id.iter().chain(&list.guess.name).map(|name| key(name)).collect::<Vec<_>>();
        identifying(self) == identifying(other)
    }

    fn has_ids_of(&self, other: &Self) -> bool {
        self.guess.id.first().is_some_and(|id| other.listing.find(id).is_some())
    }

    fn has_columns_beyond(&self, other: &Self) -> bool {
        let is_new =
            |name: &&String| other.listing.find(name).is_none() && !WORDS.headers.counter.has(&Phrase::of(name));
        self.guess
            .columns
            .iter()
            .filter(is_new)
            .any(|name| !self.guess.id.contains(name) && !self.guess.name.contains(name))
    }

    fn is_beside(&self, other: &Self) -> bool {
        self.part.input.file == other.part.input.file
    }

    /// Where no list is the roster.
    pub fn use_alone(&self) -> Use {
        if self.as_invigilators == Likelihood::Sure { Use::Staff } else { Use::Join }
    }

    fn has_needs(&self) -> bool {
        !self.guess.arranged.is_empty()
    }

    fn rank(&self) -> impl Ord + use<> {
        let given = self.part.input.given;
        (
            given == Some(Given::Roster),
            given != Some(Given::Join),
            !self.is_of_others,
            self.guess.has_known_header,
            !self.is_of_needs,
            self.is_of_enrolments,
            !self.guess.name.is_empty(),
        )
    }
}

/// A file that is only called "staff" may be those to be seated. A sheet may have come along with its workbook, so
/// it must say something of duties. "Quota" and "Absences" are in lists of students too.
fn as_invigilators(part: &Part, list: &List, title: &str, has_staff_header: bool) -> Likelihood {
    let is_of_students = |name: &String| WORDS.headers.id.has(&Phrase::of_header(name));
    let may_be = part.input.given.is_none()
        && list.guess.arranged.needs.is_empty()
        && !list.guess.columns.iter().any(is_of_students);
    let Some(columns) = may_be.then(|| StaffColumns::of(&list.table).ok()).flatten() else { return Likelihood::None };
    let (words, phrase) = (&WORDS.staff, Phrase::of_header(title));
    let is_idle = |word: &str| {
        word.parse::<u16>().is_ok() || words.titles.has(&Phrase::of(word)) || WORDS.month(&Phrase::of(word)).is_some()
    };
    let names_invigilators =
        words.invigilator.is_within(&phrase) && words.invigilator.removed_from(&phrase).words().all(is_idle);
    let has_duties = columns.most.is_some() || !columns.away.is_empty();
    match part.sheet {
        _ if has_duties && (is_staff_title(title) || has_staff_header) => Likelihood::Sure,
        _ if ["most", "away"].iter().any(|name| columns.listing.find(name).is_some()) => Likelihood::Sure,
        None if names_invigilators => Likelihood::Sure,
        None if phrase.words().any(|word| word == "staff") => Likelihood::Possible,
        _ => Likelihood::None,
    }
}

/// The place of the list that the others are weighed against: of the likeliest kind and the commonest header, the longest.
fn main_list(lists: &[Candidate]) -> Option<usize> {
    let alike = |own: &Candidate| {
        lists
            .iter()
            .filter(|list| list.rank() == own.rank() && list.has_header_of(own))
            .map(|list| list.people.len())
            .sum::<usize>()
    };
    let all = (0..lists.len()).filter(|&index| {
        lists[index].part.input.given != Some(Given::Join) && lists[index].as_invigilators < Likelihood::Sure
    });
    all.min_by_key(|&index| {
        let list = &lists[index];
        Reverse((list.rank(), alike(list), list.people.len(), !list.guess.id.is_empty(), !list.has_needs()))
    })
}

/// Whether a list has all the people of two or more others, and is so of everybody.
fn is_overall(list: &Candidate, lists: &[Candidate]) -> bool {
    let known = Known::of(list);
    let is_part = |other: &&Candidate| {
        !other.has_needs()
            && other.people.len() < list.people.len()
            && known.strangers(other, other.has_ids_of(list)) == 0
    };
    let sizes: Vec<usize> = lists.iter().filter(is_part).map(|other| other.people.len()).collect();
    sizes.len() > 1 && sizes.iter().sum::<usize>() >= list.people.len()
}

/// The main list's place, and the use of each. `None` if none can be a roster.
pub fn choose(lists: &[Candidate], has_timetable: bool) -> Result<Option<(usize, Vec<Use>)>, Error> {
    let Some(first) = main_list(lists) else { return Ok(None) };
    let (main, mut uses) = (&lists[first], vec![Use::Roster; lists.len()]);
    if lists.len() == 1 {
        return Ok(Some((first, uses)));
    }
    let overall = lists.iter().find(|list| !list.is_of_enrolments && is_overall(list, lists));
    let (mut known, everybody) = (Known::of(main), overall.map(|list| (list, Known::of(list))));
    let mut order: Vec<usize> = (0..lists.len()).filter(|&index| index != first).collect();
    order.sort_by_key(|&index| Reverse((lists[index].has_header_of(main), lists[index].people.len())));
    for index in order {
        let list = &lists[index];
        let is_outside = everybody
            .as_ref()
            .is_some_and(|(all, known)| 2 * known.strangers(list, list.has_ids_of(all)) > list.people.len());
        let strangers = known.strangers(list, list.has_ids_of(main));
        uses[index] = use_of(list, main, strangers, has_timetable);
        if uses[index] == Use::Roster && list.is_beside(main) && (is_outside || has_default_name(list, lists)) {
            uses[index] = Use::Unsure;
        }
        if strangers == 0 && uses[index] != Use::Roster && overall.is_none() {
            refuse_two_rosters(list, main)?;
        }
        if uses[index] == Use::Roster {
            known.add(list);
        }
    }
    Ok(Some((first, uses)))
}

/// `strangers` are those of its rows that are nobody's on the roster so far.
fn use_of(list: &Candidate, main: &Candidate, strangers: usize, has_timetable: bool) -> Use {
    let (own, is_sheet) = (list.guess, list.part.sheet.is_some());
    let is_alike = list.has_header_of(main) && !(list.has_needs() && list.has_columns_beyond(main) && list.is_of_needs);
    let is_of_same_kind = own.id.is_empty() == main.guess.id.is_empty()
        && own.name.is_empty() == main.guess.name.is_empty()
        && own.lacks_header == main.guess.lacks_header;
    let has_same_shape = !own.name.is_empty() && (!own.id.is_empty() || own.columns.len() == main.guess.columns.len());
    let are_new = 2 * strangers > list.people.len();
    let has_other_exams = (main.is_of_enrolments && list.is_of_enrolments)
        || (has_timetable && !main.is_of_enrolments && !list.has_columns_beyond(main));
    match list.part.input.given {
        Some(Given::Join) => Use::Join,
        Some(Given::Roster) if !is_sheet => Use::Roster,
        _ if list.as_invigilators == Likelihood::Sure => Use::Staff,
        _ if list.as_invigilators == Likelihood::Possible && !main.is_of_others && are_new => Use::Staff,
        _ if WORDS.values.absent.is_within(&list.title) && !main.is_of_others && strangers < list.people.len() => {
            Use::Join
        }
        _ if list.is_of_others && !main.is_of_others => Use::Nothing("it is not about those who need seats"),
        _ if list.people.is_empty() => Use::Nothing("it has nobody under its header"),
        _ if list.is_of_needs && !main.is_of_needs && !are_new => Use::Join,
        _ if is_alike && (are_new || has_other_exams) => Use::Roster,
        _ if list.is_of_needs || (!are_new && list.has_needs() && list.has_columns_beyond(main)) => Use::Join,
        _ if own.lacks_header && are_new && list.is_beside(main) && has_same_shape => Use::Unsure,
        _ if is_sheet && !own.has_known_header && main.guess.has_known_header => {
            Use::Nothing("it has no header of a list of people")
        }
        _ if strangers > 0 && is_of_same_kind && list.is_beside(main) => Use::Unsure,
        _ if is_of_same_kind
            && !is_sheet
            && (are_new || (is_alike && strangers > 0 && !list.has_columns_beyond(main))) =>
        {
            Use::Roster
        }
        _ if strangers == 0 && is_of_same_kind && (list.is_beside(main) || !list.has_columns_beyond(main)) => {
            Use::Nothing("it repeats people of the roster")
        }
        _ => Use::Join,
    }
}

/// A "Sheet1" among sheets that somebody has named is often left over.
fn has_default_name(list: &Candidate, lists: &[Candidate]) -> bool {
    let is_default = |list: &Candidate| {
        list.part
            .sheet
            .as_ref()
            .is_some_and(|name| WORDS.values.new_sheet.has(&Phrase::of(name.trim_end_matches(char::is_numeric))))
    };
    is_default(list)
        && lists.iter().filter(|other| other.is_beside(list) && other.has_header_of(list) && !is_default(other)).count()
            > 1
}

/// One file has only some of another's people: it may be those who sit, or only more about some of them.
fn refuse_two_rosters(list: &Candidate, main: &Candidate) -> Result<(), Error> {
    let could_be_roster = !list.guess.name.is_empty() || !list.has_columns_beyond(main);
    let is_said = list.part.input.given.or(main.part.input.given).is_some();
    let is_other = list.is_of_needs || list.is_of_others || list.is_beside(main) || main.is_of_enrolments;
    if is_said
        || is_other
        || !could_be_roster
        || list.people.is_empty()
        || list.people.len() >= main.people.len()
        || (list.has_needs() && !main.has_needs())
    {
        return Ok(());
    }
    let (few, all, whole) = (count(list.people.len(), "person"), main.people.len(), main.part.origin());
    let question = message!(
        "who needs a seat: its {few}, or all {all} of {whole}? Leave one of the two out, or give it as {}",
        Key::JoinedFile
    );
    Err(list.part.origin().error(question).asking([]))
}

/// The keys for the lists that are the roster, in their order.
pub fn roster(lists: &[Candidate], main: usize, uses: &[Use]) -> Result<Guess, Error> {
    let with = |wanted: Use| lists.iter().zip(uses).filter(move |(_, own)| **own == wanted).map(|(list, _)| list);
    let mut guess = Guess { files: Vec::new(), sheets: Vec::new(), ..lists[main].guess.clone() };
    with(Use::Roster).for_each(|list| guess.add(list.guess));
    guess.unsure_sheets = with(Use::Unsure).filter_map(|list| list.part.sheet.clone()).collect();
    let mut texts = with(Use::Roster).filter(|list| list.listing.table.origin.sheet.is_none());
    guess.charset = texts.next().and_then(|list| list.guess.charset);
    if let Some(list) = texts.find(|list| list.guess.charset != guess.charset) {
        return Err(list
            .part
            .origin()
            .error("the files of one roster must have one encoding: save each as \"CSV UTF-8\""));
    }
    let roster: Vec<&Candidate> = with(Use::Roster).collect();
    let is_odd = |list: &&Candidate| list.guess.side_by_side != guess.side_by_side;
    if let Some(list) =
        roster.iter().copied().find(is_odd).or(with(Use::Join).find(|list| list.guess.side_by_side.is_some()))
    {
        return Err(list
            .part
            .origin()
            .error("only some of the files or sheets have lists side by side: put those under one another"));
    }
    if roster.len() > 1 && guess.id.first().is_some_and(|id| starts_again(&roster, id)) {
        guess.id = Vec::from_iter(guess.id_candidates.iter().find(|id| !starts_again(&roster, id)).cloned());
    }
    if guess.lacks_header {
        guess.doubts.push(message!(
            "the roster seems to have no header, so its first row is a person; if it is none, {}",
            Key::Header.set(())
        ));
    }
    Ok(guess)
}

/// Whether a column counts the rows of each list anew, so that people of other names have the same number.
fn starts_again(lists: &[&Candidate], column: &str) -> bool {
    let mut names = FxHashMap::default();
    lists.iter().enumerate().any(|(index, list)| {
        let Some(place) = list.listing.find(column) else { return false };
        let name = list.guess.name.last().and_then(|name| list.listing.find(name));
        let mut counted = list
            .listing
            .rows()
            .filter_map(|row| Some((list.listing.get(row, place).trim_end_matches('.').parse::<u8>().ok()?, row)));
        counted.any(|(count, row)| {
            let own = name.map_or("", |name| list.listing.get(row, name));
            let &mut (first, known) = names.entry(count).or_insert((index, own));
            first != index && !could_be_one_person(known, own)
        })
    })
}
