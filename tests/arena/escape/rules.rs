//! Where pieces can go, and how games end, on boards that can be checked by eye.

use super::{events, play};
use crate::support::assert_contains;
use crate::support::scripted::lines_starting;

/// Where the dog of `p1` on `from` may go, in order.
#[track_caller]
fn ends(board: &str, from: &str, dog: &str, others: &str) -> String {
    let map =
        format!("{board} Locations: ({from}) player1 dog {others} Piece descriptors: dog {dog}");
    let sent = play(&map, ["", ""]).sent("p1");
    let own = lines_starting(&sent, &["legal"])
        .into_iter()
        .filter_map(|line| line.strip_prefix(&format!("legal {from} ")));
    let mut cells: Vec<(i32, i32)> = own
        .map(|cell| {
            cell.split_once(',').map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())).unwrap()
        })
        .collect();
    cells.sort_unstable();
    cells.iter().map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_shape_has_its_own_neighbours() {
    for (shape, from, expected) in [
        ("SQUARE", "0,0", "-1,-1 -1,0 -1,1 0,-1 0,1 1,-1 1,0 1,1"),
        ("ORTHOSQUARE", "0,0", "-1,0 0,-1 0,1 1,0"),
        ("HEX", "0,0", "-1,0 -1,1 0,-1 0,1 1,-1 1,0"),
        ("TRIANGLE", "-1,-1", "-1,-2 -1,0 0,-1"),
        ("TRIANGLE", "-1,0", "-2,0 -1,-1 -1,1"),
    ] {
        assert_eq!(
            ends(&format!("{shape} xMax: 0"), from, "omni [distance 1]", ""),
            expected,
            "{shape}"
        );
    }
}

#[test]
fn linear_pieces_keep_their_line_and_the_others_may_turn() {
    let corner = |shape: &str, dog| ends(&format!("{shape} xMax: 3 yMax: 3"), "1,1", dog, "");
    assert_eq!(corner("SQUARE", "linear [distance 2]"), "1,2 1,3 2,1 2,2 3,1 3,3");
    assert_eq!(corner("SQUARE", "orthogonal [distance 2]"), "1,2 1,3 2,1 2,2 3,1");
    assert_eq!(corner("SQUARE", "diagonal [distance 2]"), "1,3 2,2 3,1 3,3");
    assert_eq!(corner("ORTHOSQUARE", "linear [distance 2]"), "1,2 1,3 2,1 3,1");
    assert_eq!(corner("ORTHOSQUARE", "omni [distance 2]"), "1,2 1,3 2,1 2,2 3,1");
    let rays = ends("TRIANGLE xMax: 0", "2,5", "linear [distance 4]", "");
    assert_eq!(
        rays,
        "0,3 0,4 0,6 0,7 1,4 1,5 1,6 2,1 2,2 2,3 2,4 2,6 2,7 2,8 2,9 3,3 3,4 3,6 3,7 4,3 4,7"
    );
}

#[test]
fn attributes_decide_what_can_be_crossed() {
    let (friend, enemy) = ("(1,3) player1 cat", "(1,3) player2 cat");
    for (attributes, others, expected) in [
        ("distance 4", "(1,3) block", "1,2"),
        ("distance 4", "(1,3) exit", "1,2 1,3"),
        ("distance 4", enemy, "1,2"),
        ("distance 4", &format!("{enemy} Rules: remove"), "1,2 1,3"),
        ("distance 4", &format!("{friend} Rules: remove"), "1,2"),
        ("distance 4, unblock", "(1,3) block (1,4) exit", "1,2 1,4"),
        ("fly 4", "(1,2) block (1,3) exit (1,4) player2 cat", "1,3 1,5"),
        ("fly, distance 3", friend, "1,2 1,4"),
        ("distance 2, jump", friend, "1,2"),
        ("distance 3, jump", friend, "1,2 1,4"),
        ("distance 5, jump", &format!("{enemy} (1,5) player1 cat"), "1,2 1,4 1,6"),
        ("distance 5, jump", &format!("{enemy} (1,4) player1 cat"), "1,2"),
        ("distance 5, jump", "(1,3) block", "1,2"),
        ("distance 5, jump", "(1,3) exit", "1,2 1,3"),
    ] {
        let found = ends("SQUARE xMax: 1 yMax: 9", "1,1", &format!("omni [{attributes}]"), others);
        assert_eq!(found, expected, "{attributes} with {others}");
    }
}

/// A lane with an exit in the middle, and two pieces on each side of it.
fn lane(values: [u32; 2], rules: &str) -> String {
    format!(
        "ORTHOSQUARE xMax: 2 yMax: 5 Players: ann ben
         Locations: (1,3) exit (1,1) ann dog (2,1) ann dog (1,5) ben frog (2,5) ben frog
         Piece descriptors: dog linear [distance 4, value {}] frog linear [distance 4, value {}]
         Rules: {rules}",
        values[0], values[1]
    )
}

#[test]
fn a_refused_move_says_why() {
    let tries =
        "1,4 1,5 | 1,5 1,4 | 1,1 1,1 | 1,1 0,1 | 1,1 2,1 | 2,1 2,5 | 1,1 1,4 | 1,1 | (1, 1) (1, 2)";
    let expected = [
        "fault p1 illegal-move 1,4 1,5: there is no piece on 1,4",
        "fault p1 illegal-move 1,5 1,4: the frog on 1,5 is the opponent's",
        "fault p1 illegal-move 1,1 1,1: a piece must leave its cell",
        "fault p1 illegal-move 1,1 0,1: 0,1 is off the board",
        "fault p1 illegal-move 1,1 2,1: its own piece stands on 2,1",
        "fault p1 illegal-move 2,1 2,5: an enemy stands on 2,5, and this map has neither REMOVE nor POINT_CONFLICT",
        "fault p1 illegal-move 1,1 1,4: the dog has no linear path within 4 steps",
        "fault p1 bad-reply a move is two cells, as `3,3 4,5`",
        "move p1 1,1 1,2",
        "end winner=p1 reason=forfeit",
    ];
    assert_eq!(events(&play(&lane([1, 1], "score 9"), [tries, ""]).log), expected);
}

#[test]
fn games_end_by_score_by_turns_and_when_a_side_cannot_move() {
    for (values, rules, scripts, end) in [
        (
            [3, 1],
            "score 3",
            ["1,1 1,3", ""],
            "anne (p1) won, at 3 to 0; it reached the winning score",
        ),
        (
            [1, 2],
            "turn_limit 1",
            ["1,1 1,3", "1,5 1,3"],
            "ben (p2) won, at 2 to 1; it led after 1 turn",
        ),
        ([2, 2], "turn_limit 1", ["1,1 1,3", "1,5 1,3"], "A draw after 1 turn, at 2 points each"),
        (
            [5, 1],
            "remove",
            ["1,1 1,3 | 2,1 2,2", "2,5 2,4 | 2,4 2,2"],
            "ben (p2) won, at 0 to 5; anne (p1) has no piece left",
        ),
    ] {
        assert_contains(&play(&lane(values, rules), scripts).stderr, end);
    }
    let walled_in = "HEX xMax: 1 yMax: 3 Locations: (1,1) player1 dog (1,2) block Piece descriptors: dog omni [distance 9]";
    assert_eq!(events(&play(walled_in, ["", ""]).log), ["end winner=p2 reason=stuck"]);
}

#[test]
fn a_conflict_costs_the_survivor_what_the_loser_was_worth_and_scores_nothing() {
    for (values, rule, left) in [
        ([5, 2], "point_conflict", Some("piece p1 dog 2,5 value=3")),
        ([2, 5], "point_conflict", Some("piece p2 frog 2,5 value=3")),
        ([2, 2], "point_conflict", None),
        ([2, 5], "remove", Some("piece p1 dog 2,5 value=2")),
    ] {
        let sent = play(&lane(values, rule), ["2,1 2,5", ""]).sent("p2");
        assert_eq!(
            lines_starting(&sent, &["piece"]).into_iter().find(|line| line.contains("2,5")),
            left
        );
        assert_contains(&sent, "score 0 0\n");
    }
}

#[test]
fn a_map_with_no_turn_limit_gets_one() {
    let map = "SQUARE xMax: 0 Locations: (0,0) player1 dog (9,9) player2 dog Piece descriptors: dog omni [fly 1]";
    let to_and_fro =
        |one: &str, other: &str| format!("{one} {other} | {other} {one} | ").repeat(150);
    let game = play(map, [&to_and_fro("0,0", "0,1"), &to_and_fro("9,9", "9,8")]);
    assert_eq!(events(&game.log).len(), 401);
    assert_contains(&game.log, "end winner=none reason=draw");
}

#[test]
fn a_seat_is_sent_the_map_the_position_and_its_legal_moves() {
    let game = play(
        &lane([3, 1], "score 3 turn_limit 9"),
        ["# wait | 2,1 2,2 | 1,1 1,3", "1,5 1,5 | 1,5 1,4"],
    );
    insta::assert_snapshot!(game.record(&["p2"]));
}
