//! What kind of file a table comes in, and the refusal of files that hold none.

use crate::error::Error;
use crate::formats::source::{Source, has_ending};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Text,
    Json,
    Xlsx,
    Xls,
    Ods,
}

const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";
const SAVE_AS: &str = "open it in your spreadsheet program, and choose File, Save As, Excel Workbook (.xlsx)";
const EXPORT: &str = "export or copy the list to a .csv or .xlsx file";

/// Endings of files that are not tables, with what they are and what to do.
const REFUSED: [(&[&str], &str, &str); 9] = [
    (&["xlsb", "numbers", "fods"], "a kind of workbook that cannot be read", SAVE_AS),
    (&["yaml", "yml"], "YAML, not a table", EXPORT),
    (&["toml", "ini"], "a file of settings, not a table", EXPORT),
    (&["xml"], "XML, not a table", EXPORT),
    (&["html", "htm", "mht", "mhtml"], "a web page, not a table", EXPORT),
    (&["pdf"], "a PDF document, not a table", EXPORT),
    (&["doc", "docx", "odt", "rtf", "md", "ppt", "pptx"], "a document, not a table", EXPORT),
    (&["png", "jpg", "jpeg", "gif", "svg", "heic"], "a picture, not a table", "type what it shows into a spreadsheet"),
    (
        &["zip", "gz", "7z"],
        "an archive",
        "unpack it, and use the file inside; or if it is a saved copy, open it on Your events",
    ),
];

impl Kind {
    /// Programs are careless with a workbook's ending: Blackboard's `.xls` is text. So its first bytes decide.
    pub fn of(source: &Source) -> Result<Self, Error> {
        let (has, starts) = (|endings| has_ending(&source.path, endings), |start| source.bytes.starts_with(start));
        if let Some((_, what, cure)) = REFUSED.iter().find(|(endings, ..)| has(endings)) {
            return Err(source.origin().error(format!("this is {what}: {cure}")));
        }
        if has(&["ods"]) {
            Ok(Self::Ods)
        } else if has(&["xls", "xlsx", "xlsm"]) && starts(COMPOUND_FILE) {
            Ok(Self::Xls)
        } else if has(&["xlsx", "xlsm"]) || (has(&["xls"]) && starts(ZIP)) {
            Ok(Self::Xlsx)
        } else if starts(ZIP) || starts(COMPOUND_FILE) {
            Err(source.origin().error("this looks like a workbook, not text: give it the ending .xlsx"))
        } else if starts(b"%PDF-") {
            Err(source.origin().error(format!("this is a PDF document, not a table: {EXPORT}")))
        } else {
            Ok(if has(&["json", "ndjson", "jsonl"]) { Self::Json } else { Self::Text })
        }
    }

    pub fn is_workbook(self) -> bool {
        matches!(self, Self::Xlsx | Self::Xls | Self::Ods)
    }
}

/// Whether text is a JSON list or object, whatever its file is called.
pub fn is_json(text: &str) -> bool {
    let mut marks = text.chars().filter(|mark| !mark.is_whitespace());
    matches!((marks.next(), marks.next()), (Some('['), Some('{' | ']')) | (Some('{'), Some('"')))
}

/// Whether text starts with a tag, or with the headers of a page that was saved as one file.
fn is_markup(text: &str) -> bool {
    let start = text.trim_start().chars().take(2000).collect::<String>().to_ascii_lowercase();
    let name = start.strip_prefix('<').and_then(|tag| tag.split([' ', '>', '\r', '\n']).next());
    // A header such as <id> is never closed.
    let is_tag = |name: &str| {
        let is_closed =
            || [name, &name.to_uppercase(), "td", "TD"].iter().any(|name| text.contains(&format!("</{name}>")));
        name.starts_with(['!', '?']) || ["html", "head", "meta", "table"].contains(&name) || is_closed()
    };
    name.is_some_and(is_tag) || start.lines().any(|line| line.starts_with("mime-version:"))
}

/// Refuses markup that came under another name, as some systems' "Excel" downloads do.
pub fn refuse_markup(source: &Source, text: &str) -> Result<(), Error> {
    let is_yaml = || text.lines().next().is_some_and(|line| line.trim_end() == "---") && text.contains(": ");
    if is_markup(text) {
        Err(source.origin().error(format!("this is a web page or XML, not a table: {SAVE_AS}")))
    } else if is_yaml() {
        Err(source.origin().error(format!("this is YAML, not a table: {EXPORT}")))
    } else {
        Ok(())
    }
}
