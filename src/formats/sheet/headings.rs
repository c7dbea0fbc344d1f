//! Bare numbers round the edge of a drawing that only repeat its labels' rows or columns.

use rustc_hash::{FxHashMap, FxHashSet};

/// A cell that reads as a seat: its line, its column and its label.
pub(super) type Labelled<'a> = (usize, usize, &'a str);

/// A cell's place across the headings, and along them.
type Side = fn(&Labelled) -> (usize, usize);

fn numbers_in(label: &str) -> impl Iterator<Item = u32> {
    label.split(|mark: char| !mark.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}

/// Their lines and columns. A line of them lies outside the other seats, and most have their number in the labels
/// that they head.
pub(super) fn find<'a>(cells: impl Iterator<Item = Labelled<'a>>) -> FxHashSet<(usize, usize)> {
    let (numbers, seats): (Vec<Labelled>, Vec<Labelled>) =
        cells.partition(|(.., label)| label.bytes().all(|mark| mark.is_ascii_digit()));
    let mut headings = FxHashSet::default();
    let sides: [Side; 2] = [|&(y, x, _)| (y, x), |&(y, x, _)| (x, y)];
    for side in sides.into_iter().filter(|_| !numbers.is_empty() && !seats.is_empty()) {
        let lines = || seats.iter().map(|seat| side(seat).0);
        let within = lines().min().unwrap_or(0)..=lines().max().unwrap_or(0);
        let headed: FxHashSet<(usize, u32)> =
            seats.iter().flat_map(|seat| numbers_in(seat.2).map(|number| (side(seat).1, number))).collect();
        let mut outside: FxHashMap<usize, Vec<&Labelled>> = FxHashMap::default();
        for cell in numbers.iter().filter(|cell| !within.contains(&side(cell).0)) {
            outside.entry(side(cell).0).or_default().push(cell);
        }
        for line in outside.into_values() {
            let agree =
                line.iter().filter(|cell| numbers_in(cell.2).all(|number| headed.contains(&(side(cell).1, number))));
            if line.len() > 1 && 2 * agree.count() > line.len() {
                headings.extend(line.into_iter().map(|&(y, x, _)| (y, x)));
            }
        }
    }
    headings
}
