//! The printed pack. Nothing is kept.

use super::Reply;
use crate::client::typefaces;
use crate::failure::blocking;
use crate::hall::Hall;
use crate::request::SentFiles;
use crate::wire::PackRequest;
use axum::Json;
use axum::extract::State;
use linstock_pack::{Pack, PackOptions};
use std::sync::Arc;

pub async fn print(State(hall): State<Arc<Hall>>, body: SentFiles) -> Reply<Pack> {
    blocking(move || {
        let PackRequest { scenario, house, paper, measure, bases, label_depth, side } = body.json()?;
        let (paper, measure) = (paper.unwrap_or_default(), measure.unwrap_or_default());
        let options = PackOptions { paper, measure, bases: bases.unwrap_or_default(), label_depth, side };
        let (scenario, house) = hall.library.sources(&scenario, house)?;
        Ok(Json(linstock_pack::print(hall.library.shelf, &scenario, &house, &options, &typefaces())?))
    })
    .await
}
