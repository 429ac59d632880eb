//! What is around every page.

use arena_competition::league::Standings;
use jiff::Timestamp;
use maud::{DOCTYPE, Markup, html};

use crate::deadline::Deadline;

const TABS: [(&str, &str); 4] =
    [("./", "Standings"), ("rules", "Rules"), ("protocol", "Protocol"), ("me", "Your entry")];

#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub standings: &'a Standings,
    pub deadline: Option<Deadline>,
    /// Leads from the page to the front page: empty, or as `../`.
    pub root: &'a str,
}

impl Frame<'_> {
    pub fn is_closed(&self) -> bool {
        self.deadline.is_some_and(Deadline::has_passed)
    }

    /// `tab` is the page's address, if it is in the menu. `summary` stands below the `title`.
    pub fn page(&self, tab: &str, title: &str, summary: Markup, main: Markup) -> String {
        let (root, contest) = (self.root, &self.standings.name);
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (title) " · " @if title == contest { "Battleship Arena" } @else { (contest) } }
                    link rel="icon" href={ (root) "icon.svg" };
                    link rel="stylesheet" href={ (root) "site.css" };
                    script type="module" src={ (root) "site.js" } {}
                }
                body {
                    a.skip href="#main" { "Skip to the content" }
                    header {
                        nav aria-label="Contest" { @for (address, label) in TABS {
                            a href={ (root) (address) } aria-current=[(address == tab).then_some("page")] { (label) }
                        } }
                        p.kicker { @if title == contest { (self.standings.game) " contest" } @else { bdi { (contest) } } }
                        h1 { bdi { (title) } }
                        (summary)
                        p #deadline data-live { (self.deadline_note()) }
                    }
                    main #main { (main) }
                    footer {
                        span { "Battleship Arena" }
                        span #updates hidden { span #connection role="status" {} " " button #pause type="button" { "Pause" } }
                    }
                }
            }
        };
        page.into_string()
    }

    fn deadline_note(&self) -> Markup {
        html! {
            @if let Some(deadline) = self.deadline {
                span.deadline {
                    @if deadline.has_passed() { "Uploads closed " } @else { "Uploads close " }
                    (time(deadline.0))
                }
            }
        }
    }
}

/// In UTC, until the script puts it in the visitor's own zone.
pub fn time(time: Timestamp) -> Markup {
    html! { time datetime=(time) { (time.strftime("%F %R UTC")) } }
}

/// A line to paste. It wraps between its words, and not at the dashes of an option.
pub fn command(line: &str) -> Markup {
    html! {
        pre.command { @for (index, word) in line.split(' ').enumerate() {
            @if index > 0 { " " }
            span { (word) }
        } }
    }
}
