//! The page on a phone, upright and on its side.

use serde_json::json;

use super::page;
use crate::support::browser::{Browser, PHONE, PHONE_ON_ITS_SIDE};
use crate::support::is_installed;
use crate::support::scripted::play;

/// What is left of a small phone inside its browser's bars, both ways up.
const SCREENS: [(u32, u32); 2] = [(360, 640), PHONE_ON_ITS_SIDE];

/// Keys, and the least width of a cell after them. The worst shot is in the second board's last
/// corner. They show it on 26×26 with heat and without, then the next shot, and then 10×10.
const STEPS: [(&str, u64); 4] = [("n w", 20), ("H", 12), ("ArrowRight", 12), ("N w", 20)];

/// Those of the move, its text and the controls that are cut off or covered.
const OUT_OF_SIGHT: &str = "['.aim', '.latest p', '#count', '#forward'].filter(selector => {
    const element = document.querySelector(selector);
    const {left, top, right, bottom} = element.getBoundingClientRect();
    const whole = element.closest('svg') ?? element;
    return [[left + 3, top + 3], [right - 3, bottom - 3]]
        .some(([x, y]) => !whole.contains(document.elementFromPoint(x, y)));
}).join()";

/// In pixels.
const CELL: &str = "Math.round(10 * document.querySelector('.sea').getScreenCTM().a)";

#[test]
fn a_shot_and_its_text_are_in_sight_together_in_cells_that_can_be_read() {
    if !is_installed("chromium") {
        return;
    }
    let game = |size: &str, corner: &str| {
        let first = format!("ready | A1-A2 | B1 | {corner} | B2");
        play(&format!("-s {size} --fleet 2"), &[&first, "ready | B1-B2 | C1 | A1"]).log
    };
    let (_folder, url) = page(&(game("10", "J10") + &game("26", "Z26")), "");
    let mut browser = Browser::open(&url, PHONE);
    // They would cover the edges for a moment after each scroll.
    browser.call("Emulation.setScrollbarsHidden", json!({"hidden": true}));
    for (width, height) in SCREENS {
        let metrics =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": true});
        browser.call("Emulation.setDeviceMetricsOverride", metrics);
        browser.wait_until(&format!("innerWidth == {width}"));
        for (keys, least_cell) in STEPS {
            browser.press(keys);
            let place = format!("{width}×{height} {}", browser.eval("location.hash"));
            assert_eq!(browser.eval(OUT_OF_SIGHT), "", "{place}");
            assert!(browser.eval(CELL).as_u64().unwrap() >= least_cell, "{place}");
        }
        browser.click(".worst button");
        assert_eq!(browser.eval(OUT_OF_SIGHT), "", "{width}×{height}, at a worst shot");
    }
}
