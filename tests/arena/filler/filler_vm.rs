//! What `filler_vm` prints, sends and returns, and the originals' bugs that it must not have.

use super::{CRASH, EDU_STRIP, STALL, STRIP, after_banner, assert_ends_with, board, run_vm};
use crate::support::{Scratch, assert_contains};

#[test]
fn a_42_game_shows_the_last_piece_in_lower_case_but_never_to_a_bot() {
    let (scratch, run) = run_vm(STRIP, &["1 1 | 1 2 | 0 0", "1 8 | 0 0"], "");
    let (board, piece) = (|middle| board("Plateau 3 11", middle), "Piece 1 2:\n**\n");
    let expected = [
        "launched ./a\n$$$ exec p1 : [./a]\nlaunched ./b\n$$$ exec p2 : [./b]\n",
        &board(".O.......X."),
        &format!("{piece}<got (O): [1, 1]\n{}", board(".oo......X.")),
        &format!("{piece}<got (X): [1, 8]\n{}", board(".OO.....xx.")),
        &format!("{piece}<got (O): [1, 2]\n{}", board(".Ooo....XX.")),
        &format!("{piece}<got (X): [0, 0]\n{piece}<got (O): [0, 0]\n"),
        "== O fin: 2\n== X fin: 1\n",
    ];
    assert_eq!(after_banner(&run.assert_status(1).stdout), expected.concat());
    let turns = [".OO......X.", ".OOO....XX."].map(|middle| board(middle) + piece).concat();
    assert_eq!(scratch.read("b.stdin"), format!("$$$ exec p2 : [./b]\n{turns}"));
    assert_eq!(scratch.read("filler.trace"), "seed = 5\n./a won\nScore:\n2AGAINST1\n");
}

#[test]
fn an_edu_game_puts_the_column_first_counts_cells_and_shows_bots_the_last_pieces() {
    let (scratch, run) = run_vm(EDU_STRIP, &["1 1 | 2 1 | 0 0", "8 1 | 0 0"], "");
    let turn = |middle| board("Anfield 11 3", middle) + "Piece 2 1:\nOO\n";
    let turns = [
        (".@.......$.", "(@): 1 1"),
        (".aa......$.", "($): 8 1"),
        (".aa.....ss.", "(@): 2 1"),
        (".@aa....ss.", "($): 0 0"),
        (".@aa....$$.", "(@): 0 0"),
    ];
    let played = turns.map(|(middle, answer)| format!("{}-> Answer {answer}\n\n", turn(middle)));
    let gap = " ".repeat(37);
    let expected = format!(
        "$$$ exec p1 : [./a]\n$$$ exec p2 : [./b]\n{}seed: 5\n\
         Player1 ({gap}./a): 3\nPlayer2 ({gap}./b): 2\nPlayer1 won!\n",
        played.concat()
    );
    assert_eq!(run.ok(), expected);
    let sent = [".aa......$.", ".@aa....ss."].map(turn).concat();
    assert_eq!(scratch.read("b.stdin"), format!("$$$ exec p2 : [./b]\n{sent}"));
    assert!(!scratch.path("filler.trace").exists());
}

#[test]
fn the_status_names_the_winner_and_a_tie_has_none_in_the_trace_either() {
    let (_, run) = run_vm(STRIP, &["0 0", "1 8 | 0 0"], "--quiet");
    let expected = "launched ./a\nlaunched ./b\n== O fin: 0\n== X fin: 1\n";
    assert_eq!(after_banner(&run.assert_status(2).stdout), expected);
    let (scratch, run) = run_vm(STRIP, &["1 1 | 0 0", "1 8 | 0 0"], "-q");
    run.ok();
    assert_eq!(scratch.read("filler.trace"), "seed = 5\nnobody won\nScore:\n1AGAINST1\n");
}

#[test]
fn one_player_plays_solo_and_its_standard_error_passes_through() {
    let (scratch, run) = run_vm(STRIP, &["!echo hm >&2; echo 1 1 | 1 2 | 0 0"], "-q");
    assert_eq!(run.stderr, "hm\n");
    assert_eq!(after_banner(&run.ok()), "launched ./a\n== O fin: 2\n");
    assert_eq!(scratch.read("filler.trace"), "seed = 5\n");
}

#[test]
fn a_42_answer_is_any_two_fields_read_by_their_leading_integers() {
    let output = run_vm(STRIP, &["1, +1x |  1\tzero \r | 1 2 3"], "").1.ok();
    assert_contains(&output, "<got (O): [1,, +1x]\nPlateau");
    assert_contains(&output, "<got (O): [1, zero]\nPlateau");
    assert_ends_with(&output, "**\nPlayer with O: error on input\n== O fin: 2\n");
}

#[test]
fn at_42_a_bot_that_crashes_or_stalls_is_out_and_the_other_plays_on() {
    let (scratch, run) = run_vm(STRIP, &[CRASH, &format!("1 8 | {STALL}")], "-q -t 2");
    let expected = "Player with O: error on input\n./a: Segfault at 0\nPlayer with X: timedout\n\
                    == O fin: 0\n./a Segfault\n== X fin: 1\n";
    assert_ends_with(&run.assert_status(2).stdout, expected);
    let trace = "seed = 5\nO: error on input\n./a: Segfault at 0\nX: timedout\n./b won\n";
    assert_eq!(scratch.read("filler.trace"), format!("{trace}Score:\n0AGAINST1\n"));
}

#[test]
fn at_edu_a_failing_bot_ends_the_game_with_no_scores() {
    let unexpected = "Error: Unexpected error for player2\n";
    for (line, options, last, error) in [
        ("8, 1", "", "-> Answer ($): 8, 1\n\n", unexpected),
        (CRASH, "", "-> Answer ($): \n", &format!("Error reading the answer: EOF\n{unexpected}")),
        (STALL, "-t 2", "-> Answer (@): 1 1\n\n", "Error: Timeout for player2\n"),
    ] {
        let (_, run) = run_vm(EDU_STRIP, &["1 1", line], options);
        assert_eq!(run.stderr, error);
        assert_ends_with(&run.ok(), &format!("{last}seed: 5\n"));
    }
}

#[test]
fn a_negative_index_wraps_at_42_alone_and_not_with_no_wrap() {
    let lines = ["1 0 | 1 -1 | 9 9"];
    let output = run_vm(STRIP, &lines, "").1.ok();
    assert_contains(&output, "\n001 oO.......XO\n");
    assert_ends_with(&output, "== O fin: 2\n");
    assert_ends_with(&run_vm(STRIP, &lines, "--no-wrap").1.ok(), "== O fin: 1\n");
    assert_ends_with(&run_vm(EDU_STRIP, &["0 1 | -1 1 | 9 9"], "").1.ok(), "./a): 2\n");
}

#[test]
fn a_cell_below_the_last_row_or_past_the_right_edge_is_just_illegal() {
    let map = "...........\n...........\nX.........O\n";
    let (_, run) = run_vm(map, &["2 10", "3 0"], "");
    assert_ends_with(&run.ok(), "<got (X): [3, 0]\n== O fin: 0\n== X fin: 0\n");
}

#[test]
fn a_map_reads_the_same_with_crlf_a_blank_last_line_or_no_last_line_end() {
    let play = |map: &str| run_vm(map, &["1 1 | 0 0"], "").1.ok();
    let expected = play(STRIP);
    for map in [&STRIP.replace('\n', "\r\n"), &format!("{STRIP}\n"), STRIP.trim_end()] {
        assert_eq!(play(map), expected);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn no_bot_outlives_the_game_or_a_signal() {
    use crate::support::processes::{Background, running_in, wait_until};

    let (scratch, run) = run_vm(STRIP, &["!sleep 600 & echo 0 0; trap '' TERM; sleep 600"], "");
    run.ok();
    assert_eq!(running_in(&scratch), Vec::<String>::new());

    scratch.write("a.lines", format!("{STALL}\n"));
    let game = Background::start(&scratch, "filler_vm -f map -t 0 -p1 ./a");
    wait_until("the bot stalls", || running_in(&scratch).contains(&"sleep 600 ".to_owned()));
    game.signal(rustix::process::Signal::TERM);
    game.finish();
    wait_until("the bot is gone", || running_in(&scratch).is_empty());
}

#[test]
fn the_trace_is_whole_when_the_scores_appear() {
    // This bot stays on, so the game takes a while to wind up.
    let scratch = super::with_bots(STRIP, &["!echo 0 0; exec sleep 600"]);
    let reader = "{ grep -q '^== O' && cat filler.trace; }";
    let seen = scratch.shell(&format!("filler_vm -f map -s 5 -t 0 -p1 ./a | {reader}")).ok();
    assert_eq!(seen, "seed = 5\n");
}

#[test]
fn flags_may_be_spelled_as_either_school_does() {
    let scratch = Scratch::new();
    let expected = scratch.run("filler_vm -f edu-map00 -p1 random -p2 random -s 3 -t 0 -q").ok();
    for flags in [
        "--file edu-map00 --player1 random --player2 random --seed 3 --time 0 --quiet",
        "-f=edu-map00 -p1=random --p2 random -seed 3 -time 0 -quiet",
    ] {
        assert_eq!(scratch.run(&format!("filler_vm {flags}")).ok(), expected);
    }
}

#[test]
fn an_unknown_flag_gets_a_warning_and_the_same_game() {
    let scratch = Scratch::new();
    let game = "-f edu-map00 -p1 random -p2 random -s 3 -t 0 -q";
    let expected = scratch.run(&format!("filler_vm {game}")).ok();
    for (line, warning) in [
        (format!("-v {game}"), "ignoring the unknown `-v`; see --help"),
        (format!("--delay 2 {game} -x"), "ignoring the unknown `2`"),
        (format!("{game} --no-warp"), "`--no-warp`; did you mean `--no-wrap`?"),
    ] {
        let run = scratch.run(&format!("filler_vm {line}")).assert_status(0);
        assert_eq!(run.stdout, expected);
        assert_contains(&run.stderr, warning);
    }
}

#[test]
fn every_player_can_be_shown_as_a_path() {
    let (scratch, run) = run_vm(STRIP, &["1 1 | 0 0"], "-p2 heat --path-names");
    let output = run.assert_status(2).stdout;
    let start = "launched players/a.filler\n$$$ exec p1 : [players/a.filler]\n\
                 launched players/heat.filler\n$$$ exec p2 : [players/heat.filler]\n";
    assert!(after_banner(&output).starts_with(start), "{output}");
    assert_contains(&scratch.read("filler.trace"), "players/heat.filler won\n");
    assert!(scratch.read("a.stdin").starts_with("$$$ exec p1 : [./a]\n"));
}

#[test]
fn a_bot_is_told_whether_it_may_wrap() {
    for (map, options, rule) in
        [(STRIP, "", "yes"), (STRIP, "--no-wrap", "no"), (EDU_STRIP, "", "no")]
    {
        let (scratch, _) = run_vm(map, &["!echo $FILLER_WRAP > rule; echo 0 0"], options);
        assert_eq!(scratch.read("rule").trim(), rule);
    }
}

#[test]
fn the_usual_maps_are_built_in_unless_a_file_has_their_name() {
    let scratch = Scratch::new();
    for (name, title, first, second) in [
        ("map00", "Plateau 15 17", (8, 2), (12, 14)),
        ("map01", "Plateau 24 40", (3, 3), (19, 32)),
        ("map02", "Plateau 100 99", (69, 70), (29, 30)),
        ("edu-map00", "Anfield 20 15", (2, 9), (12, 9)),
        ("edu-map01", "Anfield 40 30", (3, 4), (26, 32)),
        ("edu-map02", "Anfield 99 100", (71, 70), (25, 25)),
    ] {
        let output = scratch.run(&format!("filler_vm -f {name}")).ok();
        let rows = output.split_once(&format!("{title}:\n")).unwrap().1.lines().skip(1);
        let find = |letters: [char; 2]| {
            rows.clone().enumerate().find_map(|(row, text)| Some((row, text.find(letters)? - 4)))
        };
        assert_eq!((find(['O', '@']), find(['X', '$'])), (Some(first), Some(second)), "{name}");
    }
    scratch.write("map00", STRIP);
    assert_contains(&scratch.run("filler_vm -f map00").ok(), "Plateau 3 11:");
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_no_tie() {
    for map in ["map00", "edu-map00 -q"] {
        let run =
            Scratch::new().shell(&format!("filler_vm -f {map} -p1 random -p2 random > /dev/full"));
        assert_contains(&run.assert_status(252).stderr, "standard output: no space left on device");
    }
}
