//! The public page, the private ones, and the CSV.

use std::collections::BTreeMap;

use super::{RULES, bot, league_of, row, show};
use crate::support::{Scratch, assert_contains};

/// A page, and the replays that it links to.
fn with_replays(scratch: &Scratch, folder: &str, page: &str) -> (String, Vec<String>) {
    let page = scratch.read(&format!("{folder}/{page}"));
    let links = page.split("href=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
    let links = links.filter(|link| !link.starts_with('#'));
    let replays = links.map(|link| scratch.read(&format!("{folder}/{link}"))).collect();
    (page, replays)
}

#[test]
fn only_an_entrant_sees_what_their_bot_and_its_build_wrote() {
    let scratch = league_of(&[]);
    for name in ["ann", "ben"] {
        let crash = format!("[ $game = 9 ] && echo {name}-stderr >&2 && exit 1");
        scratch.shell(&format!("mkdir {name}")).ok();
        scratch.write(&format!("{name}/bot.sh"), bot(&format!("echo '# {name}-note'; {crash}")));
        let commands = format!("build = 'echo {name}-compiler'\nrun = 'sh bot.sh'\n");
        scratch.write(&format!("{name}/bot.toml"), commands);
    }
    scratch.run("referee league add term ann ben").ok();
    scratch.run("referee league run term -n 200").ok();
    scratch.write("ann/bot.sh", "echo ann-rejected >&2");
    scratch.run("referee league add term ann").assert_status(1);
    scratch
        .run("referee league show term --all-versions --report table.html --feedback private")
        .ok();

    let (page, replays) = with_replays(&scratch, ".", "table.html");
    assert_eq!(page.matches("Rating over time: v1 at").count(), 4);
    assert!(replays.len() >= 4 && page.contains("Loses to ") && page.contains("Beats "));
    let public = scratch.shell("cat table.html table-replays/*").ok();
    for secret in ["-stderr", "-note", "-compiler", "-rejected"] {
        assert!(
            !public.contains(&format!("ann{secret}")) && !public.contains(&format!("ben{secret}"))
        );
    }

    let (page, replays) = with_replays(&scratch, "private", "ann.html");
    for part in [
        "ann-stderr",
        "ann-compiler",
        "ann-rejected",
        "Version 2 was rejected",
        "Watch that game",
        "Loses to <bdi>ben v1",
        "Loses to <bdi>hunter",
        "of its shots hit",
        "the same opponents hit with",
    ] {
        assert_contains(&page, part);
    }
    assert!(replays.iter().all(|replay| replay.contains("ann-note")));
    let all_of_ann = scratch.shell("cat private/ann.html private/ann-replays/*").ok();
    assert!(["ben-stderr", "ben-note", "ben-compiler"].iter().all(|it| !all_of_ann.contains(it)));
}

#[test]
fn shooting_and_hiding_are_the_shares_of_shots_that_hit() {
    // On a board of two cells and one ship that fills it, every shot hits.
    let scratch = Scratch::with_file("ann.sh", bot(":"));
    scratch.run(&format!("referee league init term {}", RULES.replace("-s 3", "-s 1x2"))).ok();
    scratch.shell("referee league add term ann.sh && referee league run term -n 20").ok();
    scratch.run("referee league show term --feedback private").ok();
    assert_contains(&scratch.read("private/ann.html"), "<b>100.0%</b> of its shots hit");

    // Who meets whom depends on the order in which sets end, so the bots note what they are told.
    let scratch = Scratch::new();
    scratch.run(&format!("referee league init term {RULES} --no-sandbox")).ok();
    for (name, fleet) in [("ann", "A1-A2"), ("ben", "C2-C3")] {
        let told = scratch.path(&format!("{name}.told"));
        let note = format!("result | incoming) echo $word $rest >> '{}' ;;\n", told.display());
        let source = bot(":").replace("echo random", &format!("echo {fleet}"));
        let source = source.replace("word _", "word rest").replace("esac", &(note + "esac"));
        scratch.write(&format!("{name}.sh"), source);
    }
    scratch.shell("referee league add term ann.sh ben.sh && rm ann.told ben.told").ok();
    scratch.run("referee league run term -n 100").ok();
    scratch.run("referee league show term --feedback private").ok();
    for name in ["ann", "ben"] {
        let told = scratch.read(&format!("{name}.told"));
        for (word, figure) in [("result", "its shots"), ("incoming", "the shots at its fleets")] {
            let shots = Vec::from_iter(told.lines().filter(|line| line.starts_with(word)));
            let hits = shots.iter().filter(|shot| !shot.ends_with("miss")).count();
            let share = 100.0 * (hits as f64 / shots.len() as f64);
            let page = scratch.read(&format!("private/{name}.html"));
            assert_contains(&page, &format!("<b>{share:.1}%</b> of {figure} hit"));
        }
    }
}

#[test]
fn the_csv_has_the_results_against_each_baseline_and_names_stay_text() {
    let scratch = league_of(&[]);
    for name in ["=cmd()", "<b>/..", "_B____"] {
        scratch.run(&format!("referee league add term parity --name '{name}'")).ok();
    }
    scratch.run("referee league run term -n 60").ok();
    let results = show(&scratch, "term --report table.html --feedback private --csv marks.csv");
    let printed = scratch.run("referee league show term --csv").ok();
    assert_eq!(scratch.read("marks.csv"), format!("\u{feff}{printed}"));
    let mut reader = csv::Reader::from_reader(printed.as_bytes());
    let lines = Vec::from_iter(reader.deserialize::<BTreeMap<String, String>>().flatten());
    let line = lines.iter().find(|line| line["name"] == "'=cmd()").unwrap();
    let number = |column: &str| line[column].parse::<f64>().unwrap();
    assert_eq!((number("vs_random_games"), number("vs_hunter_games")), (10.0, 10.0));
    assert_eq!(
        row(&results, "=cmd()", 1)["wins"].as_f64(),
        Some(number("vs_random_wins") + number("vs_hunter_wins"))
    );
    assert_eq!(number("vs_hunter_score"), number("vs_hunter_wins") / 10.0);

    assert_contains(&scratch.read("table.html"), "&lt;b&gt;/..");
    assert_eq!(
        scratch.shell("cd private; LC_ALL=C ls *.html").ok(),
        "_B____.4.html\n_b____.html\n_cmd__.html\n"
    );
}
