//! Maps: the built-in ones, files, and changes to either.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use arena_games::battleship::{
    LayoutGenerator, Map, MapDraft, Placements, parse_fleet, parse_rule, parse_size, read_map,
};
use arena_text::{cause, closest, one_of, printable_path};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::error::bad;
use crate::planes;

/// A map, and what the heats of all its positions share.
#[pyclass(frozen, from_py_object, name = "Map", module = "battleship_arena._native")]
#[derive(Clone)]
pub struct SharedMap {
    pub map: Arc<Map>,
    placements: Arc<OnceLock<Placements>>,
}

#[pymethods]
impl SharedMap {
    /// Reads a map's text, and does not check that its fleet fits.
    #[new]
    fn parse(text: &str) -> PyResult<Self> {
        let draft = read_map(text.as_bytes()).map_err(bad("the map"))?;
        Ok(Self::new(Arc::new(draft.finish().map_err(bad("the map"))?)))
    }

    /// The changes are written as on the command line.
    #[staticmethod]
    fn load(
        py: Python<'_>,
        source: Source,
        size: Option<String>,
        fleet: Option<String>,
        rules: Vec<String>,
    ) -> PyResult<Self> {
        py.detach(|| {
            let (name, mut draft) = source.read()?;
            if let Some(text) = size {
                draft.size = Some(parse_size(&text).map_err(bad(format!("size {text}")))?);
            }
            if let Some(text) = fleet {
                draft.fleet = parse_fleet(&text).map_err(bad("fleet"))?;
            }
            for text in rules {
                draft.rules.set(parse_rule(&text).map_err(bad(format!("rule {text}")))?);
            }
            let map = Self::new(Arc::new(draft.finish().map_err(bad(name))?));
            map.generator()?;
            Ok(map)
        })
    }

    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.map.size.rows(), self.map.size.columns())
    }

    #[getter]
    fn ships(&self) -> Vec<&str> {
        self.map.fleet.ships().iter().map(|ship| ship.name.as_str()).collect()
    }

    #[getter]
    fn observation_shape(&self) -> [usize; 3] {
        planes::shape(self.map.size)
    }

    /// The highest value in an observation.
    #[getter]
    fn observation_high(&self) -> i8 {
        self.map.fleet.ids().last().map_or(1, planes::number)
    }

    fn __str__(&self) -> String {
        self.map.to_string()
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.map.to_string(),)
    }
}

impl SharedMap {
    pub fn new(map: Arc<Map>) -> Self {
        Self { map, placements: Arc::default() }
    }

    /// The `last` one if `map` is the same, so that its placements are not worked out again.
    pub fn reuse(last: &mut Option<Self>, map: &Map) -> Self {
        last.take_if(|last| *last.map != *map);
        last.get_or_insert_with(|| Self::new(Arc::new(map.clone()))).clone()
    }

    pub fn placements(&self) -> &Placements {
        self.placements.get_or_init(|| Placements::new(&self.map))
    }

    pub fn generator(&self) -> PyResult<LayoutGenerator> {
        LayoutGenerator::new(Map::clone(&self.map)).map_err(|error| {
            PyValueError::new_err(format!("{error}; take a larger size, or fewer or smaller ships"))
        })
    }
}

#[derive(FromPyObject)]
enum Source {
    Map(SharedMap),
    /// Of a built-in map, or else of a file.
    Name(String),
    File(PathBuf),
}

impl Source {
    /// What to call it in a message, and its lines.
    fn read(self) -> PyResult<(String, MapDraft)> {
        let path = match self {
            Self::Map(map) => return Ok(("the map".to_owned(), Map::clone(&map.map).into())),
            Self::Name(name) => match arena_maps::BATTLESHIP.text(&name) {
                Some(text) => {
                    let draft = read_map(text.as_bytes()).map_err(bad(&name))?;
                    return Ok((name, draft));
                }
                None => PathBuf::from(name),
            },
            Self::File(path) => path,
        };
        let name = printable_path(&path);
        let file = File::open(&path).map_err(|error| match error.kind() {
            ErrorKind::NotFound => not_found(&path),
            _ => cause(&error),
        });
        let draft = read_map(file.map_err(bad(&name))?).map_err(bad(&name))?;
        Ok((name, draft))
    }
}

fn not_found(path: &Path) -> String {
    let names = arena_maps::BATTLESHIP.names;
    match closest(&path.file_stem().unwrap_or_default().to_string_lossy(), names) {
        Some(meant) => format!("there is no such file; did you mean the built-in map `{meant}`?"),
        None => format!("there is no such file; name one, or a built-in map: {}", one_of(names)),
    }
}
