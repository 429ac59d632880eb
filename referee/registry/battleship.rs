//! Battleship: its maps, and the words for changing one.

use anyhow::{Context, anyhow, ensure};
use arena_games::battleship::{
    Battleship, Fleet, Header, LayoutGenerator, MapDraft, NAME, Rule, RuleName, Shape, Size,
    read_map,
};
use arena_games::syntax::{line_end, parse_line};
use arena_games::text::printable;
use arena_players::{kits, registry};
use strum::VariantNames;

use super::{GameSpec, LoadedGame, MapChanges, MapSource, Maps, maps};

const MAPS: Maps<7> =
    maps!(".map": "classic", "russian", "salvo", "islands", "sheep7", "sheep9", "sheep11");

pub const SPEC: GameSpec = GameSpec {
    name: NAME,
    maps: &MAPS.names,
    recognises: |_, _| false,
    load: |origin, changes| {
        let (generator, seed) = generator(origin, changes)?;
        Ok(LoadedGame {
            rules: generator.map().to_string(),
            game: Box::new(Battleship(generator)),
            seed,
        })
    },
    rules: RuleName::VARIANTS,
    check_rule: |text| rule(text).map(drop),
    players: registry::BATTLESHIP,
    kits: &kits::BATTLESHIP,
};

/// The text of the built-in map with this name.
pub fn built_in_map(name: &str) -> Option<&'static str> {
    MAPS.text(name)
}

pub fn built_in_names() -> &'static [&'static str] {
    SPEC.maps
}

/// A dealer for the map, and the seed if that came with it.
pub fn generator(
    origin: MapSource<'_>,
    changes: &MapChanges,
) -> anyhow::Result<(LayoutGenerator, Option<u64>)> {
    let (mut draft, seed): (MapDraft, _) = match origin {
        MapSource::BuiltIn(name) => {
            (read_map(built_in_map(name).unwrap_or_default().as_bytes())?, None)
        }
        MapSource::File(bytes) => (read_map(bytes)?, None),
        MapSource::Log(stream, title) => {
            let header = Header::read(stream, title)?;
            (header.map.as_ref().clone().into(), header.common.seed)
        }
    };
    draft.size = changes.size.or(draft.size);
    draft.fleet = changes.fleet.clone().unwrap_or(draft.fleet);
    for text in &changes.rules {
        draft.rules.set(rule(text).with_context(|| format!("--rule {text}"))?);
    }
    let generator = LayoutGenerator::new(draft.finish()?).map_err(|error| {
        anyhow!("{error}; take a larger board (-s), or fewer or smaller ships (--fleet)")
    })?;
    Ok((generator, seed))
}

pub fn size(text: &str) -> Result<Size, &'static str> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok();
    let size = side(rows).zip(side(columns)).and_then(|(rows, columns)| Size::new(rows, columns));
    size.ok_or("expected N or ROWSxCOLUMNS, each from 1 to 26, such as 9 or 8x12")
}

pub fn fleet(text: &str) -> anyhow::Result<Fleet> {
    let shape = |ship: &str| {
        let ship = ship.trim();
        ship.parse::<Shape>().map_err(|error| anyhow!("at `{}`: {error}", printable(ship, 32)))
    };
    Ok(Fleet::of_shapes(text.split(',').map(shape).collect::<anyhow::Result<Vec<_>>>()?)?)
}

pub fn rule(text: &str) -> anyhow::Result<Rule> {
    ensure!(text.contains('='), "expected NAME=VALUE, such as touching=no");
    let words = text.replacen('=', " ", 1);
    Ok(parse_line(&words, (Rule::parse, line_end))?.0)
}
