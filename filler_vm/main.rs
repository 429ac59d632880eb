//! `filler_vm`: stands in for the Filler game masters of the 42 and 01-edu schools.

fn main() -> std::process::ExitCode {
    arena_referee::filler_vm()
}
