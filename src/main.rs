//! The `hallplan` program.

fn main() -> std::process::ExitCode {
    hallplan::run()
}
