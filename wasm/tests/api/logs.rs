//! Reading logs, however they were saved.

use arena_wasm::LogFile;

const LOGS: [&str; 3] = [
    include_str!("../../../tests/formats/version-1.log"),
    include_str!("../../../tests/formats/version-1-filler.log"),
    include_str!("../../../tests/formats/version-1-escape.log"),
];

fn pages(bytes: impl Into<Vec<u8>>) -> Vec<String> {
    let log = LogFile::read(bytes.into()).unwrap();
    assert_eq!(log.damage(), None);
    (1..=log.count()).map(|number| log.game(number).unwrap().html()).collect()
}

#[test]
fn every_game_of_a_log_is_the_same_in_any_encoding_and_with_any_line_ends() {
    let log = LOGS.concat();
    let expected = pages(log.clone());
    assert!(expected.len() >= LOGS.len());
    for mark in ["", "\u{feff}"] {
        for end in ["\n", "\r\n", "\r"] {
            let text = format!("{mark}{}", log.replace('\n', end));
            let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
            for bytes in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), Vec::from(&*text)] {
                assert!(pages(bytes) == expected, "{mark:?} {end:?}");
            }
        }
    }
}

#[test]
fn damage_costs_only_the_rest_of_its_game_or_of_the_list() {
    let damaged = LOGS[0].replacen("\nshot p1", "\nshot p4", 1);
    let log = LogFile::read([&damaged, LOGS[1], "log filler\n"].concat().into()).unwrap();
    assert!(log.game(1).unwrap().html().contains("The log is damaged: line "));
    assert!(!log.game(log.count()).unwrap().html().contains("The log is damaged"));
    assert!(log.damage().unwrap().starts_with("line "));
    for number in [0, log.count() + 1] {
        assert!(log.game(number).err().unwrap().starts_with("there is no game"));
    }
}

#[test]
fn a_log_that_is_cut_off_anywhere_is_shown_or_refused() {
    for log in LOGS {
        let is_shown = |length| {
            let log = LogFile::read(log.as_bytes()[..length].into());
            log.and_then(|log| log.game(log.count())).map(|game| game.html()).is_ok()
        };
        let shown = Vec::from_iter((0..log.len()).step_by(log.len() / 50).map(is_shown));
        assert!(matches!(shown[..], [false, .., true]));
    }
}
