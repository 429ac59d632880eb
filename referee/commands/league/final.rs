//! `referee league final DIR OUT`: the entries that play, as a tournament.

use std::path::{Path, PathBuf};

use arena_competition::league::export::copy_finalists;
use arena_competition::league::{League, Standings};
use arena_competition::publish::write_file;
use arena_competition::tournament::MAX_ENTRIES;
use arena_files::is_inside;
use arena_runner::{Result, bad_input};
use arena_site::Store;
use arena_text::{counted, printable_path, push_line};

use super::new_folder;
use super::settings::Rules;
use super::text::command_for;
use crate::console::{self, print};
use crate::options::toml_string;

const FILE: &str = "event.toml";

const HEADER: &str = r#"# A league's entries under its rules, seeded by their ratings.
format = "round-robin"
games = 100
db = "event.db"
report = "results.html"
"#;

/// Write the entries that play, and the league's rules, for `referee tournament`
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The league's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// A new or empty folder, for event.toml and the entries
    #[arg(value_name = "OUT")]
    out: PathBuf,
}

pub fn run(Args { folder, out }: &Args) -> Result<()> {
    let league = League::open(folder)?;
    check_site(folder)?;
    let (rules, standings) = (Rules::of(&league)?, Standings::read(&league)?);
    let entries = standings.entries().count();
    if !(2..=MAX_ENTRIES).contains(&entries) {
        return Err(bad_input!(
            "a tournament has 2 to {MAX_ENTRIES} entries, and {} has {entries} besides its \
             baselines; add or remove some",
            printable_path(folder)
        ));
    }
    if [league.versions(), league.builds()].iter().any(|own| is_inside(out, own)) {
        return Err(bad_input!("the league keeps its entries there; name another folder for OUT"));
    }
    let file = out.join(FILE);
    new_folder::fill(out, || {
        let mut text = HEADER.to_owned() + &rules.export_to(out)?;
        for (version, command) in copy_finalists(out, &league, &standings)? {
            let (name, number) = (toml_string(&version.name), version.number);
            push_line!(
                text,
                "\n[bots.{name}] # version {number}\ncommand = {}",
                toml_string(&command)
            );
        }
        write_file(&file, &text)
    })?;
    console::say(&format!(
        "Wrote {entries} entries in {}. To play the final:\n",
        printable_path(out)
    ));
    print(&format!("referee tournament {}\n", arena_runner::shell::quote_path(&file)))
}

/// What came in before the deadline must be in the final.
fn check_site(folder: &Path) -> Result<()> {
    let Some(site) = Store::open_existing(folder)? else { return Ok(()) };
    let (deadline, waiting) = (site.deadline()?, site.count_waiting()?);
    let uploads = counted(waiting, "upload");
    match deadline {
        Some(deadline) if !deadline.has_passed() => {
            console::warn(&format!(
                "uploads are open until {deadline}, so entries may still change"
            ));
        }
        _ if waiting == 0 => {}
        Some(_) => {
            return Err(bad_input!(
                "the site's queue has {uploads} from before the deadline; keep `{}` running until \
                 all have their verdict",
                command_for("serve", folder)
            ));
        }
        None => console::warn(&format!("the site's queue has {uploads}, which the final lacks")),
    }
    Ok(())
}
