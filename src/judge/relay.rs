//! Threads that take turns to read, work side by side, and write in the order of reading.
//!
//! A thread that finishes early leaves its job for whoever finishes the one before, and takes the next block.
//! So a slow core does not hold up a fast one, and the few spare jobs bound the memory.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};

use crate::error::Error;

/// More threads than this would only wait for their turn, and take memory.
const MOST_THREADS: usize = 6;
const SPARE_JOBS: usize = 2;

pub(super) trait Job: Default + Send {
    type Reader<'a>: Send;
    type Writer<'a>: Send;

    /// Takes the next block, and says whether it is the last.
    fn read(&mut self, reader: &mut Self::Reader<'_>) -> Result<bool, Error>;
    fn work(&mut self);
    fn write(&mut self, writer: &mut Self::Writer<'_>) -> Result<(), Error>;
}

struct Intake<'a, J: Job> {
    reader: J::Reader<'a>,
    idle: Receiver<J>,
    /// The number of the next block, unless the input has ended.
    next: Option<u64>,
}

struct Outlet<'a, J: Job> {
    writer: J::Writer<'a>,
    /// Dropped at an error, which ends the threads that wait for a job.
    idle: Option<Sender<J>>,
    next: u64,
    /// An error in reading waits here too, so that the first one in the input is the one reported.
    finished: BTreeMap<u64, Result<J, Error>>,
}

pub(super) fn relay<J: Job>(reader: J::Reader<'_>, writer: J::Writer<'_>, threads: usize) -> Result<(), Error> {
    let (threads, (sender, idle)) = (threads.clamp(1, MOST_THREADS), channel());
    for _ in 0..threads + SPARE_JOBS * usize::from(threads > 1) {
        let _ = sender.send(J::default());
    }
    let intake = Mutex::new(Intake::<J> { reader, idle, next: Some(0) });
    let outlet = Mutex::new(Outlet::<J> { writer, idle: Some(sender), next: 0, finished: BTreeMap::new() });
    let run = || {
        while let Some((number, mut job)) = intake.lock().ok().and_then(|mut intake| intake.take()) {
            job.iter_mut().for_each(J::work);
            outlet.lock().map_or(Ok(()), |mut outlet| outlet.deliver(number, job))?;
        }
        Ok(())
    };
    std::thread::scope(|scope| {
        let others: Vec<_> = (1..threads).map(|_| scope.spawn(run)).collect();
        run().and(
            others
                .into_iter()
                .try_for_each(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))),
        )
    })
}

impl<J: Job> Intake<'_, J> {
    fn take(&mut self) -> Option<(u64, Result<J, Error>)> {
        let (number, mut job) = (self.next?, self.idle.recv().ok()?);
        let last = job.read(&mut self.reader);
        self.next = matches!(last, Ok(false)).then_some(number + 1);
        Some((number, last.map(|_| job)))
    }
}

impl<J: Job> Outlet<'_, J> {
    fn deliver(&mut self, number: u64, job: Result<J, Error>) -> Result<(), Error> {
        self.finished.insert(number, job);
        while let Some(job) = self.finished.remove(&self.next) {
            let idle = self.idle.take();
            let mut job = job?;
            job.write(&mut self.writer)?;
            let _ = idle.as_ref().map(|idle| idle.send(job));
            (self.idle, self.next) = (idle, self.next + 1);
        }
        Ok(())
    }
}
