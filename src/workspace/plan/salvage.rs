//! A plan that cannot be read: the row at fault is dropped, or the whole plan. A copy is kept either way.

use serde::{Deserialize, Serialize};

use crate::error::{Code, Cure, Error};
use crate::workspace::state::Workspace;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct Salvage {
    /// The line that the refusal named. Without it, the whole plan goes.
    line: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Salvaged {
    /// From the event's folder.
    copy: String,
}

impl Workspace {
    pub fn salvage_plan(&self, salvage: &Salvage) -> Result<Salvaged, Error> {
        let mut session = self.session();
        let cure = session.current_files().err().and_then(|error| error.diagnostics.into_iter().next()?.cure);
        if !matches!(cure, Some(Cure::DropPlanRow { line }) if salvage.line.is_none() || salvage.line == line) {
            return Err(Code::Stale.error("The plan was changed elsewhere, so it was left as it is."));
        }
        let source = self.folder.store.read(&self.folder.plan)?;
        let kept: String = match salvage.line {
            Some(line) => {
                let text = source.text(self.folder.read_settings()?.spec.encoding)?;
                let others = text.split_inclusive('\n').zip(1..).filter(|&(_, number)| number != line);
                ["\u{feff}"].into_iter().chain(others.map(|(text, _)| text)).collect()
            }
            None => String::new(),
        };
        let mut folder = self.folder.clone();
        let copy = folder.add("set-aside", "plan", "csv", source.bytes);
        folder.save_added()?;
        self.folder.store.replace(&self.folder.plan, kept.as_bytes()).map(|()| Salvaged { copy })
    }
}
