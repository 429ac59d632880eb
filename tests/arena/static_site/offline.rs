//! The site without its host, and with a host whose files change.

use serde_json::json;

use super::games::finish_game;
use super::{Host, on_the_site, reload, wait_for_replay};
use crate::serve::{fire, has_turn, place_at_the_top, start_small};
use crate::support::browser::{Browser, DESKTOP};
use crate::support::processes::wait_until;

const REGISTRATION: &str = "navigator.serviceWorker.ready";

fn wait_until_stored(browser: &mut Browser) {
    let is_active = format!("{REGISTRATION}.then(it => it.active.state == 'activated')");
    wait_until("the site is stored", || browser.eval(&is_active) == true);
}

fn start_game(browser: &mut Browser) {
    browser.click("#solo");
    start_small(browser);
    place_at_the_top(browser);
    assert!(has_turn(browser));
    fire(browser);
}

/// As in a browser that allows none, or on a host without HTTPS.
fn reload_without_service_worker(host: &Host, browser: &mut Browser) {
    wait_until_stored(browser);
    host.files().remove("service_worker.js");
    browser.eval(&format!("{REGISTRATION}.then(it => it.unregister())"));
    reload(browser);
    assert_eq!(browser.eval("navigator.serviceWorker.controller === null"), true);
}

#[test]
#[ignore = "builds the site"]
fn it_loads_plays_and_replays_with_its_host_gone() {
    on_the_site(DESKTOP, |host, browser| {
        wait_until_stored(browser);
        host.files().clear();
        reload(browser);
        start_game(browser);
        browser.visit(&format!("{}index.html?from=elsewhere", host.url()));
        finish_game(browser);
        browser.click("#replay");
        wait_for_replay(browser, "Shot 0 of");
    });
}

#[test]
#[ignore = "builds the site"]
fn without_a_service_worker_a_game_outlasts_a_failed_download_and_then_needs_no_host() {
    on_the_site(DESKTOP, |host, browser| {
        reload_without_service_worker(host, browser);
        start_game(browser);
        let wasm = host.files().remove_entry("arena.wasm");
        reload(browser);
        browser.wait_for("No connection");
        host.files().extend(wasm);
        assert!(has_turn(browser));
        host.files().clear();
        finish_game(browser);
        browser.click("#replay");
        wait_for_replay(browser, "Shot 0 of");
    });
}

#[test]
#[ignore = "builds the site"]
fn a_new_version_is_stored_only_whole_and_is_used_once_the_site_was_closed() {
    on_the_site(DESKTOP, |host, browser| {
        let edit = |name: &str, from: &str, to: &str| {
            let mut files = host.files();
            let text = String::from_utf8(files[name].clone()).unwrap();
            assert!(text.contains(from));
            files.insert(name.to_owned(), text.replace(from, to).into());
        };
        let update = format!(
            "{REGISTRATION}.then(it => it.update()).then(it => new Promise(resolve => {{
                const worker = it.installing ?? it.waiting;
                if (worker?.state != 'installing') resolve(worker?.state ?? 'redundant');
                else worker.onstatechange = () => resolve(worker.state);
            }}))"
        );
        wait_until_stored(browser);
        reload(browser);
        browser.eval("caches.open('of another site')");
        edit("index.html", "<title>", "<title>New ");
        edit("game.css", "#log-viewer", "#half-uploaded");
        // Last, as the browser also looks for a new version by itself.
        edit("service_worker.js", "\"version\": \"", "\"version\": \"new-");
        assert_eq!(browser.eval(&update), "redundant");
        edit("game.css", "#half-uploaded", "#log-viewer");
        wait_until("the new version is stored", || browser.eval(&update) == "installed");
        reload(browser);
        assert_eq!(browser.eval("document.title"), "Battleship Arena");

        wait_until("the new version is used", || {
            browser.visit("data:,");
            browser.visit(&host.url());
            browser.eval("document.title") == "New Battleship Arena"
        });
        let names = "caches.keys().then(names => names.map(name => /new-|another/.test(name)))";
        assert_eq!(browser.eval(names), json!([true, true]));
    });
}
