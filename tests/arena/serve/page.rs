//! Steps on the page that many tests take.

use serde_json::{Value, json};

use super::Server;
use super::client::Client;
use crate::support::browser::{Browser, DESKTOP};
use crate::support::{Scratch, is_installed};

pub const LIVING_SHIPS: &str = ".board .hull:not(.wreck)";

/// What [`place_at_the_top`] places.
pub const TOP_FLEET: [&[usize]; 3] = [&[0, 1, 2], &[3, 4], &[5, 6]];

pub const OPEN_CELL: &str = "#battle .cells [aria-disabled=false]";

pub fn cell(index: usize) -> String {
    format!("[data-cell='{index}']")
}

/// Waits for this screen's turn, and says whether one came before the end.
pub fn has_turn(browser: &mut Browser) -> bool {
    browser.wait_until(&format!("document.querySelector('#result, {OPEN_CELL}')"));
    browser.count("#result") == 0
}

/// Fires at the first open cell, and waits until the page shows it.
pub fn fire(browser: &mut Browser) {
    let index = browser.eval(&format!("document.querySelector('{OPEN_CELL}').dataset.cell"));
    await_shot(browser, |browser| browser.click(&cell(index.as_str().unwrap().parse().unwrap())));
}

pub fn await_shot(browser: &mut Browser, shoot: impl FnOnce(&mut Browser)) {
    let last_event = "document.querySelector('.news')?.innerText";
    let before = browser.eval(last_event);
    shoot(browser);
    browser.wait_until(&format!("{last_event} != {before}"));
}

/// From the waiting room, with a fleet of 3, 2 and 2.
pub fn start_small(browser: &mut Browser) {
    browser.choose("#size", "5x5");
    browser.wait_until("document.querySelectorAll('#fleet .chip').length == 3");
    browser.choose("#pace", "0");
    browser.click("#start");
}

/// On the first seven cells, so that [`fire`] never misses and the game is short.
pub fn place_at_the_top(browser: &mut Browser) {
    [1, 3, 5].into_iter().for_each(|index| browser.click(&cell(index)));
    browser.click("Ready");
}

pub fn ships(browser: &mut Browser) -> String {
    let cells = "[...document.querySelectorAll('[aria-label$=yours]')]";
    let names = browser.eval(&format!("{cells}.map(cell => cell.ariaLabel.slice(0, 2)).join(' ')"));
    names.as_str().unwrap().to_owned()
}

/// Runs `test` with a server, if there is a browser.
pub fn with_a_server(options: &str, test: impl FnOnce(&Server<'_>)) {
    if is_installed("chromium") {
        test(&Server::start(&Scratch::new(), options));
    }
}

/// Runs `test` on the page of a new room.
pub fn in_a_room(mode: &str, options: &str, test: impl FnOnce(&Server<'_>, &mut Browser)) {
    with_a_server(options, |server| {
        let mut browser = Browser::open(&server.url(), DESKTOP);
        browser.click(mode);
        browser.locate("#lobby");
        test(server, &mut browser);
    });
}

pub fn resume_message(browser: &mut Browser) -> Value {
    browser.eval("({ do: 'resume', ...JSON.parse(localStorage['arena.seat']) })")
}

/// Somebody at another screen joins the page's room.
pub fn join(server: &Server<'_>, browser: &mut Browser, name: &str) -> Client {
    browser.locate("#lobby, #result");
    let code = resume_message(browser)["code"].take();
    server.enter(json!({"do": "join", "code": code, "name": name}))
}

/// From the first screen to the page's first turn against Ben. Both have [`TOP_FLEET`].
pub fn start_against_ben(server: &Server<'_>, browser: &mut Browser) -> Client {
    browser.click("#online");
    let mut ben = join(server, browser, "Ben");
    browser.wait_until("document.querySelector('#seat-1').value == 'guest'");
    browser.choose("#place-seconds", "0");
    browser.choose("#turn-seconds", "0");
    start_small(browser);
    place_at_the_top(browser);
    ben.place(1, TOP_FLEET);
    assert!(has_turn(browser));
    ben
}

/// The page sinks all of Ben's fleet but its last cell, and it is the page's turn again.
pub fn play_to_the_last_shot(browser: &mut Browser, ben: &mut Client) {
    for turn in 0..6 {
        browser.click(&cell(turn));
        ben.fire(1, 24 - turn);
        browser.wait_until(&format!(
            "document.querySelectorAll('[data-board=\"0\"] .miss').length > {turn}"
        ));
        assert!(has_turn(browser));
    }
}
