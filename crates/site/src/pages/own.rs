//! The page of an entrant who is signed in.

use std::collections::BTreeSet;

use arena_competition::league::export::Feedback;
use arena_competition::league::{Replay, Row, Status};
use maud::{Markup, html};

use super::frame::{Frame, command};
use super::submissions;
use crate::config::UploadLimits;
use crate::progress::Progress;
use crate::store::Submission;

pub const SUBMISSIONS_SHOWN: usize = 10;

pub struct OwnPage<'a> {
    pub frame: Frame<'a>,
    pub name: &'a str,
    /// The newest first.
    pub submissions: Vec<(Progress, Submission)>,
    /// That of the front page.
    pub address: &'a str,
    pub limits: UploadLimits,
    /// The ids of the versions that no longer start.
    pub left_out: BTreeSet<usize>,
}

impl OwnPage<'_> {
    pub fn html(&self) -> String {
        let standings = self.frame.standings;
        let link = &|replay: &Replay| Some(format!("replays/{}", replay.number));
        let actions = &|row: &Row| self.actions(row);
        let current = standings.current().find(|row| row.version.name == self.name);
        let feedback = current.map(|current| Feedback { standings, current, link, actions });
        let summary = html! {
            p #summary data-live {
                (feedback.as_ref().map_or("No version plays yet.".into(), Feedback::summary))
            }
        };
        let main = html! {
            p #announcement .unseen role="status" {}
            div #uploads data-live { (submissions::section(&self.submissions)) }
            div #upload data-live { (self.upload_form()) }
            div #feedback data-live { @if let Some(feedback) = &feedback { (feedback.sections()) } }
            form.sign-out method="post" action="sign-out" {
                span.note { "Only you see this page." } " " button { "Sign out" }
            }
        };
        self.frame.page("me", self.name, summary, main)
    }

    fn upload_form(&self) -> Markup {
        let UploadLimits { megabytes, .. } = self.limits;
        let url = format!("{}api/submissions", self.address);
        let url = shell_words::quote(&url);
        let curl = "curl -H \"Authorization: Bearer $TOKEN\"";
        html! {
            section {
                h2 { "Upload a bot" }
                @if self.frame.is_closed() {
                    p { "The deadline has passed. What you sent before it counts." }
                } @else {
                    form method="post" action="upload" enctype="multipart/form-data" {
                        label for="bot" { "A zip, or one source file, of up to " (megabytes) " MB" }
                        div.field {
                            input #bot name="bot" type="file" required data-megabytes=(megabytes);
                            button.primary { "Upload" }
                        }
                    }
                    p.note {
                        "If it is rejected, your version before it plays on. New here? Take a "
                        a href="rules#kits" { "starter kit" } "."
                    }
                    h3 { "From a terminal" }
                    p.note { "With " code { "TOKEN" } " set to yours, the first line uploads and prints an id. The second tells how it fares." }
                    (command(&format!("{curl} -F bot=@bot.zip {url}")))
                    (command(&format!("{curl} {url}/ID")))
                }
            }
        }
    }

    fn actions(&self, Row { version, .. }: &Row) -> Markup {
        html! {
            @if version.is_playing() && self.left_out.contains(&version.id) {
                p.alarm { "It gets no games for now, as it no longer starts on the site. Upload a new version, or tell the host." }
            }
            @if version.status == Status::Retired && !self.frame.is_closed() {
                form method="post" action="restore" {
                    button id={ "restore-" (version.number) } name="version" value=(version.number) {
                        "Go back to version " (version.number)
                    }
                }
            }
        }
    }
}
