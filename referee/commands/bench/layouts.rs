//! The file of `--layouts`.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, anyhow};
use arena_games::battleship::{Layout, Map, read_layout};
use arena_games::lines::{FileError, Lines, Source};

const MOST_LINES: u64 = 200_000;

/// The fleet of each line, or `None` where it says `random`.
pub fn read(path: &Path, map: &Map) -> anyhow::Result<Vec<Option<Layout>>> {
    let Source { name, reader } = Source::open(Some(path)).map_err(|problem| anyhow!(problem))?;
    read_lines(Lines::new(reader), map).context(name)
}

fn read_lines(mut lines: Lines<impl Read>, map: &Map) -> Result<Vec<Option<Layout>>, FileError> {
    let mut layouts = Vec::new();
    while lines.advance()? {
        let line = lines.current();
        if line.number > MOST_LINES {
            return Err(
                line.error(format!("a file of layouts can have at most {MOST_LINES} lines"))
            );
        }
        match line.text.split('#').next().unwrap_or_default().trim() {
            "" => {}
            random if random.eq_ignore_ascii_case("random") => layouts.push(None),
            ships => {
                let layout =
                    read_layout(map, ships).map_err(|refusal| line.error(refusal.problem))?;
                layouts.push(Some(layout));
            }
        }
    }
    if layouts.is_empty() {
        return Err(FileError::whole(
            "it has no layout; write one a line, such as `A1-A5 C1-C4 …`",
        ));
    }
    Ok(layouts)
}
