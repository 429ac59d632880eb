//! Whether a key goes to a menu or to the replay.

use super::page;
use crate::support::browser::{Browser, DESKTOP};
use crate::support::is_installed;
use crate::visualizer_analysis::duel;

#[test]
fn arrows_change_a_menu_only_up_and_down_and_only_after_tab() {
    if !is_installed("chromium") {
        return;
    }
    let (_folder, url) = page(&duel().repeat(2), "");
    let mut browser = Browser::open(&url, DESKTOP);
    let shown = "`game ${games.value}, pace ${pace.value}, shot ${scrub.value}`";
    for menu in ["#games", "#pace"] {
        browser.click(menu);
        browser.wait_until("document.querySelector('select:open')");
        browser.press("Escape");
        browser.wait_until("!document.querySelector('select:open')");
        browser.press("ArrowDown ArrowRight");
    }
    assert_eq!(browser.eval(shown), "game 1, pace 3, shot 2");
    browser.press_on("#pace", "ArrowDown ArrowRight");
    assert_eq!(browser.eval(shown), "game 1, pace 5, shot 3");
}
