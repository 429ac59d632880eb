//! Manual pages and shell completions.

use crate::support::{Scratch, assert_contains};

fn with_manuals() -> Scratch {
    let scratch = Scratch::new();
    for command in ["referee", "visualizer", "filler_vm"] {
        scratch.run(&format!("{command} --write-manuals share")).ok();
    }
    scratch
}

#[test]
fn every_command_has_a_page_and_completions_that_spell_the_seats_as_the_help_does() {
    let scratch = with_manuals();
    for (file, part) in [
        ("man/man1/referee.1", r"\fB\-p1\fR"),
        ("man/man1/referee-match.1", r"\-\-sprt"),
        ("man/man1/referee-league-serve.1", "referee league serve"),
        ("man/man1/visualizer.1", r"\-\-analyse"),
        ("man/man1/filler_vm.1", r"\-\-no\-wrap"),
        ("zsh/site-functions/_referee", "'-p1=["),
        ("fish/vendor_completions.d/referee.fish", " -o p1 "),
        ("powershell/_referee.ps1", "'-p1'"),
    ] {
        assert_contains(&scratch.read(&format!("share/{file}")), part);
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_subcommands_flags_and_values() {
    if !crate::support::is_installed("bash") {
        return;
    }
    let scratch = with_manuals();
    scratch.write(
        "complete",
        r#"source share/bash-completion/completions/referee.bash
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _referee referee "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"
        echo "${COMPREPLY[@]}""#,
    );
    for (typed, offered) in [
        ("tourn", "tournament"),
        ("league inv", "invite"),
        ("match -p", "-p1 -p2"),
        ("--game f", "filler"),
    ] {
        assert_eq!(scratch.shell(&format!("bash complete referee {typed}")).ok().trim(), offered);
    }
}

#[test]
fn a_missing_or_unwritable_folder_is_explained() {
    let scratch = Scratch::with_file("taken", "");
    assert_contains(&scratch.run("referee --write-manuals").assert_status(2).stderr, "one folder");
    let run = scratch.run("referee --write-manuals taken").assert_status(1);
    assert_contains(&run.stderr, "cannot write taken");
}
