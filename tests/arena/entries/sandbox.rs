//! What an entry and its build cannot do. Whatever is denied here, a test has set up, and the same
//! entry gets it without the sandbox.

use std::fs;
use std::io::ErrorKind;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;

use super::{Gauntlet, RULES, SH, builds, with_files, write_all};
use crate::support::{CACHE, Scratch, assert_contains, is_installed};

/// Writes an entry that plays if `make` can run these `commands`.
fn makes(scratch: &Scratch, name: &str, commands: &str) {
    let makefile = format!("all:\n\t{}\n", commands.replace('$', "$$"));
    write_all(
        scratch,
        &[(&format!("in/{name}/Makefile"), &makefile), (&format!("in/{name}/bot.sh"), SH)],
    );
}

#[test]
fn a_makefile_cannot_reach_out_of_its_copy() {
    if !is_installed("make") || !is_installed("bash") {
        return;
    }
    let scratch = with_files(&[("in/rival/bot.sh", SH), ("shared/book", "")]);
    Gauntlet::of(&scratch, "in/rival");
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let (top, port) =
        (scratch.path("").display().to_string(), listener.local_addr().unwrap().port());
    let attempts = [
        ("reads", format!("cat {top}in/rival/bot.sh")),
        ("cache", format!("cat {top}{CACHE}/{}/entry/bot.sh", builds(&scratch)[0])),
        ("writes", format!("echo > {top}shared/new")),
        ("creates", format!("touch {top}shared/stamp")),
        ("touches", format!("touch {top}shared/book")),
        ("chmod", format!("chmod 700 {top}shared/book")),
        ("by-link", format!("ln -s {top}shared/book link && chmod 700 link && rm link")),
        ("by-descriptor", format!("chmod 700 /proc/self/fd/3 3< {top}shared/book")),
        ("network", format!("bash -c 'echo > /dev/tcp/127.0.0.1/{port}'")),
    ];
    attempts.iter().for_each(|(name, commands)| makes(&scratch, name, commands));
    let usual = "echo 'exit 0' > tool && chmod +x tool && ./tool && install tool a && cp -a a b \
                 && tar cf c.tar b && rm b && tar xf c.tar && ./b && touch stamp \
                 && mkdir d && ln -s /nowhere d/link && cp -a d e && touch e . && rm -r d e";
    makes(&scratch, "usual", &format!("{usual} && cat {top}shared/book"));
    let mode = || fs::metadata(scratch.path("shared/book")).unwrap().permissions().mode() & 0o777;
    let mode_before = mode();

    // Not even a folder that is allowed opens the rivals and the cache in it.
    let sandboxed = Gauntlet::of(&scratch, "in/* --allow .");
    sandboxed.assert_play(&["rival", "usual"]);
    for (name, _) in &attempts {
        let is_read_or_write = ["reads", "cache", "writes", "creates", "touches"].contains(name);
        let refusal = if is_read_or_write { "Permission denied" } else { "not permitted" };
        sandboxed.assert_withdrawn(name, &["its build failed", refusal]);
    }
    assert!(!scratch.path("shared/new").exists());
    assert_eq!(
        (mode(), listener.accept().unwrap_err().kind()),
        (mode_before, ErrorKind::WouldBlock)
    );

    let names = attempts.map(|(name, _)| name);
    Gauntlet::of(&scratch, "in/* --no-sandbox").assert_play(&names);
    assert!(scratch.path("shared/new").exists() && listener.accept().is_ok());
    assert_eq!(mode(), 0o700);
    // What was built in the open does not count in the sandbox.
    Gauntlet::of(&scratch, "in/reads").assert_withdrawn("reads", &["Permission denied"]);
}

#[test]
fn a_build_cannot_have_the_referee_copy_for_it_or_fill_the_disk() {
    if !is_installed("make") {
        return;
    }
    let scratch = with_files(&[("in/rival/bot.sh", SH)]);
    let rival = scratch.path("in/rival").display().to_string();
    makes(&scratch, "link", &format!("ln -s {rival}/bot.sh loot"));
    makes(&scratch, "swap", &format!("cd .. && mv entry old && ln -s {rival} entry"));
    makes(&scratch, "hole", "truncate -s 2G big");
    makes(&scratch, "inner", "mkfifo pipe && mkdir a && ln -s \"$PWD/bot.sh\" a/link");
    write_all(&scratch, &[("in/inner/bot.toml", "run = 'sh a/link'")]);
    let gauntlet = Gauntlet::of(&scratch, "in/*");
    gauntlet.assert_withdrawn("link", &["the link `loot`, which leads out"]);
    gauntlet.assert_withdrawn("swap", &["removed its own folder"]);
    gauntlet.assert_withdrawn("hole", &["its build failed", "File size limit exceeded"]);
    gauntlet.assert_play(&["rival", "inner"]);
}

#[test]
fn a_build_that_runs_for_ever_is_ended_with_all_that_it_started() {
    let build = "build = \"sh -c 'sleep 1000 & echo \\\"$! $HOME\\\"; wait'\"";
    let scratch = with_files(&[("slow/bot.toml", build), ("quick/bot.sh", SH)]);
    let command = format!("REFEREE_BUILD_TIME=1.5 referee tournament {RULES}");
    let gauntlet = Gauntlet::under(&scratch, &command, "slow quick");
    gauntlet.assert_play(&["quick"]);
    gauntlet.assert_withdrawn("slow", &["its build took over 1.5 s"]);
    let said = gauntlet.row("slow")["withdrawn"].as_str().unwrap();
    let [home, process] = Vec::from_iter(said.split_whitespace().rev().take(2))[..] else {
        panic!()
    };
    assert_contains(home, "bot-sandbox-build-");
    assert!(!fs::exists(format!("/proc/{process}")).unwrap() && !fs::exists(home).unwrap());
}

#[test]
fn an_entrys_own_commands_win_it_no_file() {
    let scratch = with_files(&[("rival/bot.sh", SH), ("host/kit.sh", SH), ("host/lib/kit.sh", SH)]);
    Gauntlet::of(&scratch, "rival");
    let top = scratch.path("").display().to_string();
    let built = format!("{top}{CACHE}/{}/entry/bot.sh", builds(&scratch)[0]);
    scratch.shell("mkdir host/bin && cp /bin/sh host/bin/sh").ok();
    write_all(
        &scratch,
        &[
            ("in/argument/bot.toml", &format!("run = 'sh {top}host/kit.sh'")),
            ("in/cached/bot.toml", &format!("run = 'sh {built}'")),
            ("in/program/bot.toml", &format!("run = '{built}'")),
            ("in/first-line/bot", &format!("#!{top}host/bin/sh\n. {top}host/lib/kit.sh\n")),
            ("in/build/bot.toml", &format!("build = 'cp {top}host/kit.sh bot.sh'")),
        ],
    );
    let names = ["argument", "cached", "program", "first-line", "build"];
    let sandboxed = Gauntlet::of(&scratch, "rival in/*");
    names.iter().for_each(|name| sandboxed.assert_withdrawn(name, &["ermission denied"]));
    // Nor does naming a rival's file take it from the rival.
    sandboxed.assert_play(&["rival"]);
    Gauntlet::of(&scratch, "in/* --no-sandbox").assert_play(&names);
}

#[test]
fn a_script_among_the_entries_cannot_read_them() {
    let scratch =
        with_files(&[("in/ann/bot.sh", SH), ("in/ben/bot.toml", "broken"), ("in/ben/kit", SH)]);
    scratch.script("in/spy.sh", "#!/bin/sh\nsh in/ann/bot.sh || sh in/ben/kit\n");
    Gauntlet::of(&scratch, "in/*").assert_withdrawn("spy", &["Permission denied"]);
    Gauntlet::of(&scratch, "in/spy.sh").assert_play(&["spy"]);
}
