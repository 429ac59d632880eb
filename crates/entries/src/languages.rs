//! The one table of languages: how each is known, built and run.

mod c;
mod java;
mod others;
mod project;

use crate::sources::extension;

pub use project::{Project, Recipe, argument, defines, is_aside};

#[derive(Debug)]
pub struct Language {
    /// As `referee new` takes it.
    pub name: &'static str,
    /// Other names that people would try.
    pub aliases: &'static [&'static str],
    /// In lower case.
    pub extensions: &'static [&'static str],
    /// The program that builds it, or else runs it.
    pub tool: &'static str,
    pub(crate) kind: Kind,
    pub(crate) recipe: fn(&Project<'_>) -> Recipe,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Any file can be the main one.
    Script,
    /// The main file has a function of this name.
    Compiled(&'static str),
    /// Its author has built it.
    Packed,
}

#[rustfmt::skip]
pub static LANGUAGES: [Language; 12] = [
    language("python", &["py", "python3"], &["py"], "python3", Kind::Script, others::script),
    language("javascript", &["js", "node"], &["js", "mjs", "cjs"], "node", Kind::Script, others::script),
    language("ruby", &["rb"], &["rb"], "ruby", Kind::Script, others::script),
    language("sh", &["shell", "bash"], &["sh"], "sh", Kind::Script, others::shell),
    language("c", &[], &["c"], "cc", Kind::Compiled("main"), c::c),
    language("c++", &["cpp"], &c::CPP_EXTENSIONS, "c++", Kind::Compiled("main"), c::cpp),
    language("rust", &["rs"], &["rs"], "rustc", Kind::Compiled("main"), others::rust),
    language("go", &["golang"], &["go"], "go", Kind::Compiled("main"), others::go),
    language("java", &[], &["java"], "javac", Kind::Compiled("main"), java::sources),
    language("c#", &["cs", "csharp"], &["cs"], "mcs", Kind::Compiled("Main"), others::c_sharp),
    language("jar", &[], &["jar"], "java", Kind::Packed, java::jar),
    language(".net", &[], &["exe", "dll"], "mono", Kind::Packed, others::assembly),
];

const fn language(
    name: &'static str,
    aliases: &'static [&'static str],
    extensions: &'static [&'static str],
    tool: &'static str,
    kind: Kind,
    recipe: fn(&Project<'_>) -> Recipe,
) -> Language {
    Language { name, aliases, extensions, tool, kind, recipe }
}

impl Language {
    /// Whether its [`tool`](Self::tool) runs a source file with no build.
    pub fn is_script(&self) -> bool {
        self.kind == Kind::Script
    }

    /// By its extension.
    pub fn of_file(path: &str) -> Option<&'static Self> {
        let extension = extension(path);
        LANGUAGES.iter().find(|language| language.extensions.contains(&&*extension))
    }
}
