//! The scenario editor's work. Nothing is kept: each request brings its scenario, and each reply has the new one.

use super::Reply;
use crate::failure::{Outcome, blocking};
use crate::hall::Hall;
use crate::request::SentFiles;
use crate::wire::{
    BlankRequest, ConvertRequest, DeployRequest, DocRequest, EnlistRequest, GroundRequest, House,
    ProofRequest,
};
use axum::Json;
use axum::extract::State;
use linstock_core::Problem;
use linstock_staff::Staff;
use linstock_staff::wire::{Doc, Enlisted, Proof};
use std::sync::Arc;

fn staffed<T>(
    hall: &Hall,
    ruleset: &str,
    house: Option<House>,
    work: impl FnOnce(Staff) -> Result<T, Problem>,
) -> Outcome<Json<T>> {
    let house = hall.library.house_files(ruleset, house)?;
    Ok(Json(work(Staff { shelf: hall.library.shelf, house: &house })?))
}

pub async fn read(State(hall): State<Arc<Hall>>, body: SentFiles) -> Reply<Doc> {
    blocking(move || {
        let DocRequest { scenario } = body.json()?;
        Ok(Json(Doc::read(&hall.library.scenario(&scenario)?)?))
    })
    .await
}

pub async fn blank(State(hall): State<Arc<Hall>>, body: SentFiles) -> Reply<Doc> {
    blocking(move || {
        let BlankRequest { ruleset } = body.json()?;
        staffed(&hall, &ruleset, None, |staff| staff.blank(&ruleset))
    })
    .await
}

pub async fn proof(State(hall): State<Arc<Hall>>, body: SentFiles) -> Reply<Proof> {
    blocking(move || {
        let ProofRequest { doc, house } = body.json()?;
        staffed(&hall, doc.ruleset(), house, |staff| Ok(staff.proof(&doc)))
    })
    .await
}

pub async fn enlist(State(hall): State<Arc<Hall>>, body: SentFiles) -> Reply<Enlisted> {
    blocking(move || {
        let EnlistRequest { doc, units, side, house } = body.json()?;
        staffed(&hall, doc.ruleset(), house, |staff| staff.enlist(&doc, &units, side))
    })
    .await
}

pub async fn convert(State(hall): State<Arc<Hall>>, body: SentFiles) -> Reply<Enlisted> {
    blocking(move || {
        let ConvertRequest { doc, ruleset } = body.json()?;
        let house = hall.library.house_files(&ruleset, None)?;
        staffed(&hall, doc.ruleset(), None, |staff| {
            staff.convert(&doc, &ruleset, Staff { house: &house, ..staff })
        })
    })
    .await
}

pub async fn deploy(State(hall): State<Arc<Hall>>, body: SentFiles) -> Reply<Doc> {
    blocking(move || {
        let DeployRequest { doc, side, house } = body.json()?;
        staffed(&hall, doc.ruleset(), house, |staff| staff.deploy(&doc, side))
    })
    .await
}

pub async fn ground(State(hall): State<Arc<Hall>>, body: SentFiles) -> Reply<Doc> {
    blocking(move || {
        let GroundRequest { doc, seed, density, house } = body.json()?;
        staffed(&hall, doc.ruleset(), house, |staff| staff.ground(&doc, seed, density))
    })
    .await
}
