//! Battleship.

use anyhow::anyhow;
use arena_games::battleship::{
    Battleship, Header, LayoutGenerator, MapDraft, NAME, RuleName, parse_rule, read_map,
};
use arena_maps::BATTLESHIP as MAPS;
use arena_players::{kits, registry};
use arena_site::Document;
use strum::VariantNames;

use super::spec::{GameSpec, LoadedGame, MapChanges, MapSource};
use super::trials;

pub const SPEC: GameSpec = GameSpec {
    name: NAME,
    maps: MAPS.names,
    recognises: |_, _| false,
    load: |source, changes| {
        let (generator, seed) = generator(source, changes)?;
        let rules = generator.map().to_string();
        Ok(LoadedGame { rules, game: Box::new(Battleship(generator)), seed })
    },
    rules: RuleName::VARIANTS,
    check_rule: |text| parse_rule(text).map(drop).map_err(anyhow::Error::msg),
    players: registry::BATTLESHIP,
    kits: &kits::BATTLESHIP,
    protocol: Document { markdown: include_str!("../../protocol.md"), sections: &[] },
    trials: trials::BATTLESHIP,
    baselines: &["hunter", "parity", "density"],
};

/// A generator of layouts for the map, and the seed if that came with it.
pub fn generator(
    source: MapSource<'_>,
    changes: MapChanges<'_>,
) -> anyhow::Result<(LayoutGenerator, Option<u64>)> {
    let (mut draft, seed): (MapDraft, _) = match source {
        MapSource::BuiltIn(name) => {
            (read_map(MAPS.text(name).unwrap_or_default().as_bytes())?, None)
        }
        MapSource::File(bytes) => (read_map(bytes)?, None),
        MapSource::Log(reader, title) => {
            let header = Header::read(reader, title)?;
            (header.map.as_ref().clone().into(), header.common.seed)
        }
    };
    draft.size = changes.size.or(draft.size);
    draft.fleet = changes.fleet.cloned().unwrap_or(draft.fleet);
    for text in changes.rules {
        draft.rules.set(parse_rule(text).map_err(|problem| anyhow!("--rule {text}: {problem}"))?);
    }
    let generator = LayoutGenerator::new(draft.finish()?).map_err(|error| {
        anyhow!("{error}; take a larger board (-s), or fewer or smaller ships (--fleet)")
    })?;
    Ok((generator, seed))
}
