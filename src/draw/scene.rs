//! What a picture shows.

use super::{Chairs, FloorPlan, Paint};
use crate::room::{Cell, Condition, Front, Geometry, Grid, Map, MarkKind, Note, Point, Room, Seat};

#[derive(Clone)]
pub struct Scene {
    pub title: String,
    pub subtitle: String,
    pub floor: Floor,
    pub front: Front,
    pub spots: Vec<Spot>,
    /// What the two ends of the shading mean.
    pub scale: Option<[String; 2]>,
}

#[derive(Clone)]
pub enum Floor {
    Grid { grid: Grid, notes: Vec<Note> },
    Placed(FloorPlan),
}

/// A chair.
#[derive(Clone, Default)]
pub struct Spot {
    /// Its cell. A placed room is ruled into squares of one gap, and several chairs can stand in one.
    pub y: usize,
    pub x: usize,
    pub label: String,
    /// Lines of text under the label, such as a number or a name.
    pub captions: Vec<String>,
    /// Further lines, in italics.
    pub details: Vec<String>,
    /// The chair in one character, as in a map.
    pub glyph: char,
    pub badges: Vec<Badge>,
    pub paint: Paint,
}

pub(super) fn cell_of(kind: &MarkKind) -> Cell {
    match kind {
        MarkKind::Door => Cell::Door,
        MarkKind::Outlet => Cell::Outlet,
        MarkKind::Wall => Cell::Wall,
        MarkKind::Note(_) => Cell::Floor,
    }
}

/// A mark for a seat's tags.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Badge {
    Left,
    Accessible,
    Power,
    Other,
}

impl Badge {
    pub const ALL: [Self; 4] = [Self::Left, Self::Accessible, Self::Power, Self::Other];

    fn of(tag: &str) -> Self {
        match tag {
            "left" => Self::Left,
            "accessible" => Self::Accessible,
            "power" => Self::Power,
            _ => Self::Other,
        }
    }

    pub fn meaning(self) -> &'static str {
        ["left-handed", "accessible", "has power", "other tag"][self as usize]
    }
}

impl Spot {
    /// Its label, unless it has none, and then all that stands under that.
    pub fn lines(&self) -> impl Iterator<Item = &String> {
        [&self.label].into_iter().filter(|label| !label.is_empty()).chain(&self.captions).chain(&self.details)
    }

    fn of(seat: &Seat) -> Self {
        let badges: Vec<Badge> =
            Badge::ALL.into_iter().filter(|&badge| seat.tags().any(|tag| Badge::of(tag) == badge)).collect();
        let glyph = match badges.first() {
            _ if !seat.is_usable() => 'B',
            _ if seat.condition == Condition::Taken => 'o',
            Some(Badge::Left) => 'L',
            Some(Badge::Accessible) => 'A',
            _ => '#',
        };
        let paint = if seat.is_usable() { Paint::Empty } else { Paint::Unusable };
        Self { y: seat.y(), x: seat.x(), label: seat.label().to_owned(), glyph, badges, paint, ..Self::default() }
    }
}

impl Scene {
    /// An empty room, with a spot for each of its seats in their order.
    pub fn of_room(title: &str, room: &Room) -> Self {
        let mut spots: Vec<Spot> = room.seats().iter().map(Spot::of).collect();
        let floor = match &room.geometry {
            Geometry::Grid(room) => Floor::Grid { grid: room.grid.clone(), notes: room.notes.clone() },
            Geometry::Placed(placed) => {
                let plan = FloorPlan::of(placed);
                for (spot, anchor) in spots.iter_mut().zip(&plan.anchors) {
                    (spot.y, spot.x) = (anchor.y.round() as usize, anchor.x.round() as usize);
                }
                Floor::Placed(plan)
            }
        };
        Self { title: title.to_owned(), subtitle: String::new(), floor, front: room.front, spots, scale: None }
    }

    /// Without tags and notes, which would hint at the needs of whoever sits there.
    pub fn for_the_public(mut self) -> Self {
        self.spots.iter_mut().for_each(|spot| spot.badges.clear());
        match &mut self.floor {
            Floor::Grid { notes, .. } => notes.clear(),
            Floor::Placed(plan) => plan.marks.retain(|mark| !matches!(mark.kind, MarkKind::Note(_))),
        }
        self
    }

    /// It is for a scene whose chairs are still as they face. A grid's are always level.
    pub fn with_chairs(mut self, chairs: Chairs) -> Self {
        if let Floor::Placed(plan) = &mut self.floor {
            plan.chairs = chairs;
            for pose in &mut plan.poses {
                pose.facing = match chairs {
                    Chairs::Facing => pose.facing,
                    Chairs::Sideways => pose.facing.normal(),
                    Chairs::Level => Point::UP,
                };
            }
        }
        self
    }

    /// Turned by half a circle, as whoever stands at the front sees it.
    pub fn turned_round(mut self) -> Self {
        let (lines, columns) = self.size();
        for spot in &mut self.spots {
            (spot.y, spot.x) = (lines - 1 - spot.y, columns - 1 - spot.x);
        }
        match &mut self.floor {
            Floor::Grid { grid, notes } => {
                grid.cells.reverse();
                for note in notes {
                    (note.line, note.column) = (lines - 1 - note.line, columns.saturating_sub(note.column + note.span));
                }
            }
            Floor::Placed(plan) => plan.turn_round(),
        }
        Self { front: if self.front == Front::Top { Front::Bottom } else { Front::Top }, ..self }
    }

    /// A placed room, shorter from front to back by a factor.
    pub fn flattened(mut self, factor: f64) -> Self {
        if let Floor::Placed(plan) = &mut self.floor {
            plan.flatten(factor);
            self.spots.iter_mut().zip(&plan.anchors).for_each(|(spot, anchor)| spot.y = anchor.y.round() as usize);
        }
        self
    }

    /// The room with its seats shaded by their walk.
    pub fn of_walks(title: &str, room: &Room) -> Self {
        let mut scene = Self::of_room(title, room);
        let walks =
            || room.seats().iter().map(|seat| seat.walk().filter(|_| seat.is_usable()).map(|walk| walk as usize));
        if let Some((least, most)) = walks().flatten().min().zip(walks().flatten().max()) {
            for (spot, (walk, seat)) in scene.spots.iter_mut().zip(walks().zip(room.seats())) {
                spot.paint = walk.map_or(spot.paint, |walk| Paint::between(walk, least, most));
                spot.captions.extend((seat.condition == Condition::Taken).then(|| "taken".to_owned()));
            }
            scene.scale = Some([format!("walk {least}"), most.to_string()]);
        }
        scene
    }

    /// The room with some seats numbered and shaded, in the order of `numbered`.
    pub fn of_numbers(title: &str, room: &Room, numbered: &[(&Seat, usize)], what: &str) -> Self {
        let mut scene = Self::of_room(title, room);
        let last = numbered.iter().map(|&(_, number)| number).max();
        for (spot, seat) in scene.spots.iter_mut().zip(room.seats()) {
            spot.captions.extend((seat.condition == Condition::Taken).then(|| "taken".to_owned()));
        }
        for (index, number) in
            numbered.iter().filter_map(|&(seat, number)| Some((room.position(seat.label())?, number)))
        {
            scene.spots[index].captions = vec![number.to_string()];
            scene.spots[index].paint = Paint::between(number, 1, last.unwrap_or(1));
        }
        scene.scale = last.map(|last| [format!("{what} 1"), last.to_string()]);
        scene
    }

    /// A moment of the shuffle, with a colour and a letter for each team.
    pub fn of_teams(map: &Map) -> Self {
        let grid = map.grid();
        let spot = |cell| {
            let (y, x) = grid.place(cell);
            let mark = map.text[cell + y];
            let paint = match mark {
                b'a'..=b'z' => Paint::Group((mark - b'a').into()),
                b'#' => Paint::Empty,
                _ => Paint::Unusable,
            };
            Spot { y, x, glyph: mark.into(), paint, ..Spot::default() }
        };
        let (title, subtitle, spots) = (String::new(), String::new(), grid.all(Cell::Chair).map(spot).collect());
        Self { title, subtitle, floor: Floor::Grid { grid, notes: Vec::new() }, front: Front::Top, spots, scale: None }
    }

    /// The lines and columns of its cells.
    pub fn size(&self) -> (usize, usize) {
        match &self.floor {
            Floor::Grid { grid, .. } => (grid.lines, grid.columns),
            Floor::Placed(plan) => (plan.size.y.round() as usize + 1, plan.size.x.round() as usize + 1),
        }
    }

    pub fn has(&self, fixture: Cell) -> bool {
        match &self.floor {
            Floor::Grid { grid, .. } => grid.cells.contains(&fixture),
            Floor::Placed(plan) => plan.marks.iter().any(|mark| cell_of(&mark.kind) == fixture),
        }
    }

    pub fn has_badge(&self, badge: Badge) -> bool {
        self.spots.iter().any(|spot| spot.badges.contains(&badge))
    }

    pub fn has_unusable(&self) -> bool {
        self.spots.iter().any(|spot| spot.paint == Paint::Unusable)
    }
}
