//! Cells whose value has been lost. Where such a cell matters, it is an error.

use crate::formats::words::WORDS;
use crate::text::quoted;

/// What a table holds for a formula with no saved value, in the manner of a spreadsheet's own error values.
pub(super) const UNSAVED: &str = "#UNSAVED!";

/// Why a cell's text cannot be its value, with the cure.
pub fn flaw(text: &str) -> Option<String> {
    let is_libreoffice_error = || text.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok());
    if text == UNSAVED {
        Some(
            "found a formula with no saved value: open the workbook in a spreadsheet program, and save it again".into(),
        )
    } else if (text.starts_with('#') && WORDS.is_error_value(text)) || is_libreoffice_error() {
        Some(format!("found the error value {text}: mend the formula, or type the value in its place"))
    } else {
        None
    }
}

/// The same for an id, which a spreadsheet may also have rounded: 202612345678 to 2.02612E+11.
pub fn id_flaw(text: &str) -> Option<String> {
    if text.contains("E+") && text.replace(',', ".").parse::<f64>().is_ok() {
        let cure = "get the file again, and do not save it from a spreadsheet unless its id column is imported as text";
        return Some(format!("found the id {}: a spreadsheet has rounded the long ids; {cure}", quoted(text)));
    }
    flaw(text)
}
