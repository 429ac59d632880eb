//! Each language with its real tools, built and played in the sandbox.

use super::{C, Gauntlet, SH, with_files, write_all};
use crate::support::{Scratch, ci_tool, is_installed};

const PYTHON: &str = include_str!("../../../players/kits/battleship/bot.py");
const JAVASCRIPT: &str = include_str!("../../../players/kits/battleship/bot.js");
const GO: &str = include_str!("../../../players/kits/battleship/bot.go");
const JAVA: &str = include_str!("../../../players/kits/battleship/Bot.java");
const C_SHARP: &str = include_str!("../sandbox/bots/Bot.cs");

/// These read out `moves.txt`, and so must run in their own folder.
const RUBY: &str = "puts File.read('moves.txt')\n$stdout.flush\n$stdin.read\n";
const RUST: &str = r#"fn main() { print!("{}", std::fs::read_to_string("moves.txt").unwrap()); }"#;
const CPP: &str = "#include \"moves.hpp\"\nint main() { delete new int; play(); }\n";
const CPP_PART: &str = r#"#include <cstdio>
    // int main() was here.
    void play() { auto f = fopen("moves.txt", "r"); for (int c; (c = getc(f)) > 0;) putchar(c); }"#;

/// The bot in C# knows only the default board.
const TOURNAMENT: &str = "referee tournament -t 0 --startup 0 --seed 1";

fn moves() -> String {
    let cells = ('A'..='J').flat_map(|row| (1..=10).map(move |column| format!("{row}{column}\n")));
    format!("ready\nrandom\n{}", String::from_iter(cells))
}

#[test]
fn every_language_is_recognised_built_and_played() {
    let (moves, in_package) = (&moves(), &format!("// By Ann.\npackage edu.ann;\n{JAVA}"));
    let manifest = "[package]\nname = \"heron\"\nversion = \"0.1.0\"\nedition = \"2021\"\n";
    let makefile = "heron: player.o\n\t$(CC) -o $@ $^\n";
    #[rustfmt::skip]
    let entries: [(_, _, &[_]); 13] = [
        ("python3", "py", &[("Main.py", "import os, runpy\nrunpy.run_module('kit', run_name='__main__')"), ("kit.py", PYTHON)]),
        ("node", "js", &[("bot.js", "require('kit')"), ("node_modules/kit/index.js", JAVASCRIPT)]),
        ("ruby", "rb", &[("only.rb", RUBY), ("moves.txt", moves)]),
        ("sh", "sh", &[("bot.sh", SH)]),
        ("cc", "c", &[("player.c", C), ("main.exe", "MZ, from Windows"), ("tests/try.c", "int main() {}")]),
        ("c++", "cpp", &[("src/main.cpp", CPP), ("src/moves.cc", CPP_PART), ("include/moves.hpp", "void play();"), ("moves.txt", moves)]),
        ("make", "make", &[("Makefile", makefile), ("player.c", C), ("player.o", "\x7fELF, stale"), ("heron", "\x7fELF, stale")]),
        ("rustc", "rs", &[("my bot.rs", RUST), ("moves.txt", moves)]),
        ("cargo", "cargo", &[("Cargo.toml", manifest), ("src/main.rs", RUST), ("build.rs", "fn main() {}"), ("moves.txt", moves)]),
        ("go", "go", &[("go.mod", "module heron\n\ngo 1.18\n"), ("cmd/heron/play.go", GO)]),
        ("javac", "package", &[("src/edu/ann/Bot.java", in_package), ("notes.txt", "")]),
        ("javac", "renamed", &[("ann_4711_Bot.java", JAVA)]),
        ("mcs", "cs", &[("Program.cs", C_SHARP)]),
    ];
    let (scratch, mut names) = (Scratch::new(), Vec::new());
    for (_, name, files) in entries.into_iter().filter(|(tool, ..)| is_installed(tool)) {
        for (path, contents) in files {
            write_all(&scratch, &[(&format!("handins/{name}/{path}"), contents)]);
        }
        names.push(name);
    }
    Gauntlet::under(&scratch, TOURNAMENT, "handins/*").assert_play(&names);
    let changed = scratch.shell("find handins -newer \"$(ls -d .builds/*.TAG)\"").ok();
    assert_eq!(changed, "", "the authors' folders stay clean");
}

#[test]
fn what_its_author_has_built_is_run() {
    let Some(dotnet) = ci_tool("dotnet/lib/dotnet/dotnet") else { return };
    if !["mcs", "javac", "cc"].into_iter().all(is_installed) {
        return;
    }
    let framework = r#"{"name": "Microsoft.NETCore.App", "version": "8.0.0"}"#;
    let settings = format!(r#"{{"runtimeOptions": {{"framework": {framework}}}}}"#);
    let scratch = with_files(&[
        ("Bot.cs", C_SHARP),
        ("Bot.java", JAVA),
        ("bot.c", C),
        ("net/Heron.runtimeconfig.json", &settings),
        ("net/Heron", "\x7fELF, which only starts Heron.dll"),
        ("native/notes.txt", ""),
    ]);
    let build = "mcs -out:mono.exe Bot.cs && cp mono.exe net/Heron.dll && javac -d classes Bot.java \
                 && jar cfe heron.jar Bot -C classes . && cc -o native/a.out bot.c && chmod -x native/*";
    scratch.shell(build).ok();
    let command = format!("PATH=\"$(dirname '{dotnet}'):$PATH\" {TOURNAMENT}");
    let gauntlet = Gauntlet::under(&scratch, &command, "mono.exe net/ heron.jar native/");
    gauntlet.assert_play(&["mono", "net", "heron", "native"]);
}

#[test]
fn bot_toml_says_how_and_what_it_leaves_out_is_recognised() {
    let checks = "[ \"$1\" = 'very deep' ] || exit 1\nexec sh kit.txt\n";
    let scratch = with_files(&[
        (
            "both/bot.toml",
            "build = \"sh -c 'cp a.txt b.sh && cp b.sh c.sh'\"\nrun = 'sh c.sh \"very deep\"'",
        ),
        ("both/a.txt", checks),
        ("both/kit.txt", SH),
        ("build/bot.toml", "\u{feff}build =\u{a0}\"cp\u{a0}kit.txt player\"\r\n"),
        ("build/kit.txt", SH),
        ("nothing/bot.toml", "build = \"\""),
        ("nothing/Makefile", "all:\n\tfalse\n"),
        ("nothing/bot.sh", SH),
    ]);
    Gauntlet::of(&scratch, "both/ build/ nothing/").assert_play(&["both", "build", "nothing"]);
}

#[test]
fn in_doubt_the_bot_toml_that_is_shown_works() {
    let scratch = with_files(&[("ann/one.sh", SH), ("ann/two.sh", "exit 1")]);
    let refused = scratch.run("referee -q -p1 ann -p2 random").assert_status(2);
    let (problem, example) = refused.stderr.split_once('\n').unwrap();
    assert!(
        problem.contains("any of `one.sh`, `two.sh`") && problem.contains("bot.toml"),
        "{problem}"
    );
    scratch.write("ann/bot.toml", example);
    Gauntlet::of(&scratch, "ann").assert_play(&["ann"]);
}
