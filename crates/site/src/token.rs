//! The secrets by which entrants are known.

use arena_text::hex;
use sha2::{Digest, Sha256};

/// An entrant's token, or a browser's session. It has no `Debug` or `Display`, to keep it out of logs.
pub struct Token(String);

impl Token {
    /// The prefix keeps a spreadsheet from taking it for a number.
    pub fn random() -> Self {
        Self(format!("arena_{}", hex(&rand::random::<[u8; 20]>())))
    }

    pub(crate) fn presented(text: &str) -> Self {
        Self(text.trim().to_owned())
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }

    /// All that is stored. With 160 random bits, it needs neither salt nor a slow hash.
    pub(crate) fn hash(&self) -> String {
        hex(&Sha256::digest(&self.0))
    }
}
