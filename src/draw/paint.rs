//! Colours that colour-blind people can tell apart. None is ever the only signal.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

pub const INK: Rgb = Rgb([0x1B, 0x24, 0x30]);
pub const PAPER: Rgb = Rgb([0xFF, 0xFF, 0xFF]);
pub const FLOOR: Rgb = Rgb([0xF7, 0xF6, 0xF2]);
pub const TABLE: Rgb = Rgb([0xE6, 0xE0, 0xD2]);
pub const EDGE: Rgb = Rgb([0x8A, 0x92, 0x9C]);
pub const WALL: Rgb = Rgb([0x4A, 0x52, 0x5E]);
pub const DOOR: Rgb = Rgb([0x00, 0x6B, 0x54]);
pub const OUTLET: Rgb = Rgb([0xB8, 0x52, 0x00]);

/// From near to far: it only gets darker, so it survives grey print too.
const RAMP: [[u8; 3]; 4] = [[0xFF, 0xF3, 0xB8], [0xA9, 0xDB, 0xC0], [0x62, 0xA8, 0xD0], [0x25, 0x48, 0x8E]];

/// Paul Tol's "light" scheme, which is made for filled cells with black labels.
const GROUPS: [[u8; 3]; 8] = [
    [0x77, 0xAA, 0xDD],
    [0xEE, 0x88, 0x66],
    [0xEE, 0xDD, 0x88],
    [0x44, 0xBB, 0x99],
    [0xFF, 0xAA, 0xBB],
    [0x99, 0xDD, 0xFF],
    [0xBB, 0xCC, 0x33],
    [0xAA, 0xAA, 0x00],
];

/// How a seat is filled.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Paint {
    #[default]
    Empty,
    /// Broken, blocked or out of reach.
    Unusable,
    /// From 0 for the nearest or first to 1 for the farthest or last.
    Shade(f32),
    Group(usize),
}

impl Paint {
    pub const DISTINCT_GROUPS: usize = GROUPS.len();

    /// The shade of a value between two others.
    pub fn between(value: usize, least: usize, most: usize) -> Self {
        Self::Shade((value - least) as f32 / (most - least).max(1) as f32)
    }

    pub fn colour(self) -> Rgb {
        match self {
            Self::Empty => PAPER,
            Self::Unusable => Rgb([0xDD, 0xDD, 0xDD]),
            Self::Group(index) => Rgb(GROUPS[index % GROUPS.len()]),
            Self::Shade(share) => {
                let along = share.clamp(0.0, 1.0) * (RAMP.len() - 1) as f32;
                let stop = (along as usize).min(RAMP.len() - 2);
                Rgb(RAMP[stop]).mixed(Rgb(RAMP[stop + 1]), along - stop as f32)
            }
        }
    }
}

impl Rgb {
    pub fn mixed(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|i| {
            (f32::from(self.0[i]) * (1.0 - share) + f32::from(other.0[i]) * share).round() as u8
        }))
    }

    /// The colour for text on this one.
    pub fn ink(self) -> Self {
        let [red, green, blue] = self.0.map(u32::from);
        if 30 * red + 59 * green + 11 * blue < 12_000 { PAPER } else { INK }
    }
}

impl std::fmt::Display for Rgb {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}
