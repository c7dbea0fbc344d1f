//! An event's routes: from a [`Request`] to a [`Response`], with no knowledge of what carries them.

mod around;
mod attendance;
mod chart;
mod creation;
mod door;
mod exchange;
mod picture;
mod plan;
mod playground;
mod print;
mod refusal;
mod role;
mod rooms;
mod routing;
mod state;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod types;

use std::sync::Arc;

pub use creation::{Creator, EventAddress, creation};
pub use exchange::{Request, Response};
pub use refusal::{past_limit, refusal};
pub use role::Role;
pub use routing::{Group, Routes};
pub use state::Served;

use crate::workspace::state::Choice;

pub fn routes(served: &Arc<Served>) -> Routes {
    let group = |role| {
        let served = Arc::clone(served);
        Group::new(role, move |request| served.visit(request))
    };
    let door = group(Role::Door)
        .plain("GET /api/sittings", door::sittings)
        .plain("GET /api/plan", door::plan)
        .json("GET /api/desk", door::news)
        .json("POST /api/checkins", |on, who| on.ticket(on.workspace().check_in(who)))
        .json("POST /api/checkins/undo", |on, undo| on.ticket(on.workspace().undo_check_in(undo)))
        .json("POST /api/latecomers", |on, who| on.ticket(on.workspace().admit(who)))
        .json("POST /api/latecomers/remove", |on, who| on.ticket(on.workspace().remove_latecomer(who)))
        .file("GET /api/log.csv", |on, _| {
            Ok(Response::download(&on.workspace().file_name("log", "csv"), on.workspace().log_csv()?))
        })
        .file("GET /api/attendance.csv", |on, _| {
            Ok(Response::download(&on.workspace().file_name("attendance", "csv"), on.workspace().attendance_csv()?))
        })
        .file("GET /api/attendance/sitting.csv", attendance::of_sitting)
        .file("GET /api/attendance/sitting.xlsx", attendance::of_sitting);
    let setup = group(Role::Organiser)
        .plain("GET /api/settings", |on| on.workspace().settings())
        .json("PATCH /api/settings", |on, changes| on.workspace().change_settings(changes))
        .json("POST /api/settings/undo", |on, undo| on.workspace().undo_settings(undo))
        .upload("POST /api/uploads", |on, file, bytes| on.workspace().import(file, bytes))
        .upload("POST /api/uploads/rooms", |on, files, bytes| on.workspace().import_rooms(files, bytes))
        .upload("POST /api/uploads/all", |on, files, bytes| on.workspace().import_all(files, bytes))
        .plain("GET /api/freshness", |on| Ok(on.workspace().freshness()))
        .file("GET /api/event.zip", |on, _| {
            on.workspace().sitting(None).copy().map(|(name, zip)| Response::download(&format!("{name}.zip"), zip))
        })
        .plain("GET /api/people", |on| on.workspace().roster())
        .json("POST /api/joins", |on, sheet| on.workspace().join_sheet(sheet))
        .plain("GET /api/pairs", |on| on.workspace().pairs())
        .json("POST /api/pairs", |on, change| on.workspace().change_pairs(change))
        .plain("GET /api/rooms", rooms::list)
        .json("POST /api/rooms", |on, drawing| on.workspace().save_drawing(drawing))
        .json("GET /api/rooms/floor", |on, room| on.workspace().floor(room))
        .json("POST /api/rooms/preview", rooms::preview)
        .json("POST /api/rooms/near", |on, seat| on.workspace().neighbours(seat));
    let plan = group(Role::Organiser)
        .plain("GET /api/seating", plan::read)
        .json("GET /api/chart", chart::read)
        .json("POST /api/seating/salvage", |on, line| on.workspace().salvage_plan(line))
        .json("POST /api/moves", |on, request| on.workspace().move_person(request))
        .json("POST /api/movers/told", plan::forget_movers)
        .json("POST /api/proposals", plan::propose)
        .json("POST /api/proposals/accept", plan::accept)
        .plain("GET /api/week", |on| on.workspace().overview())
        .plain("POST /api/week/plan", |on| {
            on.workspace().plan_the_rest(&plan::search(on)).and_then(|()| on.workspace().overview())
        })
        .json("POST /api/week/repair", |on, request| on.workspace().repair_all(request, &plan::search(on)))
        .plain("GET /api/week/timeline", |on| on.workspace().timeline())
        .file("GET /api/conflicts.csv", |on, _| {
            Ok(Response::download(
                "conflicts.csv",
                on.workspace().schedule(Choice::All, None)?.reading.conflicts_csv()?,
            ))
        })
        .file("GET /api/attendance/all.csv", attendance::of_all)
        .file("GET /api/attendance/all.xlsx", attendance::of_all)
        .json("GET /api/around", around::list)
        .file("GET /api/around.svg", around::map);
    let rota = group(Role::Organiser)
        .plain("GET /api/rota", |on| on.workspace().rota_view())
        .json("POST /api/rota/repair", |on, request| on.workspace().repair_rota(request))
        .json("POST /api/rota/takers", |on, duty| on.workspace().takers(duty))
        .json("POST /api/rota/swap", |on, swap| on.workspace().swap(swap));
    let print = group(Role::Organiser)
        .plain("POST /api/print", print::write)
        .plain("POST /api/print/changes", print::write_changes)
        .plain("POST /api/week/print", |on| on.workspace().print_all().and_then(|()| on.workspace().overview()))
        .file("GET /print/*", |on, request| print::file(on.workspace(), request))
        .file("GET /week/*", |on, request| print::file(&on.workspace().sitting(None), request))
        .file("GET /sittings/*", print::file_of_sitting);
    let playground = Group::new(Role::Organiser, |_| Ok(()))
        .json("POST /api/playground/arrive", |(), game| playground::arrive(game))
        .json("POST /api/playground/number", |(), game| playground::number(game))
        .json("POST /api/playground/shuffle", |(), game| playground::shuffle(game));
    [door, setup, plan, rota, print].into_iter().map(Group::done).fold(playground.done(), Routes::and)
}
