//! The limits on a build, and how its end is put into words.

use std::env;
use std::time::Duration;

use arena_games::parse_time_limit;
use arena_runner::build::Ending;
use arena_runner::{Result, bad_input};
use arena_sandbox::{ExceededLimit, Limits, MAX_OPEN_FILES, MAX_THREADS};
use arena_text::{cause, seconds};

use crate::failure::BuildFailure;

const MEMORY: u64 = 2048;
const TOTAL_MEMORY: u64 = 4096;
pub const SPACE: u64 = 1024;
pub const LIMITS: Limits =
    Limits { memory: MEMORY, total_memory: Some(TOTAL_MEMORY), temp_space: Some(SPACE) };

const TIME: Duration = Duration::from_secs(120);
const TIME_VARIABLE: &str = "REFEREE_BUILD_TIME";

pub fn time_limit() -> Result<Duration> {
    let Some(text) = env::var_os(TIME_VARIABLE).filter(|text| !text.is_empty()) else {
        return Ok(TIME);
    };
    let time = parse_time_limit(&text.to_string_lossy());
    let time = time.map_err(|problem| bad_input!("{TIME_VARIABLE}: {problem}"))?;
    Ok(if time.is_zero() { Duration::MAX } else { time })
}

/// Fails unless `program`, in a build that had so much `time`, ended well.
pub fn judge(
    ending: &Ending,
    program: &str,
    time: Duration,
) -> std::result::Result<(), BuildFailure> {
    Err(BuildFailure::new(match ending {
        Ending::Exited(status) => match status.code() {
            Some(0) => return Ok(()),
            Some(code) => format!("its build failed: `{program}` exited with status {code}"),
            None => format!("its build failed: `{program}` was killed by {status}"),
        },
        Ending::NotStarted(error) => {
            format!("its build failed: `{program}` cannot be started: {}", cause(error))
        }
        Ending::TimedOut => {
            format!("its build took over {}; {TIME_VARIABLE} sets the seconds", seconds(time))
        }
        Ending::Exceeded(limit) => format!("its build was killed for {}", excess(*limit)),
    }))
}

fn excess(limit: ExceededLimit) -> String {
    match limit {
        ExceededLimit::Memory => format!("using over {MEMORY} MB of memory in one process"),
        ExceededLimit::TotalMemory => format!("using over {TOTAL_MEMORY} MB of memory"),
        ExceededLimit::TempSpace => format!("writing over {SPACE} MB"),
        ExceededLimit::Threads => format!("having over {MAX_THREADS} processes and threads"),
        ExceededLimit::OpenFiles => format!("having over {MAX_OPEN_FILES} files open"),
    }
}
