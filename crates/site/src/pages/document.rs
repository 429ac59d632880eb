//! One of our own docs as a page.

use maud::{PreEscaped, html};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::frame::Frame;
use crate::config::Document;

/// `tab` is its address.
pub fn page(frame: Frame<'_>, tab: &str, Document { markdown, sections }: Document) -> String {
    let mut parts = markdown.split("\n## ").map(|part| part.split_once('\n').unwrap_or_default());
    let (title, introduction) = parts.next().unwrap_or_default();
    let is_whole = sections.is_empty();
    let main = html! {
        @if is_whole { section.document { (render(introduction)) } }
        @for (heading, text) in parts.filter(|(heading, _)| is_whole || sections.contains(heading)) {
            section.document id=(anchor(heading)) { (render(&format!("## {heading}\n{text}"))) }
        }
    };
    let summary = html! { p { "Where this differs from " a href="rules" { "the contest's rules" } ", those hold." } };
    frame.page(tab, title.trim_start_matches("# "), summary, main)
}

fn anchor(heading: &str) -> String {
    heading.to_lowercase().replace(' ', "-").replace(['`', '.'], "")
}

fn render(markdown: &str) -> PreEscaped<String> {
    let mut is_link_kept = false;
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES).filter(|event| match event {
        // The other docs are not served.
        Event::Start(Tag::Link { dest_url, .. }) => {
            is_link_kept = dest_url.starts_with('#');
            is_link_kept
        }
        Event::End(TagEnd::Link) => is_link_kept,
        _ => true,
    });
    let mut page = String::new();
    pulldown_cmark::html::push_html(&mut page, events);
    PreEscaped(page)
}
