//! Parsers read back what we write, and nothing makes them panic.

use arena_games::battleship::{
    CellValues, Header, InputParser, LogEntry, Size, read_layout, read_map,
};
use arena_games::{LogReader, Purpose, Rng};
use arena_text::push_line;
use arena_text::syntax::parse_line;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::driver::{Answer, legal, play, replay};
use crate::maps::{any_map, generator, map, playable};
use crate::seeded;
use crate::whole_games::{erratic_game, setup};

/// Words that get past a parser's first check, and those at the edges of what it takes.
const WORDS: &str = "\
    log size rule ship land player place placed shot note heat fault out end game \
    seat fire result incoming seen reveal hit miss sunk ready random p1 p2 p4 p2: A1 Z26 A0 A27 é1 \
    A1-A2 A1-Z1 A1,A1 A1, - ship=s0 ship= cells=Z26 cells= winner=none = 0 1 26 27 -1 1e999 \
    4294967296 99999999999999999999 S SS/S. / .^ … # \u{feff} \u{a0} \u{1b} \0 \r \n";

fn junk() -> impl Strategy<Value = Vec<u8>> {
    let word = select(Vec::from_iter(WORDS.split(' '))).prop_map(|word| word.as_bytes().to_vec());
    let piece = prop_oneof![9 => word, 1 => vec(any::<u8>(), 0..6)];
    vec(piece, 0..4).prop_map(|pieces| pieces.join(&b' '))
}

/// Words to overwrite, and what with.
fn damage() -> impl Strategy<Value = Vec<(Index, Vec<u8>)>> {
    vec((any::<Index>(), junk()), 24)
}

/// One copy of `text` for each change, because most parsers stop at the first error.
fn damaged<'a>(text: &'a str, damage: &'a [(Index, Vec<u8>)]) -> impl Iterator<Item = Vec<u8>> {
    damage.iter().map(|(position, junk)| {
        let words: Vec<_> = text.split_inclusive([' ', '\n']).map(str::as_bytes).collect();
        let (before, after) = words.split_at(position.index(words.len()));
        let separator = &after[0][after[0].len() - 1..];
        [before, &[junk, separator], &after[1..]].concat().concat()
    })
}

fn is_printable(text: &str) -> bool {
    !text.contains(|mark: char| mark.is_control() && mark != '\n')
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_map_reads_back(written in any_map(1..=26, 8)) {
        prop_assert_eq!(map(&written.to_string()), written);
    }

    #[test]
    fn a_layout_reads_back(map in playable(4..=26, 4), seed: u64) {
        let layout = generator(&map).generate(&mut Rng::new(seed, Purpose::Player));
        prop_assert_eq!(read_layout(&map, &layout.to_string()), Ok(layout));
    }

    #[test]
    fn heat_on_any_scale_reads_back(
        numbers in vec(prop_oneof![0.0..9.0, 0.0..f64::MAX, 0.0..1e-6], 6),
    ) {
        let size = Size::new(2, 3).unwrap();
        let mut heat = CellValues::zero(size);
        size.cells().zip(numbers).for_each(|(cell, number)| heat[cell] = number);
        let text = heat.to_string();
        prop_assert!(text.len() < 6 * 26, "{text}");
        prop_assert_eq!(CellValues::parse(size, text.split(' ')), Ok(heat));
    }

    #[test]
    fn a_log_reads_back_to_the_same_bytes(map in playable(3..=6, 3), setup in setup()) {
        let log = erratic_game(&map, setup).log;
        let mut reader = LogReader::new(log.as_bytes());
        let title = reader.seek_game(1).unwrap();
        let mut again = Header::read(&mut reader, &title).unwrap().to_string();
        while reader.next_line().unwrap() {
            let entry = parse_line(&reader.line().text, |line| LogEntry::parse_if_known(&map, line));
            push_line!(again, "{}", entry.unwrap().unwrap().show(&map));
        }
        prop_assert_eq!(again, log);
    }

    #[test]
    fn a_damaged_map_is_refused_at_a_line_or_read_as_a_sound_map(
        written in any_map(1..=26, 4), damage in damage(),
    ) {
        for bytes in damaged(&written.to_string(), &damage) {
            match read_map(&bytes[..]).map(|draft| draft.finish()) {
                Err(error) => {
                    prop_assert!(error.line.is_some() && is_printable(&error.to_string()));
                }
                Ok(Ok(read)) => prop_assert_eq!(map(&read.to_string()), read),
                Ok(Err(_)) => {}
            }
        }
    }

    #[test]
    fn a_damaged_log_causes_no_panic_and_a_printable_error(
        map in playable(3..=4, 2), setup in setup(), damage in damage(),
    ) {
        for bytes in damaged(&erratic_game(&map, setup).log, &damage) {
            if let Err(error) = replay(&bytes).and_then(|(_, ending)| ending) {
                prop_assert!(is_printable(&error.to_string()), "{error:?}");
            }
        }
    }

    #[test]
    fn damaged_bot_input_causes_no_panic_and_a_printable_error(
        map in playable(3..=4, 2), setup in setup(), damage in damage(),
    ) {
        for bytes in damaged(&erratic_game(&map, setup).sent[0], &damage) {
            let mut parser = InputParser::default();
            for line in String::from_utf8_lossy(&bytes).lines() {
                if let Err(problem) = parser.read_line(line) {
                    prop_assert!(is_printable(&problem), "{problem:?}");
                }
            }
        }
    }

    #[test]
    fn any_answers_leave_a_printable_log_that_verifies(
        map in playable(3..=5, 2), setup in setup(), mut lines in vec(junk(), 40),
    ) {
        let mut rng = Rng::new(setup.2, Purpose::Player);
        lines.iter_mut().for_each(|line| line.retain(|&byte| byte != b'\n'));
        let game = play(&generator(&map), setup, |asked| {
            let junk = lines.pop_if(|_| rng.below(2) == 0);
            junk.map_or_else(|| legal(asked, &mut rng), Answer::Line)
        });
        prop_assert!(is_printable(&game.log), "{:?}", game.log);
        prop_assert!(is_printable(&game.sent.concat()), "{:?}", game.sent);
        let (_, ending) = replay(game.log.as_bytes()).unwrap();
        prop_assert!(ending.is_ok(), "{ending:?} in\n{}", game.log);
    }
}
