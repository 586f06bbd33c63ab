//! Reads each regiment, battery, sharpshooter and leader of a scenario.

use super::Mustered;
use crate::book::{Book, rule};
use crate::troops::{Arm, Troops};
use linstock_core::scenario::{Part, Unit, UnitDraft};
use linstock_core::text::counted;
use linstock_core::{Inches, Problem};
use serde::Deserialize;

pub const MOST_PIECES: u8 = 60;
pub const MOST_GUNS: u8 = 12;
/// How far in front of their regiment skirmishers begin.
const SKIRMISH_LINE: Inches = 2.0;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Weapon {
    Rifles,
    Muskets,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Formation {
    Line,
    Column,
}

pub fn pieces_for(book: &Book, men: u16) -> u32 {
    let each = u32::from(book.force_infantry_piece.men.get());
    ((2 * u32::from(men) + each) / (2 * each)).max(1)
}

pub fn raise(book: &Book, drafts: Vec<UnitDraft>) -> Result<Vec<Mustered>, Problem> {
    let (mut pieces, mut sharpshooters) = (Vec::new(), [0; 2]);
    for mut draft in drafts {
        if draft.leads {
            let mounted = draft.entry.get("mounted")?;
            let troops = Troops { mounted: mounted.unwrap_or(true), ..Troops::man(draft.side, Arm::Leader) };
            pieces.push(piece(&draft, Part::Leader, troops));
        } else if let Some(guns) = draft.entry.within("guns", 1..=MOST_GUNS)? {
            battery(book, &mut draft, guns, &mut pieces)?;
        } else if draft.entry.flag("sharpshooter")? {
            let most = book.skirmish_detail.sharpshooters;
            sharpshooters[draft.side.index()] += 1;
            if sharpshooters[draft.side.index()] > u16::from(most) {
                let fault = format!("a side has at most {most} sharpshooters (ar.skirmish.detail)");
                return Err(draft.entry.problem("sharpshooter", fault, "leave this one out"));
            }
            let troops = Troops::man(draft.side, Arm::Sharpshooter);
            pieces.extend(book.skirmish_act.on.then(|| piece(&draft, Part::Loner, troops)));
        } else {
            regiment(book, &mut draft, &mut pieces)?;
        }
        draft.entry.finish()?;
    }
    Ok(pieces)
}

fn piece(draft: &UnitDraft, part: Part, troops: Troops) -> Mustered {
    Mustered { unit: draft.unit(part), troops, place: draft.entry.place.clone() }
}

/// One of several pieces that an entry comes to, so far to the right of and ahead of its place.
fn detached(
    draft: &UnitDraft,
    part: Part,
    troops: Troops,
    name: String,
    (right, ahead): (Inches, Inches),
) -> Mustered {
    let (whole, way) = (piece(draft, part, troops), draft.pose.ahead());
    let pose = draft.pose.moved_to(draft.pose.at() + way.right() * right + way * ahead);
    Mustered { unit: Unit { name, pose, ..whole.unit }, ..whole }
}

fn regiment(book: &Book, draft: &mut UnitDraft, pieces: &mut Vec<Mustered>) -> Result<(), Problem> {
    let entry = &mut draft.entry;
    let Some(men) = entry.within("men", 1..=u16::MAX)? else {
        let missing = entry.missing("men");
        let cure = "give a regiment its `men`, a battery its `guns`, or one man `sharpshooter = true`";
        return Err(if missing.fault.contains("missing") {
            entry.place.problem(missing.fault, cure)
        } else {
            missing
        });
    };
    let (each, due) = (book.force_infantry_piece.men.get(), pieces_for(book, men));
    entry.note(rule::force_infantry_piece, || {
        format!(
            "{men} men ÷ {each} = {:.2}, which makes {}",
            f64::from(men) / f64::from(each),
            counted(due as u16, "piece")
        )
    });
    let by_hand = entry.within("pieces", 1..=MOST_PIECES)?;
    by_hand.inspect(|count| entry.note(rule::force_infantry_piece, || format!("Set by hand to {count}")));
    let Some(count) = by_hand.or(u8::try_from(due).ok()).filter(|&count| count <= MOST_PIECES) else {
        let fault = format!("{men} men pass a regiment's limit of {MOST_PIECES} pieces");
        return Err(entry.problem("men", fault, "make it two units"));
    };
    let officers = entry.within("officers", 1..=3)?.unwrap_or(book.force_officer_count.usual.get());
    entry.note(rule::force_officer_count, || format!("It has {}", counted(officers, "field officer")));
    entry.tally("men", men);
    entry.tally("pieces of infantry", count);
    entry.tally("field officers", officers);
    let troops = Troops {
        muskets: entry.get("weapon")? == Some(Weapon::Muskets),
        column: entry.get("formation")? == Some(Formation::Column),
        ..Troops::regiment(draft.side, count, officers)
    };
    let skirmishers = entry.within("skirmishers", 0..=book.skirmish_detail.skirmishers)?.unwrap_or(0);
    pieces.push(piece(draft, Part::Troops, troops));
    let front = troops.shape(book).outline().depth / 2.0;
    for nth in (0..skirmishers).filter(|_| book.skirmish_act.on) {
        let name = match skirmishers {
            1 => format!("{} skirmisher", draft.name),
            _ => format!("{} skirmisher {}", draft.name, nth + 1),
        };
        let right = (f64::from(nth) - f64::from(skirmishers - 1) / 2.0) * SKIRMISH_LINE;
        let man = Troops::man(draft.side, Arm::Skirmisher);
        pieces.push(detached(draft, Part::Loner, man, name, (right, front + SKIRMISH_LINE)));
    }
    Ok(())
}

/// A section for each lieutenant, side by side from the left, each followed by the id for its crew.
fn battery(book: &Book, draft: &mut UnitDraft, guns: u8, pieces: &mut Vec<Mustered>) -> Result<(), Problem> {
    let (each, column) = (book.force_gun_officers.guns.get(), draft.entry.flag("limbered")?);
    let (sections, pitch) = (guns.div_ceil(each), book.force_build.gun.width + book.force_build.apart);
    draft.entry.note(rule::force_gun_officers, || {
        format!("A lieutenant to every {each} guns makes {}", counted(sections, "section"))
    });
    draft
        .entry
        .note(rule::force_crew, || format!("Each gun has a crew of {} pieces", book.force_crew.pieces));
    draft.entry.tally("guns", guns);
    for nth in 0..sections {
        let (before, own) = (nth * each, each.min(guns - nth * each));
        let name = match (sections, nth) {
            (1, _) => draft.name.clone(),
            (2 | 3, 0) => format!("{} (left)", draft.name),
            (3, 1) => format!("{} (centre)", draft.name),
            (2 | 3, _) => format!("{} (right)", draft.name),
            _ => format!("{} (section {})", draft.name, nth + 1),
        };
        let offset = ((f64::from(before) + (f64::from(own) - f64::from(guns)) / 2.0) * pitch, 0.0);
        let section = Troops::section(book, draft.side, own);
        pieces.push(detached(draft, Part::Troops, Troops { column, ..section }, name.clone(), offset));
        pieces.push(detached(
            draft,
            Part::Spare,
            Troops { arm: Arm::Crew, ..section },
            format!("Crew of {name}"),
            offset,
        ));
    }
    Ok(())
}
