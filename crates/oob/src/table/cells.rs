//! What each cell says about its unit.

use crate::count::{Bare, Count};
use crate::item::Item;
use crate::notes::{assumed, doubt, quoted};
use crate::{Holds, kind, words};
use linstock_core::head_count::{Seasoning, Service};

pub fn take(item: &mut Item, holds: Holds, cell: &str) {
    if words::is_nothing(cell) {
        item.has_guns |= holds == Holds::Guns && matches!(cell, "-" | "–" | "—");
        return;
    }
    let own = || Some(crate::clean::unguarded(cell).to_owned());
    match holds {
        Holds::Men => count(item, cell, Bare::Men),
        Holds::Guns => count(item, cell, Bare::Guns),
        Holds::Leader => item.head.leader = own(),
        Holds::Nation => item.head.nation = own(),
        Holds::Weapon => {
            let count = Count::read(cell, Bare::Guns);
            item.head.weapon = own();
            item.head.pounds = item.head.pounds.or(count.pounds);
            if count.named && !item.has_guns && count.men.is_none() {
                item.head.weapon = None;
                item.take_count(count);
            }
        }
        Holds::Pounds => {
            let plain = cell.replace(',', ".").parse().ok().filter(|pounds| (0.0..=1000.0).contains(pounds));
            item.head.pounds = plain.or(Count::read(cell, Bare::Guns).pounds);
            if item.head.pounds.is_none() {
                item.remarks.push(doubt(format!("{} is not a weight of shot", quoted(cell))));
            }
        }
        Holds::Type => service(item, cell),
        Holds::Quality => quality(item, cell),
        Holds::Side | Holds::Command | Holds::Name | Holds::Nothing => {}
    }
}

fn count(item: &mut Item, cell: &str, bare: Bare) {
    let what = if bare == Bare::Men { "men" } else { "guns" };
    // A spreadsheet makes a date of "2-3", and neither a formula nor its error is a number.
    if is_date(cell) || cell.starts_with(['=', '#']) {
        return item.remarks.push(doubt(format!("{} is not a number of {what}", quoted(cell))));
    }
    let scientific =
        cell.parse::<f64>().ok().filter(|_| cell.contains(['e', 'E'])).map(|value| format!("{value:.2}"));
    let count = Count::read(scientific.as_deref().unwrap_or(cell), bare);
    if !count.counts() && count.remarks.is_empty() {
        item.remarks.push(doubt(format!("{} is not a number of {what}", quoted(cell))));
    } else if !count.rest.iter().all(|word| kind::is_known(word)) {
        item.remarks.push(doubt(format!("in {}, only the number is understood", quoted(cell))));
    }
    item.take_count(count);
}

pub fn is_date(cell: &str) -> bool {
    let parts: Vec<&str> = cell.split(['-', '/']).collect();
    let month = |part: &&str| {
        "jan feb mar apr may jun jul aug sep oct nov dec"
            .split(' ')
            .any(|month| part.eq_ignore_ascii_case(month))
    };
    (parts.len() == 3 && parts.iter().all(|part| part.parse::<u16>().is_ok()))
        || (parts.len() > 1 && parts.iter().any(month))
}

fn service(item: &mut Item, cell: &str) {
    let said = words::words(cell);
    item.describe(cell);
    item.head.service = match &*words::fold(cell) {
        "c" => Some(Service::Cavalry),
        "a" => Some(Service::Artillery),
        _ => kind::service(&said).or(item.head.service),
    };
    if item.head.service.is_some_and(Service::is_artillery) && item.head.weapon.is_none() {
        let Count { weapon, pounds, .. } = Count::read(cell, Bare::Guns);
        (item.head.weapon, item.head.pounds) = (weapon, item.head.pounds.or(pounds));
    }
    if item.head.service.is_none() && !said.iter().all(|word| kind::is_known(word)) {
        item.remarks.push(doubt(format!(
            "{} is not a known type, such as infantry, cavalry or artillery",
            quoted(cell)
        )));
    }
}

fn quality(item: &mut Item, cell: &str) {
    let said = words::words(cell);
    let mut named = said.iter().filter_map(|word| kind::quality(word));
    match named.next() {
        Some(quality) => {
            item.head.quality = Some(quality);
            if named.any(|other| other != quality) || said.iter().any(|word| !kind::is_known(word)) {
                item.remarks.push(assumed(format!(
                    "{} is read as {}",
                    quoted(cell),
                    format!("{quality:?}").to_lowercase()
                )));
            }
        }
        None if said == ["line"] => item.head.quality = Some(Seasoning::Regular),
        None if kind::is_description(cell) && item.head.service.is_none() => item.describe(cell),
        None => item
            .remarks
            .push(doubt(format!("{} is not a known quality, such as raw, regular or veteran", quoted(cell)))),
    }
}
