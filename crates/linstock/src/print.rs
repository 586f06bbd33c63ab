//! `linstock print`: the club pack, as one HTML file.

use crate::SHELF;
use crate::files::{self, House};
use crate::output::{Done, Output};
use clap::Args;
use linstock_core::Problem;
use linstock_pack::{Arm, BaseSize, PackMeasure, PackOptions, Paper};
use serde_json::json;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Print {
    /// A built-in scenario, a scenario file or a bare roster
    scenario: PathBuf,
    /// The HTML file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    house: House,
    #[arg(long, value_name = "a4|letter", default_value = "a4", help = "The size of the paper")]
    paper: String,
    #[arg(long, value_name = "inches|cm", default_value = "inches", help = "The measure for every distance")]
    measure: String,
    /// Your own base size in millimetres, as in foot=40x20; for foot, skirmishers, horse, guns, wagons or leaders
    #[arg(long, value_name = "ARM=WIDTHxDEPTH")]
    base: Vec<String>,
    /// How deep a label is, in millimetres, if its base has room [default: 10]
    #[arg(long, value_name = "MM", allow_negative_numbers = true)]
    label_depth: Option<f64>,
    /// Leave out the other side's pages
    #[arg(long, value_name = "NAME")]
    side: Option<String>,
}

impl Print {
    pub fn run(self, out: Output) -> Done {
        let options = PackOptions {
            paper: one_of("paper", &self.paper, &[("a4", Paper::A4), ("letter", Paper::Letter)])?,
            measure: one_of(
                "measure",
                &self.measure,
                &[("inches", PackMeasure::Inches), ("cm", PackMeasure::Cm)],
            )?,
            bases: self.base.iter().map(|given| base(given)).collect::<Result<_, _>>()?,
            label_depth: self.label_depth,
            side: self.side,
        };
        let (scenario, house) = (files::scenario(&self.scenario)?, self.house.read()?);
        let pack = linstock_pack::print(SHELF, &scenario, &house, &options, &linstock_server::typefaces())?;
        let file = self.output.display().to_string();
        // A slip of the hand must not write over the scenario, or take a web page for a PDF.
        if !is_html(&self.output) {
            let fault = format!("the pack is a web page, and {file} is not named as one");
            return Err(Problem::new(
                fault,
                "give -o a name that ends in .html; your browser can save it as a PDF",
            )
            .into());
        }
        std::fs::write(&self.output, &pack.html)
            .map_err(|error| Problem::new(format!("cannot write {file}: {error}"), "give -o another path"))?;
        out.show(
            &json!({"file": file, "title": pack.title, "sides": pack.sides, "labels": pack.labels}),
            || {
                vec![
                    format!("Wrote {file}: {}, with the pages of {}.", pack.title, pack.sides.join(" and ")),
                    "Open it in a browser, and print it on one side of the paper at 100%.".to_owned(),
                ]
            },
        )
    }
}

fn is_html(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("html") || end.eq_ignore_ascii_case("htm"))
}

fn one_of<T: Copy>(what: &str, word: &str, known: &[(&str, T)]) -> Result<T, Problem> {
    let found = known.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim()));
    found.map(|it| it.1).ok_or_else(|| Problem::unknown(what, word, known.iter().map(|it| it.0)))
}

fn base(given: &str) -> Result<(Arm, BaseSize), Problem> {
    let malformed = || {
        Problem::new(
            format!("--base cannot be `{given}`"),
            "give an arm and its millimetres, as in --base foot=40x20",
        )
    };
    let (arm, size) = given.split_once('=').ok_or_else(malformed)?;
    let (width, depth) = size.trim_end_matches("mm").split_once(['x', 'X', '×']).ok_or_else(malformed)?;
    let mm = |number: &str| number.trim().parse().map_err(|_| malformed());
    Ok((
        one_of("arm", arm, &Arm::ALL.map(|arm| (arm.id(), arm)))?,
        BaseSize { width: mm(width)?, depth: mm(depth)? },
    ))
}
