//! What `scripts/site` writes, and what it leaves alone.

use std::fs;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::{SITE, build_into, serve_site};
use crate::support::{Scratch, assert_contains};

#[test]
#[ignore = "builds the site"]
fn it_is_under_a_megabyte_compressed() {
    let Some(host) = serve_site() else { return };
    let compressed = |contents: &Vec<u8>| {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(contents).unwrap();
        encoder.finish().unwrap().len()
    };
    let size: usize = host.files().values().map(compressed).sum();
    assert!(size < 1_000_000, "{size} bytes");
}

#[test]
#[ignore = "builds the site"]
fn it_replaces_an_earlier_site_and_no_other_file() {
    let Some(site) = &*SITE else { return };
    let scratch = Scratch::with_file("index.html", "my own page");
    let refused = build_into(&scratch.path(""));
    assert_eq!(refused.status.code(), Some(1));
    assert_contains(&String::from_utf8_lossy(&refused.stderr), "index.html is not as this script");
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 1);

    // An earlier site, whose script was empty.
    fs::rename(scratch.path("index.html"), scratch.path("mine.html")).unwrap();
    let list = fs::read_to_string(site.join("service_worker.js")).unwrap();
    let empty = "sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=";
    scratch.write("service_worker.js", format!("{}\n{empty}", list.lines().next().unwrap()));
    scratch.write("game.js", "");
    assert!(build_into(&scratch.path("")).status.success());
    assert_eq!(scratch.read("game.js"), fs::read_to_string(site.join("game.js")).unwrap());
    assert_eq!(scratch.read("mine.html"), "my own page");
}
