//! How well a search fits a name. `names.js` does the same in a browser, and `tests/names.json` holds both to it.

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

/// Letters that have no accent to take off, as people type them on other keyboards.
const PLAIN: [(char, &str); 11] = [
    ('ø', "o"),
    ('ł', "l"),
    ('đ', "d"),
    ('ð', "d"),
    ('ħ', "h"),
    ('ı', "i"),
    ('ς', "σ"),
    ('æ', "ae"),
    ('œ', "oe"),
    ('ß', "ss"),
    ('þ', "th"),
];

/// The worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fit {
    None,
    /// Each word of the search is somewhere in the name.
    Part,
    /// Each starts a word of the name.
    Start,
    /// Each is a word of the name.
    Word,
    /// And the name has no others.
    Exact,
}

/// In sorted order, without accents, letter case or apostrophes. A Chinese, Japanese or Korean sign is a word.
pub fn words(text: &str) -> Vec<String> {
    let is_dropped = |mark: &char| matches!(mark, '\u{300}'..='\u{36f}' | '\u{5b0}'..='\u{5bd}' | '\u{64b}'..='\u{655}' | '\'' | '’' | '‘' | '`' | 'ʼ' | 'ʻ');
    let mut plain = String::new();
    for mark in text.replace('´', "").nfkd().flat_map(char::to_lowercase).filter(|mark| !is_dropped(mark)).nfc() {
        match (mark, PLAIN.iter().find(|(letter, _)| *letter == mark)) {
            (_, Some((_, letters))) => plain.push_str(letters),
            ('\u{3041}'..='\u{30fa}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}', _) => {
                plain.extend([' ', mark, ' ']);
            }
            _ if mark.is_alphanumeric() || unicode_normalization::char::is_combining_mark(mark) => plain.push(mark),
            _ => plain.push(' '),
        }
    }
    let mut words: Vec<String> = plain.split_whitespace().map(str::to_owned).collect();
    words.sort_unstable();
    words
}

/// With Müller as Mueller, by which the pages' search finds a name too.
pub fn spelt_out(name: &str) -> String {
    const SPELT_OUT: [(char, &str); 5] = [('ä', "ae"), ('ö', "oe"), ('ü', "ue"), ('ø', "oe"), ('å', "aa")];
    let plain: String = name.nfc().flat_map(char::to_lowercase).collect();
    SPELT_OUT.iter().fold(plain, |text, (letter, letters)| text.replace(*letter, letters))
}

pub fn fit(search: &str, name: &str) -> Fit {
    let (search, name) = (words(search), words(name));
    let all = |fits: fn(&str, &str) -> bool| search.iter().all(|word| name.iter().any(|own| fits(own, word)));
    match () {
        () if search.is_empty() => Fit::None,
        () if search == name => Fit::Exact,
        () if all(|own, word| own == word) => Fit::Word,
        () if all(|own, word| own.starts_with(word)) => Fit::Start,
        () if all(|own, word| own.contains(word)) => Fit::Part,
        () => Fit::None,
    }
}

/// Whether nothing in two names says that they are two people's: one may be empty, or lack a middle name.
pub fn could_be_one_person(a: &str, b: &str) -> bool {
    a.is_empty() || b.is_empty() || a == b || fit(a, b).max(fit(b, a)) >= Fit::Word
}

/// By the [`words`] of each name, the id of whoever has it; `None` if several people do.
pub fn ids_by_name<Id: Clone + PartialEq>(
    people: impl Iterator<Item = (Id, impl AsRef<str>)>,
) -> FxHashMap<Vec<String>, Option<Id>> {
    let mut ids = FxHashMap::default();
    for (id, name) in people {
        ids.entry(words(name.as_ref())).or_insert(Some(id.clone())).take_if(|known| *known != id);
    }
    ids
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn searches_fit_names_as_the_table_says() {
        let cases: Vec<(String, String, Fit)> = serde_json::from_str(include_str!("../../tests/names.json")).unwrap();
        for (search, name, expected) in cases {
            assert_eq!(fit(&search, &name), expected, "{search:?} in {name:?}");
        }
    }
}
