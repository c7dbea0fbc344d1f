//! The invigilators' rota, by room and by person.

use super::sheets::{Style, Table};
use super::stamp::{Out, Stamp};
use crate::rota::{Demand, Post, Rota};
use crate::text::{count, folded, number};

pub const FILE: &str = "rota.html";

pub fn page(stamp: &Stamp, demand: &Demand, rota: &Rota, out: Out) {
    let open = Some(rota.unstaffed(demand)).filter(|&open| open > 0).map(|open| format!(", {} unfilled", number(open)));
    let detail = format!("Staff only · {}{}", count(demand.needed(), "duty"), open.unwrap_or_default());
    let names = names(demand);
    stamp.document("Rota", "", out, |out| {
        out(stamp.sheets("Rota by room", &detail, &by_room(demand, rota, &names)));
        out(stamp.sheets("Rota by person", &detail, &by_person(demand, rota, &names)));
    });
}

/// The id is given only where the name does not say who is meant.
fn names(demand: &Demand) -> Vec<String> {
    let has_namesake = |name: &str| demand.staff.iter().filter(|other| other.name == name).nth(1).is_some();
    demand
        .staff
        .iter()
        .map(|own| if own.name.is_empty() || has_namesake(&own.name) { own.called() } else { own.name.clone() })
        .collect()
}

fn by_room(demand: &Demand, rota: &Rota, names: &[String]) -> Vec<Table> {
    let posts: Vec<_> = demand.posts.iter().enumerate().collect();
    let row = |&(index, post): &(usize, &Post)| {
        let staff = rota.at(index).iter().map(|duty| names[duty.person].as_str());
        let open = std::iter::repeat_n("UNFILLED __________", rota.open_at(demand, index));
        vec![
            Style::Bold.cell(&demand.rooms[post.room]).over(count(post.people, "person")),
            Style::Plain.cell(post.hours()),
            Style::Plain.cell(staff.chain(open).collect::<Vec<_>>().join(" · ")),
        ]
    };
    let table = |posts: &[(usize, &Post)]| {
        let needed = count(posts.iter().map(|(_, post)| post.needed).sum(), "invigilator");
        let (sitting, day) = (posts[0].1.sitting, &demand.days[posts[0].1.sitting]);
        let heading =
            Some((demand.sittings[sitting].clone(), if day.is_empty() { needed } else { format!("{day} · {needed}") }));
        Table {
            heading,
            ..Table::new(&[("Room", 46.0), ("Hours", 30.0), ("Invigilators", 110.0)], posts.iter().map(row))
        }
    };
    posts.chunk_by(|a, b| a.1.sitting == b.1.sitting).map(table).collect()
}

fn by_person(demand: &Demand, rota: &Rota, names: &[String]) -> Vec<Table> {
    let mut people: Vec<_> = names.iter().cloned().zip(rota.by_person(demand)).collect();
    people.sort_by_cached_key(|(name, _)| folded(name));
    let columns = [("Sitting", 70.0), ("Hours", 36.0), ("Room", 80.0)];
    if demand.sittings == [""] {
        let row = |(name, posts): &(String, Vec<usize>)| {
            let room = posts.first().map_or("No duty", |&post| &demand.rooms[demand.posts[post].room]);
            vec![Style::Bold.cell(name), Style::Plain.cell(room)]
        };
        return vec![Table::new(&[("Invigilator", 106.0), ("Room", 80.0)], people.iter().map(row))];
    }
    let row = |&post: &usize| {
        let post = &demand.posts[post];
        let when =
            Some(&demand.days[post.sitting]).filter(|day| !day.is_empty()).unwrap_or(&demand.sittings[post.sitting]);
        [when, &post.hours(), &demand.rooms[post.room]].map(|text| Style::Plain.cell(text)).into()
    };
    let table = |(name, posts): (String, Vec<usize>)| {
        let none = posts.is_empty().then(|| vec![Style::Plain.cell("No duty")]);
        Table {
            heading: Some((name, count(posts.len(), "duty"))),
            ..Table::new(&columns, posts.iter().map(row).chain(none))
        }
    };
    people.into_iter().map(table).collect()
}
