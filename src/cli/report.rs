//! Messages and progress, on standard error.

use std::io::{IsTerminal, Write};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::error::{Code, Error};
use crate::message::{Audience, Message};

pub const BOLD: Style = Style::new().bold();

pub fn words(message: impl Into<Message>) -> String {
    Audience::Terminal.words(message)
}

/// If standard error is closed there is nowhere to say so.
pub fn say(message: impl Into<Message>) {
    let _ = writeln!(anstream::stderr(), "{}", words(message));
}

fn labelled(label: &str, colour: AnsiColor, message: impl Into<Message>) {
    let style = colour.on_default().bold();
    for line in words(message).lines() {
        // A question's answers are indented under it.
        if line.starts_with(' ') { say(line) } else { say(format_args!("{style}{label}:{style:#} {line}")) }
    }
}

pub fn error(message: impl Into<Message>) {
    labelled("error", AnsiColor::Red, message);
}

/// Why a command has stopped.
pub fn refusal(error: &Error) {
    labelled(if error.code == Code::Question { "question" } else { "error" }, AnsiColor::Red, error);
}

pub fn warning(message: impl Into<Message>) {
    labelled("warning", AnsiColor::Yellow, message);
}

pub fn note(message: impl Into<Message>) {
    labelled("note", AnsiColor::Cyan, message);
}

pub fn remarks(remarks: &crate::workspace::Remarks) {
    remarks.notes.iter().for_each(note);
    remarks.warnings.iter().for_each(warning);
}

pub fn json(value: &impl serde::Serialize) -> std::io::Result<()> {
    let mut output = std::io::BufWriter::new(std::io::stdout().lock());
    serde_json::to_writer(&mut output, value)?;
    writeln!(output)?;
    output.flush()
}

/// What follows "every rule" where some cannot be checked.
pub fn proviso(is_checked: bool) -> &'static str {
    if is_checked { "" } else { " that can be checked" }
}

/// What follows "every rule holds" where the organiser has allowed breaches.
pub fn but_for(exceptions: usize) -> String {
    if exceptions == 0 { String::new() } else { format!(", but for {}", crate::text::count(exceptions, "exception")) }
}

/// How well a plan meets the aims, with the wishes that it does not.
pub fn aims(out: &mut impl Write, aims: &crate::proposal::aims::Aims) -> std::io::Result<()> {
    const MOST_WISHES: usize = 200;
    if !aims.unchecked.is_empty() {
        let rooms = crate::text::list(&aims.unchecked, 20);
        writeln!(out, "Rules about neighbours cannot be checked in {rooms}: draw the seats, or see to it by hand.")?;
    }
    aims.exceptions.iter().try_for_each(|breach| writeln!(out, "Allowed as an exception: {}.", words(breach)))?;
    aims.sentences.iter().try_for_each(|sentence| writeln!(out, "{}", words(sentence)))?;
    if !aims.unmet_wishes.is_empty() {
        writeln!(out, "Not met:")?;
        aims.unmet_wishes.iter().take(MOST_WISHES).try_for_each(|wish| writeln!(out, "  {}", words(wish)))?;
    }
    match aims.unmet_wishes.len().saturating_sub(MOST_WISHES) {
        0 => Ok(()),
        more => writeln!(out, "  and {} that weigh no more, which --json lists", crate::text::number(more)),
    }
}

/// The characters that fit across the terminal.
pub fn width() -> usize {
    let stated = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    stated.or(terminal_size::terminal_size().map(|(width, _)| width.0.into())).unwrap_or(100)
}

/// A bar that appears, on a terminal only, once the work has taken a second. Dropping it clears it.
pub struct Progress {
    pub bar: ProgressBar,
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    /// Without a length it only shows that the work goes on.
    pub fn new(doing: &'static str, length: Option<u64>) -> Self {
        let bar = ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden());
        let painter = std::io::stderr().is_terminal().then(|| {
            let template =
                if length.is_some() { "{msg} {wide_bar} {percent}% {elapsed}" } else { "{spinner} {msg} {elapsed}" };
            let ((done, waiting), bar) = (channel(), bar.clone().with_message(doing));
            bar.set_style(ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar()));
            let paint = move || {
                let goes_on =
                    |millis| waiting.recv_timeout(Duration::from_millis(millis)) == Err(RecvTimeoutError::Timeout);
                if goes_on(1000) {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    while goes_on(100) {
                        bar.tick();
                    }
                    bar.finish_and_clear();
                }
            };
            (done, std::thread::spawn(paint))
        });
        Self { bar, painter }
    }

    /// Does some work whose length is not known.
    pub fn during<T>(doing: &'static str, work: impl FnOnce() -> T) -> T {
        let _progress = Self::new(doing, None);
        work()
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((done, painter)) = self.painter.take() {
            drop(done);
            let _ = painter.join();
        }
    }
}
