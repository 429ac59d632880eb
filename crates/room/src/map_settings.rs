//! The map of a room: a built-in one, and what its host has changed in it.

use std::sync::Arc;

use anyhow::{Context, ensure};
use arena_games::battleship::{
    Fleet, LayoutGenerator, MapDraft, Shape, Ship, parse_fleet, parse_rule, parse_size, read_map,
};
use serde::{Deserialize, Serialize};

const MAX_SHIPS: usize = 40;

/// In the words of the command line.
#[derive(Clone, Deserialize, Serialize)]
pub struct MapSettings {
    pub map: String,
    size: Option<String>,
    /// The name and the shape of each ship.
    fleet: Option<Vec<(String, String)>>,
    rules: Vec<String>,
}

/// Only what differs, so that a change cannot undo another that the page has not yet heard of.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct MapChange {
    /// It drops all earlier changes.
    map: Option<String>,
    size: Option<String>,
    /// The shapes of a whole new fleet.
    fleet: Option<String>,
    /// The shape of one more ship.
    add: Option<String>,
    /// The name of a ship to take out.
    remove: Option<String>,
    rules: Vec<String>,
}

impl MapSettings {
    pub fn of(map: &str) -> Self {
        Self { map: map.to_owned(), size: None, fleet: None, rules: Vec::new() }
    }

    pub fn has_sheep(&self) -> bool {
        self.map.starts_with("sheep")
    }

    pub fn with(self, change: MapChange) -> anyhow::Result<Self> {
        let mut settings = change.map.as_deref().map_or(self, Self::of);
        settings.size = change.size.or(settings.size);
        for rule in change.rules {
            let name = |rule: &str| rule.split('=').next().map(str::to_owned);
            settings.rules.retain(|earlier| name(earlier) != name(&rule));
            settings.rules.push(rule);
        }
        if let Some(shapes) = change.fleet {
            settings.set_fleet(parse_fleet(&shapes).map_err(anyhow::Error::msg)?.ships());
        }
        if let Some(shape) = change.add {
            let (mut fleet, shape) = (settings.draft()?.finish()?.fleet, shape.parse()?);
            fleet.add(Ship { name: settings.free_name(&fleet, shape)?, shape })?;
            settings.set_fleet(fleet.ships());
        }
        if let Some(name) = change.remove {
            let mut ships = settings.draft()?.finish()?.fleet.ships().to_vec();
            ships.retain(|ship| ship.name != name);
            ensure!(!ships.is_empty(), "The last piece has to stay.");
            settings.set_fleet(&ships);
        }
        Ok(settings)
    }

    /// With a tight fleet this can take a second or two.
    pub fn generator(&self) -> anyhow::Result<Arc<LayoutGenerator>> {
        Ok(Arc::new(LayoutGenerator::new(self.draft()?.finish()?)?))
    }

    fn draft(&self) -> anyhow::Result<MapDraft> {
        let text = arena_maps::BATTLESHIP.text(&self.map).context("There is no such map.")?;
        let mut draft = read_map(text.as_bytes())?;
        if let Some(text) = &self.size {
            let size = parse_size(text).map_err(anyhow::Error::msg)?;
            (draft.size, draft.land) =
                (Some(size), draft.land.iter().filter(|&cell| size.contains(cell)).collect());
        }
        if let Some(ships) = &self.fleet {
            ensure!(ships.len() <= MAX_SHIPS, "A fleet can have {MAX_SHIPS} ships.");
            draft.fleet = Fleet::default();
            for (name, shape) in ships {
                draft.fleet.add(Ship { name: name.clone(), shape: shape.parse()? })?;
            }
        }
        for text in &self.rules {
            draft.rules.set(parse_rule(text).map_err(anyhow::Error::msg)?);
        }
        Ok(draft)
    }

    fn set_fleet(&mut self, ships: &[Ship]) {
        self.fleet =
            Some(ships.iter().map(|ship| (ship.name.clone(), ship.shape.to_string())).collect());
    }

    /// A sheep is named after the one of its shape in the largest flock.
    fn free_name(&self, fleet: &Fleet, shape: Shape) -> anyhow::Result<String> {
        let known = match self.has_sheep() {
            true => Self::of("sheep11").draft()?.fleet,
            false => Fleet::of_shapes([shape])?,
        };
        let alike = known.ships().iter().find(|ship| ship.shape.rotations().contains(&shape));
        let usual = alike.map_or("sheep", |ship| &ship.name);
        let numbered = (2..=MAX_SHIPS + 1).map(|number| format!("{usual}-{number}"));
        let mut names = std::iter::once(usual.to_owned()).chain(numbered);
        names.find(|name| fleet.named(name).is_none()).context("The fleet is full.")
    }
}
