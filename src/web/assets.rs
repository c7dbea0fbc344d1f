//! The pages, styles and scripts, which are built into the program.

use crate::api::{Group, Response, Role, Routes};
use crate::error::Code;

macro_rules! assets {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("assets/", $name)))),*] };
}

const ASSETS: &[(&str, &str)] = assets![
    "style.css",
    "api.js",
    "app.js",
    "dom.js",
    "door/desk.js",
    "door/downloads.js",
    "door/early.js",
    "door/latecomer.js",
    "door/lists.js",
    "door/outbox.js",
    "door/page.js",
    "door/question.js",
    "door/queue.js",
    "door/recent.js",
    "door/scanner.js",
    "door/sound.js",
    "door/taps.js",
    "door/ticket.js",
    "door/verdict.js",
    "grid.js",
    "names.js",
    "pages.js",
    "parts/controls.js",
    "parts/cures.js",
    "parts/dialog.js",
    "parts/drop.js",
    "parts/effects.js",
    "parts/filter.js",
    "parts/labels.js",
    "parts/preview.js",
    "parts/sitting.js",
    "parts/status.js",
    "parts/upload.js",
    "parts/widgets.js",
    "parts/wording.js",
    "parts/words.js",
    "people/columns.js",
    "people/everyone.js",
    "people/files.js",
    "people/needs.js",
    "people/page.js",
    "plan/around.js",
    "plan/audit.js",
    "plan/chart.js",
    "plan/colours.js",
    "plan/mover.js",
    "plan/movers.js",
    "plan/page.js",
    "plan/pointer.js",
    "plan/proposal.js",
    "playground/games.js",
    "playground/page.js",
    "print/page.js",
    "print/week.js",
    "rooms/canvas.js",
    "rooms/card.js",
    "rooms/draft.js",
    "rooms/drawing.js",
    "rooms/editor.js",
    "rooms/formats.js",
    "rooms/new.js",
    "rooms/page.js",
    "rooms/picture.js",
    "rooms/upload.js",
    "rules/page.js",
    "rules/pairs.js",
    "rules/within.js",
    "start/live.js",
    "start/page.js",
    "start/phones.js",
    "state/freshness.js",
    "state/keys.js",
    "state/notice.js",
    "state/patch.js",
    "state/saving.js",
    "state/screen.js",
    "state/settings.js",
    "state/stored.js",
    "state/tasks.js",
    "stay.js",
    "support.js"
];

/// The pages that an address offers its organiser.
#[derive(Clone, Copy)]
pub enum Menu {
    Start,
    Event,
    /// The event's, with the start page and the phones' link.
    Opened,
}

pub fn routes(menu: Menu) -> Routes {
    Group::new(Role::Door, move |_| Ok(menu))
        .file("GET /", |menu, request| {
            let menu = match menu {
                _ if request.role == Role::Door => "door",
                Menu::Start => "start",
                Menu::Event => "event",
                Menu::Opened => "opened",
            };
            Ok(Response::file("index.html", include_str!("assets/index.html").replace("MENU", menu)))
        })
        .file("GET /assets/*", |_, request| {
            let found = ASSETS.iter().find(|(name, _)| request.path.strip_prefix("/assets/") == Some(name));
            let (name, text) = found.ok_or_else(|| Code::NotFound.error("There is no such file."))?;
            Ok(Response::file(name, *text))
        })
        .done()
}
