//! Makes workbooks. A sheet is given as lines of cells with `|` between them.

use std::io::{Cursor, Write};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        archive.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// `sheets` has each one's name and the XML within it.
pub fn xlsx(sheets: &[(&str, &str)], more: &[(&str, &[u8])]) -> Vec<u8> {
    const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: usize, kind: &str, to: &str| {
        format!(r#"<Relationship Id="r{id}" Type="{KINDS}/{kind}" Target="{to}"/>"#)
    };
    let (mut listed, mut links, mut parts) = (String::new(), String::new(), Vec::new());
    for (nth, (name, xml)) in sheets.iter().enumerate() {
        listed += &format!(r#"<sheet name="{name}" sheetId="{nth}" r:id="r{nth}"/>"#);
        links += &link(nth, "worksheet", &format!("worksheets/{nth}.xml"));
        parts.push((format!("xl/worksheets/{nth}.xml"), format!("<worksheet>{xml}</worksheet>")));
    }
    let root = link(0, "officeDocument", "xl/workbook.xml");
    parts.push(("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")));
    parts.push(("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")));
    parts.push((
        "xl/workbook.xml".into(),
        format!(r#"<workbook xmlns:r="{KINDS}"><sheets>{listed}</sheets></workbook>"#),
    ));
    let parts = parts.iter().map(|(name, xml)| (name.as_str(), xml.as_bytes()));
    zipped(&parts.chain(more.iter().copied()).collect::<Vec<_>>())
}

pub fn xlsx_cells(table: &str) -> String {
    let cell = |row: usize, (column, text): (usize, &str)| {
        let at = format!("{}{}", char::from(b'A' + column as u8), row + 1);
        match text.parse::<f64>() {
            _ if text.is_empty() => String::new(),
            Ok(_) => format!(r#"<c r="{at}"><v>{text}</v></c>"#),
            Err(_) => format!(r#"<c r="{at}" t="inlineStr"><is><t>{text}</t></is></c>"#),
        }
    };
    let row = |(row, line): (usize, &str)| {
        format!(
            r#"<row r="{}">{}</row>"#,
            row + 1,
            line.split('|').enumerate().map(|own| cell(row, own)).collect::<String>()
        )
    };
    format!("<sheetData>{}</sheetData>", table.lines().enumerate().map(row).collect::<String>())
}

/// One sheet, from the XML of its rows.
pub fn ods(rows: &str) -> Vec<u8> {
    let content = format!(
        r#"<office:document-content><table:table table:name="Units">{rows}</table:table></office:document-content>"#
    );
    zipped(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("content.xml", content.as_bytes()),
    ])
}

pub fn ods_rows(table: &str) -> String {
    let cell = |text: &str| match text.parse::<f64>() {
        _ if text.is_empty() => "<table:table-cell/>".to_owned(),
        Ok(_) => format!(
            r#"<table:table-cell office:value="{text}"><text:p>{text},00</text:p></table:table-cell>"#
        ),
        Err(_) => format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>"),
    };
    let row = |line: &str| {
        format!("<table:table-row>{}</table:table-row>", line.split('|').map(cell).collect::<String>())
    };
    table.lines().map(row).collect()
}
