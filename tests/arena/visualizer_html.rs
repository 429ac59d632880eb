//! `visualizer --html`, in a browser.

mod heat;
mod links;
mod small_screens;

use crate::support::browser::{Browser, DESKTOP, PHONE};
use crate::support::scripted::assert_refused;
use crate::support::{LOG, Scratch, assert_contains, is_installed};
use crate::visualizer_analysis::duel;

/// The folder, and the address of the page in it.
fn page(log: &str, options: &str) -> (Scratch, String) {
    let scratch = Scratch::with_file("game.log", log);
    assert_eq!(scratch.run(&format!("visualizer game.log --html page.html {options}")).ok(), "");
    let url = format!("file://{}", scratch.path("page.html").display());
    (scratch, url)
}

#[test]
fn keys_move_through_the_game_and_the_address_links_to_the_move() {
    if !is_installed("chromium") {
        return;
    }
    let (_folder, url) = page(&(duel() + LOG), "");
    let mut browser = Browser::open(&url, DESKTOP);
    browser.wait_for("Shot 0 of 5");
    assert_eq!(browser.count(".hull"), 2);
    browser.press("ArrowRight");
    assert_contains(
        &browser.text(".latest"),
        "anne fires at ben A1: miss\n\nChance 25%, best A2 50%\n\nanne # try the edge",
    );
    browser.press("b");
    browser.wait_for("What anne thought at shot 1");
    let chances = "[...document.querySelectorAll('.chance')].map(text => text.textContent).join()";
    assert_eq!(browser.eval(chances), "100,25,25,25,25,25,50,50,50,25");
    browser.press("h v v x");
    assert_eq!((browser.count(".hull"), browser.count(".hit"), browser.count(".miss")), (1, 1, 1));
    assert!(!browser.text("#story").contains("try the edge"));

    let link = browser.eval("location.href");
    assert_eq!(link, format!("{url}#at=2&game=1&seat=p2&heat=true"));
    let shown = browser.eval("document.querySelector('main').innerHTML");
    browser.visit(link.as_str().unwrap());
    assert_eq!(browser.eval("document.querySelector('main').innerHTML"), shown);

    browser.press("Space");
    browser.wait_for("anne (p1) won in 3 shots; ben (p2) was sunk\n");
    browser.press("n v v f t");
    browser.wait_for("cora_lee timeout");
    assert_eq!((browser.count("figure"), browser.count(":root.dark")), (3, 1));
    browser.press("N");
    arrows_change_a_menu_only_up_and_down_and_only_after_tab(&mut browser);
}

fn arrows_change_a_menu_only_up_and_down_and_only_after_tab(browser: &mut Browser) {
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

#[test]
fn a_phone_can_tap_scrub_and_jump_to_a_poor_shot() {
    if !is_installed("chromium") {
        return;
    }
    let (_folder, url) = page(&duel().replace("anne", &"W".repeat(60)), "--at 4 -h");
    let mut browser = Browser::open(&url, PHONE);
    browser.wait_for("Shot 4 of 5");
    assert_eq!(browser.count(".sea.hot"), 2);
    browser.assert_fits_its_width();
    assert_eq!(browser.eval("document.querySelector('main').scrollWidth"), PHONE.0);
    browser.click("#back");
    browser.wait_for("Shot 3 of 5");
    browser.click(".worst button");
    browser.wait_for("Shot 1 of 5");
    let (x, y) = browser.locate("#scrub");
    browser.drag((x, y), (358.0, y));
    browser.wait_for("Shot 5 of 5");
    assert_eq!(browser.count("#chart polyline"), 4);
}

#[test]
fn what_bots_wrote_stays_text() {
    if !is_installed("chromium") {
        return;
    }
    let (name, note) =
        ("<img/src=x/onerror=throw(1)>", "</script><!--<script>throw 1</script> &lt; {data}");
    let (_folder, url) =
        page(&duel().replace("anne", name).replace("try the edge", note), "--at 1");
    let mut browser = Browser::open(&url, DESKTOP);
    browser.wait_for(&format!("{name} # {note}"));
    assert_eq!((browser.count("img"), browser.count("script")), (0, 2));
}

#[test]
fn a_page_says_what_it_leaves_out_and_never_replaces_the_log() {
    let scratch = Scratch::with_file("game.log", duel().repeat(11));
    assert_contains(
        &scratch.run("visualizer game.log --html all.html").assert_status(0).stderr,
        "the first 10 games of 11",
    );
    assert_eq!(
        scratch.run("visualizer game.log --nth 11 --html one.html").assert_status(0).stderr,
        ""
    );
    assert_contains(&scratch.read("one.html"), r#"{"games":[[11,"#);
    scratch.shell("head -n 18 game.log | visualizer --html cut.html").assert_status(2);
    assert_contains(&scratch.read("cut.html"), "The log is damaged: line 18");
    let late =
        scratch.shell("(cat game.log; echo log) | visualizer --html late.html").assert_status(0);
    assert_contains(&late.stderr, "the list of games ends early");
    assert_refused(&scratch, "visualizer game.log --html ./game.log", &["that is the log"]);
    assert_refused(&scratch, "visualizer game.log --html no/page.html", &["no such file"]);
    assert_eq!(scratch.read("game.log"), duel().repeat(11));
}

#[test]
fn a_tournaments_report_leads_from_each_pairing_to_its_replay() {
    if !is_installed("chromium") {
        return;
    }
    let scratch = Scratch::new();
    let mut browser = Browser::open("data:,", PHONE);
    for (format, links) in [("round-robin", 6), ("gauntlet", 2), ("swiss", 6), ("knockout", 2)] {
        let options =
            format!("-s 5 -n 1 -t 0 --no-sandbox --format {format} --report '#{format} 1.html'");
        scratch.run(&format!("referee tournament hunter parity random {options}")).ok();
        browser.visit(&format!("file://{}%23{format}%201.html", scratch.path("").display()));
        browser.assert_fits_its_width();
        assert_eq!(browser.count("#pairings a[href]"), links, "{format}");
        browser.click("#pairings a[href]");
        browser.wait_for("Luck and skill");
    }
}

#[test]
fn keys_leap_stay_in_the_last_game_and_still_play_after_a_click() {
    if !is_installed("chromium") {
        return;
    }
    let (_folder, url) = page(LOG, "");
    let mut browser = Browser::open(&url, DESKTOP);
    browser.wait_for("Shot 0 of 11");
    browser.press("PageDown n N");
    assert_eq!(browser.text("#count"), "Shot 10 of 11");
    browser.press("End ArrowLeft PageUp");
    assert_eq!(browser.text("#count"), "Shot 0 of 11");
    browser.press("S");
    assert_eq!(browser.text("#count"), "Shot 11 of 11");
    browser.click("#start");
    browser.press("+ + + Space");
    browser.wait_for("Shot 11 of 11");
}

#[test]
fn the_page_of_a_long_log_lists_its_games_and_opens_those_that_it_holds() {
    if !is_installed("chromium") {
        return;
    }
    let scratch = Scratch::with_file("game.log", duel().repeat(11) + &LOG.replace("anne", "<img>"));
    scratch.shell("cat game.log | visualizer --html page.html").ok();
    let mut browser =
        Browser::open(&format!("file://{}", scratch.path("page.html").display()), PHONE);
    browser.wait_for("This page holds the first 10 games of 12.");
    browser.assert_fits_its_width();
    let counts = ["#list tr", "#list button", "img"].map(|selector| browser.count(selector));
    assert_eq!(counts, [13, 10, 0]);
    assert_contains(&browser.text("#list tr:last-child"), "<img> won (sunk) 2 faults");
    browser.click("#list tr:nth-child(3) button");
    browser.wait_for("Game 2 ·");
}
