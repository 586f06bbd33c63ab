//! The `linstock` program: its command line.

mod battle;
mod browse;
mod check;
mod enlist;
mod files;
mod findings;
mod generate;
mod muster;
mod output;
mod print;
mod procedure;
mod serve;
mod simulate;

use clap::{Parser, Subcommand};
use linstock::SHELF;
use linstock_core::Problem;
use output::{Done, Output};
use std::process::ExitCode;

/// Horse-and-musket tabletop wargames, with the rules enforced. With no command, opens the table in
/// your browser.
#[derive(Parser)]
#[command(name = "linstock", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Serve,
    /// Print one JSON value instead of words
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the table, and open it in your browser
    Serve(serve::Serve),
    /// Copy every stored game to one file, even while serving
    Backup(serve::Backup),
    /// List the rule sets, or one's rules with their origins
    Rules(browse::Rules),
    /// List the built-in scenarios, or print one as a file to edit
    Scenarios(browse::Scenarios),
    /// Print a new scenario, made by a rule set's pre-battle sequence
    Generate(generate::Generate),
    /// Find the faults in a scenario, a house-rule file or a save
    Check(check::Check),
    /// Have two computer generals fight a battle, and tell it
    Battle(battle::Battle),
    /// Retell a saved game
    Replay(battle::Replay),
    /// Roll one volley, melee or test, and show the working
    Resolve(procedure::Resolve),
    /// List a rule set's procedures, or give the exact odds of one
    Odds(procedure::Odds),
    /// Fight many battles, to find whether a scenario is fair
    Simulate(simulate::Simulate),
    /// Fight many battles with a change and without it, to find what it does
    Compare(simulate::Compare),
    /// Read an order of battle from a spreadsheet or a typed list
    Muster(muster::Muster),
    /// Write a scenario's club pack: map, briefings, rosters, base labels and quick reference
    Print(print::Print),
}

fn main() -> ExitCode {
    match Cli::try_parse() {
        Ok(cli) => run(cli).map_or_else(|stop| stop.report(), |()| ExitCode::SUCCESS),
        Err(error) => output::usage(&error),
    }
}

fn run(cli: Cli) -> Done {
    let out = Output { json: cli.json };
    if cli.command.is_some() && cli.serve != serve::Serve::default() {
        return Err(Problem::new("an option comes before the command", "put it after the command").into());
    }
    match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(command) => command.run(out),
        Command::Backup(command) => command.run(out),
        Command::Rules(command) => command.run(out),
        Command::Scenarios(command) => command.run(out),
        Command::Generate(command) => command.run(out),
        Command::Check(command) => command.run(out),
        Command::Battle(command) => command.run(out),
        Command::Replay(command) => command.run(out),
        Command::Resolve(command) => command.run(out),
        Command::Odds(command) => command.run(out),
        Command::Simulate(command) => command.run(out),
        Command::Compare(command) => command.run(out),
        Command::Muster(command) => command.run(out),
        Command::Print(command) => command.run(out),
    }
}
