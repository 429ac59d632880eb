//! Runtimes that need more than their files: room to reserve, or a look at their own process.

use std::fs;

use super::{REFEREE, with_folders};
use crate::support::scripted::assert_clean_game;
use crate::support::{Run, Scratch, assert_contains, ci_tool, is_installed, root};

/// `program` is found on the `PATH` first, and `variables` are set.
fn with_on_path(program: &str, variables: &str) -> String {
    format!("PATH=\"$(dirname '{program}'):$PATH\" {variables} {REFEREE}")
}

/// A scratch folder with a copy of `file` in the folder `ann`.
fn with_source(file: &str) -> Scratch {
    let (scratch, file) = (with_folders(&["ann"]), root().join(file));
    fs::copy(&file, scratch.path("ann").join(file.file_name().unwrap())).unwrap();
    scratch
}

/// Writes a script that runs `command` in the bot's folder, and returns its path.
fn script(scratch: &Scratch, command: &str) -> &'static str {
    scratch.script("ann/run.sh", format!("#!/bin/sh\ncd \"$(dirname \"$0\")\"\n{command}\n"));
    "ann/run.sh"
}

/// `referee` starts the command.
fn play(scratch: &Scratch, referee: &str, bot: &str) -> Run {
    scratch.shell(&format!("{referee} --sandbox -p1 \"{bot}\" -p2 random"))
}

#[track_caller]
fn assert_plays(scratch: &Scratch, referee: &str, bot: &str) {
    let run = play(scratch, referee, bot);
    assert!(!run.stderr.contains("fault:") && !run.stderr.contains("Sanitizer"), "{}", run.stderr);
    assert_clean_game(scratch, &run.ok());
}

#[test]
fn c_sharp_plays_under_mono_and_dotnet() {
    let Some(dotnet) = ci_tool("dotnet/lib/dotnet/dotnet").filter(|_| is_installed("mcs")) else {
        return;
    };
    let scratch = with_source("tests/arena/sandbox/bots/Bot.cs");
    scratch.run("mcs ann/Bot.cs").ok();
    let framework = r#"{"name": "Microsoft.NETCore.App", "version": "8.0.0"}"#;
    let settings = format!(r#"{{"runtimeOptions": {{"framework": {framework}}}}}"#);
    scratch.write("ann/Bot.runtimeconfig.json", settings);
    let referee = with_on_path(&dotnet, "");
    for runtime in ["mono", "dotnet"] {
        assert_plays(&scratch, &referee, &format!("{runtime} ann/Bot.exe"));
        assert_plays(&scratch, &referee, script(&scratch, &format!("exec {runtime} Bot.exe")));
        let run = play(&scratch, &referee, script(&scratch, &format!("{runtime} Bot.exe")));
        assert_contains(&run.stderr, "in a script, start them with `exec`");
    }
    // So a program that `dotnet build` has made finds its runtime.
    let by_variable = format!("DOTNET_ROOT=$(dirname '{dotnet}') {REFEREE}");
    assert_plays(&scratch, &by_variable, script(&scratch, "exec \"$DOTNET_ROOT/dotnet\" Bot.exe"));
}

#[test]
fn java_8_plays_with_any_heap_that_fits() {
    let Some(javac) = ci_tool("java8/bin/javac") else { return };
    let scratch = with_source("players/kits/battleship/Bot.java");
    scratch.run(&format!("'{javac}' -J-XX:TieredStopAtLevel=1 ann/Bot.java")).ok();
    for heap in ["-Xms600m", "-Xmx64m"] {
        let bot = script(&scratch, &format!("java {heap} Bot"));
        assert_plays(&scratch, &with_on_path(&javac, ""), bot);
    }
}

#[test]
fn r_plays() {
    if !is_installed("Rscript") {
        return;
    }
    let scratch = with_folders(&["ann"]);
    scratch.script("ann/bot.R", include_str!("bots/bot.R"));
    for bot in ["Rscript ann/bot.R", "ann/bot.R"] {
        assert_plays(&scratch, REFEREE, bot);
    }
}

#[test]
fn a_program_with_address_sanitizer_plays_and_is_held_to_its_memory() {
    if !is_installed("cc") {
        return;
    }
    let scratch = with_source("players/kits/battleship/bot.c");
    scratch.run("cc -fsanitize=address ann/bot.c -o ann/bot").ok();
    assert_plays(&scratch, REFEREE, "ann/bot");
    assert_plays(&scratch, REFEREE, script(&scratch, "exec \"$PWD\"/bot"));
    let unnamed = play(&scratch, REFEREE, script(&scratch, "exec ./b?t"));
    assert_contains(&unnamed.stderr, "a program with a sanitizer is given room only if");

    let fills = "int main(void) { memset(malloc(100 << 20), 1, 100 << 20); sleep(60); }";
    let headers = "#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>";
    scratch.write("ann/bot.c", format!("{headers}\n{fills}"));
    scratch.run("cc -fsanitize=address -fno-builtin ann/bot.c -o ann/bot").ok();
    let run = play(&scratch, &format!("{REFEREE} --memory 64"), "ann/bot");
    assert_contains(&run.stderr, "killed it for its memory; raise `--memory MB`");
}

#[test]
fn scikit_learn_plays_on_64_cores() {
    let Some(python) = ci_tool("python/bin/python3").filter(|_| is_installed("cc")) else { return };
    let scratch = with_source("tests/arena/sandbox/bots/many_cores.c");
    scratch.run("cc -shared -fPIC ann/many_cores.c -o ann/many_cores.so").ok();
    let bot = "import os, numpy, sklearn.svm\n\
               assert len(os.sched_getaffinity(0)) == 64\n\
               points = numpy.random.rand(300, 300)\n\
               sklearn.svm.OneClassSVM().fit(points @ points)\n\
               os.execvp('referee', ['referee', 'bot', 'hunter'])";
    scratch.write("ann/bot.py", bot);
    let referee = with_on_path(&python, "OMP_NUM_THREADS=64");
    assert_plays(&scratch, &referee, "env LD_PRELOAD=ann/many_cores.so python3 ann/bot.py");
    // Left to take a thread for each core, it does not fit.
    let uncapped = "env -u OMP_NUM_THREADS LD_PRELOAD=ann/many_cores.so python3 ann/bot.py";
    assert_contains(&play(&scratch, &referee, uncapped).stderr, "raise `--memory MB`");
}

#[test]
fn libraries_get_a_thread_for_each_core_that_the_memory_has_room_for() {
    let scratch = with_folders(&["ann"]);
    let bot = script(&scratch, "echo threads $OMP_NUM_THREADS. >&2");
    for (host, memory, most) in
        [("", 1024, 4), ("64", 512, 2), ("64", 511, 1), ("1,8", 1024, 1), ("", 64, 1)]
    {
        let referee = format!("OMP_NUM_THREADS={host} {REFEREE} --memory {memory}");
        let said = play(&scratch, &referee, bot).stderr;
        let cores = std::thread::available_parallelism().unwrap().get();
        assert_contains(&said, &format!("threads {}.", cores.min(most)));
    }
}
