//! The text of `web/assets/types.d.ts`: the routes' types, for the pages.

use std::collections::BTreeMap;
use std::fmt::Write;

use ts_rs::{Config, TS, TypeVisitor};

use super::refusal::Refusal;

pub trait Typed: TS + 'static {}
impl<T: TS + 'static> Typed for T {}

/// Notes a route's input and output, and returns their names.
pub type Declare = fn(&mut Declarations) -> [String; 2];

pub struct Declarations {
    config: Config,
    types: BTreeMap<String, String>,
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

pub fn declare<I: Typed, O: Typed>(all: &mut Declarations) -> [String; 2] {
    all.visit::<I>();
    all.visit::<O>();
    [I::name(&all.config), O::name(&all.config)]
}

pub fn text(routes: impl Iterator<Item = (&'static str, Declare)>) -> String {
    let mut all = Declarations { config: Config::new().with_large_int("number"), types: BTreeMap::new() };
    let mut table = String::new();
    for (name, declare) in routes {
        let [input, output] = declare(&mut all);
        writeln!(table, "  \"{}\": {{ input: {input}; output: {output} }};", name.replace("/api/", "")).unwrap();
    }
    all.visit::<Refusal>();
    let mut text = "// Made from the Rust types by `HALLPLAN_RECORD=1 cargo test`. Do not edit.\n\n".to_owned();
    for declaration in all.types.values() {
        let lines: Vec<&str> = declaration.lines().map(str::trim_end).collect();
        writeln!(text, "export {}\n", lines.join("\n")).unwrap();
    }
    format!("{text}export type Routes = {{\n{table}}};\n")
}
