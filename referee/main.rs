//! `referee`: hosts bots, and plays them against each other.

fn main() -> std::process::ExitCode {
    arena_referee::referee()
}
