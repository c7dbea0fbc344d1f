//! The `hallplan` program.

/// It asks for huge pages, which spares a large map or roster most of its page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    hallplan::run()
}
