//! Libraries that panic where they should fail.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

thread_local! {
    static IS_CAUGHT: Cell<bool> = const { Cell::new(false) };
}

/// The work's result, unless it panics.
pub fn caught<T>(work: impl FnOnce() -> T) -> Option<T> {
    let outer = IS_CAUGHT.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CAUGHT.set(outer);
    outcome.ok()
}

/// From now on the process prints nothing of a panic that is caught here, since an error will say more.
pub fn silence_caught_panics() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |about| {
        if !IS_CAUGHT.get() {
            usual(about);
        }
    }));
}
