//! Wrong calls, bad maps and absurd answers.

use super::{EDU_STRIP, STRIP, assert_ends_with, run_vm, with_bots};
use crate::support::scripted::{assert_printable, assert_refused};
use crate::support::{Scratch, assert_contains};

#[test]
fn a_wrong_call_has_the_status_of_the_original() {
    let scratch = Scratch::new();
    for (flags, status, words, advice) in [
        ("-p1 random", 42, "", "--file"),
        ("-f map00 -p1 python3 bot.py", 42, "", "unexpected argument 'bot.py'"),
        ("-f map00 -t soon", 42, "", "--time"),
        ("-f map00 -i -p1 random -p2 random", 42, "", "-i needs a free seat"),
        ("-f nowhere", 255, "error:\ncan not read the file\n", "name a file, or `map00`"),
        ("-f .", 255, "error:\ncan not read the file\n", "it is a folder"),
        ("-f map00 -p1 ./nobody", 253, "error:\nbad player\n", "there is no file ./nobody"),
        ("-f map00 -p1 runner", 253, "error:\nbad player\n", "take `random`, `heat` or `conq"),
        ("-f map00 -p1 human -p2 heat", 253, "error:\nbad player\n", "say -i"),
    ] {
        let run = scratch.run(&format!("filler_vm {flags}")).assert_status(status);
        assert_ends_with(&run.stdout, words);
        assert_contains(&run.stderr, advice);
    }
    std::fs::create_dir(scratch.path("filler.trace")).unwrap();
    assert_contains(&scratch.run("filler_vm -f map00").assert_status(252).stderr, "filler.trace: ");
}

#[test]
fn a_bad_map_is_refused_with_its_place() {
    let scratch = Scratch::new();
    let (wide, tall) = (format!("OX{}", ".".repeat(999)), format!("O\nX\n{}", ".\n".repeat(999)));
    for (map, problem) in [
        (&b"O..\n.X\n"[..], "line 2: this row has 2 cells, and the first has 3"),
        (
            b"@.$\n.#.\n",
            "line 2, column 2: expected `.`, `@` or `$`, found `#`; only a map with `O`",
        ),
        (b"O.\x1b\xff\n", "line 1, column 3: this is a control character"),
        (b"O..\n...\n", "p2 has no cell to start from; put an `X` on the map"),
        (b"...\n", "nobody has a cell to start from"),
        (b"", "nobody has a cell to start from"),
        (wide.as_bytes(), "line 1: a map can have at most 1000 rows and 1000 columns"),
        (tall.as_bytes(), "line 1001: a map can have at most 1000 rows"),
    ] {
        scratch.write("map", map);
        let run = scratch.run("filler_vm -f map -p1 random -p2 random").assert_status(251);
        assert_ends_with(&run.stdout, "error:\nwrong map file\n");
        assert_contains(&run.stderr, &format!("map: {problem}"));
        assert_printable(&run.stderr);
        assert_refused(&scratch, "referee --game filler -f map -p1 random -p2 random", &[problem]);
    }
}

#[test]
fn a_mistake_is_explained_for_the_game_that_was_meant() {
    let scratch = Scratch::with_file("walled", "......\n.@#.$.\n");
    for (options, advice) in [
        ("-f walled", "line 2, column 3: expected `.`, `@` or `$`"),
        ("-f maps/map00", "did you mean the built-in map `map00`?"),
        ("-f homework.egc", "a built-in map: `meadow`"),
        ("-f map00 --rule wrp=no", "did you mean `wrap`?"),
        ("-f hive --rule goal=3", "filler takes `wrap`; those of escape are in its map"),
    ] {
        assert_refused(&scratch, &format!("referee -p1 random -p2 random {options}"), &[advice]);
    }
}

#[test]
fn the_smallest_and_the_largest_maps_are_played_and_shown() {
    let row = format!("{}\n", ".".repeat(1000));
    let largest = row.repeat(999) + &row.replacen("..", "OX", 1);
    for (map, size) in [("OX", "1x2"), ("@\n$", "2x1"), (&largest, "1000x1000")] {
        let bot = "'echo 5000 5000'";
        let line = format!("filler_vm -f map -s 1 -t 0 -p1 {bot} -p2 {bot} | visualizer");
        assert_contains(&with_bots(map, &[]).shell(&line).ok(), size);
    }
}

#[test]
fn an_absurd_answer_is_a_fault_like_any_other() {
    let (digits, least) = ("9".repeat(30), i64::MIN);
    for (answer, kind) in [
        ("-99 -99", "illegal-move"),
        (&format!("{digits} -{digits}"), "illegal-move"),
        (&format!("{least} {least}"), "illegal-move"),
        (r"!printf '\377\033[2J\000\n'", "bad-reply"),
        ("", "bad-reply"),
    ] {
        for (map, status, end) in [(STRIP, 2, "== X fin: 1\n"), (EDU_STRIP, 0, "\n")] {
            let (scratch, run) = run_vm(map, &[answer, "1 8 | 0 0"], "");
            let output = run.assert_status(status).stdout;
            assert_ends_with(&output, end);
            assert_printable(&output);
            let log = scratch.run("referee --game filler -f map -t 0 -p1 ./a -p2 random").ok();
            assert_contains(&log, &format!("\nfault p1 {kind} "));
        }
    }
}

#[test]
fn the_referee_refuses_what_filler_does_not_have() {
    for (options, advice) in [
        ("-p3 random", "leave out -p3"),
        ("-s 9", "name a map with -f"),
        ("--rule again=yes", "`wrap=yes` or `wrap=no`"),
    ] {
        let line = format!("referee --game filler -p1 random -p2 random {options}");
        assert_refused(&Scratch::new(), &line, &[advice]);
    }
}
