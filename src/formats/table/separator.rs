//! Which of comma, semicolon, tab and colon parts the cells of a text.

use rustc_hash::FxHashMap;

use super::cells::Purpose;

/// In the order in which they win a tie.
const SEPARATORS: [u8; 4] = *b",;\t:";

/// How one separator splits a text.
#[derive(Default)]
struct Split {
    /// How many lines have it so many times, for those that have it at all.
    lines: FxHashMap<usize, usize>,
    in_all: usize,
    /// The times that no space follows it, as one does in prose.
    tight: usize,
}

/// The separator that a first line such as `sep=;` names, and the text after that line's last character.
pub fn declared(text: &str) -> Option<(u8, &str)> {
    let (line, rest) = text.split_at(text.find(['\r', '\n']).unwrap_or(text.len()));
    match line.trim_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', mark] => Some((*mark, rest)),
        _ => None,
    }
}

/// For a list, the one that gives the most even rows. A room's rows are ragged, so there it is the commonest.
pub fn choose(text: &str, purpose: Purpose) -> u8 {
    let merit = |split: &Split| {
        let (lines, even_lines) =
            (split.lines.values().sum::<usize>(), split.lines.values().copied().max().unwrap_or(0));
        match purpose {
            Purpose::People => (lines + even_lines, split.tight, split.in_all),
            Purpose::Room => (0, 0, split.in_all),
        }
    };
    // Times and tags have colons too, so they part only a list whose header has several, and no other mark.
    let of_header = splits(text.trim_start().lines().next().unwrap_or_default().as_bytes()).map(|split| split.tight);
    let has_colons = purpose == Purpose::People && matches!(of_header, [0, 0, 0, colons] if colons > 1);
    SEPARATORS
        .into_iter()
        .zip(splits(text.as_bytes()))
        .filter(|(mark, split)| *mark != b':' || (has_colons && split.lines.len() == 1))
        .rev()
        .max_by_key(|(_, split)| merit(split))
        .map_or(b',', |(mark, _)| mark)
}

/// A separator in a quoted cell splits nothing.
fn splits(text: &[u8]) -> [Split; 4] {
    let (mut splits, mut in_line): ([Split; 4], [usize; 4]) = Default::default();
    let (mut quoted, mut before) = (false, b'\n');
    for (at, &mark) in text.iter().chain(b"\n").enumerate() {
        quoted ^= mark == b'"' && (quoted || SEPARATORS.contains(&before) || b"\r\n\"".contains(&before));
        before = mark;
        if quoted {
            continue;
        }
        if let Some(which) = SEPARATORS.iter().position(|&separator| separator == mark) {
            in_line[which] += 1;
            splits[which].in_all += 1;
            splits[which].tight += usize::from(text.get(at + 1) != Some(&b' '));
        } else if matches!(mark, b'\r' | b'\n') {
            for (split, count) in splits.iter_mut().zip(std::mem::take(&mut in_line)).filter(|&(_, count)| count > 0) {
                *split.lines.entry(count).or_default() += 1;
            }
        }
    }
    splits
}
