//! A rule set away from any game: its rules under a club's changes, and its odds.

use crate::failure::{Failure, Outcome, blocking};
use crate::guard::Caller;
use crate::hall::Hall;
use crate::request::SentAction;
use crate::wire::{Handbook, HouseSet, OddsRequest, ProcedureCard, Reckoning, RulesRequest};
use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use linstock_core::form::Answers;
use linstock_core::{Problem, Source};
use std::sync::Arc;

const MOST_SITUATIONS: usize = 40;
const LONGEST_NAME: usize = 80;

pub async fn handbook(caller: Caller, Path(id): Path<String>, body: SentAction) -> Outcome<Json<Handbook>> {
    caller
        .work(move |hall| {
            let ruleset = hall.library.shelf.ruleset(&id).map_err(Failure::not_found)?;
            let RulesRequest { house } = body.json()?;
            let book = hall.library.rulebook(&id, house)?;
            let procedures =
                ruleset.procedures().into_iter().map(|(name, form)| ProcedureCard { name, form });
            let (about, rules, file) = (ruleset.about().clone(), book.rules(), book.export_changes());
            Ok(Json(Handbook { about, rules, file, procedures: procedures.collect() }))
        })
        .await
}

pub async fn odds(caller: Caller, Path(id): Path<String>, body: SentAction) -> Outcome<Json<Vec<Reckoning>>> {
    caller
        .work(move |hall| {
            let ruleset = hall.library.shelf.ruleset(&id).map_err(Failure::not_found)?;
            let OddsRequest { procedure, situations, house } = body.json()?;
            if situations.len() > MOST_SITUATIONS {
                return Err(
                    Problem::new("there are more situations than the limit of 40", "send fewer").into()
                );
            }
            let (rules, form) = (hall.library.rulebook(&id, house)?, ruleset.form_of(&procedure)?);
            let reckon = |situation: &Answers| {
                let made =
                    form.fill(situation).and_then(|given| ruleset.procedure(&rules, &procedure, &given));
                let refusal = made.as_ref().err().map(Problem::to_string);
                Reckoning { chances: made.ok().map(|procedure| procedure.chances()), refusal }
            };
            Ok(Json(situations.iter().map(reckon).collect()))
        })
        .await
}

pub async fn house_sets(caller: Caller) -> Outcome<Json<Vec<HouseSet>>> {
    caller.work(move |hall| hall.store.house_sets().map(Json)).await
}

pub async fn keep(State(hall): State<Arc<Hall>>, body: SentAction) -> Outcome<Json<HouseSet>> {
    blocking(move || {
        let HouseSet { ruleset, name, text } = body.json()?;
        let name = name.trim().to_owned();
        // A name is also the last part of a route.
        if name.chars().all(|letter| letter == '.')
            || name.chars().count() > LONGEST_NAME
            || name.contains(char::is_control)
        {
            return Err(Problem::new("that is not a usable name", "give 1 to 80 letters on one line").into());
        }
        let mut rules = hall.library.shelf.ruleset(&ruleset)?.rulebook().clone();
        rules.apply_file(&Source::decode(&name, text.as_bytes())?)?;
        let set = HouseSet { ruleset, name, text };
        hall.store.keep_house_set(&set).map(|()| Json(set))
    })
    .await
}

pub async fn discard(
    State(hall): State<Arc<Hall>>,
    Path((ruleset, name)): Path<(String, String)>,
) -> Outcome<StatusCode> {
    blocking(move || hall.store.discard_house_set(&ruleset, &name).map(|()| StatusCode::NO_CONTENT)).await
}
