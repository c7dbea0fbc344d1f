//! The pages, styles and scripts, which are built into the program.

use include_dir::{Dir, include_dir};

use crate::api::{Group, Response, Role, Routes};
use crate::error::Code;

/// Cargo does not notice a new file here, so touch this one after adding any.
static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/web/assets");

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
            let file = request.path.strip_prefix("/assets/").and_then(|name| ASSETS.get_file(name));
            let file =
                file.filter(|file| file.path().extension().is_some_and(|ending| ending == "js" || ending == "css"));
            Ok(Response::file(
                request.path,
                file.ok_or_else(|| Code::NotFound.error("There is no such file."))?.contents(),
            ))
        })
        .done()
}
