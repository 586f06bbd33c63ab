//! The figures in `docs/performance.md`.

#[path = "../tests/oob/books.rs"]
mod books;

use divan::Bencher;

const UNITS: usize = 2000;

fn main() {
    divan::main();
}

/// Brigades of five, each named once and followed by its subtotal.
fn file(kind: &str) -> Vec<u8> {
    let (mut table, mut list) =
        ("Side|Brigade|Unit|Type|Men|Guns|Quality\n".to_owned(), "British\n".to_owned());
    for brigade in 0..UNITS / 5 {
        list += &format!("  {brigade}th Brigade: Col. Webster\n");
        for nth in 0..5 {
            let command = if nth == 0 { format!("British|{brigade}th Brigade") } else { "|".to_owned() };
            table += &format!("{command}|{nth}th Royal Fusiliers|Lt Inf|c. 250|-|Vet\n");
            list += &format!("    {nth}th Royal Fusiliers (c. 250) light infantry, veteran\n");
        }
        table += "||Subtotal||1,250||\n";
        list += "    Subtotal: 1,250\n";
    }
    match kind {
        "csv" => table.replace('|', ";").into_bytes(),
        "xlsx" => books::xlsx(&[("Units", &books::xlsx_cells(&table))], &[]),
        "ods" => books::ods(&books::ods_rows(&table)),
        _ => list.into_bytes(),
    }
}

#[divan::bench(args = ["csv", "xlsx", "ods", "list"], sample_count = 30, sample_size = 1)]
fn two_thousand_units(bencher: Bencher, kind: &str) {
    let bytes = file(kind);
    bencher.bench(|| {
        assert_eq!(linstock_oob::read(kind, &bytes, &Default::default()).unwrap().units.len(), UNITS)
    });
}
