//! From bytes to text.

use crate::notes::{Notes, assumed};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use linstock_core::Problem;

const SAMPLE: usize = 16_000;
const CURE: &str = "save it as xlsx, ods, CSV or plain text, or copy the units and paste them";

/// Files that people try, by how they begin.
const OTHERS: [(&[u8], &str); 6] = [
    (b"\xd0\xcf\x11\xe0", "an old Excel or Word file, or one locked by a password"),
    (b"%PDF", "a PDF"),
    (b"{\\rtf", "rich text"),
    (b"<?xml", "XML"),
    (b"<!doctype", "a web page"),
    (b"<html", "a web page"),
];

/// The text, with `\n` at the end of each line.
pub fn text(bytes: &[u8], notes: &mut Notes) -> Result<String, Problem> {
    let begins = |start: &[u8]| bytes.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start));
    if let Some((_, kind)) = OTHERS.iter().find(|(start, _)| begins(start)) {
        return Err(Problem::new(format!("it is {kind}"), CURE));
    }
    let encoding = encoding(bytes);
    let (text, used, unsound) = encoding.decode(bytes);
    if text.contains('\0') {
        return Err(Problem::new("it is neither text nor a workbook", CURE));
    }
    if unsound {
        let fault = format!("some of its letters are not {}, and show as “\u{fffd}”", used.name());
        notes.of_file(crate::notes::doubt(fault));
    } else if ![UTF_8, UTF_16LE, UTF_16BE].contains(&used) {
        notes.of_file(assumed(format!(
            "the file is not UTF-8, and is read as {}: check its accents",
            used.name()
        )));
    }
    // Old editors end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace(['\r', '\u{2028}'], "\n"))
}

/// The encoding, if no byte-order mark says otherwise.
fn encoding(bytes: &[u8]) -> &'static Encoding {
    let (pairs, _) = bytes[..bytes.len().min(SAMPLE)].as_chunks::<2>();
    let mostly_zero = |half: usize| pairs.iter().filter(|pair| pair[half] == 0).count() * 2 > pairs.len();
    match (mostly_zero(0), mostly_zero(1), str::from_utf8(bytes)) {
        (true, ..) => UTF_16BE,
        (_, true, _) => UTF_16LE,
        (.., Ok(_)) => UTF_8,
        (.., Err(fault)) => {
            let sample = &bytes[fault.valid_up_to().saturating_sub(SAMPLE / 2)..];
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&sample[..sample.len().min(SAMPLE)], false);
            // A few accents are little to go on, so lean toward western Europe.
            detector.guess(Some(b"fr"), Utf8Detection::Deny)
        }
    }
}
