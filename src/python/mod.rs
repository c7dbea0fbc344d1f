//! The compiled part of the Python package. `python/hallplan` gives it text, and makes typed results of its JSON.

mod answers;
mod values;
mod worker;

use pyo3::prelude::*;

#[pymodule(name = "_native")]
mod native {
    use std::ffi::OsString;
    use std::io::Write;
    use std::sync::Arc;
    use std::time::Duration;

    use pyo3::prelude::*;

    use super::answers::Source;
    use super::worker;
    use crate::workspace::files::DISK;
    use crate::workspace::plan::proposal::Search;

    #[pyfunction]
    fn plan(
        python: Python,
        source: Source,
        fresh: bool,
        seed: u64,
        effort: u32,
        seconds: Option<f64>,
    ) -> PyResult<String> {
        let is_late = DISK.after(seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()));
        worker::run(python, source.audience(), move |interrupt| {
            let should_stop = Arc::new(move || interrupt.has_come() || is_late());
            source.plan(&Search { fresh, partial: false, seed, effort, should_stop })
        })
    }

    #[pyfunction]
    fn check(python: Python, source: Source) -> PyResult<String> {
        worker::run(python, source.audience(), |_| source.check())
    }

    #[pyfunction]
    fn main(python: Python, arguments: Vec<OsString>) -> u8 {
        python.detach(move || {
            let status = crate::cli::run_with(&arguments);
            // Python's exit does not flush Rust's output.
            let _ = std::io::stdout().flush();
            status
        })
    }
}
