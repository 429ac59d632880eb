//! A file of layouts, for a bot to fire at.

use std::io::Read;

use arena_text::{FileError, Lines};

use super::answer::read_layout;
use super::layout::Layout;
use super::map::Map;

const MAX_LINES: u64 = 200_000;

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
