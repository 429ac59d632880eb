//! Tells whether the sandbox is why a bot failed.

use std::os::unix::process::ExitStatusExt;

use arena_games::{FaultKind, QuestionKind};
use arena_sandbox::{ExceededLimit, MAX_THREADS};
use signal_hook::consts::{SIGSEGV, SIGSYS, SIGXFSZ};

use crate::{ExitInfo, FaultReport};

/// How runtimes word a refusal, and a lack of memory, in lower case.
const DENIED: [&str; 5] = ["permission denied", "not permitted", "eacces", "eperm", "accessdenied"];
const OUT_OF_MEMORY: [&str; 6] = [
    "memoryerror",
    "out of memory",
    "allocation",
    "cannot allocate",
    "bad_alloc",
    "not enough space",
];

const ALLOW: &str = "a bot reads only its own folder (that of the file in its command, or its \
                     `dir`) and what `--allow PATH` names, writes only in $TMPDIR, and has no network";
const MEMORY: &str = "raise `--memory MB`";

/// For the fault of a sandboxed bot, if the sandbox may be behind it.
pub fn of(report: &FaultReport, exit: &ExitInfo) -> Option<String> {
    let stderr = report.stderr.join("\n").to_lowercase();
    let said = |phrases: &[&str]| phrases.iter().any(|phrase| stderr.contains(phrase));
    let has_failed = exit.status.is_some_and(|status| !status.success());
    Some(match (exit.exceeded, exit.status.and_then(|status| status.signal())) {
        (Some(ExceededLimit::Threads), _) => {
            format!("the sandbox killed it for having over {MAX_THREADS} processes and threads")
        }
        (Some(ExceededLimit::Memory), _) => {
            format!("the sandbox killed it for its memory; {MEMORY}")
        }
        // Java's error goes to standard output too, and so makes a bad reply.
        _ if has_failed && said(&OUT_OF_MEMORY) => {
            format!("it seems to have run out of memory; {MEMORY}")
        }
        _ if report.fault.refusal.kind != FaultKind::Exited => return None,
        _ if said(&DENIED) => format!("the sandbox may have refused it something: {ALLOW}"),
        (_, Some(SIGXFSZ)) => "it wrote a larger file than the sandbox allows".to_owned(),
        (_, Some(SIGSYS)) => "the sandbox runs only 64-bit programs".to_owned(),
        (_, Some(SIGSEGV)) => format!("it crashed. If that was for want of memory, {MEMORY}"),
        // Many runtimes take a file that they may not read for a missing one.
        _ if has_failed && report.asked == QuestionKind::Greeting => {
            format!("it failed to start. If it runs with --no-sandbox: {ALLOW}")
        }
        _ => return None,
    })
}
