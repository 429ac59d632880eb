//! What a bot's standard error says has gone wrong.

use crate::FaultReport;

/// How runtimes word each error, in lower case.
const SYNTAX: [&str; 5] =
    ["syntaxerror", "syntax error", "indentationerror", "taberror", "parse error"];
const DENIED: [&str; 6] =
    ["permissionerror", "permission denied", "not permitted", "eacces", "eperm", "accessdenied"];
const MISSING: [&str; 10] = [
    "no such file",
    "nosuchfile",
    "not found",
    "notfound",
    "no module named",
    "cannot find",
    "could not find",
    "cannot load",
    "cannot open",
    "can't open",
];

/// An error that has nothing to do with the protocol or the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    Syntax,
    Denied,
    /// A file, a module or a program.
    Missing,
}

impl ErrorKind {
    /// The last line that names one decides, as a bot may have got over an earlier error.
    pub fn of(report: &FaultReport) -> Option<Self> {
        let kinds =
            [(Self::Syntax, &SYNTAX[..]), (Self::Denied, &DENIED), (Self::Missing, &MISSING)];
        report.stderr.iter().rev().map(|line| line.to_lowercase()).find_map(|line| {
            let is_named = |phrases: &[&str]| phrases.iter().any(|phrase| line.contains(phrase));
            kinds.iter().find(|(_, phrases)| is_named(phrases)).map(|&(kind, _)| kind)
        })
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::Syntax => {
                "it stopped at a syntax error: mend the line that its standard error names"
            }
            Self::Denied => {
                "the system refused it something: check the permissions of what its standard error names"
            }
            Self::Missing => {
                "it seems to lack what its standard error names: install that, or check the path"
            }
        }
    }
}
