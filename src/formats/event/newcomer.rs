//! An event with one more latecomer, without reading its roster and rooms again.

use std::sync::Arc;

use super::late;
use super::people::{self, People};
use super::period::{Loaded, Period};
use super::remarks::Remarks;
use super::rows::Roster;
use super::selection::Ignored;
use super::settings::Settings;
use crate::event::{Event, Person};
use crate::formats::source::Files;
use crate::formats::table::MAX_PEOPLE;

impl Period {
    /// What [`Settings::read`] makes of files that differ from this period's only in a new last row of `late.csv`, but
    /// with the old remarks. It is `None` where that takes a full reading: if the row may be that of somebody who is
    /// known, if a joined file may add to it, or if anything is wrong with it.
    pub fn with_newcomer(&self, settings: &Settings, files: &dyn Files) -> Option<Self> {
        let (old, row) = (&*self.whole, self.whole.event.people.len());
        let own = self.choose(files.sitting()).ok()?;
        let person = self.last_latecomer(settings, files, own).filter(|_| row < MAX_PEOPLE)?;
        let ids = old.ids().with_new(&person.id, row)?;
        let Event { title, columns, people, id_aliases, rooms, papers, printing, .. } = &old.event;
        let people: Vec<Person> = people.iter().cloned().chain([person]).collect();
        let mut event = Event {
            rules: settings.rules(columns, &people, rooms).ok()?,
            people,
            title: title.clone(),
            columns: columns.clone(),
            id_aliases: id_aliases.clone(),
            rooms: rooms.clone(),
            papers: papers.clone(),
            printing: printing.clone(),
            ..old.event
        };
        event.rules.extend(settings.rules_in_files(&event, files, &mut Vec::new()).ok()?);
        let mut all = self.sittings.clone();
        if let Some(own) = own {
            all[own].rows.push(row);
        }
        let whole = Loaded {
            event,
            roles: old.roles.clone(),
            first_late: old.first_late,
            remarks: old.remarks.clone(),
            unknown_needs: old.unknown_needs.clone(),
            ids: ids.into(),
        };
        Some(Self { whole: Arc::new(whole), sittings: all })
    }

    /// The last row of the sitting's `late.csv`, read as a roster of one.
    fn last_latecomer(&self, settings: &Settings, files: &dyn Files, sitting: Option<usize>) -> Option<Person> {
        let (spec, whole) = (settings.roster().ok().filter(|spec| spec.join.is_empty())?, &self.whole);
        let mut roster = Roster {
            columns: whole.event.columns.clone(),
            roles: whole.roles.clone(),
            sittings: self.sittings.iter().map(|sitting| sitting.name.clone()).collect(),
            ..Roster::default()
        };
        late::add_file(&mut roster, settings, files, sitting).ok()?;
        roster.rows = vec![roster.rows.pop()?];
        // A row with an error is left out.
        roster.select(&Ignored::new(&spec.ignore.0), &mut Vec::new(), &mut Remarks::default());
        let People { mut list, unknown_needs, .. } = people::from_roster(roster, settings, &whole.event.rooms);
        list.pop().filter(|_| unknown_needs.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::path::Path;

    use fastrand::Rng;

    use super::*;
    use crate::error::{Error, Origin};
    use crate::event::{Entry, Plan, Rule};
    use crate::formats::source::Source;

    const IDS: [&str; 12] = ["1", "001", "2", "x", "X", "Ada Berg", "7", "8", "9", "10", "gone", "1.2E+11"];

    struct Texts {
        late: BTreeMap<Option<&'static str>, String>,
        sitting: Option<&'static str>,
    }

    impl Files for Texts {
        fn read(&self, file: &str) -> Result<Source, Error> {
            let text = match file {
                "hall.txt" => "@####\n.L###\n",
                "pairs.csv" => "id,other,rule\nAda Berg,Cy Dahl,apart\n",
                "old.csv" => "room,seat,id\nhall,A1,8\nhall,A2,001\n",
                "extra.csv" => "id,needs\n9,left\n",
                _ => "id,name,school,needs,room,day\n001,Ada Berg,N,,,Mon\n2,Bo Ek,S,left,,Tue\nx,Cy Dahl,S,,,Mon\n",
            };
            Ok(Source { path: file.into(), bytes: text.into() })
        }

        fn late(&self, sitting: Option<&str>) -> Result<Option<Source>, Error> {
            let own = self.late.iter().find(|(name, _)| **name == sitting);
            Ok(own.map(|(_, text)| Source { path: "late.csv".into(), bytes: text.clone().into() }))
        }

        fn sitting(&self) -> Option<&str> {
            self.sitting
        }
    }

    fn settings(rng: &mut Rng, has_sittings: bool) -> Settings {
        let mut maybe = |line| if rng.usize(..4) == 0 { line } else { "" };
        let text = [
            "[roster]\nfile = 'people.csv'\nid = 'id'\nname = 'name'\nneeds = 'needs'\nroom = 'room'\nignore = 'gone'",
            if has_sittings { "sitting = 'day'" } else { "" },
            maybe("[[roster.join]]\nfile = 'extra.csv'\nunmatched = 'skip'"),
            "[[rooms]]\nfile = 'hall.txt'",
            maybe("only = { school = ['N', 'W'] }"),
            "[rules]\napart = { school = 'cross' }",
            maybe("pairs = 'pairs.csv'"),
            maybe("unlike = 'old.csv'"),
        ];
        Settings::parse(&text.join("\n"), Origin::of(Path::new("event.toml"))).unwrap()
    }

    fn row(rng: &mut Rng) -> String {
        let choices: [&[&str]; 5] = [
            &IDS,
            &["Ada Berg", "Di Fox", "Ed Gray", ""],
            &["N", "s", "W", ""],
            &["", "", "", "Left-handed", "piano"],
            &["", "", "", "hall", "attic"],
        ];
        choices.map(|values| *rng.choice(values).unwrap()).join(",") + "\n"
    }

    /// All that the door and the planner see of a sitting.
    fn seen(period: &Period, settings: &Settings, sitting: Option<&str>) -> String {
        let loaded = period.load(settings, sitting).unwrap();
        let rule = |rule: &Rule| match rule {
            Rule::Unlike(earlier) => format!("{:?}", (&earlier.seats, &earlier.neighbours, &earlier.unknown)),
            Rule::Named(pairs) => format!("{:?}", pairs.iter().map(|pair| pair.people).collect::<Vec<_>>()),
            Rule::Only(only) => format!("{:?}", (&only.groups.group_of, &only.admitted)),
            _ => format!("{:?}", rule.grouping().map(|groups| (&groups.group_of, &groups.values))),
        };
        let rules: Vec<String> = loaded.event.rules.iter().map(rule).collect();
        let found = IDS.map(|id| (loaded.ids().find(id), period.sittings_of(id)));
        format!("{:?}", (&loaded.event.people, rules, found, loaded.first_late, loaded.unknown_needs.is_some()))
    }

    #[test]
    fn a_newcomer_is_read_as_a_full_reading_reads_them() {
        let (mut rng, mut added) = (Rng::with_seed(20), 0);
        for round in 0..300 {
            let has_sittings = round % 2 == 0;
            let settings = settings(&mut rng, has_sittings);
            let mut files = Texts { late: BTreeMap::new(), sitting: None };
            let mut period = settings.read(&files).unwrap();
            for _ in 0..6 {
                files.sitting = rng.choice(["Mon", "Tue"]).filter(|_| has_sittings);
                let late = files.late.entry(files.sitting).or_insert_with(|| "id,name,school,needs,room\n".into());
                late.push_str(&row(&mut rng));
                let (quick, full) = (period.with_newcomer(&settings, &files), settings.read(&files));
                assert!(quick.is_none() || full.is_ok(), "{:?}", files.late);
                let Ok(full) = full else { break };
                added += usize::from(quick.is_some());
                let expected = seen(&full, &settings, files.sitting);
                period = quick.unwrap_or(full);
                assert_eq!(seen(&period, &settings, files.sitting), expected, "{:?}", files.late);
            }
        }
        assert!(added > 100, "{added}");
    }

    #[test]
    fn a_plan_is_carried_to_a_newcomers_event_as_if_its_rows_were_read_for_that() {
        let mut rng = Rng::with_seed(21);
        for _ in 0..300 {
            let (settings, mut files) = (settings(&mut rng, false), Texts { late: BTreeMap::new(), sitting: None });
            let before = settings.read(&files).unwrap().whole;
            files.late.insert(None, format!("id,name\n{},Di Fox\n", rng.choice(["1", "X", "7"]).unwrap()));
            let after = &settings.read(&files).unwrap().whole.event;
            let ids = rng.choose_multiple(["001", "2", "x", "1", "7"], 3);
            let row = |(id, seat): (&str, &str)| Entry {
                room: if seat == "Z9" { "attic" } else { "hall" }.into(),
                seat: seat.into(),
                id: id.into(),
                ..Entry::default()
            };
            let old =
                Plan::new(&before.event, before.ids(), ids.into_iter().zip(["A1", "A2", "Z9"]).map(row).collect());
            let others = old.repeats.iter().map(|(_, entry)| entry).chain(&old.strangers);
            let read = Plan::new(after, &after.ids(), old.entries.iter().flatten().chain(others).cloned().collect());
            let parts = |plan: Plan| (plan.seating, plan.entries, plan.strangers, plan.repeats, plan.room_names);
            assert_eq!(parts(old.carried_to(after, None)), parts(read));
        }
    }
}
