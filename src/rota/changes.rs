//! What differs between two rotas, for those who must be told.

use std::fmt;

use indexmap::IndexMap;
use serde::Serialize;

use super::{Demand, Line, Rota, place_in_words};
use crate::text::called;

/// One duty that changes hands, is new, or is no more.
#[derive(Clone, Serialize)]
pub struct Change {
    sitting: String,
    room: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<Who>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<Who>,
    #[serde(skip)]
    has_begun: bool,
}

#[derive(Clone, Serialize)]
struct Who {
    id: String,
    name: String,
}

impl Demand {
    pub fn changes(&self, old: &Rota, new: &Rota) -> Vec<Change> {
        let mut left = old.duties.clone();
        let is_new = |duty: &&_| left.binary_search(duty).map(|place| left.remove(place)).is_err();
        let came: Vec<Line> = new.duties.iter().filter(is_new).map(|&duty| self.line(duty)).collect();
        let left: Vec<Line> = left.into_iter().map(|duty| self.line(duty)).chain(old.strays.clone()).collect();
        let mut by_post: IndexMap<(String, String), [Vec<Who>; 2]> = IndexMap::new();
        for (side, lines) in [left, came].into_iter().enumerate() {
            for Line { sitting, room, id, name } in lines {
                by_post.entry((sitting, room)).or_default()[side].push(Who { id, name });
            }
        }
        by_post.sort_by_cached_key(|(sitting, _), _| self.sittings.iter().position(|own| own == sitting));
        let mut changes = Vec::new();
        for ((sitting, room), [left, came]) in by_post {
            let has_begun = self.posts.iter().any(|post| post.has_begun && self.sittings[post.sitting] == sitting);
            changes.extend((0..left.len().max(came.len())).map(|turn| Change {
                sitting: sitting.clone(),
                room: room.clone(),
                from: left.get(turn).cloned(),
                to: came.get(turn).cloned(),
                has_begun,
            }));
        }
        changes
    }
}

impl fmt::Display for Change {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: ", place_in_words(&self.sitting, &self.room))?;
        match [&self.from, &self.to].map(|who| who.as_ref().map(|who| called(&who.name, &who.id))) {
            [Some(from), Some(to)] => write!(out, "{to} in place of {from}"),
            [Some(from), None] => write!(out, "{from} is taken off"),
            [None, to] => write!(out, "{} is added", to.unwrap_or_default()),
        }?;
        out.write_str(if self.has_begun { " (this sitting has check-ins already)" } else { "" })
    }
}
