//! Tells a double click from a command that was typed or scripted. No system says so outright.

use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use crate::workspace::files::DISK;
use crate::workspace::setup::is_event;

/// A start from a file manager.
pub struct Launch {
    /// An event that was dropped on the program.
    pub event: Option<PathBuf>,
}

/// `arguments` begin with the program. Dropped files come as whole paths, which no command is.
pub fn launch(arguments: &[OsString]) -> Option<Launch> {
    let (program, dropped) = arguments.split_first()?;
    let dropped = || dropped.iter().map(Path::new);
    (dropped().all(|path| path.is_absolute() && path.exists()) && is_from_file_manager(program.as_ref()))
        .then(|| Launch { event: dropped().find(|path| is_event(DISK, path)).map(Path::to_owned) })
}

/// Explorer makes a console for the program alone, where a typed command shares its shell's.
#[cfg(windows)]
fn is_from_file_manager(_: &Path) -> bool {
    let processes = win32console::console::WinConsole::get_process_list().unwrap_or_default();
    std::io::stdout().is_terminal() && processes.iter().filter(|&&process| process != 0).count() == 1
}

/// Finder has Terminal run the program by its whole path, in the home folder.
#[cfg(target_os = "macos")]
fn is_from_file_manager(program: &Path) -> bool {
    std::env::var_os("TERM_PROGRAM").is_some_and(|terminal| terminal == "Apple_Terminal")
        && std::io::stdout().is_terminal()
        && program.is_absolute()
        && std::env::current_dir().ok() == std::env::home_dir()
}

/// There is a desktop, and no terminal at all.
#[cfg(not(any(windows, target_os = "macos")))]
fn is_from_file_manager(_: &Path) -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let has_terminal = || {
        std::io::stdin().is_terminal()
            || std::io::stdout().is_terminal()
            || std::io::stderr().is_terminal()
            || std::fs::File::open("/dev/tty").is_ok()
    };
    (is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")) && !has_terminal()
}
