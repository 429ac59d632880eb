//! Escape.

use std::sync::Arc;

use anyhow::{bail, ensure};
use arena_games::escape::{Escape, Header, NAME, read_egc};
use arena_maps::ESCAPE as MAPS;
use arena_players::{kits, registry};
use arena_site::Document;

use super::spec::{GameSpec, LoadedGame, MapChanges, MapSource};
use super::trials;
use crate::console;

/// More than these would only bury the first ones.
const MAX_WARNINGS: usize = 20;

const NO_RULES: &str = "the rules of Escape are in its .egc file; leave out --rule";

pub const SPEC: GameSpec = GameSpec {
    name: NAME,
    maps: MAPS.names,
    recognises: |path, _| path.extension().is_some_and(|own| own.eq_ignore_ascii_case("egc")),
    load,
    rules: &[],
    check_rule: |_| bail!(NO_RULES),
    players: registry::ESCAPE,
    kits: &kits::ESCAPE,
    protocol: Document {
        markdown: include_str!("../../docs/escape.md"),
        sections: &["Rules", "Writing a bot"],
    },
    trials: trials::ESCAPE,
    // It wins every game against `random`, so the middle between the two would never settle.
    baselines: &["runner"],
};

fn load(source: MapSource<'_>, changes: MapChanges<'_>) -> anyhow::Result<LoadedGame> {
    changes.refuse_battleship_options()?;
    ensure!(changes.rules.is_empty(), NO_RULES);
    let read = |bytes: &[u8]| {
        let (map, warnings) = read_egc(bytes)?;
        for warning in warnings.iter().take(MAX_WARNINGS) {
            console::warn(warning);
        }
        anyhow::Ok((Arc::new(map), None))
    };
    let (map, seed) = match source {
        MapSource::BuiltIn(name) => read(MAPS.text(name).unwrap_or_default().as_bytes())?,
        MapSource::File(bytes) => read(bytes)?,
        MapSource::Log(reader, _) => {
            Header::read(reader).map(|header| (header.map, header.common.seed))?
        }
    };
    Ok(LoadedGame { rules: map.to_string(), game: Box::new(Escape(map)), seed })
}
