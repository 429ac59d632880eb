//! Layouts for a bot to fire at: a file of them, or those that one player placed in a log.

use std::collections::BTreeSet;
use std::io::Read;

use arena_text::{FileError, Lines, one_of, printable};

use super::answer::read_layout;
use super::layout::Layout;
use super::log::{Header, LogEntry};
use super::map::Map;
use super::replay::BattleshipReplay;
use crate::log::{LogReader, is_title};

const MAX_LINES: u64 = 200_000;
const MAX_LOGGED_LAYOUTS: usize = 200_000;
/// How many of a log's names a message lists.
const MAX_NAMES: usize = 20;

/// The fleet of each line, or `None` where it says `random`.
pub fn read_layouts(map: &Map, source: impl Read) -> Result<Vec<Option<Layout>>, FileError> {
    let (mut lines, mut layouts) = (Lines::new(source), Vec::new());
    while lines.advance()? {
        let line = lines.current();
        if line.number > MAX_LINES {
            return Err(line.error(format!("a file of layouts can have at most {MAX_LINES} lines")));
        }
        match line.text.split('#').next().unwrap_or_default().trim() {
            "" => {}
            title if is_title(title) => {
                return Err(line.error("this is a log; say whose fleets with `--placed-by NAME`"));
            }
            random if random.eq_ignore_ascii_case("random") => layouts.push(None),
            ships => {
                let layout =
                    read_layout(map, ships).map_err(|refusal| line.error(refusal.problem))?;
                layouts.push(Some(layout));
            }
        }
    }
    if layouts.is_empty() {
        return Err(FileError::of_file(
            "it has no layout; write one a line, such as `A1-A5 C1-C4 …`",
        ));
    }
    Ok(layouts)
}

/// The fleets that the player of this `name` placed in a log, in their order.
pub fn read_logged_layouts(
    map: &Map,
    source: impl Read,
    name: &str,
) -> Result<Vec<Layout>, FileError> {
    let (mut reader, mut layouts, mut names) =
        (LogReader::new(source), Vec::new(), BTreeSet::new());
    // A log has `_` for a space.
    let (name, mut next) = (name.replace(' ', "_"), Some(reader.seek_game(1)?));
    while let Some(title) = next {
        let header = Header::read(&mut reader, &title)?;
        let (mut game, players) = (BattleshipReplay::new(&header), &header.common.players);
        while game.state().seats().any(|seat| game.state().awaits_fleet(seat))
            && let Some(entry) = reader.next_entry(&mut game)?
        {
            let LogEntry::Place(seat, hulls) = entry else { continue };
            if players[seat] == name {
                let misfit = |error| {
                    let cure = "give the log's own map, or a log of one map";
                    reader.line().error(format!("this fleet does not fit: {error}; {cure}"))
                };
                layouts.push(Layout::new(map, &hulls).map_err(misfit)?);
            } else if names.len() < MAX_NAMES {
                names.insert(players[seat].clone());
            }
        }
        if layouts.len() > MAX_LOGGED_LAYOUTS {
            let problem =
                format!("at most {MAX_LOGGED_LAYOUTS} fleets are taken; cut the log here");
            return Err(reader.line().error(problem));
        }
        next = reader.next_game()?;
    }
    if layouts.is_empty() {
        let (name, names) =
            (printable(&name, 100), Vec::from_iter(names.iter().map(String::as_str)));
        return Err(FileError::of_file(match names[..] {
            [] => "nobody placed a fleet in it".to_owned(),
            _ => format!("`{name}` placed no fleet in it; take {}", one_of(&names)),
        }));
    }
    Ok(layouts)
}
