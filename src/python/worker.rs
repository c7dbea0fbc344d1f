//! Does work while Python's other threads run, and gives it up on Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::error::{Code, Error};
use crate::message::Audience;

#[derive(Clone, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Bad input is a `ValueError`. Work that is given up writes nothing, so it is left to end by itself.
pub fn run(
    python: Python,
    audience: Audience,
    work: impl FnOnce(Interrupt) -> Result<String, Error> + Send + 'static,
) -> PyResult<String> {
    const POLL: Duration = Duration::from_millis(50);
    // The global pool would have no threads in a child of `multiprocessing`. A panic drops the sender.
    let pool = rayon::ThreadPoolBuilder::new().panic_handler(drop).build();
    let pool = pool.map_err(|cause| PyRuntimeError::new_err(cause.to_string()))?;
    let (interrupt, (sender, mut receiver)) = (Interrupt::default(), channel());
    let own = interrupt.clone();
    pool.spawn(move || drop(sender.send(audience.serializing(|| work(own)))));
    let result = loop {
        let receiver = &mut receiver;
        match python.detach(move || receiver.recv_timeout(POLL)) {
            Ok(result) => break result,
            Err(RecvTimeoutError::Disconnected) => {
                break Err(Code::Internal.error("a fault in hallplan; please report it"));
            }
            Err(RecvTimeoutError::Timeout) => {
                python.check_signals().inspect_err(|_| interrupt.0.store(true, Ordering::Relaxed))?;
            }
        }
    };
    result.map_err(|error| match error.code {
        Code::Internal => PyRuntimeError::new_err(audience.words(error)),
        _ => PyValueError::new_err(audience.words(error)),
    })
}
