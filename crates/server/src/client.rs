//! The browser client, which `build.rs` has bundled.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use linstock_pack::Typeface;

#[derive(rust_embed::Embed)]
#[folder = "$OUT_DIR/web/dist"]
struct Bundle;

/// A file of the bundle, or else the page itself, which has its own routes.
pub async fn file(uri: Uri) -> Response {
    let path = uri.path().trim_start_matches('/');
    // Files here are named by their contents, so they never go stale, and no page can stand in for one.
    let asset = path.starts_with("assets/");
    let Some(file) = Bundle::get(path).or_else(|| Bundle::get("index.html").filter(|_| !asset)) else {
        return (StatusCode::NOT_FOUND, "There is no such file; reload the page.").into_response();
    };
    let cache = if asset { "public, max-age=31536000, immutable" } else { "no-cache" };
    let headers = [
        (header::CONTENT_TYPE, file.metadata.mimetype().to_owned()),
        (header::CACHE_CONTROL, cache.to_owned()),
    ];
    (headers, file.data).into_response()
}

/// The client's fonts, for a printed pack to carry.
pub fn typefaces() -> Vec<Typeface> {
    let wanted = [
        ("im-fell-english-latin-400-normal", "Fell", ""),
        ("im-fell-english-latin-400-italic", "Fell", "font-style: italic;"),
        ("inter-latin-wght-normal", "Inter", "font-weight: 100 900;"),
        (
            "inter-latin-ext-wght-normal",
            "Inter",
            "font-weight: 100 900; unicode-range: U+0100-02BA, U+1E00-1EFF;",
        ),
    ];
    let typeface = |(name, family, descriptors)| {
        let path = Bundle::iter().find(|path| path.starts_with(&format!("assets/{name}")))?;
        Some(Typeface { family, descriptors, woff2: Bundle::get(&path)?.data })
    };
    wanted.into_iter().filter_map(typeface).collect()
}
