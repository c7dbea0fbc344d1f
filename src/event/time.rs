//! When people sit their exams, by the clock on the wall.

use std::fmt;

use super::{Event, Field, Person, Venue};

pub type Moment = jiff::civil::DateTime;

/// Its end is not part of it, so one may start as another ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: Moment,
    pub end: Moment,
}

/// When a sitting is.
#[derive(Clone, Debug)]
pub struct Slot {
    pub sitting: String,
    /// In words; empty if the sittings name no day.
    pub day: String,
    /// How long a latecomer with no extra time holds a seat.
    pub hold: Span,
    /// Whether its times are sure to be on the right day of the right year. Otherwise they serve only to compare.
    pub is_dated: bool,
}

/// What somebody sits in one sitting.
#[derive(Clone, Debug, Default)]
pub struct Stay {
    /// Several are sat one after another, unless they are a conflict.
    pub exams: Vec<Exam>,
    /// While nobody else can have the seat. It is `None` in a sitting with no start.
    pub hold: Option<Span>,
    /// The exams that the person has at once, in words, unless they are sat back to back.
    pub conflict: Option<String>,
    /// To the public, which sees no column that the organiser has not chosen.
    pub shows_courses: bool,
}

#[derive(Clone, Debug)]
pub struct Exam {
    /// Empty if it is not known, or hidden.
    pub course: Field,
    /// It is `None` if the start or the length is not known.
    pub times: Option<Times>,
}

#[derive(Clone, Copy, Debug)]
pub struct Times {
    /// As the timetable has them. The public sees only these.
    pub usual: Span,
    /// With extra time, and after any exam that the person sits first.
    pub own: Span,
}

/// Such as 09:30.
pub fn hour_of(moment: Moment) -> impl fmt::Display {
    fmt::from_fn(move |out| write!(out, "{:02}:{:02}", moment.hour(), moment.minute()))
}

impl Span {
    pub fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }

    pub fn contains(self, moment: Moment) -> bool {
        self.start <= moment && moment < self.end
    }

    /// The shortest that covers both.
    pub fn hull(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}–{}", hour_of(self.start), hour_of(self.end))
    }
}

impl Slot {
    /// Such as "At 09:30 on Monday 17 May".
    pub fn at(&self) -> String {
        format!("At {}{}{}", hour_of(self.hold.start), if self.day.is_empty() { "" } else { " on " }, self.day)
    }
}

impl Stay {
    /// From the start to the person's own end, with no changeover.
    pub fn in_room(&self) -> Option<Span> {
        self.exams.iter().filter_map(|exam| Some(exam.times?.own)).reduce(Span::hull).or(self.hold)
    }
}

impl Person {
    pub fn hold(&self) -> Option<Span> {
        self.stay.as_ref()?.hold
    }

    pub fn exams(&self) -> &[Exam] {
        self.stay.as_ref().map_or(&[], |stay| &stay.exams)
    }

    pub fn is_back_to_back(&self) -> bool {
        self.exams().len() > 1 && self.conflict().is_none()
    }

    /// Empty unless the organiser has chosen the column of the courses.
    pub fn course_in_public<'a>(&self, exam: &'a Exam) -> &'a str {
        if self.stay.as_ref().is_some_and(|stay| stay.shows_courses) { &exam.course } else { "" }
    }

    /// Each exam as the public may see it, such as "LAW101, 09:00–12:00".
    pub fn exams_in_public(&self) -> impl Iterator<Item = String> {
        let words = |(turn, exam): (usize, &Exam)| {
            let later = (turn > 0 && self.is_back_to_back()).then(|| "straight after, in the same seat".to_owned());
            let course = Some(self.course_in_public(exam).to_owned()).filter(|course| !course.is_empty());
            course
                .into_iter()
                .chain(later.or(exam.times.map(|times| times.usual.to_string())))
                .collect::<Vec<_>>()
                .join(", ")
        };
        self.exams().iter().enumerate().map(words).filter(|words| !words.is_empty())
    }

    pub fn conflict(&self) -> Option<&str> {
        self.stay.as_ref()?.conflict.as_deref()
    }
}

impl Venue {
    /// Whether `closed` keeps somebody out.
    pub fn is_closed_for(&self, person: &Person) -> bool {
        let own = || person.stay.as_ref().and_then(|stay| stay.in_room());
        self.closures.iter().any(|&closure| own().is_none_or(|own| own.overlaps(closure)))
    }
}

impl Event {
    pub fn has_courses(&self) -> bool {
        self.people.iter().flat_map(Person::exams).any(|exam| !exam.course.is_empty())
    }

    /// For each person, those of their exams. Somebody with none has an empty one, or the course that all others have.
    pub fn courses(&self) -> Vec<Vec<&str>> {
        let mut named = self
            .people
            .iter()
            .filter_map(|person| person.exams().first())
            .map(|exam| exam.course.as_str())
            .filter(|own| !own.is_empty());
        let only = named.next().filter(|&first| named.all(|own| own == first)).unwrap_or_default();
        self.people
            .iter()
            .map(|person| person.exams().iter().map(|exam| exam.course.as_str()).collect::<Vec<_>>())
            .map(|own| if own.iter().all(|course| course.is_empty()) { vec![only] } else { own })
            .collect()
    }

    pub fn has_lengths(&self) -> bool {
        self.people.iter().flat_map(Person::exams).any(|exam| exam.times.is_some())
    }

    /// From its start until its last seat is free.
    pub fn span(&self) -> Option<Span> {
        let slot = self.slot.as_ref()?;
        Some(self.people.iter().filter_map(Person::hold).fold(slot.hold, Span::hull))
    }
}
