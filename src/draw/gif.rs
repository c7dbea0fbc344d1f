//! Scenes of one size as an animated GIF.

use gif::{Encoder, EncodingError, Frame, Repeat};

use super::paint::{self, Rgb};
use super::{Floor, Paint, Scene};
use crate::room::Cell;

/// The most lines or columns that an animation may have.
pub const MAX_SIDE: usize = 1000;

const FIXED: [Rgb; 7] = [paint::FLOOR, paint::WALL, paint::DOOR, paint::OUTLET, paint::INK, paint::PAPER, paint::EDGE];

/// The letters a to z as capitals of 3 by 5 dots, one octal digit a row.
const LETTERS: [u16; 26] = [
    0o25755, 0o65656, 0o34443, 0o65556, 0o74647, 0o74644, 0o34553, 0o55755, 0o72227, 0o11152, 0o55655, 0o44447,
    0o57755, 0o65555, 0o25552, 0o65644, 0o25573, 0o65655, 0o34216, 0o72222, 0o55557, 0o55552, 0o55775, 0o55255,
    0o55222, 0o71247,
];

pub struct Animation {
    encoder: Encoder<Vec<u8>>,
    palette: Vec<Rgb>,
    /// The side of a cell, in pixels.
    cell: usize,
}

struct Canvas<'a> {
    pixels: Vec<u8>,
    width: usize,
    animation: &'a Animation,
}

impl Animation {
    pub fn new(lines: usize, columns: usize) -> Result<Self, EncodingError> {
        let cell = (MAX_SIDE / lines.max(columns)).clamp(1, 22);
        let paints = (0..Paint::DISTINCT_GROUPS).map(Paint::Group).chain([Paint::Unusable]);
        let palette: Vec<Rgb> = FIXED.into_iter().chain(paints.map(Paint::colour)).collect();
        let colours: Vec<u8> = palette.iter().flat_map(|colour| colour.0).collect();
        let mut encoder = Encoder::new(Vec::new(), (columns * cell) as u16, (lines * cell) as u16, &colours)?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, palette, cell })
    }

    /// Adds a frame that stands for this many hundredths of a second.
    pub fn add(&mut self, scene: &Scene, delay: u16) -> Result<(), EncodingError> {
        let (cell, Floor::Grid { grid, .. }) = (self.cell, &scene.floor) else {
            unreachable!("the shuffle is on a grid")
        };
        let (width, height) = (grid.columns * cell, grid.lines * cell);
        let mut canvas = Canvas { pixels: vec![0; width * height], width, animation: self };
        for (kind, colour, inset) in
            [(Cell::Wall, paint::WALL, 0), (Cell::Door, paint::DOOR, 0), (Cell::Outlet, paint::OUTLET, cell / 3)]
        {
            grid.all(kind).for_each(|index| canvas.fill_cell(grid.place(index), inset, colour));
        }
        let gap = usize::from(cell >= 6);
        for spot in &scene.spots {
            canvas.fill_cell((spot.y, spot.x), gap, paint::EDGE);
            canvas.fill_cell((spot.y, spot.x), 2 * gap, spot.paint.colour());
            if let (Paint::Group(team), 9..) = (spot.paint, cell) {
                canvas.letter((spot.y, spot.x), LETTERS[team % LETTERS.len()]);
            }
        }
        let buffer = canvas.pixels.into();
        self.encoder.write_frame(&Frame {
            width: width as u16,
            height: height as u16,
            delay,
            buffer,
            ..Frame::default()
        })
    }

    pub fn finish(self) -> Result<Vec<u8>, EncodingError> {
        self.encoder.into_inner()
    }
}

impl Canvas<'_> {
    fn square(&mut self, top: usize, left: usize, side: usize, colour: Rgb) {
        let index = self.animation.palette.iter().position(|&known| known == colour).unwrap_or(0) as u8;
        for row in top..top + side {
            self.pixels[row * self.width + left..][..side].fill(index);
        }
    }

    fn fill_cell(&mut self, (y, x): (usize, usize), inset: usize, colour: Rgb) {
        let cell = self.animation.cell;
        self.square(y * cell + inset, x * cell + inset, cell - 2 * inset, colour);
    }

    fn letter(&mut self, (y, x): (usize, usize), dots: u16) {
        let cell = self.animation.cell;
        let dot = cell / 8;
        let (top, left) = (y * cell + (cell - 5 * dot) / 2, x * cell + (cell - 3 * dot) / 2);
        for place in (0..15).filter(|place| dots >> (14 - place) & 1 == 1) {
            self.square(top + place / 3 * dot, left + place % 3 * dot, dot, paint::INK);
        }
    }
}
