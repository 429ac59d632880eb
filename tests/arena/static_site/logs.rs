//! Logs that are dropped on the page, or chosen.

use std::fs::File;
use std::path::Path;

use serde_json::json;

use super::{REPLAY, on_the_site, wait_for_replay};
use crate::support::browser::{Browser, DESKTOP, PHONE};
use crate::support::{LOG, Scratch, root};

/// In the middle of the window.
fn drop_file(browser: &mut Browser, file: &Path) {
    let data = json!({"items": [], "files": [file], "dragOperationsMask": 1});
    for kind in ["dragEnter", "dragOver", "drop"] {
        let event = json!({"type": kind, "x": 640, "y": 400, "data": data});
        browser.call("Input.dispatchDragEvent", event);
    }
}

/// What the replay page in the viewer was given to draw.
fn replay_data(browser: &mut Browser) -> String {
    browser.wait_until(&format!("{REPLAY}?.readyState == 'complete' && {REPLAY}.title"));
    let data = browser.eval(&format!("{REPLAY}.getElementById('data').textContent"));
    data.as_str().unwrap().to_owned()
}

#[test]
#[ignore = "builds the site"]
fn a_dropped_log_of_any_game_has_the_replay_that_the_visualizer_writes() {
    on_the_site(DESKTOP, |_, browser| {
        let scratch = Scratch::new();
        browser.locate("#open-log");
        // Each but the first is dropped on the replay of the one before.
        for name in ["version-1.log", "version-1-filler.log", "version-1-escape.log"] {
            let file = root().join("tests/formats").join(name);
            drop_file(browser, &file);
            browser.wait_for(name);
            let data = replay_data(browser);
            scratch.run(&format!("visualizer '{}' --nth 1 --html page.html", file.display())).ok();
            assert!(scratch.read("page.html").contains(&format!(">{data}</script>")), "{name}");
        }
        browser.wait_until("document.activeElement.matches('iframe')");
        browser.press("Escape");
        browser.wait_until("!document.querySelector('#log-viewer')");
    });
}

#[test]
#[ignore = "builds the site"]
fn a_phone_picks_any_game_of_a_long_log() {
    on_the_site(PHONE, |_, phone| {
        let scratch = Scratch::new();
        let game = scratch.run("referee -p1 random -p2 hunter --size 5 --fleet 3,2 -t 0").ok();
        let named = |number| game.replace("p2 hunter", &format!("p2 <i>bot{number}</i>"));
        scratch.write("long.log", String::from_iter((1..=1200).map(named)));
        phone.choose_file("#log-file", &scratch.path("long.log"));
        wait_for_replay(phone, "<i>bot1</i>");
        phone.wait_for("of 1,200");
        phone.assert_fits_its_width();
        phone.choose("#log-games", "500");
        wait_for_replay(phone, "<i>bot500</i>");
        phone.click("[aria-label='Next game']");
        wait_for_replay(phone, "<i>bot501</i>");
        phone.choose("#log-number", "1200");
        wait_for_replay(phone, "<i>bot1200</i>");
        let picked = phone.text("#log-games :checked");
        assert!(picked.starts_with("1200. random – <i>bot1200</i>: "), "{picked}");
    });
}

#[test]
#[ignore = "builds the site"]
fn the_heat_of_a_huge_game_holds_nothing_up() {
    on_the_site(DESKTOP, |_, browser| {
        let scratch = Scratch::new();
        let fleet = ["5,4,3,3,2"; 6].join(",");
        let game = format!("referee -p1 random -p2 random --size 26 --fleet {fleet} --seed 1 -t 0");
        scratch.write("huge.log", scratch.run(&game).ok());
        browser.choose_file("#log-file", &scratch.path("huge.log"));
        browser.click("Show it without heat");
        assert!(replay_data(browser).contains("\"has_heat\":false"));
    });
}

#[test]
#[ignore = "builds the site"]
fn a_file_that_cannot_be_shown_says_why() {
    on_the_site(DESKTOP, |_, browser| {
        let scratch = Scratch::with_file("notes.txt", "<b>Dear diary</b>\n");
        scratch.write("later.log", LOG.replace("log battleship 1", "log battleship 2"));
        File::create(scratch.path("large.log")).unwrap().set_len(250_000_001).unwrap();
        let cases = [
            ("notes.txt", "This is not a log"),
            ("later.log", "install a newer release"),
            ("large.log", "It has over 250 MB"),
        ];
        for (name, reason) in cases {
            browser.choose_file("#log-file", &scratch.path(name));
            browser.wait_for(reason);
            browser.click("Close");
        }
        browser.click("#solo");
        browser.locate("#lobby");
    });
}
