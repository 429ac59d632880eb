//! Tells a bot's author what went wrong, with enough to mend it.

mod confinement;

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use arena_games::fault::FaultKind;
use arena_games::protocol::QuestionKind;
use arena_games::push_line;
use arena_games::text::counted;

use crate::bot::Bot;
use crate::console::{BAD, FAINT, WARNING};
use crate::host::{ExitInfo, FaultReport, PlayerResult};

/// All that is to be said of a bot's game. Empty if it did nothing wrong.
pub fn describe(bot: &Bot, player: &PlayerResult) -> String {
    let (seat, name) = (player.seat, &bot.name);
    let mut text = String::new();
    for warning in &player.warnings {
        push_line!(&mut text, "{WARNING}warning:{WARNING:#} {name} ({seat}): {warning}");
    }
    for report in &player.reports {
        let kind = report.fault.refusal.kind;
        push_line!(&mut text, "{BAD}fault:{BAD:#} {name} ({seat}): {kind}");
        text += &details(bot, report, player.exit.as_ref());
    }
    let untold = player.faults.total() as usize - player.reports.len();
    if untold > 0 {
        push_line!(
            &mut text,
            "{name} ({seat}) made {}; see the log",
            counted(untold, "more fault")
        );
    }
    text
}

/// The indented lines that explain one fault.
pub fn details(bot: &Bot, report: &FaultReport, exit: Option<&ExitInfo>) -> String {
    let FaultReport { fault, stderr, .. } = report;
    let mut text = String::new();
    let mut row = |label: &str, value: &str| text += &row(label, value);
    row("asked", &fault.question);
    match (&fault.answer, &report.unfinished) {
        (Some(answer), _) => row("answered", answer),
        (None, Some(start)) => row("answered", &format!("`{start}`, with no line end")),
        (None, None) => row("answered", "nothing"),
    }
    row("problem", &fault.refusal.problem);
    if fault.refusal.kind == FaultKind::Exited {
        row("process", &ending(exit.and_then(|exit| exit.status)));
    }
    if let Some(hint) = likely_cause(bot, report, exit) {
        row("hint", &hint);
    }
    for (index, line) in stderr.iter().enumerate() {
        row(if index == 0 { "stderr" } else { "" }, line);
    }
    text
}

/// What a bot failed to do, at the first question that it was asked.
pub fn first_duty(report: &FaultReport) -> &'static str {
    if report.asked == QuestionKind::Greeting { "say `ready`" } else { "answer" }
}

/// One more line, of the same form as those of [`details`].
pub fn row(label: &str, value: &str) -> String {
    format!("  {FAINT}{label:<10}{FAINT:#}{value}\n")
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
    if let Some(hint) = sandboxed.and_then(|exit| confinement::hint(report, exit)) {
        return Some(hint);
    }
    match report.fault.refusal.kind {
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
