//! Every language runs inside.

use super::{PLAY, REFEREE, with_folders};
use crate::support::scripted::assert_clean_game;
use crate::support::{Scratch, assert_contains, is_installed};

macro_rules! kits {
    ($($language:ident: $tool:literal,)*) => {$(
        #[test]
        fn $language() {
            try_kit(stringify!($language), $tool);
        }
    )*};
}

kits! {
    python: "python3", javascript: "node", c: "cc", cpp: "c++", csharp: "mcs", rust: "rustc",
    java: "java", go: "go", ruby: "ruby", sh: "sh",
}

fn try_kit(language: &str, tool: &str) {
    if !is_installed(tool) {
        return;
    }
    let scratch = Scratch::new();
    let line = scratch.run(&format!("referee new {language} \"Ann's bot\"")).ok();
    let run = scratch.shell(&format!("{} --sandbox -t 0 --startup 0", line.trim_end()));
    assert!(!run.stderr.contains("fault") && !run.stderr.contains("warning"), "{}", run.stderr);
    assert_clean_game(&scratch, &run.ok());
}

#[test]
fn a_virtual_environment_is_found_from_the_first_line() {
    if !is_installed("python3") {
        return;
    }
    let scratch = with_folders(&["ann"]);
    scratch.run("python3 -m venv --without-pip venv").ok();
    scratch.shell("cd venv/lib/*/site-packages && echo 'import os' > tactics.py").ok();
    let play = "from tactics import os\nos.execvp('referee', ['referee', 'bot', 'hunter'])";
    let python = scratch.path("venv/bin/python");
    scratch.script("ann/bot", format!("#!{}\n{play}\n", python.display()));
    let log = scratch.run(&format!("{REFEREE} --sandbox -p1 ann/bot -p2 random")).ok();
    assert_clean_game(&scratch, &log);
}

#[test]
fn an_interpreter_brings_its_code_and_nothing_else() {
    let scratch = with_folders(&["ann", "tool/bin", "tool/lib"]);
    scratch.write("tool/lib/main", PLAY);
    scratch.write("tool/credentials", "");
    scratch.script("tool/bin/tool", "#!/bin/sh\ncat tool/credentials\n. tool/lib/main\n");
    scratch.script("ann/bot", "#!/usr/bin/env -S tool --fast\n");
    let line = format!("PATH=$PWD/tool/bin:$PATH {REFEREE} --sandbox -p1 ann/bot -p2 random");
    let run = scratch.shell(&line);
    assert_contains(&run.stderr, "tool/credentials: Permission denied");
    assert_clean_game(&scratch, &run.ok());

    // It is not followed into a rival's folder.
    scratch.script("tool/rival", format!("#!/bin/sh\n{PLAY}\n"));
    let run = scratch.shell(&line.replace("random", "tool/rival")).assert_status(0);
    assert_contains(&run.stdout, "fault p1 exited");
}
