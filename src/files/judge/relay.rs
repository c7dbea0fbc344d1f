//! Threads that take turns to read and to write, and work side by side in between.
//!
//! Each thread keeps its own job, so a block stays in one core's cache from input to output. The right to
//! read and the right to write go round the threads like batons, which keeps the blocks in order.

use std::sync::mpsc::{Receiver, Sender, channel};

use crate::files::Fault;

/// More threads than this would only wait for their turn, and take memory.
const MOST_THREADS: usize = 6;

pub(super) trait Job: Default {
    type Reader<'a>: Send;
    type Writer<'a>: Send;

    /// Takes the next block, and says whether it is the last.
    fn read(&mut self, reader: &mut Self::Reader<'_>) -> Result<bool, Fault>;
    fn work(&mut self);
    fn write(&mut self, writer: &mut Self::Writer<'_>) -> Result<(), Fault>;
}

/// A thread's place in the ring.
struct Turns<T> {
    mine: Receiver<T>,
    next: Sender<T>,
}

fn ring<T>(threads: usize, baton: T) -> Vec<Turns<T>> {
    let (mut senders, receivers): (Vec<_>, Vec<_>) = (0..threads).map(|_| channel()).unzip();
    let _ = senders[0].send(baton);
    senders.rotate_left(1);
    receivers.into_iter().zip(senders).map(|(mine, next)| Turns { mine, next }).collect()
}

pub(super) fn relay<J: Job>(reader: J::Reader<'_>, writer: J::Writer<'_>, threads: usize) -> Result<(), Fault> {
    let threads = threads.clamp(1, MOST_THREADS);
    if threads == 1 {
        return ring(1, reader)
            .iter()
            .zip(&ring(1, writer))
            .try_for_each(|(reading, writing)| run::<J>(reading, writing));
    }
    std::thread::scope(|scope| {
        let places = ring(threads, reader).into_iter().zip(ring(threads, writer));
        let runners: Vec<_> =
            places.map(|(reading, writing)| scope.spawn(move || run::<J>(&reading, &writing))).collect();
        runners
            .into_iter()
            .try_for_each(|runner| runner.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// A thread that ends drops its batons, and that ends the others.
fn run<J: Job>(reading: &Turns<J::Reader<'_>>, writing: &Turns<J::Writer<'_>>) -> Result<(), Fault> {
    let mut job = J::default();
    while let Ok(mut reader) = reading.mine.recv() {
        let last = job.read(&mut reader);
        if let Ok(false) = last {
            let _ = reading.next.send(reader);
        }
        if last.is_ok() {
            job.work();
        }
        // A fault waits for its turn too, so that the first one in the input is the one reported.
        let Ok(mut writer) = writing.mine.recv() else { break };
        let last = last?;
        job.write(&mut writer)?;
        if last {
            break;
        }
        let _ = writing.next.send(writer);
    }
    Ok(())
}
