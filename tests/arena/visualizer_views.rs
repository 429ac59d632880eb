//! The visualizer's views, jumps and list of games.

use serde_json::{Value, json};

use crate::support::scripted::{assert_refused, play};
use crate::support::terminal::Terminal;
use crate::support::{LOG, Scratch, assert_contains, is_installed};
use crate::visualizer_analysis::duel;

fn with_log(log: impl AsRef<[u8]>) -> Scratch {
    Scratch::with_file("own.log", log)
}

#[test]
fn a_seat_sees_the_same_whatever_was_hidden_from_it() {
    let seen = |hidden: &str, seat: &str| {
        let game = play(
            "-s 2x4 --fleet 3,2 --rule announce=none",
            &["ready | A1-A3 B1-B2 | A2 | A3", hidden],
        );
        let shown = ["--plain", "--json"]
            .map(|form| format!("visualizer own.log -h --at 3 --seat {seat} {form}"));
        let scratch = with_log(game.log);
        shown.map(|line| scratch.run(&line).ok())
    };
    let (sunk, afloat) = ("ready | B1-B3 A2-A3 | # one | B4", "ready | A2-A4 B1-B2 | # two | B4");
    assert_eq!(seen(sunk, "p1"), seen(afloat, "p1"));
    assert_ne!(seen(sunk, "p2"), seen(afloat, "p2"));
    assert_refused(&with_log(duel()), "visualizer own.log --seat p3", &["has p1 to p2"]);
}

#[test]
fn a_bots_heat_stands_beside_the_true_one_on_the_same_scale() {
    let scratch = with_log(duel());
    let text = scratch.run("visualizer own.log --bot-heat --at 1").ok();
    let row = text.lines().find(|row| row.contains('<')).unwrap();
    assert_eq!(row.split_whitespace().collect::<String>(), "A!!<25252525A25<50*50*50*25");
    let data: Value =
        serde_json::from_str(&scratch.run("visualizer own.log -b --json").ok()).unwrap();
    assert_eq!(data["bot_heat"]["heat"], json!([[4.0, 1.0, 1.0, 1.0, 1.0]]));
    assert_eq!(data["bot_heat"]["true_heat"]["heat"], json!([[0.25, 0.5, 0.5, 0.5, 0.25]]));
}

#[test]
fn keys_jump_to_hits_sinkings_faults_and_poor_shots() {
    if !is_installed("tmux") {
        return;
    }
    let terminal = Terminal::running(with_log(duel() + LOG), "visualizer own.log --at 4");
    terminal.wait_for(&["Game 1 of 2", "Shot 4 of 5"]);
    terminal.press("W");
    let worst = "   1 anne fires at ben A1: miss  25%, best A2 50%  # try the edge";
    terminal.wait_for(&[worst, "before shot 1: % chance", "A 25<50★50★50★25"]);
    for (keys, shown) in [
        ("b", "anne's heat before shot 1"),
        ("b a", "p1 anne                 3     2       1.4  +0.6   85%  1"),
        ("a x", "Shot 2 of 5"),
        ("s", "Shot 5 of 5"),
        ("X", "Shot 3 of 5"),
        ("f", "no fault after this"),
        ("v", "As p1 sees it"),
        ("?", "the next sinking"),
        ("Escape", "As p1 sees it"),
        ("v v n f", "cora_lee timeout"),
    ] {
        terminal.press(keys);
        terminal.wait_for(&[shown]);
    }
}

#[test]
fn any_game_of_a_long_stream_can_be_picked_however_it_was_saved() {
    if !is_installed("tmux") {
        return;
    }
    let usual = duel().replace("try the edge", "🚢 é");
    let text = usual.repeat(700) + LOG + &usual.repeat(299).replacen("A4 sunk", "A5 sunk", 1);
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let wrong_line = text.lines().position(|line| line.contains("A5 sunk")).unwrap() + 1;
    for (bytes, line) in [
        (text.as_bytes(), "visualizer < own.log"),
        (windows.as_bytes(), "cat own.log | visualizer"),
        (&utf16, "visualizer own.log"),
    ] {
        let terminal = Terminal::running(with_log(bytes), line);
        terminal.wait_for(&["Game 1 of 1000 "]);
        terminal.press("g f");
        terminal.wait_for(&[">  701  anne – ben – cora_lee   11 moves  anne won (sunk)  2 faults"]);
        terminal.press("Enter End");
        terminal.wait_for(&["Game 701 of", "anne (p1) won in 7 shots"]);
        terminal.press("g 7 0 2 Enter End");
        terminal.wait_for(&[&format!("Shot 4 of 4  line {wrong_line}: as p2 placed")]);
        terminal.press("n q");
        terminal.assert_restored(0);
    }
}

#[test]
fn boards_of_every_size_keep_the_last_shot_in_sight_at_80_by_24() {
    if !is_installed("tmux") {
        return;
    }
    for (options, parts) in [
        ("", &["p1 random", "p2 hunter", "\n J ", "◄━━━"][..]),
        ("-p3 hunter -p4 hunter", &["p1 random", "p4 hunter-3", "\n J "]),
        ("-s 26", &["↑↓ scroll"]),
    ] {
        let line = format!(
            "referee -q -p1 random -p2 hunter --seed 1 {options} > own.log; visualizer own.log --at 0"
        );
        let terminal = Terminal::running(Scratch::new(), &line);
        terminal.wait_for(parts);
        terminal.press("End");
        terminal.wait_for(&[" won in "]);
        terminal.press("Home");
        for shot in 1..=8 {
            terminal.press("Right");
            let screen = terminal.wait_for(&[&format!("Shot {shot} of"), &format!("   {shot} ")]);
            let told = screen.lines().find(|row| row.contains("fires at")).unwrap();
            let cell = told.split(':').next().unwrap().rsplit(' ').next().unwrap();
            assert_contains(&screen, &format!("\n {} ", &cell[..1]));
        }
    }
}

#[test]
fn no_color_leaves_no_colour_and_loses_nothing() {
    if !is_installed("tmux") {
        return;
    }
    let screens = ["", "NO_COLOR=1"].map(|setting| {
        let terminal =
            Terminal::running(with_log(duel()), &format!("{setting} visualizer own.log -h --at 1"));
        // The last words, or the screen could be caught half drawn.
        let parts = ["exact", "best A2", "quit"];
        (terminal.wait_for(&parts), terminal.wait_for_styled(&parts).contains("8;5;"))
    });
    assert_eq!(screens[0].0, screens[1].0);
    assert_eq!((screens[0].1, screens[1].1), (true, false));
}

#[test]
fn an_endless_line_or_game_is_refused() {
    let scratch = with_log(LOG);
    for (flood, limit) in [("tr -d '\\n'", "at most 128 KiB"), ("cat", "at most 500000 lines")] {
        let run = scratch
            .shell(&format!("(head -n 23 own.log; yes | {flood}) | visualizer"))
            .assert_status(2);
        assert_contains(&run.stderr, limit);
    }
}
