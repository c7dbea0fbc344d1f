//! How much room a text takes. Sizes and widths are in one unit, whichever that is.

use unicode_normalization::char::is_combining_mark;

/// From one line to the next, in type sizes.
pub const LEADING: f32 = 1.2;
pub const POINTS_A_MILLIMETRE: f32 = 72.0 / 25.4;

/// About how wide a text is. It errs on the wide side, since the reader's font is not known.
pub fn text_width(text: &str, size: f32) -> f32 {
    let width = |mark: char| match mark {
        '\u{300}'..='\u{36f}' => 0.0,
        'i' | 'l' | 'j' | 'I' | '.' | ',' | '\'' | ' ' => 0.32,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '…' | '—' | 'ж' | 'ш' | 'щ' | 'ю' | 'Ж' | 'Ш' | 'Щ' | 'Ю' => {
            1.0
        }
        '\u{1100}'.. if !('\u{1e00}'..'\u{2100}').contains(&mark) => 1.0,
        _ if mark.is_uppercase() => 0.75,
        _ => 0.64,
    };
    size * text.chars().map(width).sum::<f32>()
}

/// The largest size up to `size` at which the text fits the width.
pub fn fitted(text: &str, size: f32, width: f32) -> f32 {
    (size.min(size * width / text_width(text, size).max(1.0)) * 10.0).floor() / 10.0
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive([' ', '-'])
}

/// A letter with its marks, which a line must not part.
fn letters(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let starts = text.char_indices().filter(|&(at, mark)| at == 0 || !is_combining_mark(mark)).map(|(at, _)| at);
    let edges: Vec<usize> = starts.chain([text.len()]).collect();
    (1..edges.len()).map(move |end| &text[edges[end - 1]..edges[end]])
}

pub fn longest_word(text: &str, size: f32) -> f32 {
    words(text).map(|word| text_width(word.trim_end(), size)).fold(0.0, f32::max)
}

/// The lines, with their last spaces. A word is broken only if it is too long for a line of its own.
pub fn wrap(text: &str, size: f32, width: f32) -> Vec<String> {
    let (mut lines, mut used): (Vec<String>, f32) = (Vec::new(), 0.0);
    let mut add = |piece: &str, starts_line: bool| {
        let fits = !starts_line && used + text_width(piece.trim_end(), size) <= width;
        if let Some(line) = lines.last_mut().filter(|_| fits) {
            line.push_str(piece);
        } else {
            lines.push(piece.to_owned());
            used = 0.0;
        }
        used += text_width(piece, size);
    };
    for word in words(text) {
        if text_width(word.trim_end(), size) <= width {
            add(word, false);
        } else {
            letters(word).enumerate().for_each(|(place, letter)| add(letter, place == 0));
        }
    }
    lines
}

/// The text without as much of its middle as it takes, since names of rooms often differ only at the end.
pub fn elided(text: &str, fits: impl Fn(&str) -> bool) -> String {
    if fits(text) {
        return text.to_owned();
    }
    let letters: Vec<&str> = letters(text).collect();
    let keeping = |kept: usize| {
        format!("{}…{}", letters[..kept.div_ceil(2)].concat(), letters[letters.len() - kept / 2..].concat())
    };
    let counts: Vec<usize> = (0..letters.len()).collect();
    keeping(counts.partition_point(|&kept| fits(&keeping(kept))).saturating_sub(1))
}

/// The largest of the sizes at which the text fits a box with its words whole, or else at all; and the text, which is
/// elided only if the smallest is too large.
pub fn boxed(text: &str, (smallest, largest): (f32, f32), (width, height): (f32, f32)) -> (f32, String) {
    let fits = |text: &str, size: f32| wrap(text, size, width).len() as f32 * size * LEADING <= height;
    let sizes = || std::iter::successors(Some(largest), |size| Some(size - 0.5)).take_while(|&size| size >= smallest);
    let whole = sizes().find(|&size| longest_word(text, size) <= width && fits(text, size));
    let size = whole.or_else(|| sizes().find(|&size| fits(text, size))).unwrap_or(smallest);
    (size, elided(text, |text| fits(text, size)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_loses_nothing_and_keeps_to_the_width() {
        let mut rng = fastrand::Rng::with_seed(0);
        let pieces = ["a", "W", " ", "-", "王", "e\u{301}", "น้ำ"];
        for _ in 0..500 {
            let text: String = (0..rng.usize(..60)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
            let width = f32::from(rng.u8(30..200));
            let lines = wrap(&text, 12.0, width);
            assert_eq!(lines.concat(), text);
            assert!(lines.iter().all(|line| text_width(line.trim_end(), 12.0) <= width + 0.01), "{lines:?}");
            assert!(!lines.iter().any(|line| line.starts_with(is_combining_mark)), "{lines:?}");
        }
    }

    #[test]
    fn a_text_too_long_for_its_box_keeps_its_end() {
        let (size, text) = boxed(&format!("{} North", "Hall ".repeat(40)), (8.0, 20.0), (100.0, 20.0));
        assert!(size < 8.5 && text.starts_with("Hall") && text.contains('…') && text.ends_with("North"), "{text}");
    }
}
