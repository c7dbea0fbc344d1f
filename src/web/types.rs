//! Makes `assets/types.d.ts`, the pages' types, from the routes' own signatures.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::Arc;

use axum::Extension;
use axum::extract::{Query, State};
use ts_rs::{Config, TS, TypeVisitor};

use super::launcher::Launcher;
use super::phones::Phones;
use super::routes::phones;
use super::start;
use crate::api::refusal::Refusal;
use crate::api::role::Role;
use crate::api::transport::{Answer, Body, Shared};
use crate::api::{around, door, plan, playground, print, rooms, setup, week};

struct Declarations {
    config: Config,
    types: BTreeMap<String, String>,
    routes: String,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only a named type has a path; the others, such as lists, are written in place.
        if T::output_path().is_none() || self.types.insert(T::ident(&self.config), T::decl(&self.config)).is_none() {
            T::visit_dependencies(self);
            T::visit_generics(self);
        }
    }
}

/// A handler, by what it is sent and what it answers. `Arguments` tells the kinds of handler apart.
trait Handler<Arguments> {
    type Input: TS + 'static;
    type Output: TS + 'static;
}

macro_rules! handlers {
    ($(<$($input:ident)?> ($($argument:ty),*) -> $sent:ty;)*) => {$(
        impl<F, W, O $(, $input: TS + 'static)?> Handler<($($argument,)*)> for F
        where
            F: Fn($($argument),*) -> W,
            W: Future<Output = Answer<O>>,
            O: TS + 'static,
        {
            type Input = $sent;
            type Output = O;
        }
    )*};
}

handlers! {
    <> (Shared) -> ();
    <I> (Body<I>) -> I;
    <I> (Shared, Body<I>) -> I;
    <I> (Shared, Query<I>) -> I;
    <> (Shared, Extension<Role>) -> ();
    <I> (Shared, Extension<Role>, Body<I>) -> I;
    <I> (Shared, Extension<Role>, Query<I>) -> I;
    <I> (Shared, Query<I>, axum::extract::Request) -> I;
    <> (State<Arc<Launcher>>) -> ();
    <I> (State<Arc<Launcher>>, Body<I>) -> I;
    <> (State<Arc<Phones>>) -> ();
    <I> (State<Arc<Phones>>, Body<I>) -> I;
}

impl Declarations {
    fn route<A, H: Handler<A>>(&mut self, name: &str, _: H) -> &mut Self {
        self.visit::<H::Input>();
        self.visit::<H::Output>();
        let (input, output) = (H::Input::name(&self.config), H::Output::name(&self.config));
        writeln!(self.routes, "  \"{name}\": {{ input: {input}; output: {output} }};").unwrap();
        self
    }
}

#[test]
fn the_pages_types_are_those_of_the_routes() {
    let mut all =
        Declarations { config: Config::new().with_large_int("number"), types: BTreeMap::new(), routes: String::new() };
    all.route("GET settings", setup::settings)
        .route("PATCH settings", setup::change_settings)
        .route("POST settings/undo", setup::undo)
        .route("POST joins", setup::join_sheet)
        .route("GET pairs", setup::pairs)
        .route("POST pairs", setup::change_pairs)
        .route("POST uploads", setup::upload)
        .route("POST uploads/rooms", setup::upload_rooms)
        .route("GET freshness", setup::freshness)
        .route("GET people", setup::people)
        .route("GET rooms", rooms::list)
        .route("POST rooms", rooms::save)
        .route("POST rooms/preview", rooms::preview)
        .route("POST rooms/near", rooms::neighbours)
        .route("GET seating", plan::read)
        .route("POST seating/salvage", plan::salvage)
        .route("POST moves", plan::move_person)
        .route("POST proposals", plan::propose)
        .route("POST proposals/accept", plan::accept)
        .route("POST print", print::write)
        .route("POST print/changes", print::write_changes)
        .route("GET week", week::read)
        .route("POST week/plan", week::plan)
        .route("POST week/print", week::print)
        .route("GET around", around::around)
        .route("POST playground/arrive", playground::arrive)
        .route("POST playground/number", playground::number)
        .route("POST playground/shuffle", playground::shuffle)
        .route("GET sittings", door::sittings)
        .route("GET plan", door::plan)
        .route("GET desk", door::news)
        .route("POST latecomers/remove", door::remove_latecomer)
        .route("POST checkins", door::check_in)
        .route("POST checkins/undo", door::undo)
        .route("POST latecomers", door::latecomer)
        .route("GET start", start::read)
        .route("POST start/new", start::create)
        .route("POST start/example", start::example)
        .route("POST start/open", start::open)
        .route("POST start/show", start::show)
        .route("POST start/stop", start::stop)
        .route("GET phones", phones::read)
        .route("POST phones", phones::switch)
        .visit::<Refusal>();
    let mut text = "// Made from the Rust types by `HALLPLAN_RECORD=1 cargo test`. Do not edit.\n\n".to_owned();
    for declaration in all.types.values() {
        let lines: Vec<&str> = declaration.lines().map(str::trim_end).collect();
        writeln!(text, "export {}\n", lines.join("\n")).unwrap();
    }
    writeln!(text, "export type Routes = {{\n{}}};", all.routes).unwrap();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/web/assets/types.d.ts");
    if std::env::var_os("HALLPLAN_RECORD").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    let kept = std::fs::read_to_string(path).unwrap().replace('\r', "");
    assert!(kept == text, "types.d.ts is out of date: run `HALLPLAN_RECORD=1 cargo test`");
}
