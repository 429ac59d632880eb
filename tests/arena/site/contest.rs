//! A whole contest in a browser: an entrant at a desk with only a keyboard, and then on a phone.

use serde_json::json;

use super::{Site, built_by, contest_of, wait_for_file};
use crate::league::bot;
use crate::support::browser::{Browser, DESKTOP, PHONE};
use crate::support::{Scratch, assert_contains, is_installed};

fn upload(browser: &mut Browser, scratch: &Scratch, file: &str, contents: impl AsRef<[u8]>) {
    scratch.write(file, contents);
    browser.choose_file("#bot", &scratch.path(file));
    browser.press_on("#upload button", "Enter");
    browser.wait_until(&format!("document.querySelector('#last b')?.innerText == {}", json!(file)));
}

#[test]
fn an_entrant_goes_from_a_token_to_the_final_by_keyboard() {
    if !is_installed("chromium") {
        return;
    }
    let (scratch, [ann, ben]) = contest_of(["ann", "<i>ben"]);
    let site = Site::start(&scratch, "");
    let mut browser = Browser::open(&site.url(), DESKTOP);
    browser.wait_for("No entry plays yet");
    browser.press_on("nav a[href='me']", "Enter");
    browser.sign_in("wrong");
    browser.wait_for("That token is not known");
    browser.sign_in(&ann);
    browser.wait_for("No version plays yet");
    assert_eq!(browser.eval("document.cookie"), "");

    let build = format!("{}; echo 'error: <b>oops'; exit 1", wait_for_file(&scratch, "gate"));
    upload(&mut browser, &scratch, "broken.zip", built_by(&build, ""));
    browser.wait_for("It is being built");
    scratch.write("gate", "");
    browser.wait_for("error: <b>oops");
    assert_contains(&browser.text("#announcement"), "It was rejected");
    upload(&mut browser, &scratch, "kit.sh", site.get("kits/bot.sh", &[]).body);
    browser.wait_for("joined the league as version 2");
    site.submit(&ben, "bot.sh", bot(":"));
    upload(&mut browser, &scratch, "better.sh", bot("echo '# my note'"));
    browser.wait_for("joined the league as version 3");
    site.await_settled("ann", 3);

    // What is open stays open, and the focus stays, while the page changes around them.
    browser.press_on("#v2 summary", "Enter");
    browser.eval("document.querySelector('#v2').dataset.old = 1");
    site.submit(&ann, "bot.sh", "exit");
    browser.wait_for("Version 4: rejected");
    assert_eq!(browser.eval("!document.querySelector('#v2').dataset.old"), true);
    assert_eq!(browser.eval("document.activeElement.matches('#v2 details[open] summary')"), true);
    browser.press_on("#v3 .games a", "Enter");
    browser.wait_until("document.querySelector('#data')?.textContent.includes('my note')");
    browser.locate("#analysis *");

    browser.visit(&format!("{}me", site.url()));
    browser.press_on("#restore-2", "Enter");
    browser.wait_for("Version 2 plays again");
    scratch.run("referee league deadline term now").ok();
    browser.wait_for("The deadline has passed");
    browser.press_on(".sign-out button", "Enter");
    browser.wait_for("Your token");

    scratch.run("referee league final term final").ok();
    assert_contains(&scratch.read("final/event.toml"), "[bots.\"ann\"] # version 2");
    assert_contains(&scratch.run("referee tournament final/event.toml -n 2").ok(), "<i>ben");
}

#[test]
fn on_a_phone_every_page_fits_and_the_table_updates_by_itself() {
    if !is_installed("chromium") {
        return;
    }
    let name = "W".repeat(59);
    let (scratch, [token]) = contest_of([&*name]);
    let site = Site::start(&scratch, "--upload-size 1 --deadline 2999-01-01T00:00Z");
    let mut browser = Browser::open(&site.url(), PHONE);
    let mut brightness = |scheme| {
        let features = json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]});
        browser.call("Emulation.setEmulatedMedia", features);
        browser.eval("+getComputedStyle(document.body).backgroundColor.match(/\\d+/)").as_u64()
    };
    assert!(brightness("light") > Some(200) && brightness("dark") < Some(50));

    browser.eval("window.hasStayed = true");
    site.submit(&token, "bot.sh", bot(":"));
    site.submit(&token, "bot.zip", built_by(&format!("echo {}; exit 1", "x".repeat(200)), ""));
    browser.wait_for(&name);
    assert_eq!(browser.eval("window.hasStayed"), true);
    browser.assert_fits_its_width();
    site.await_games(&name, 20);
    for page in ["entries/2", "rules", "protocol", "packing", "nothing", "me"] {
        browser.visit(&format!("{}{page}", site.url()));
        browser.assert_fits_its_width();
    }
    browser.sign_in(&token);
    browser.wait_for("Your versions");
    browser.assert_fits_its_width();
    scratch.write("large.zip", vec![0; (1 << 20) + 1]);
    browser.choose_file("#bot", &scratch.path("large.zip"));
    browser.wait_until("document.querySelector('#bot').validationMessage.includes('1 MB')");

    drop(site);
    browser.wait_for("No connection");
}
