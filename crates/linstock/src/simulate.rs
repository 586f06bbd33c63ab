//! `linstock simulate` and `linstock compare`.

use crate::SHELF;
use crate::files::{self, Generals, House, Seed};
use crate::findings;
use crate::output::{Done, Output, Stop};
use clap::{ArgGroup, Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use linstock_core::Problem;
use linstock_lab::{Case, Trial, csv, report};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Args)]
pub struct Simulate {
    #[command(flatten)]
    batch: Batch,
    #[command(flatten)]
    house: House,
}

#[derive(Args)]
#[command(group = ArgGroup::new("change").required(true))]
pub struct Compare {
    #[command(flatten)]
    batch: Batch,
    /// The house-rule file to weigh; give several to apply them in order
    #[arg(long, value_name = "FILE", group = "change")]
    house: Vec<PathBuf>,
    /// The changed scenario to weigh
    #[arg(long, value_name = "SCENARIO", group = "change")]
    variant: Option<PathBuf>,
    /// A house-rule file that applies both with the change and without it
    #[arg(long, value_name = "FILE")]
    shared_house: Vec<PathBuf>,
}

#[derive(Args)]
struct Batch {
    /// A built-in scenario's id, or a scenario file
    scenario: PathBuf,
    /// How many battles to fight
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    games: u64,
    /// The number of the first battle, for splitting a study into runs with one --seed
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u64).range(..=1_000_000_000_000))]
    first_game: u64,
    #[command(flatten)]
    seed: Seed,
    /// How many to fight at once, which changes no result [default: one a processor]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    generals: Generals,
    /// Write the full report to this HTML file
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Write a row for each battle to this CSV file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

impl Simulate {
    pub fn run(self, out: Output) -> Done {
        let case = Case { scenario: files::scenario(&self.batch.scenario)?, house: self.house.read()? };
        self.batch.run(case, None, out)
    }
}

impl Compare {
    pub fn run(self, out: Output) -> Done {
        let baseline = Case {
            scenario: files::scenario(&self.batch.scenario)?,
            house: files::house(&self.shared_house)?,
        };
        let variant = Case {
            scenario: self
                .variant
                .as_deref()
                .map_or_else(|| Ok(baseline.scenario.clone()), files::scenario)?,
            house: [baseline.house.clone(), files::house(&self.house)?].concat(),
        };
        self.batch.run(baseline, Some(variant), out)
    }
}

impl Batch {
    fn run(&self, baseline: Case, variant: Option<Case>, out: Output) -> Done {
        let (generals, seed, threads) =
            (self.generals.read()?, self.seed.read()?, self.threads.map(usize::from));
        let trial = Trial {
            shelf: SHELF,
            baseline,
            variant,
            generals,
            seed,
            first: self.first_game,
            games: self.games,
            threads,
        };
        trial.open()?;
        self.check_outputs(&trial)?;
        let [mut rows, mut page] = [&self.csv, &self.report].map(|path| Sheet::new(path.as_deref()));
        page.begin("")?;
        rows.begin(&csv::heading(trial.variant.is_some()))?;

        // Without a handler an interrupt ends the program, as a second one does anyway.
        let _ = ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Relaxed) {
                std::process::exit(crate::output::INTERRUPTED.into());
            }
        });
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left. Ctrl-C stops here");
        let progress = ProgressBar::new(self.games).with_style(style.expect("the template is sound"));
        let mut written = Ok(());
        let study = trial.run(&INTERRUPTED, |fought| {
            progress.inc(1);
            if written.is_ok() {
                written = rows.write(&csv::row(fought)).inspect_err(|_| INTERRUPTED.store(true, Relaxed));
            }
        });
        progress.finish_and_clear();

        let study = study.map_err(Stop::Fault)?;
        if self.report.is_some() {
            written = written.and(page.write(&report(&trial, &study, &linstock_server::typefaces())?));
        }
        out.show(&study, || findings::lines(&study))?;
        written.map_err(Stop::Fault)?;
        if study.findings()[0].interrupted { Err(Stop::Interrupted) } else { Ok(()) }
    }

    /// Refuses to write over a file that the study reads, or to write two things to one.
    fn check_outputs(&self, trial: &Trial) -> Result<(), Problem> {
        let real = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
        let read = trial.cases().flat_map(|case| case.house.iter().chain([&case.scenario]));
        let mut taken: Vec<_> =
            read.filter_map(|source| Path::new(&*source.name).canonicalize().ok()).collect();
        for path in [&self.csv, &self.report].into_iter().flatten() {
            if real(path).is_some_and(|path| taken.contains(&path)) {
                let fault = format!("{} is already one of this study's files", path.display());
                return Err(Problem::new(fault, "give --csv and --report each a file of its own"));
            }
            taken.extend(real(path));
        }
        Ok(())
    }
}

/// A file that may have been asked for. It is opened before the battles, so that none is fought in vain.
struct Sheet<'a> {
    path: Option<&'a Path>,
    file: Option<File>,
}

impl Sheet<'_> {
    fn new(path: Option<&Path>) -> Sheet<'_> {
        Sheet { path, file: None }
    }

    fn begin(&mut self, heading: &str) -> Result<(), Problem> {
        self.file = self.path.map(File::create).transpose().map_err(|error| self.unwritable(&error))?;
        self.write(heading)
    }

    fn write(&mut self, text: &str) -> Result<(), Problem> {
        let written = self.file.as_mut().map_or(Ok(()), |file| file.write_all(text.as_bytes()));
        written.map_err(|error| self.unwritable(&error))
    }

    fn unwritable(&self, error: &std::io::Error) -> Problem {
        let fault = format!("cannot write {}: {error}", self.path.unwrap_or(Path::new("")).display());
        Problem::new(fault, "give a file in a folder that you may write to, on a disk with room")
    }
}
