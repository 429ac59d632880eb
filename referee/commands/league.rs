//! `referee league`: a competition that entries join at any time, kept in one folder.

mod add;
mod deadline;
mod r#final;
mod init;
mod invite;
mod new_folder;
mod remove;
mod run;
mod serve;
mod settings;
mod show;
mod text;

use arena_runner::Result;

/// Keep a league: add entries at any time, and rate all their versions together
#[derive(Debug, clap::Args)]
#[command(arg_required_else_help = true)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    Init(Box<init::Args>),
    Add(add::Args),
    Remove(remove::Args),
    Run(run::Args),
    Show(show::Args),
    Invite(invite::Args),
    Serve(serve::Args),
    Deadline(deadline::Args),
    Final(r#final::Args),
}

pub fn run(args: Args) -> Result<()> {
    match args.command {
        Command::Init(args) => init::run(*args),
        Command::Add(args) => add::run(&args),
        Command::Remove(args) => remove::run(&args),
        Command::Run(args) => run::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Invite(args) => invite::run(&args),
        Command::Serve(args) => serve::run(&args),
        Command::Deadline(args) => deadline::run(&args),
        Command::Final(args) => r#final::run(&args),
    }
}
