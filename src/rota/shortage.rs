//! When a rota lacks invigilators, how many, and where the others are then.

use super::{Demand, Rota};
use crate::text::{count, list, number};

impl Demand {
    /// A sentence for each sitting that has an open duty.
    pub fn shortages(&self, rota: &Rota) -> Vec<String> {
        let (by_person, all) = (rota.by_person(self), (0..self.posts.len()).collect::<Vec<_>>());
        let sittings = all.chunk_by(|&a, &b| self.posts[a].sitting == self.posts[b].sitting);
        sittings.filter_map(|posts| self.shortage(rota, posts, &by_person)).collect()
    }

    /// `posts` are all of one sitting's.
    fn shortage(&self, rota: &Rota, posts: &[usize], by_person: &[Vec<usize>]) -> Option<String> {
        let open = || posts.iter().map(|&post| (&self.posts[post], rota.open_at(self, post))).filter(|own| own.1 > 0);
        let (first, _) = open().next()?;
        let mut numbers = [0; 5];
        for (person, own) in self.staff.iter().zip(by_person) {
            let states = [
                own.iter().any(|post| posts.contains(post)),
                first.is_missed_by(person),
                own.iter().any(|&post| self.posts[post].overlaps(first)),
                person.most.is_some_and(|most| own.len() >= most),
            ];
            numbers[states.iter().position(|&holds| holds).unwrap_or(states.len())] += 1;
        }
        let states = ["in this sitting already", "away", "in another sitting then", "at their limit of duties", "free"];
        let states = numbers.iter().zip(states).filter(|&(&people, _)| people > 0);
        let rooms = open().map(|(post, open)| match &self.rooms[post.room] {
            room if open == post.needed => format!("{room} ({open}, so it has nobody)"),
            room => format!("{room} ({open})"),
        });
        Some(format!(
            "{} needs {}, and is {} short: in {}. Of the staff: {}",
            Some(&*self.sittings[first.sitting]).filter(|name| !name.is_empty()).unwrap_or("The event"),
            count(posts.iter().map(|&post| self.posts[post].needed).sum(), "invigilator"),
            number(open().map(|(_, open)| open).sum::<usize>()),
            list(rooms, 6),
            list(states.map(|(people, state)| format!("{} {state}", number(people))), 5),
        ))
    }
}
