use super::{Assignment, Audit, Error, Event, EventBuilder, Options, Plan, Status};

fn with_ids(ids: &[&str]) -> EventBuilder {
    ids.iter().fold(Event::builder(), |builder, &id| builder.person([("id", id)]))
}

fn planned(builder: EventBuilder) -> Plan {
    builder.build().unwrap().plan(&Options::new()).unwrap()
}

fn labels(plan: &Plan) -> Vec<&str> {
    plan.seats().iter().map(Assignment::seat).collect()
}

#[test]
fn values_come_back_as_they_were_given() {
    let ids = ["007", "7", "=1+1", "'-2", "a,b", "x;y;z", "say \"hi\"", "é中", "#3", "[{", "1-2"];
    let settings = "encoding = 'windows-1252'\nanswers.'7 is not 007' = true";
    let plan = planned(with_ids(&ids).room("Hall.xlsx", "@############").settings(settings));
    assert!(plan.seats().iter().map(Assignment::id).eq(ids));
    assert!(plan.seats().iter().all(|seat| seat.room() == "Hall.xlsx"));
}

#[test]
fn an_empty_list_takes_the_meaning_from_a_column() {
    let builder = Event::builder().person([("id", "1"), ("needs", "a pen")]).room("Hall", "@#");
    assert_eq!(labels(&planned(builder.settings("[roster]\nneeds = []"))), ["A1"]);
}

#[test]
fn columns_that_are_called_as_keys_have_their_meaning() {
    let builder = Event::builder()
        .person([("Name", "Ada"), ("Needs", "left")])
        .person([("Name", "Bo"), ("room", "Hall"), ("seat", "A3")])
        .person([("Name", "Cy"), ("avoid", "window")])
        .room("Hall", "@####")
        .settings("[[rooms]]\nname = 'hall'\nseat_tags = { left = 'A4', window = 'A1' }");
    assert_eq!(labels(&planned(builder)), ["A4", "A3", "A2"]);
}

#[test]
fn bad_input_is_named() {
    let hall = |ids| with_ids(ids).room("Hall", "@##");
    let cases = [
        (hall(&[]), "the event has no people"),
        (with_ids(&["1"]), "the event has no room"),
        (hall(&["1", "1"]), "people, line 3, column 1: the id \"1\" stands twice"),
        (hall(&["1", " "]), "people, line 3: the person has no id or name"),
        (hall(&["id", "1"]), "leave out the header"),
        (hall(&[]).person([("No.", "1")]), "no id or name among the columns \"No.\""),
        (hall(&["1"]).person([("ID", "2")]), "both \"id\" and \"ID\""),
        (hall(&[]).person([("id", "1"), ("id", "2")]), "has \"id\" twice"),
        (hall(&[]).person([("id", "1"), ("needs", "sofa")]), "sofa"),
        (hall(&["1"]).room("Gym", "@#?"), "the map of \"Gym\", line 1, column 3"),
        (hall(&["1"]).room("hall", "@#"), "two rooms are called"),
        (hall(&["1"]).settings("rules.spacing = 'besid'"), "settings, line 1, column 17: found \"besid\""),
        (hall(&["1"]).settings("rules.apart = { school = 'around' }"), "no column \"school\""),
        (hall(&["1"]).settings("rules.pairs = 'pairs.csv'"), "\"pairs.csv\", which was not given"),
        (hall(&["1"]).settings("roster.file = 'x.csv'"), "cannot have `file`"),
        (hall(&["1"]).settings("roster.sitting = 'id'"), "an event for each sitting"),
        (hall(&["1"]).settings("[rooms]\nname = 'Hall'"), "write [[rooms]]"),
        (hall(&["1"]).settings("rules = "), "line 1"),
        (hall(&["1"]).settings("rules.spacing = 'beside'").settings("title = 'A'"), "given twice"),
    ];
    for (builder, expected) in cases {
        let message = builder.build().unwrap_err().to_string();
        assert!(message.contains(expected), "no {expected:?} in {message:?}");
    }
}

#[test]
fn an_impossible_event_has_reasons_cures_and_the_seats_that_there_are() {
    let event = with_ids(&["1", "2", "3"]).room("Hall", "@###").settings("rules.spacing = 'beside'").build().unwrap();
    let plan = event.plan(&Options::new()).unwrap();
    assert_eq!((plan.status(), labels(&plan), plan.unseated().count()), (Status::Impossible, vec!["A1", "A3"], 1));
    assert!(plan.reasons().count() > 0 && plan.cures().any(|cure| cure.contains("spacing")));
    let audit = event.check(plan.seats());
    assert_eq!(audit.breaches()[0].rule(), "missing");
    assert!(audit.breaches()[0].people().eq(plan.unseated()));
}

#[test]
fn a_repair_keeps_seats_and_papers() {
    let event = |ids| with_ids(ids).room("Hall", "@#####").settings("rules.papers = ['A', 'B']").build().unwrap();
    let old = [Assignment::new("1", "Hall", "A5").with_paper("B"), Assignment::new("2", "Hall", "A1").with_paper("A")];
    let event = event(&["1", "3"]);
    let plan = event.repair(&old, &Options::new()).unwrap();
    assert_eq!((&plan.seats()[0], plan.moved().count()), (&old[0], 0));
    assert!(event.check(plan.seats()).is_valid());
    assert!(event.check(&old).breaches().iter().any(|breach| breach.rule() == "stranger"));
}

#[test]
fn a_room_with_no_drawing_is_not_passed_as_checked() {
    let settings = "rooms = [{ name = 'Gym', seats = 9 }]\nrules.spacing = 'around'";
    let event = with_ids(&["1", "2"]).settings(settings).build().unwrap();
    let plan = event.plan(&Options::new()).unwrap();
    assert!(plan.unchecked().eq(["Gym"]) && event.check(plan.seats()).unchecked().eq(["Gym"]));
}

#[test]
fn who_is_left_out_and_a_rule_with_nothing_to_go_by_are_told() {
    let builder = with_ids(&["1"]).person([("id", "2"), ("school", "")]).room("Hall", "@##");
    let settings = "roster.ignore = '1'\nrules.apart = { school = 'around' }\nrules.reserve = 'quiet'";
    let question = builder.clone().settings(settings).build().err().unwrap().to_string();
    assert!(question.contains("\"school\", but that is empty for everyone"), "{question}");
    let event = builder.settings(format!("{settings}\nanswers.'school is empty' = true")).build().unwrap();
    assert!(event.notes().eq(["`ignore` leaves out 1"]));
    assert!(event.warnings().eq(["`quiet` is reserved, but no seat has that tag"]));
}

#[test]
fn a_search_ends_when_it_is_told_to() {
    let person = |id: usize| [("id", id.to_string()), ("school", (id % 3).to_string())];
    let builder = (0..60).map(person).fold(Event::builder(), EventBuilder::person);
    let event = builder.room("Hall", "########\n".repeat(8)).settings("rules.prefer_apart = { school = 'wide' }");
    let options = Options::new().effort(u32::MAX).stop_when(|| true);
    assert!(event.build().unwrap().plan(&options).unwrap().is_cut_short());
}

#[test]
fn every_type_can_go_to_another_thread() {
    fn is_shareable<T: Send + Sync + Clone + std::fmt::Debug + 'static>() {}
    is_shareable::<(Event, EventBuilder, Options, Plan, Status, Assignment, Audit, Error)>();
}
