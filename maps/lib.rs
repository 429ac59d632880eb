//! The files of this folder, embedded. A test of the Python package checks that no `.map` is left out.
//!
//! This crate is internal to `battleship-arena`: any release may change any of it.

/// One game's built-in maps. The first is its default.
pub struct Maps {
    pub names: &'static [&'static str],
    texts: &'static [&'static str],
}

impl Maps {
    pub fn text(&self, name: &str) -> Option<&'static str> {
        self.names.iter().position(|&own| own == name).map(|index| self.texts[index])
    }
}

macro_rules! maps {
    ($extension:literal: $($name:literal),*) => {
        Maps { names: &[$($name),*], texts: &[$(include_str!(concat!($name, $extension))),*] }
    };
}

pub const BATTLESHIP: Maps =
    maps!(".map": "classic", "russian", "salvo", "islands", "sheep7", "sheep9", "sheep11");

pub const ESCAPE: Maps = maps!(".egc": "meadow", "alleys", "hive", "prism");
