//! What every page has around its contents.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::draw::typeset::{boxed, elided, text_width};

/// By this a page is known as one that hallplan wrote.
pub const MARK: &str = "<meta name=\"generator\" content=\"hallplan\">";

/// Takes a page a part at a time, so that a large one need not be in memory whole.
pub type Out<'a> = &'a mut dyn FnMut(Markup);

/// The event and the plan that a page is of.
#[derive(Default)]
pub struct Stamp<'a> {
    pub title: &'a str,
    pub fingerprint: &'a str,
    /// A digest of all that the pack shows.
    pub contents: &'a str,
    pub is_of_rota: bool,
}

impl Stamp<'_> {
    pub(super) fn document(&self, name: &str, style: &str, out: Out, body: impl FnOnce(Out)) {
        out(html! {
            (DOCTYPE)
            (PreEscaped("<html lang=\"en\">"))
            head {
                meta charset="utf-8";
                (PreEscaped(MARK))
                meta name="hallplan-contents" content=(self.contents);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (name) " · " (self.title) }
                style { (PreEscaped(include_str!("common.css"))) (PreEscaped(style)) }
            }
            (PreEscaped("<body><main>"))
            h1 { (name) }
        });
        body(out);
        out(PreEscaped("</main></body></html>".into()));
    }

    /// What every sheet of paper carries, so that a stale one can be spotted.
    pub(super) fn banner(&self, room: &str, detail: &str) -> Markup {
        let (size, room) = boxed(room, (8.0, 26.0), (0.9 * (500.0 - text_width(detail, 12.0)).min(360.0), 33.0));
        html! {
            div.banner {
                div.origin { span.event dir="auto" { (elided(self.title, |title| text_width(title, 10.0) < 440.0)) } span.fingerprint { (if self.is_of_rota { "Rota " } else { "Plan " }) b { (self.fingerprint) } } }
                div.heading {
                    h2 dir="auto" style={ "font-size:" (size) "pt" } { (room) }
                    span.detail { (detail) }
                }
            }
        }
    }
}
