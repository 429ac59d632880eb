//! `.egc` files, good and bad.

use crate::support::scripted::{assert_refused, lines_starting};
use crate::support::{Scratch, assert_contains};

const MAP: &str = include_str!("../../formats/version-1.egc");
const PLAY: &str = "referee -p1 random -p2 random --seed 1 -f own.egc";

fn with_map(map: impl AsRef<[u8]>) -> Scratch {
    Scratch::with_file("own.egc", map)
}

#[test]
fn a_file_reads_the_same_however_it_was_typed_or_saved() {
    let log = with_map(MAP).run(PLAY).ok();
    let expected = [
        "board hex 0 6",
        "rule score 4",
        "rule turn-limit 5",
        "rule conflict points",
        "kind dog omni 2 value=3 fly=no jump=yes unblock=yes",
        "kind bird linear 3 value=1 fly=yes jump=no unblock=no",
        "exit 0,3",
        "block 1,3",
        "start p1 dog -2,2",
        "start p1 bird -2,3",
        "start p2 dog 2,5",
        "start p2 bird 3,3",
    ];
    assert_eq!(
        lines_starting(&log, &["board", "rule", "kind", "exit", "block", "start"]),
        expected
    );
    let utf16 = format!("\u{feff}{}", MAP.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [
        MAP.to_uppercase().into_bytes(),
        MAP.replace('\n', " ").into(),
        MAP.replace(" : ", ":").into(),
        utf16,
    ] {
        assert_eq!(with_map(bytes).run(PLAY).ok(), log);
    }
}

#[test]
fn what_is_off_the_board_or_not_described_is_a_warning() {
    let run = with_map(MAP.replace("(1, 3) block", "(1, 7) block (5, 5) ann yak"))
        .run(PLAY)
        .assert_status(0);
    assert_contains(&run.stderr, "line 8, column 5: (1, 7) is off the board, and is dropped");
    assert_contains(&run.stderr, "line 8, column 18: the yak has no descriptor, and cannot move");
    assert_contains(&run.stdout, "kind yak omni 0 ");
}

#[test]
fn a_repeated_setting_is_a_warning_and_names_may_have_any_letters() {
    let run = with_map(MAP.replace("yMax", "xMax : 0 yMax").replace("dog", "Éléphant"))
        .run(PLAY)
        .assert_status(0);
    assert_contains(&run.stderr, "line 3, column 11: xMax is given twice");
    assert_contains(&run.stdout, "start p1 éléphant -2,2");
}

#[test]
fn a_bad_file_is_refused_with_its_line_its_column_and_the_reason() {
    let many_pieces: String = (10..211).map(|row| format!("({row}, 1) ann dog ")).collect();
    for (right, wrong, problem) in [
        ("(1, 3) block", "(0, 3) block", "line 8, column 5: (0, 3) is given twice"),
        (
            "(1, 3) block",
            "(1, 3) block ann dog",
            "line 8, column 5: no piece can stand on this block",
        ),
        ("(1, 3) block", "(1, 3) blokc", "line 8, column 12: expected a location"),
        ("(1, 3) block", "(1 3) block", "line 8, column 8: expected `,`"),
        (
            "(1, 3) block",
            "(99999999999, 3) block",
            "line 8, column 6: expected a whole number from -1000000",
        ),
        ("(1, 3) block", &many_pieces, "at most 200 pieces"),
        ("distance 2, ", "", "line 12, column 5: the dog has no range"),
        ("distance 2, ", "distance 2, fly 3, ", "line 12, column 27: this is a second range"),
        ("dog omni", "dog diagonal", "line 12, column 5: a hex board has no diagonal moves"),
        ("dog omni", "dog omin", "line 12, column 9: expected `omni`"),
        ("dog omni", "bird omni", "line 13, column 5: the bird is described twice"),
        (
            "distance 2,",
            "distance 1000000,",
            "line 12, column 5: a range of 1000000 spans over 256 cells",
        ),
        ("Ann Ben", "Ann ann", "line 4, column 1: both players have the same name"),
        ("SCORE 4", "REMOVE", "line 5, column 30: REMOVE and POINT_CONFLICT rule each other out"),
        (
            "TURN_LIMIT 5",
            "TURN_LIMIT 5000",
            "line 5, column 28: expected a whole number from 1 to 3000",
        ),
        ("Locations :", "Rules : Locations :", "line 6, column 1: this section is empty"),
        ("nest */", "nest", "line 1, column 1: this comment has no `*/`"),
        ("/* nest", &"/*".repeat(101), "at most 100 deep"),
        ("xMax : 0  yMax : 6", "", "line 4, column 1: expected `xMax` or `yMax`"),
        ("Players", &"\n".repeat(1 << 20), "at most 1 MiB"),
    ] {
        assert!(MAP.contains(right), "{right}");
        assert_refused(&with_map(MAP.replacen(right, wrong, 1)), PLAY, &["own.egc", problem]);
    }
}

#[test]
fn a_file_that_is_cut_anywhere_is_played_or_refused() {
    for end in (0..MAP.len()).step_by(7) {
        let run = with_map(&MAP[..end]).run(PLAY);
        assert!(
            run.status == Some(0) || (run.status == Some(2) && run.stderr.contains("own.egc")),
            "{run:?}"
        );
    }
}

#[test]
fn an_error_far_into_a_line_is_quoted_with_a_mark_under_it() {
    let map = format!("/* {} */ Coordinate type : round", "é".repeat(300));
    let said = with_map(&map).run(PLAY).assert_status(2).stderr;
    let [.., quoted, mark] = said.lines().collect::<Vec<_>>()[..] else { panic!("{said}") };
    assert_eq!(String::from_iter(quoted.chars().skip(mark.len() - 1)), "round", "{said}");
}

#[test]
fn options_of_other_games_are_refused() {
    for (option, problem) in [
        ("-s 9", "for Battleship"),
        ("--rule wrap=no", ".egc file"),
        ("-p3 random", "has 2 seats"),
        ("-p3 heat", "`heat` plays filler, and this is escape"),
        ("--rule wrap=maybe", "`wrap=yes` or `wrap=no`"),
        ("--game filler", "is for escape"),
    ] {
        assert_refused(&with_map(MAP), &format!("{PLAY} {option}"), &[problem]);
    }
}
