//! `--hide-referee`.

use super::{Gauntlet, RULES, SH, with_files, write_all};
use crate::support::scripted::assert_refused;
use crate::support::{Scratch, assert_contains};

const BORROWERS: [&str; 7] = ["named", "path", "script", "first-line", "filler", "copy", "plain"];

/// The commands lie in `tools/bin` with an interpreter, so every bot may read that folder.
fn with_borrowers() -> Scratch {
    let scratch = with_files(&[("honest/bot.sh", &format!("tool || exit\n{SH}"))]);
    let install = "mkdir -p tools/bin && for name in referee filler_vm; do \
                   ln \"$(command -v $name)\" tools/bin || cp \"$(command -v $name)\" tools/bin; done \
                   && ln tools/bin/referee tools/bin/alias && cp /bin/true tools/bin/lua \
                   && cp /bin/true tools/bin/tool";
    scratch.shell(install).ok();
    let referee = scratch.path("tools/bin/referee").display().to_string();
    write_all(
        &scratch,
        &[
            ("in/named/bot.toml", "run = 'referee bot hunter'"),
            ("in/path/bot.toml", &format!("run = '{referee} bot hunter'")),
            ("in/script/bot.sh", "exec alias bot hunter"),
            ("in/first-line/bot.toml", "run = 'env ./hunter'"),
            ("in/first-line/hunter", "#!/usr/bin/env -S sh -c 'exec referee bot hunter'\n"),
            ("in/filler/bot.toml", "run = 'filler_vm bot hunter'"),
            ("in/copy/bot.toml", &format!("build = 'cmp {referee} {referee}'\nrun = 'sh kit'")),
            ("in/copy/kit", SH),
        ],
    );
    scratch.script("in/plain.sh", "#!/bin/sh\nexec referee bot hunter\n");
    scratch
}

#[test]
fn only_the_built_in_players_can_run_a_hidden_referee() {
    let scratch = with_borrowers();
    let command = format!("PATH=\"$PWD/tools/bin:$PATH\" referee tournament {RULES}");
    Gauntlet::under(&scratch, &command, "in/*").assert_play(&BORROWERS);

    let entries = "in/* honest hunter 'referee bot parity' --hide-referee";
    let hidden = Gauntlet::under(&scratch, &command, entries);
    hidden.assert_play(&["random", "hunter", "honest"]);
    BORROWERS.iter().for_each(|name| hidden.assert_withdrawn(name, &["ermission denied"]));
    hidden.assert_withdrawn("referee", &["hidden from bots"]);
}

#[test]
fn hiding_is_a_rule_of_the_event_and_needs_the_sandbox() {
    let bots = "[bots]\na = 'random'\nb = 'hunter'\n";
    let scratch = with_files(&[("event.toml", &format!("hide-referee = true\n{bots}"))]);
    let line = format!("referee tournament event.toml {RULES} -n 1 --db db");
    scratch.run(&format!("{line} --report report.html")).ok();
    assert_contains(&scratch.read("report.html"), "--hide-referee");
    scratch.write("event.toml", bots);
    assert_refused(&scratch, &line, &["`hide-referee`"]);
    assert_refused(&scratch, "referee -p1 random -p2 random --hide-referee", &["add --sandbox"]);
}
