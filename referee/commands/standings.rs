//! `referee standings` and `referee merge`: what is done with a tournament's database afterwards.

use std::path::{Path, PathBuf};

use arena_competition::tournament::standings::Standings;
use arena_competition::tournament::{Merge, Store};
use arena_runner::{CancelToken, Result};

use crate::options::PublishOptions;

/// Show a tournament's results from its database, also while it runs
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The file that `--db` named
    #[arg(value_name = "FILE.db")]
    db: PathBuf,
    #[command(flatten)]
    publish: PublishOptions,
}

/// Join the shards of a tournament in one database
#[derive(Debug, clap::Args)]
pub struct MergeArgs {
    /// The database to write. It must not exist yet
    #[arg(value_name = "OUT.db")]
    out: PathBuf,
    /// The database of each shard
    #[arg(value_name = "SHARD.db", required = true)]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    publish: PublishOptions,
}

pub fn run(args: &Args) -> Result<()> {
    show(&args.db, &args.publish)
}

pub fn merge(args: &MergeArgs) -> Result<()> {
    let databases: Vec<&Path> =
        args.shards.iter().chain([&args.out]).map(PathBuf::as_path).collect();
    args.publish.check(&databases)?;
    let _until_published = Merge::write(&args.out, &args.shards)?;
    show(&args.out, &args.publish)
}

fn show(database: &Path, options: &PublishOptions) -> Result<()> {
    options.check(&[database])?;
    let mut store = Store::open(database)?;
    let (tournament, scoreboard) = store.read()?;
    let standings = Standings::new(&tournament, &scoreboard);
    options.publish(&standings, &store, Some(database), false, &CancelToken::default())
}
