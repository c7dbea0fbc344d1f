//! The rota's rules, read literally. It shares no reckoning of overlaps or numbers with the search.

use super::{Demand, Line, Post, Rota, place_in_words};
use crate::text::{called, count};

impl Post {
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        self.sitting == other.sitting || self.span().zip(other.span()).is_some_and(|(own, other)| own.overlaps(other))
    }
}

impl Demand {
    /// Each rule that a rota breaks, in words. An open duty is none.
    pub fn breaches(&self, rota: &Rota) -> Vec<String> {
        let of_people = rota.by_person(self).into_iter().enumerate();
        let surplus = (0..self.posts.len()).filter(|&post| rota.at(post).len() > self.posts[post].needed).map(|post| {
            let (has, needs) = (count(rota.at(post).len(), "invigilator"), self.posts[post].needed);
            format!("{} has {has}, but needs {needs}", self.describe(post))
        });
        let of_people = of_people.flat_map(|(person, posts)| self.breaches_of(person, &posts));
        rota.strays.iter().map(|line| self.about_stray(line)).chain(of_people).chain(surplus).collect()
    }

    /// Those of one person who has these posts.
    pub fn breaches_of(&self, person: usize, posts: &[usize]) -> Vec<String> {
        let (person, mut found) = (&self.staff[person], Vec::new());
        for (turn, &post) in posts.iter().enumerate() {
            if self.posts[post].is_missed_by(person) {
                found.push(format!("{} is away, but has a duty in {}", person.called(), self.describe(post)));
            }
            if let Some(&other) = posts[..turn].iter().find(|&&other| self.posts[other].overlaps(&self.posts[post])) {
                let [first, second] = [other, post].map(|post| {
                    let hours = Some(self.posts[post].hours()).filter(|hours| !hours.is_empty());
                    self.describe(post) + &hours.map(|hours| format!(" ({hours})")).unwrap_or_default()
                });
                found.push(format!("{} has two duties at once: {first} and {second}", person.called()));
            }
        }
        if let Some(most) = person.most.filter(|&most| posts.len() > most) {
            found.push(format!("{} has {}, but may have {most}", person.called(), count(posts.len(), "duty")));
        }
        found
    }

    fn about_stray(&self, Line { sitting, room, id, name }: &Line) -> String {
        let is_staff = self.staff.iter().any(|person| person.id == *id);
        let why = if is_staff { "which is not in use then" } else { "but is not on the staff list" };
        format!("{} has a duty in {}, {why}", called(name, id), place_in_words(sitting, room))
    }
}
