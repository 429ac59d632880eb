//! An entrant's uploads, as they go from the queue to a verdict.

use arena_competition::publish::{explanation, message};
use arena_text::counted;
use maud::{Markup, html};

use super::frame::time;
use crate::progress::Progress;
use crate::queue::Stage;
use crate::store::{Content, Outcome, Submission, Verdict};

/// The last of the `submissions`, which comes first, in full.
pub fn section(submissions: &[(Progress, Submission)]) -> Markup {
    let Some(((progress, last), earlier)) = submissions.split_first() else { return html! {} };
    html! {
        section #last .rejected[is_rejected(progress)] {
            h2 { "Your last upload" }
            p { (subject(last)) }
            (steps(progress))
            p data-announce { (message(&sentence(progress))) }
            @if let Progress::Done(Outcome { rejection: Some(rejection), .. }) = progress {
                @if !rejection.details.0.is_empty() { (explanation(&rejection.details, None)) }
            }
            @if !earlier.is_empty() {
                details #earlier {
                    summary { "Earlier uploads" }
                    ul.uploads { @for (progress, submission) in earlier {
                        li { (subject(submission)) br; (message(&sentence(progress))) }
                    } }
                }
            }
        }
    }
}

fn is_rejected(progress: &Progress) -> bool {
    matches!(progress, Progress::Done(outcome) if outcome.verdict == Verdict::Rejected)
}

fn subject(Submission { content, received, .. }: &Submission) -> Markup {
    html! {
        b { @match content {
            Content::File(name) => bdi { (name) },
            Content::Version(number) => { "Back to version " (number) },
        } }
        " " small { (time(*received)) }
    }
}

fn steps(progress: &Progress) -> Markup {
    let current = match progress {
        Progress::Queued { .. } => 0,
        Progress::Taken(Stage::Building) => 1,
        Progress::Taken(Stage::Checking) => 2,
        Progress::Done(_) => 3,
    };
    let verdict = match progress {
        _ if is_rejected(progress) => "Rejected",
        Progress::Done(_) => "Playing",
        _ => "Verdict",
    };
    html! {
        ol.steps { @for (index, step) in ["Queued", "Building", "Checking", verdict].into_iter().enumerate() {
            li.reached[index <= current] aria-current=[(index == current).then_some("step")] { (step) }
        } }
    }
}

fn sentence(progress: &Progress) -> String {
    let Outcome { verdict, version, rejection, .. } = match progress {
        Progress::Queued { ahead: 0 } => return "It is next in the queue.".into(),
        Progress::Queued { ahead } => {
            return format!("It waits behind {}.", counted(*ahead, "upload"));
        }
        Progress::Taken(Stage::Building) => return "It is being built.".into(),
        Progress::Taken(Stage::Checking) => return "It is playing a few trial games.".into(),
        Progress::Done(outcome) => outcome,
    };
    let version = version.unwrap_or_default();
    match (verdict, rejection) {
        (_, Some(rejection)) => format!("It was rejected: {}", rejection.reason),
        (Verdict::Unchanged, _) => format!("It is the same as version {version}, which plays on."),
        (Verdict::Restored, _) => {
            format!("Version {version} plays again, with the games that it had.")
        }
        _ => format!("It passed, and joined the league as version {version}."),
    }
}
