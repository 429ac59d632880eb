//! A whole game and its replay in Firefox and in WebKit. They are slow to start, so `.ci/run` runs
//! these tests and a plain `cargo test` does not.

mod driver;

use crate::static_site::serve_site;
use crate::support::processes::{Background, wait_until};
use crate::support::{Scratch, assert_contains};
use driver::Driver;

const OPEN_CELL: &str = "#battle .cells [aria-disabled=false]";

/// As WebDriver writes that key.
const ARROW_LEFT: char = '\u{e012}';

#[test]
#[ignore = "slow"]
fn firefox_plays_a_served_game_and_its_replay() {
    let Some(firefox) = Driver::firefox() else { return };
    play_on_a_server(&firefox);
}

#[test]
#[ignore = "slow"]
fn webkit_plays_a_served_game_and_its_replay() {
    let Some(webkit) = Driver::webkit() else { return };
    play_on_a_server(&webkit);
}

#[test]
#[ignore = "slow"]
fn firefox_plays_a_game_and_its_replay_on_the_static_site() {
    play_on_the_static_site(Driver::firefox);
}

#[test]
#[ignore = "slow"]
fn webkit_plays_a_game_and_its_replay_on_the_static_site() {
    play_on_the_static_site(Driver::webkit);
}

fn play_on_the_static_site(start_browser: fn() -> Option<Driver>) {
    if let Some(host) = serve_site()
        && let Some(browser) = start_browser()
    {
        play_and_replay(&browser, &host.url(), Driver::switch_to_frame);
    }
}

fn play_on_a_server(browser: &Driver) {
    let scratch = Scratch::new();
    let server = Background::start(&scratch, "referee serve --port 0 -t 0");
    play_and_replay(browser, &format!("http://{}/", server.address()), Driver::switch_to_new_tab);
}

/// Plays a bot on the game page at `url`, and then steps through that game's replay.
fn play_and_replay(browser: &Driver, url: &str, switch_to_replay: fn(&Driver)) {
    browser.visit(url);
    browser.watch_for_errors();
    start_a_small_game(browser);
    let shots = fire_until_the_end(browser);
    browser.click("#replay");
    browser.assert_no_errors();
    switch_to_replay(browser);
    step_through_the_replay(browser, shots);
    browser.assert_no_errors();
}

fn start_a_small_game(browser: &Driver) {
    browser.click("#solo");
    browser.choose("#size", "5x5");
    browser.wait_for("#fleet:has(.chip:nth-of-type(3)):not(:has(.chip:nth-of-type(4)))");
    browser.click("details:has(#pace) summary");
    browser.choose("#pace", "0");
    browser.click("#start");
    browser.click("Random");
    browser.click("Ready");
}

/// Returns how many shots both sides fired, as the result says.
fn fire_until_the_end(browser: &Driver) -> u64 {
    loop {
        browser.wait_for(&format!("#result, {OPEN_CELL}"));
        let cell = browser.eval(&format!("document.querySelector('{OPEN_CELL}')?.dataset.cell"));
        let Some(cell) = cell.as_str() else { break };
        let cell = format!("{OPEN_CELL}[data-cell='{cell}']");
        browser.click(&cell);
        wait_until("the shot is fired", || !browser.has(&cell));
    }
    let shots = |row| browser.text(&format!("#result tr:nth-child({row}) td")).parse::<u64>();
    shots(2).unwrap() + shots(3).unwrap()
}

fn step_through_the_replay(browser: &Driver, shots: u64) {
    let await_shot = |at| {
        let count = format!("Shot {at} of {shots}");
        wait_until(&format!("it shows {count}"), || browser.text("#count") == count);
    };
    await_shot(0);
    browser.watch_for_errors();
    browser.click("True heat");
    browser.wait_for(".chance");
    for at in 1..=shots {
        browser.click("#forward");
        await_shot(at);
    }
    assert_contains(&browser.text(".summary"), " won in ");

    // Each browser gives a menu its keys in its own way.
    browser.choose("#pace", "10");
    browser.press(ARROW_LEFT);
    await_shot(shots - 1);
    assert_eq!(browser.eval("document.querySelector('#pace').value"), "10");
}
