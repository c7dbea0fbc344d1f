//! Number formats, written anew where `ssfmt` would show them otherwise than Excel does.

/// It stands in a formatted text for the number with no format.
pub const GENERAL: char = '\u{e000}';

/// A code with the same meaning that `ssfmt` shows rightly, if there is one. It drops a `General` after text and a
/// dot after the hours, prints the letter of a padding, and takes any month after the hours for minutes.
pub fn rewritten(code: &str) -> Option<String> {
    let (mut rest, mut written, mut has_hours) = (code, String::new(), false);
    while let Some(token) = next_token(rest) {
        rest = &rest[token.len()..];
        match token {
            "h" | "H" => has_hours = true,
            ";" => has_hours = false,
            "d" | "D" | "y" | "Y" if has_hours => return None,
            _ => {}
        }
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

/// Quoted text, a bracket, a mark with the letter that it acts on, `General`, or one letter.
fn next_token(code: &str) -> Option<&str> {
    let mut marks = code.chars();
    let up_to = |end: char| code[1..].find(end).map_or(code.len(), |place| place + 2);
    let length = match marks.next()? {
        '"' => up_to('"'),
        '[' => up_to(']'),
        '\\' | '_' | '*' => 1 + marks.next().map_or(0, char::len_utf8),
        _ if code.get(..7).is_some_and(|word| word.eq_ignore_ascii_case("general")) => 7,
        mark => mark.len_utf8(),
    };
    Some(&code[..length])
}
