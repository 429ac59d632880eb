//! One version of an entry.

use crate::tournament::Withdrawal;

/// Of those that are not rejected. The time and the memory of a fit grow with the square of this.
pub(super) const MAX_RATED_VERSIONS: usize = 3000;
pub(super) const MAX_VERSIONS: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Playing,
    /// It keeps its games and its rating, and gets no more games.
    Retired,
    Rejected,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Program {
    BuiltIn(String),
    /// The hash of its files, which are in the league's `versions/FOLDER`.
    Files {
        hash: String,
        folder: String,
    },
    /// What was handed in could not even be unpacked.
    Unreadable,
}

#[derive(Clone, Debug)]
pub struct Version {
    /// Its place among all the league's versions, from 0.
    pub id: usize,
    pub name: String,
    /// Its place among those of its name, from 1.
    pub number: u64,
    pub status: Status,
    pub is_baseline: bool,
    /// Its entry was taken out of the league.
    pub is_removed: bool,
    pub program: Program,
    pub rejection: Option<Withdrawal>,
    /// As `2026-03-01 14:05`, in UTC.
    pub added: String,
}

/// What became of something that was handed in.
pub struct Admission {
    /// The version that has its contents.
    pub version: Version,
    pub verdict: Verdict,
    /// No version had its contents before.
    pub is_new: bool,
    /// The entry's version that played before, if that is another.
    pub previous: Option<Version>,
}

pub enum Verdict {
    /// It plays, as a new version.
    Accepted,
    /// It plays already.
    Unchanged,
    /// An earlier version has the same contents, and plays from now on.
    Restored,
    Rejected(Withdrawal),
}

impl Version {
    pub fn is_playing(&self) -> bool {
        self.status == Status::Playing
    }

    pub fn is_built_in(&self) -> bool {
        matches!(self.program, Program::BuiltIn(_))
    }

    /// That of its files, if it has any.
    pub fn hash(&self) -> Option<&str> {
        if let Program::Files { hash, .. } = &self.program { Some(hash) } else { None }
    }

    /// As `heron v2`. A baseline has only one version, and so just its name.
    pub fn title(&self) -> String {
        if self.is_baseline { self.name.clone() } else { format!("{} v{}", self.name, self.number) }
    }
}

/// Whether a league holds so many versions, and so many of them that are not rejected.
pub fn has_room(all: usize, rated: usize) -> bool {
    all <= MAX_VERSIONS && rated <= MAX_RATED_VERSIONS
}
