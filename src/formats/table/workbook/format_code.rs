//! Number formats, written anew where `ssfmt` would show them otherwise than Excel does.

/// It stands in a formatted text for the number with no format.
pub const GENERAL: char = '\u{e000}';

/// A code with the same meaning that `ssfmt` shows rightly, if there is one. It drops a `General` after text and a
/// dot after the hours, prints the letter of a padding, and takes any month after the hours for minutes.
pub fn rewritten(code: &str) -> Option<String> {
    let (mut rest, mut written, mut last) = (code, String::new(), "");
    let (mut has_hours, mut is_past_minutes) = (false, false);
    while let Some(token) = next_token(rest) {
        rest = &rest[token.len()..];
        match token {
            ";" => (has_hours, is_past_minutes) = (false, false),
            "h" | "H" => has_hours = true,
            "m" | "M" if is_past_minutes && token != last => return None,
            "m" | "M" | "d" | "D" | "y" | "Y" => is_past_minutes = has_hours,
            _ => {}
        }
        last = token;
        match token {
            "." if has_hours && !rest.starts_with('0') => written += "\\.",
            _ if token.eq_ignore_ascii_case("general") => written.extend(['"', GENERAL, '"']),
            _ if token.starts_with('_') => written += "\" \"",
            _ if token.starts_with('*') => {}
            _ => written += token,
        }
    }
    Some(written)
}

/// Quoted text, a bracket, a mark with the letter that it acts on, a word, or one letter.
fn next_token(code: &str) -> Option<&str> {
    let mut marks = code.chars();
    let up_to = |end: char| code[1..].find(end).map_or(code.len(), |place| place + 2);
    let starts_with = |word: &str| code.get(..word.len()).is_some_and(|own| own.eq_ignore_ascii_case(word));
    let length = match marks.next()? {
        '"' => up_to('"'),
        '[' => up_to(']'),
        '\\' | '_' | '*' => 1 + marks.next().map_or(0, char::len_utf8),
        mark => ["general", "am/pm"].into_iter().find(|word| starts_with(word)).map_or(mark.len_utf8(), str::len),
    };
    Some(&code[..length])
}
