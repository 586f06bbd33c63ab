//! Starting studies, and reading them.

use super::Reply;
use crate::client::typefaces;
use crate::failure::{Failure, Outcome, blocking};
use crate::guard::Caller;
use crate::hall::Hall;
use crate::keys::drawn_seed;
use crate::minds::processors;
use crate::request::{SentAction, SentFiles};
use crate::wire::{NewStudy, ReplayRequest, Seating, StudyCard, StudyResults, Variant};
use axum::Json;
use axum::extract::{Path, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse};
use linstock_core::Problem;
use linstock_core::contract::General;
use linstock_game::{Advance, Game, Terms};
use linstock_lab::{Case, LISTED, Trial, csv, game_seed};
use std::sync::Arc;

/// A study's rows are served from the battles that it lists, so it must list them all.
const MOST_GAMES: u64 = LISTED as u64;
const MOST_THREADS: usize = 256;

pub async fn start(State(hall): State<Arc<Hall>>, body: SentFiles) -> Reply<StudyCard> {
    blocking(move || {
        let NewStudy { scenario, house, variant, games, generals, seed, threads } = body.json()?;
        if !(1..=MOST_GAMES).contains(&games) {
            let cure = "give 1 to 10,000; `linstock simulate` takes more";
            return Err(Problem::new(format!("a study cannot have {games} battles"), cure).into());
        }
        if threads.is_some_and(|threads| !(1..=MOST_THREADS).contains(&threads)) {
            return Err(Problem::new("that is not a usable number of threads", "give 1 to 256").into());
        }
        let (scenario, house) = hall.library.sources(&scenario, house)?;
        let baseline = Case { scenario, house };
        let variant = variant.map(|variant| changed(&hall, &baseline, variant)).transpose()?;
        let (generals, seed) = (generals.unwrap_or([General::Regular; 2]), seed.map_or_else(short_seed, Ok)?);
        // Where others may be playing, a processor is left to them.
        let threads = threads.or(hall.reach.host_key.map(|_| (processors() - 1).max(1)));
        let trial =
            Trial { shelf: hall.library.shelf, baseline, variant, generals, seed, first: 0, games, threads };
        hall.lab.start(trial).map(Json)
    })
    .await
}

/// The report shows it, to be typed again.
fn short_seed() -> Outcome<u64> {
    drawn_seed().map(|seed| seed % 1_000_000_000)
}

fn changed(hall: &Hall, baseline: &Case, Variant { scenario, house }: Variant) -> Result<Case, Problem> {
    let scenario =
        scenario.map_or_else(|| Ok(baseline.scenario.clone()), |given| hall.library.scenario(&given))?;
    let house = [baseline.house.clone(), hall.library.given_rules(&scenario, house)?].concat();
    Ok(Case { scenario, house })
}

pub async fn list(State(hall): State<Arc<Hall>>) -> Json<Vec<StudyCard>> {
    Json(hall.lab.cards())
}

pub async fn card(State(hall): State<Arc<Hall>>, Path(id): Path<String>) -> Reply<StudyCard> {
    Ok(Json(hall.lab.job(&id)?.card()))
}

pub async fn stop(State(hall): State<Arc<Hall>>, Path(id): Path<String>) -> Reply<StudyCard> {
    let job = hall.lab.job(&id)?;
    job.stop();
    Ok(Json(job.card()))
}

pub async fn results(caller: Caller, Path(id): Path<String>) -> Reply<StudyResults> {
    caller
        .work(move |hall| {
            let job = hall.lab.job(&id)?;
            let study = job.study()?;
            let cases = study.findings();
            Ok(Json(StudyResults {
                findings: serde_json::to_value(study).map_err(Failure::internal)?,
                battles: cases.iter().map(|findings| findings.battles.clone()).collect(),
                notable: cases.iter().map(|findings| findings.notable()).collect(),
            }))
        })
        .await
}

pub async fn report(caller: Caller, Path(id): Path<String>) -> Outcome<Html<String>> {
    caller
        .work(move |hall| {
            let job = hall.lab.job(&id)?;
            Ok(Html(linstock_lab::report(&job.trial, job.study()?, &typefaces())?))
        })
        .await
}

pub async fn rows(caller: Caller, Path(id): Path<String>) -> Outcome<impl IntoResponse> {
    caller
        .work(move |hall| {
            let job = hall.lab.job(&id)?;
            let cases = job.study()?.findings();
            let row = |nth| csv::row(&cases.iter().map(|findings| findings.battles[nth]).collect::<Vec<_>>());
            let rows: String = (0..cases[0].battles.len()).map(row).collect();
            Ok(([(CONTENT_TYPE, "text/csv")], csv::heading(cases.len() > 1) + &rows))
        })
        .await
}

/// Fights one of its battles again, as a game that is kept and can be watched.
pub async fn replay(
    State(hall): State<Arc<Hall>>,
    Path(id): Path<String>,
    body: SentAction,
) -> Reply<Seating> {
    blocking(move || {
        let (job, ReplayRequest { game, variant }) = (hall.lab.job(&id)?, body.json()?);
        let (trial, fought) = (&job.trial, job.card().done);
        if game >= fought {
            let fault =
                format!("There is no battle {game}. This study has fought {fought}, numbered from 0.");
            return Err(Failure::not_found(fault));
        }
        let case = trial.cases().nth(variant.unwrap_or(false).into());
        let Case { scenario, house } =
            case.ok_or_else(|| Failure::not_found("This study has no variant."))?.clone();
        let terms = Terms::new(scenario, trial.generals.map(General::id), game_seed(trial.seed, game));
        let mut game = Game::new(trial.shelf, Terms { house, ..terms })?;
        while game.advance() != Advance::Idle {}
        hall.admit(game).map(Json)
    })
    .await
}
