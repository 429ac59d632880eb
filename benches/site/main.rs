//! How a contest site holds up, on loopback.
//!
//!   cargo bench --bench site -- crowd     100 entrants upload in a minute, while 200 viewers watch
//!   cargo bench --bench site -- memory    the server's memory over a million games
//!   cargo bench --bench site -- history   the time to a verdict, after thousands of versions

mod client;
mod crowd;
mod history;
mod memory;
mod server;
#[path = "../support/mod.rs"]
mod support;

fn main() {
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let parts: [(&str, fn()); 3] =
        [("crowd", crowd::run), ("memory", memory::run), ("history", history::run)];
    for (name, run) in parts {
        if wanted.as_deref().is_none_or(|wanted| wanted == name) {
            run();
        }
    }
}
