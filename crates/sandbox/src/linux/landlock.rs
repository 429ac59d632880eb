//! Landlock, which guards files, and the memory of the processes outside.

use std::io;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, LandlockStatus, RestrictionStatus, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetError, RulesetStatus, Scope, path_beneath_rules,
};

use super::errno::os_error;

/// The version that is asked for. The [filter](super::seccomp) makes up for what older ones lack.
const VERSION: ABI = ABI::V6;

const DEVICES: [&str; 5] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];

/// Whether Landlock stops signals from leaving the sandbox, as it does from Linux 6.12.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Signals {
    Guarded,
    Unguarded,
}

/// Leaves the calling thread only these paths. One that is gone by now is passed over.
pub fn restrict(
    readable: &[PathBuf],
    listable: &[PathBuf],
    writable: Option<&Path>,
) -> io::Result<Signals> {
    let status = enforce(readable, listable, writable).map_err(os_error)?;
    match status.landlock {
        _ if status.ruleset == RulesetStatus::NotEnforced || !status.no_new_privs => {
            Err(io::Error::from_raw_os_error(libc::ENOSYS))
        }
        LandlockStatus::Available { effective_abi, .. } if effective_abi >= ABI::V6 => {
            Ok(Signals::Guarded)
        }
        _ => Ok(Signals::Unguarded),
    }
}

fn enforce(
    readable: &[PathBuf],
    listable: &[PathBuf],
    writable: Option<&Path>,
) -> Result<RestrictionStatus, RulesetError> {
    let everything = AccessFs::from_all(VERSION);
    let all_but_devices = everything & !(AccessFs::MakeChar | AccessFs::MakeBlock);
    Ruleset::default()
        .handle_access(everything)?
        .scope(Scope::from_all(VERSION))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(VERSION)))?
        .add_rules(path_beneath_rules(listable, AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(DEVICES, AccessFs::ReadFile | AccessFs::WriteFile))?
        .add_rules(path_beneath_rules(writable, all_but_devices))?
        .restrict_self()
}
