//! The manual holds together: its links lead somewhere, and its contents list every page.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::support::root;

#[derive(Default)]
struct Page {
    links: Vec<String>,
    /// Its headings, as GitHub spells them in a link.
    anchors: Vec<String>,
}

fn read(path: &Path) -> Page {
    let (mut page, mut words) = (Page::default(), String::new());
    for event in Parser::new_ext(&fs::read_to_string(path).unwrap(), Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                page.links.push(dest_url.to_string())
            }
            Event::Start(Tag::Heading { .. }) => words.clear(),
            Event::Text(text) | Event::Code(text) => words += &text,
            Event::End(TagEnd::Heading(_)) => {
                words.retain(|mark| mark.is_alphanumeric() || " -_".contains(mark));
                page.anchors.push(words.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    page
}

fn pages_in(folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).unwrap().map(|file| file.unwrap().path());
    files.filter(|file| file.extension().is_some_and(|it| it == "md")).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for path in [pages_in(root()), pages_in(&root().join("docs"))].concat() {
        for link in read(&path).links.iter().filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_anchor = || read(&target).anchors.iter().any(|it| it == anchor);
            if !(target.exists() && (anchor.is_empty() || has_anchor())) {
                broken.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}

#[test]
fn the_contents_and_the_readme_list_every_page() {
    let docs = root().join("docs");
    let (contents, readme) = (read(&docs.join("README.md")), read(&root().join("README.md")));
    for page in pages_in(&docs) {
        let name = page.file_name().unwrap().to_str().unwrap().to_owned();
        assert!(readme.links.contains(&format!("docs/{name}")), "README.md lacks {name}");
        assert!(name == "README.md" || contents.links.contains(&name), "the contents lack {name}");
    }
}
