//! Reads an order of battle. Nothing is kept: the file comes again with each mend.

use crate::failure::{Outcome, blocking};
use crate::request::SentFiles;
use crate::wire::ImportRequest;
use axum::Json;
use base64::prelude::{BASE64_STANDARD, Engine};
use linstock_core::Problem;
use linstock_oob::OrderOfBattle;

pub async fn read(body: SentFiles) -> Outcome<Json<OrderOfBattle>> {
    blocking(move || {
        let ImportRequest { name, text, base64, mends } = body.json()?;
        let bytes = match (text, base64) {
            (Some(text), None) => Ok(text.into_bytes()),
            (None, Some(coded)) => BASE64_STANDARD.decode(coded).map_err(|error| {
                Problem::new(format!("`base64` cannot be decoded ({error})"), "send it padded, on one line")
            }),
            _ => Err(Problem::new("the file must come as `text` or as `base64`", "send one of them")),
        }?;
        let name = name.as_deref().unwrap_or("The order of battle");
        Ok(Json(linstock_oob::read(name, &bytes, &mends.unwrap_or_default())?))
    })
    .await
}
