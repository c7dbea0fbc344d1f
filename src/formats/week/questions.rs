//! What the sittings' names leave open, where it bears on who sits where.

use jiff::SignedDuration;
use rustc_hash::FxHashMap;

use super::closures::part_of;
use super::extra::Length;
use super::{Reader, UNKNOWN_LENGTH};
use crate::error::{Answer, Error};
use crate::event::{Span, Venue};
use crate::formats::roster::{Lengths, length_columns, order_of};
use crate::formats::time::{Calendar, DateOrder, Name};
use crate::message::{Key, Message, message};
use crate::text::{list, quoted};

impl Reader<'_> {
    pub(super) fn about_names(&self, rooms: &[Venue], lengths: &[Option<Length>]) -> Vec<Error> {
        let longest = self.longest(lengths);
        let of_days = self.about_days().or_else(|| self.about_order(&longest));
        [of_days, self.about_hours(), self.about_starts(), self.about_lengths(rooms, &longest)]
            .into_iter()
            .flatten()
            .collect()
    }

    fn name(&self, sitting: usize) -> String {
        quoted(&self.roster.sittings[sitting].text)
    }

    fn ask(&self, sitting: usize, message: impl Into<Message>) -> Error {
        self.error(self.first_rows[sitting].unwrap_or(0), self.roster.roles.sitting[0], message)
    }

    /// A question about the first of some sittings, to which one answer is that they overlap nothing.
    fn ask_if_untimed(&self, sittings: &[usize], question: &str) -> Error {
        let names = sittings.iter().map(|&sitting| self.roster.sittings[sitting].text.as_str());
        let says = format!("{} can overlap nothing", list(names.clone(), 3));
        let all: Vec<&str> = self.settings.spec.time.untimed.0.iter().map(String::as_str).chain(names).collect();
        self.ask(sittings[0], question).asking([Answer::new(says, Key::Untimed.set(all))])
    }

    /// For each sitting, how long its last seat is held.
    fn longest(&self, lengths: &[Option<Length>]) -> Vec<Option<SignedDuration>> {
        let mut longest = vec![None; self.whens.len()];
        for (sitting, length) in
            self.roster.rows.iter().zip(lengths).filter_map(|(row, length)| row.sitting.zip(*length))
        {
            longest[sitting] = longest[sitting].max(Some(length.own + self.settings.spec.time.changeover));
        }
        longest
    }

    fn span(&self, calendar: &Calendar, sitting: usize, longest: &[Option<SignedDuration>]) -> Option<Span> {
        let name = &self.roster.sittings[sitting].read;
        let when = calendar.when(name);
        let held = when.start.map(|start| Span { start, end: start + longest[sitting].unwrap_or(UNKNOWN_LENGTH) });
        held.or_else(|| part_of(when.day?, name.part_of_day))
    }

    /// Those that have a start, each with the next that starts later.
    fn with_next(&self) -> impl Iterator<Item = (usize, usize, SignedDuration)> {
        let timed: Vec<_> =
            self.order.iter().filter_map(|&sitting| Some((sitting, self.whens[sitting].start?))).collect();
        (0..timed.len()).filter_map(move |place| {
            let (sitting, start) = timed[place];
            let &(next, later) = timed[place..].iter().find(|(_, later)| *later > start)?;
            Some((sitting, next, start.duration_until(later)))
        })
    }

    fn about_days(&self) -> Option<Error> {
        let read = |sitting: usize| &self.roster.sittings[sitting].read;
        let is_wrong =
            |&&sitting: &&usize| self.calendar.has_no_such_day(read(sitting)) && read(sitting).start.is_some();
        if let Some(&sitting) = self.order.iter().find(is_wrong) {
            let first = if self.calendar.order == DateOrder::DayFirst { "day" } else { "month" };
            let advice = message!("correct it, or look at {}", Key::Dates.in_full());
            return Some(self.ask(
                sitting,
                message!("when is {}? With the {first} first, there is no such date: {}", self.name(sitting), advice),
            ));
        }
        let timed = || self.order.iter().copied().filter(|&sitting| self.whens[sitting].start.is_some());
        let day = |sitting: usize| self.whens[sitting].day.unwrap_or_default();
        let middle = timed().nth(timed().count() / 2)?;
        let others: Vec<usize> = timed().filter(|&sitting| !Calendar::can_compare(day(sitting), day(middle))).collect();
        let (one, other) = (self.name(*others.first()?), self.name(middle));
        Some(self.ask_if_untimed(
            &others,
            &format!("are {one} and {other} on one day? Write all days alike, such as by their dates"),
        ))
    }

    /// Sittings with an hour, but no day that can be read, may be on one day.
    fn about_hours(&self) -> Option<Error> {
        let read = |sitting: usize| &self.roster.sittings[sitting].read;
        let minutes = |sitting: usize| {
            read(sitting).start.map_or(0, |start| 60 * i64::from(start.hour) + i64::from(start.minute))
        };
        let dayless: Vec<usize> = self
            .order
            .iter()
            .copied()
            .filter(|&own| read(own).start.is_some() && read(own).day.is_none() && self.whens[own].start.is_none())
            .collect();
        let is_close = |pair: &[usize]| {
            read(pair[0]).rest == read(pair[1]).rest
                && (minutes(pair[0]) - minutes(pair[1])).abs() < UNKNOWN_LENGTH.as_mins()
        };
        let has_lengths = self.settings.spec.time.has_lengths() || dayless.iter().any(|&own| read(own).end.is_some());
        let first = self.name(
            *dayless.first().filter(|_| (has_lengths && self.order.len() > 1) || dayless.windows(2).any(is_close))?,
        );
        Some(self.ask_if_untimed(
            &dayless,
            &format!(
                "on which day is {first}? Write its date, such as 2027-05-10, or choose the column that has it too"
            ),
        ))
    }

    /// It matters if the other order changes which sitting comes first, which overlap, or which find a room closed.
    fn about_order(&self, longest: &[Option<SignedDuration>]) -> Option<Error> {
        let [day_first, month_first] = self.calendar.both_orders()?;
        let outcome = |calendar: &Calendar| {
            let mut order = self.order.clone();
            order.sort_by_cached_key(|&sitting| order_of(calendar, &self.roster.sittings[sitting]));
            let spans: Vec<Option<Span>> = order.iter().map(|&sitting| self.span(calendar, sitting, longest)).collect();
            let closures = self.closures(calendar, &mut Vec::new()).unwrap_or_default().concat();
            let others = || spans.iter().flatten().chain(&closures);
            let overlaps = |own: &Span| {
                others().enumerate().filter(|(_, other)| own.overlaps(**other)).map(|(place, _)| place).collect()
            };
            let overlaps: Vec<Vec<usize>> = spans.iter().flatten().map(overlaps).collect();
            (order, overlaps)
        };
        if outcome(&day_first) == outcome(&month_first) {
            return None;
        }
        let days = |name: &Name| [day_first, month_first].map(|own| own.day_in_words(name));
        let of_sittings = self.order.iter().map(|&own| (own, self.name(own), days(&self.roster.sittings[own].read)));
        let closed = self.settings.spec.rooms.iter().flat_map(|room| &room.closed);
        let closed = closed.map(|text| (self.order[0], quoted(text), days(&Name::read(text))));
        let (sitting, name, [one, other]) = of_sittings.chain(closed).find(|(.., [one, other])| one != other)?;
        let answers = [(format!("The day: {one}"), "day-first"), (format!("The month: {other}"), "month-first")];
        let question = self.ask(sitting, format!("do dates start with the day or the month, as in {name}?"));
        Some(question.asking(answers.map(|(says, order)| Answer::new(says, Key::Dates.set(order)))))
    }

    /// A sitting whose hour cannot be read would be taken to overlap nothing.
    fn about_starts(&self) -> Option<Error> {
        let mut by_day: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        self.order.iter().for_each(|&sitting| by_day.entry(self.whens[sitting].day).or_default().push(sitting));
        let has_start = |sitting: usize| self.whens[sitting].start.is_some();
        let lacks_start = |&sitting: &usize| {
            let name = &self.roster.sittings[sitting];
            !has_start(sitting) && name.read.part_of_day.is_none() && !self.settings.spec.time.is_untimed(&name.text)
        };
        let with_other = |sitting: usize| {
            let mut others = by_day[&Some(self.whens[sitting].day?)].iter().filter(|&&other| other != sitting);
            others
                .find(|&&other| has_start(other) || self.settings.spec.time.has_lengths())
                .map(|&other| (sitting, other))
        };
        let (lacking, others): (Vec<usize>, Vec<usize>) =
            self.order.iter().copied().filter(lacks_start).filter_map(with_other).unzip();
        let (one, other) = (self.name(*lacking.first()?), self.name(others[0]));
        Some(self.ask_if_untimed(
            &lacking,
            &format!("when does {one} start? It is on the day of {other}: write its hour, such as 9:30"),
        ))
    }

    /// Where no length is given, sittings that are close together may overlap, and so may any that a column or extra time says do.
    fn about_lengths(&self, rooms: &[Venue], longest: &[Option<SignedDuration>]) -> Option<Error> {
        let unknown: Vec<_> = self.with_next().filter(|&(sitting, ..)| longest[sitting].is_none()).collect();
        unknown.first()?;
        let cells = |column: usize| self.roster.rows.iter().map(move |row| row.time_in(column));
        let [duration, end] = length_columns(&self.roster.columns, cells);
        let from = Lengths { duration, end: end.filter(|_| duration.is_none()), for_all: Some(UNKNOWN_LENGTH) };
        let by_column = self.lengths(from, &mut Vec::new()).unwrap_or_default();
        let by_column = self.longest(&self.with_extra(&by_column, rooms, &mut Vec::new()));
        let (sitting, next, gap) =
            unknown.into_iter().find(|&(sitting, _, gap)| gap < UNKNOWN_LENGTH || Some(gap) < by_column[sitting])?;
        let of_column = |(column, key): (Option<usize>, Key)| {
            let name = &self.roster.columns[column?];
            Some(Answer::new(format!("Go by {name}"), key.set(name.as_str())))
        };
        let for_all = ["1 h", "1 h 30", "2 h", "3 h"];
        let for_all = for_all.map(|length| Answer::new(format!("All take {length}"), Key::Duration.set(length)));
        let answers = [(duration, Key::Duration), (end, Key::End)].into_iter().filter_map(of_column).chain(for_all);
        let (later, minutes, earlier) = (self.name(next), gap.as_mins(), self.name(sitting));
        let question =
            format!("how long are the exams? {later} starts {minutes} minutes after {earlier}, so they may overlap");
        Some(self.ask(next, question).asking(answers))
    }
}
