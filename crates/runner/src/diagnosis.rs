//! Tells a bot's author what went wrong, with enough to mend it.

mod explanation;
mod sandbox_hint;

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use arena_games::{FaultKind, QuestionKind};

use crate::bot::Bot;
use crate::{ExitInfo, FaultReport};

pub use explanation::{Explanation, LABEL_WIDTH};

pub fn explain(bot: &Bot, report: &FaultReport, exit: Option<&ExitInfo>) -> Explanation {
    let FaultReport { fault, stderr, .. } = report;
    let mut rows = Explanation::default();
    rows.add("asked", &fault.question);
    match (&fault.answer, &report.unfinished) {
        (Some(answer), _) => rows.add("answered", answer),
        (None, Some(start)) => rows.add("answered", format!("`{start}`, with no line end")),
        (None, None) => rows.add("answered", "nothing"),
    }
    rows.add("problem", &fault.refusal.problem);
    if fault.refusal.kind == FaultKind::Exited {
        rows.add("process", ending(exit.and_then(|exit| exit.status)));
    }
    if let Some(hint) = likely_cause(bot, report, exit) {
        rows.add("hint", hint);
    }
    for (index, line) in stderr.iter().enumerate() {
        rows.add(if index == 0 { "stderr" } else { "" }, line);
    }
    rows
}

/// What a bot failed to do, at the first question that it was asked.
pub fn missed_step(report: &FaultReport) -> &'static str {
    if report.asked == QuestionKind::Greeting { "say `ready`" } else { "answer" }
}

fn ending(status: Option<ExitStatus>) -> String {
    match status.map(|status| (status.code(), status.signal())) {
        Some((Some(code), _)) => format!("exited with status {code}"),
        Some((_, Some(signal))) => match signal_hook::low_level::signal_name(signal) {
            Some(name) => format!("killed by signal {signal} ({name})"),
            None => format!("killed by signal {signal}"),
        },
        _ => "closed its standard output, and did not exit".to_owned(),
    }
}

fn likely_cause(bot: &Bot, report: &FaultReport, exit: Option<&ExitInfo>) -> Option<String> {
    let is_between_games = report.was_kept && report.asked == QuestionKind::Opening;
    let sandboxed = exit.filter(|exit| exit.was_sandboxed);
    if let Some(hint) = sandboxed.and_then(|exit| sandbox_hint::of(report, exit)) {
        return Some(hint);
    }
    match report.fault.refusal.kind {
        // Only a spent budget comes with a hint from the game.
        FaultKind::Timeout if report.fault.refusal.hint.is_some() => report.fault.refusal.hint.map(str::to_owned),
        kind if is_between_games && kind.breaks_step() => Some(
            "it said `keep`: after `end` it must read on, and print nothing until it is asked".into(),
        ),
        FaultKind::Timeout => Some(why_late(bot, report, exit)),
        FaultKind::Exited => Some(match exit.and_then(|exit| exit.status) {
            Some(status) if !status.success() => {
                "it crashed. `--transcripts DIR` keeps its input, to feed it again under a debugger"
            }
            Some(_) => "a bot reads line after line, and exits only when its input ends",
            None => "a bot keeps its standard output open until its input ends",
        }
        .to_owned()),
        _ => report.fault.refusal.hint.map(str::to_owned),
    }
}

fn why_late(bot: &Bot, report: &FaultReport, exit: Option<&ExitInfo>) -> String {
    if report.had_exited {
        return "it had exited, but a process that it started still held its output open".into();
    }
    if report.unfinished.is_some() {
        return "an answer counts when its line ends: did it print a newline, and flush?".into();
    }
    let flush = match bot.file.extension().and_then(|extension| extension.to_str()) {
        Some("py") => " with `print(…, flush=True)`",
        Some("rb") => " with `$stdout.sync = true`",
        Some("pl") => " with `$| = 1`",
        Some("lua") => " with `io.flush()`",
        None => " (in C, `fflush(stdout)`)",
        Some(_) => "",
    };
    let option = if report.asked.is_first() { "--startup" } else { "-t" };
    let late = exit.and_then(|exit| exit.late_output.as_ref());
    let late = late.map(|line| format!("`{line}` came only after the game: ")).unwrap_or_default();
    let other = if late.is_empty() { "" } else { " Does it answer before it reads on?" };
    format!(
        "{late}did it flush its output{flush}?{other} If it is just slow, raise `{option} SECONDS`"
    )
}
