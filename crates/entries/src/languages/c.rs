//! C and C++ without a Makefile: one call of the compiler, with all the sources.

use std::collections::BTreeSet;

use super::project::{Project, Recipe, argument, program, words};
use crate::sources::{extension, file_name, folder_of};

pub const CPP_EXTENSIONS: [&str; 3] = ["cpp", "cc", "cxx"];
const HEADERS: [&str; 4] = ["h", "hpp", "hh", "hxx"];

pub fn c(project: &Project<'_>) -> Recipe {
    compile(project, &["-O2"], &["c"])
}

pub fn cpp(project: &Project<'_>) -> Recipe {
    // Compilers from before 2020 know C++20 only by this name.
    compile(project, &["-O2", "-std=gnu++2a"], &[&CPP_EXTENSIONS[..], &["c"]].concat())
}

fn compile(project: &Project<'_>, options: &[&str], extensions: &[&str]) -> Recipe {
    let mut build = words(&[&[project.tool], options, &["-o", &program()]].concat());
    for folder in BTreeSet::from_iter(project.sources(&HEADERS).map(folder_of)) {
        // Searched last, so that a `time.h` of its own does not replace the system's.
        build.extend(["-idirafter".to_owned(), argument(folder)]);
    }
    let all = project.sources(extensions).chain(project.sources(&HEADERS));
    let included = BTreeSet::from_iter(all.flat_map(|path| includes(&project.text(path))));
    for path in project.parts(extensions, "main") {
        if path == project.main || !included.contains(file_name(path)) {
            // By itself the compiler knows extensions only in lower case.
            if !path.ends_with(&extension(path)) {
                build.extend(words(&["-x", if project.tool == "cc" { "c" } else { "c++" }]));
            }
            build.push(argument(path));
        }
    }
    build.extend(words(&["-lm", "-pthread"]));
    Recipe::compiles(build)
}

/// The names of the files that `text` includes in quotes.
fn includes(text: &str) -> Vec<String> {
    let lines = text.lines().filter_map(|line| line.trim_start().strip_prefix("#include"));
    lines.filter_map(|line| Some(file_name(line.split('"').nth(1)?).to_owned())).collect()
}
