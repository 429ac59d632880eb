//! The page's heat agrees with its text, and says which shot it belongs to.

use super::page;
use crate::support::browser::{Browser, DESKTOP};
use crate::support::scripted::play;
use crate::support::{assert_contains, is_installed};

/// The numbers on the second board.
fn chances(browser: &mut Browser) -> String {
    let cells = "[...document.querySelectorAll('figure + figure .chance')]";
    let numbers = browser.eval(&format!("{cells}.map(cell => cell.textContent).join(' ')"));
    numbers.as_str().unwrap().to_owned()
}

#[test]
fn a_chance_is_the_same_everywhere_and_belongs_to_a_named_shot() {
    if !is_installed("chromium") {
        return;
    }
    // The ship has 11 places, so its middle cells have 45.45%. After A3 it has 8, and A4 has 12.5%.
    let scripts = [
        "ready | A1-A5 | A3 | heat 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 | A4 | A8 | A9 | A10",
        "ready | A11-A15 | A5 | A4 | A3 | A2 | A1",
    ];
    let salvos =
        play("-s 1x5 --fleet 2 --rule shots=2", &["ready | A1-A2 | A4 A5", "ready | A4-A5"]);
    let log = play("-s 1x15 --fleet 5 --names anne,ben", &scripts).log + &salvos.log;
    let (scratch, url) = page(&log, "-h");
    let mut browser = Browser::open(&url, DESKTOP);
    assert_eq!(chances(&mut browser), "9 18 27 36 45 45 45 45 45 45 45 36 27 18 9");

    let before_a4 = "13 25 38 50 63 63 63 63 50 38 25 13";
    browser.click("No heat");
    browser.click("3: A4 13%, best A8 63%");
    assert_contains(&browser.text(".latest"), "A4: miss\n\nChance 13%, best A8 63%");
    assert_eq!(chances(&mut browser), before_a4);
    assert_contains(&browser.text("#legend"), "before shot 3");
    let plain = scratch.run("visualizer game.log --at 2 -h").ok();
    assert_contains(&plain, before_a4);

    browser.press("h");
    assert_contains(&browser.text("#legend"), "after shot 3");
    assert_ne!(chances(&mut browser), before_a4);
    browser.press("ArrowLeft w");
    assert_eq!(chances(&mut browser), before_a4);

    browser.press("b End");
    assert_eq!(browser.text("figcaption"), "What anne thought at shot 3");
    assert_eq!(browser.text("figure + figure figcaption"), "True heat before shot 3");

    // The second shot of a salvo was aimed without the result of the first.
    browser.press("n w");
    assert_contains(&browser.text(".latest"), "A5: sinks");
    assert_eq!(chances(&mut browser), "25 50 50 50 25");
}
