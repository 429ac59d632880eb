//! Maps that are wrong, and fleets that cannot fit.

use crate::support::Scratch;
use crate::support::scripted::assert_refused;

const PLAY: &str = "referee -p1 random -p2 random";

#[track_caller]
fn assert_bad_map(text: impl AsRef<[u8]>, parts: &[&str]) {
    let scratch = Scratch::with_file("my.map", text);
    assert_refused(&scratch, &format!("{PLAY} -f my.map"), &[&["my.map: "], parts].concat());
}

#[test]
fn a_wrong_word_gets_its_line_and_column_the_line_itself_and_what_was_expected() {
    for (line, column, expected) in [
        ("shp skiff 2", 1, "did you mean `ship`?"),
        ("  rule tuoching no", 8, "did you mean `touching`?"),
        ("rule touching corner", 15, "did you mean `corners`?"),
        ("rule again", 11, "`no` or `yes`"),
        ("rule shots none", 12, "a count from 1, or `salvo`"),
        ("rule again yes please", 16, "the end of the line"),
        ("size 27", 6, "1 to 26"),
        ("size 5 0", 8, "1 to 26"),
        ("ship sk!ff 2", 6, "letters, digits and `-`"),
        ("ship skiff", 11, "a length or a shape"),
        ("ship skiff 0", 12, "a length from 1 to 26"),
        ("ship skiff 2 SSS", 12, "expected 3"),
        ("ship skiff S./.S", 12, "one piece"),
        ("land 4B", 6, "a cell such as"),
        ("..X.", 3, "`.` for water or `^` for land"),
        ("..#..", 3, "land is `^`"),
        ("#...#", 5, "land is `^`"),
    ] {
        let place = format!("line 3, column {column}: ");
        let quoted = format!("\n    {line}\n    {:>column$}\n", '^');
        assert_bad_map(format!("# Mine\n\n{line}\n"), &[&place, expected, &quoted]);
    }
}

#[test]
fn a_row_that_starts_with_a_hash_is_not_lost_as_a_comment() {
    for (map, place) in [
        ("......\n##....\n#.....\n......\n", "line 2, column 1"),
        ("#.....\n......\n", "line 1, column 1"),
        (". . . .\n. . . .\n  # . . .\n", "line 3, column 3"),
        ("......\n######\n......\n", "line 2, column 1"),
        ("size 6\n#.....\n", "line 2, column 1"),
        ("#.....\n##....\n#.....\n", "line 2, column 1"),
    ] {
        assert_bad_map(map, &[place, "land is `^`, and `#` starts a comment"]);
    }
}

#[test]
fn a_comment_that_looks_like_a_row_is_still_a_comment() {
    let comments = "######\n# Bay\n######\n......\n# .....\n#......\n# ......\n#\n..^...\n######\n";
    let log = Scratch::with_file("my.map", comments).run(&format!("{PLAY} -f my.map")).ok();
    assert!(log.contains("size 2 6\n"), "{log}");
}

#[test]
fn a_ragged_or_oversized_grid_is_refused() {
    assert_bad_map("....\n...\n", &["line 2, column 4", "shorter"]);
    assert_bad_map("....\n.....\n", &["line 2, column 5", "longer"]);
    assert_bad_map(".".repeat(27), &["line 1, column 27", "26 columns"]);
    assert_bad_map("..\n".repeat(27), &["line 27", "26 rows"]);
}

#[test]
fn lines_that_contradict_each_other_are_refused() {
    assert_bad_map("size 5\nship a 2\nship A 3\n", &["line 3", "already a ship called `a`"]);
    assert_bad_map("size 5\nrule again no\nrule again yes\n", &["line 3", "line 2 has set"]);
    assert_bad_map("size 3\n..\n..\n", &["line 1", "the grid is 2x2"]);
    assert_bad_map("size 3\nland D1\n", &["D1 is off the 3x3 board"]);
}

#[test]
fn a_file_that_is_no_map_is_refused() {
    assert_bad_map("", &["no board", "size 10"]);
    assert_bad_map("ship skiff 2\n", &["no board"]);
    assert_bad_map(b"\x89PNG\r\n\x1a\n\0\0", &["line 1"]);
    assert_bad_map("x".repeat(200_000), &["line 1", "128 KiB"]);
}

#[test]
fn a_map_that_is_not_there_is_refused() {
    let scratch = Scratch::new();
    assert_refused(&scratch, &format!("{PLAY} -f rusian"), &["built-in map `russian`?"]);
    assert_refused(&scratch, &format!("{PLAY} -f absent.map"), &["absent.map", "no such file"]);
    assert_refused(&scratch, &format!("{PLAY} -f ."), &["is a folder"]);
}

#[test]
fn a_fleet_that_cannot_fit_is_refused() {
    let scratch = Scratch::new();
    for (options, problem) in [
        ("-s 4 --fleet 5", "the carrier (5 cells) fits nowhere on the 4x4 board"),
        ("-s 2 --fleet 2,2,1", "the fleet has 5 cells"),
        ("-s 3 --fleet 3,3,1 --rule touching=no", "does not fit"),
        ("-s 3 --fleet SS/SS,SS/SS", "does not fit"),
        // The cells add up, but no 4-by-1 tiling of a 10-by-10 board exists.
        (&format!("--fleet {}", ["4"; 25].join(",")), "10x10 board"),
    ] {
        assert_refused(&scratch, &format!("{PLAY} {options}"), &[problem, "-s", "--fleet"]);
    }
    assert_bad_map("ship raft 3\n.^.\n^..\n..^\n", &["the raft (3 cells) fits nowhere"]);
    assert_bad_map("^^\n^^\n", &["fits nowhere"]);
}
