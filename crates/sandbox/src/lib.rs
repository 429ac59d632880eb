//! Keeps bots from each other, from the results and from the rest of the machine.
//!
//! The referee works out a [`Policy`] for each bot, once. A supervisor starts each process of its bot
//! in a [`ConfinedProcess`], where the kernel holds it to that policy.
//!
//! This crate is internal to `battleship-arena`: any release may change any of it.

mod bot_paths;
mod build;
#[cfg(unix)]
mod confined;
#[cfg(unix)]
mod descriptor;
mod environment;
mod grants;
mod hidden;
mod limits;
#[cfg_attr(
    not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))),
    path = "unsupported.rs"
)]
mod linux;
mod plan;
mod policy;
mod private_paths;
mod read_access;
mod runtimes;
mod sanitizers;
mod start_error;
mod temp_folder;
#[cfg(unix)]
pub mod threads;
mod toolchains;
#[cfg(unix)]
mod usage;
mod warnings;

pub use bot_paths::BotPaths;
pub use build::build_policy;
#[cfg(unix)]
pub use confined::ConfinedProcess;
pub use hidden::Hidden;
pub use limits::{ExceededLimit, Limits, MAX_OPEN_FILES, MAX_THREADS};
pub use linux::probe;
pub use plan::{NO_SANDBOX_HINT, Sandbox};
pub use policy::Policy;
pub use start_error::StartError;
pub use temp_folder::TempFolder;
