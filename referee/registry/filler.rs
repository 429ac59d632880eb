//! Filler.

use anyhow::{Context, anyhow};
use arena_games::filler::{BUILT_IN_MAPS, Filler, Header, Map, NAME, OutputFormat};
use arena_players::{kits, registry};
use arena_site::Document;

use super::spec::{GameSpec, LoadedGame, MapChanges, MapSource};
use super::trials;

pub const SPEC: GameSpec = GameSpec {
    name: NAME,
    maps: &BUILT_IN_MAPS,
    recognises: |_, bytes| Map::looks_like_map(bytes),
    load,
    rules: &["wrap"],
    check_rule: |text| wrap_rule(text).map(drop),
    players: registry::FILLER,
    kits: &kits::FILLER,
    protocol: Document {
        markdown: include_str!("../../docs/filler.md"),
        sections: &["Writing a bot", "The dialects", "Maps and pieces"],
    },
    trials: trials::FILLER,
    // It wins every game against `random`, so the middle between the two would never settle.
    baselines: &["heat"],
};

fn load(source: MapSource<'_>, changes: MapChanges<'_>) -> anyhow::Result<LoadedGame> {
    changes.refuse_battleship_options()?;
    let (mut map, seed) = match source {
        MapSource::BuiltIn(name) => (Map::built_in(name).context("there is no such map")?, None),
        MapSource::File(bytes) => (Map::read(bytes)?, None),
        MapSource::Log(reader, _) => {
            Header::read(reader).map(|header| (header.map, header.common.seed))?
        }
    };
    map.check(2).map_err(|problem| anyhow!(problem))?;
    for text in changes.rules {
        map.wraps = wrap_rule(text)?;
    }
    let rules = map.to_string();
    Ok(LoadedGame { rules, game: Box::new(Filler { map, format: OutputFormat::Log }), seed })
}

fn wrap_rule(text: &str) -> anyhow::Result<bool> {
    let value = text.split_once('=').filter(|(name, _)| name.eq_ignore_ascii_case("wrap"));
    value
        .and_then(|(_, value)| Map::wrap_rule(value))
        .context("Filler's one rule is `wrap=yes` or `wrap=no`")
}
