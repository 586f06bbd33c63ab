//! One entry of a scenario's order of battle, as pieces.

use super::Mustered;
use crate::army::{Cause, Profile};
use crate::book::{Book, rule};
use crate::guns::{Ammo, Battery, Class, Gun};
use crate::troops::{Arm, Formation, Grade, MOST_FIGURES, Troops};
use linstock_core::action::Hand;
use linstock_core::entry::Entry;
use linstock_core::scenario::{Part, Unit, UnitDraft};
use linstock_core::text::{Who, counted};
use linstock_core::{Inches, Problem, Refusal, RuleId};
use serde::Deserialize;

/// Between the two wings of a regiment.
const INTERVAL: Inches = 0.25;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Stance {
    Line,
    Column,
    Skirmish,
    Dismounted,
    Limbered,
    Unlimbered,
}

/// Whose limits on size apply.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub cause: Cause,
    /// The battle is drawn from history.
    pub waived: bool,
}

fn refused(entry: &Entry, key: &str, refusal: Refusal) -> Problem {
    Problem { cure: format!("change `{key}`"), ..refusal.into() }.at(entry.place_of(key))
}

fn against(entry: &Entry, key: &str, rule: RuleId, fault: impl std::fmt::Display, cure: &str) -> Problem {
    entry.problem(key, format!("{fault} ({})", rule.as_str()), cure)
}

fn figures(entry: &mut Entry, book: &Book, wings: u8) -> Result<(u8, &'static str), Problem> {
    let (each, most) = (u32::from(book.scale_ratio.men.get()), u32::from(MOST_FIGURES) * u32::from(wings));
    let men: Option<u32> = entry.within("men", 1..=100_000)?;
    let due = men.map(|men| ((2 * men + each) / (2 * each)).max(1));
    if let Some((men, due)) = men.zip(due) {
        let exact = f64::from(men) / f64::from(each);
        entry.note(rule::scale_ratio, || {
            format!("{men} men ÷ {each} = {exact:.2}, which makes {}", counted(due as u16, "figure"))
        });
    }
    let (figures, key) = match (entry.within("figures", 1..=most)?, due) {
        (Some(figures), _) => {
            entry.note(rule::scale_ratio, || format!("Set by hand to {}", counted(figures as u16, "figure")));
            (figures, "figures")
        }
        (None, Some(figures)) if figures > most => {
            let fault = format!("this comes to {figures} figures, and the limit is {most}");
            return Err(entry.problem("men", fault, "list it as two or more units"));
        }
        (None, Some(figures)) => (figures, "men"),
        (None, None) => return Err(entry.missing("figures")),
    };
    let each_wing = (figures as u8 / wings).max(1);
    entry.tally("men", men.unwrap_or(figures * each));
    entry.tally("figures", each_wing * wings);
    Ok((each_wing, key))
}

fn battery(entry: &mut Entry, book: &Book) -> Result<Battery, Problem> {
    let (listed, one) = (entry.get::<Vec<Gun>>("models")?, entry.get::<Gun>("gun")?);
    let each = book.scale_ratio.guns.get();
    let (key, guns) = match (listed, one) {
        (Some(_), Some(_)) => {
            return Err(entry.problem("gun", "`models` has named its guns already", "keep one of the two"));
        }
        (Some(listed), None) => {
            entry.tally("guns", listed.len() as f64 * f64::from(each));
            ("models", listed)
        }
        (None, Some(gun)) => {
            let count: usize = entry.within("guns", 1..=100)?.ok_or_else(|| entry.missing("guns"))?;
            let models = count.div_ceil(each.into());
            entry.note(rule::scale_ratio, || {
                format!("{count} guns, at {each} to a model, make {}", counted(models as u16, "model"))
            });
            entry.tally("guns", count as u32);
            ("guns", vec![gun; models])
        }
        (None, None) => return Err(entry.missing("gun")),
    };
    entry.tally("gun models", guns.len() as u32);
    let stock: Option<Vec<Ammo>> = entry.get("ammunition")?;
    let battery = Battery::checked(&guns, stock.as_deref()).map_err(|why| refused(entry, key, why))?;
    match guns.into_iter().find(|&gun| Ammo::ALL.into_iter().all(|ammo| !battery.carries(book, gun, ammo))) {
        Some(gun) => Err(against(
            entry,
            "ammunition",
            rule::gun_types,
            format!("the {} fires none of this", gun.words()),
            "list a kind that it has",
        )),
        None => Ok(battery),
    }
}

/// The limits that bind an invented force. `key` gave its strength.
fn check_size(
    entry: &Entry,
    key: &str,
    book: &Book,
    troops: &Troops,
    Limits { cause, waived }: Limits,
) -> Result<(), Problem> {
    let (foot, guns) = (&book.unit_infantry, &book.unit_battery);
    let (count, what) = if troops.arm.is_guns() {
        (troops.battery.guns().count() as u8, "models")
    } else {
        (troops.figures, "figures")
    };
    let (rule, least, most) = match troops.arm {
        Arm::Infantry => {
            (rule::unit_infantry, if troops.base == 3 { foot.least_in_threes } else { foot.least }, foot.most)
        }
        Arm::Cavalry => (rule::unit_cavalry, book.unit_cavalry.least, book.unit_cavalry.most),
        Arm::Sharpshooters => (rule::unit_sharpshooters, 1, book.unit_sharpshooters.most),
        _ if troops.arm.is_guns() => {
            (rule::unit_battery, 1, if cause == Cause::Federal { guns.federal } else { guns.confederate })
        }
        _ => return Ok(()),
    };
    entry.note(rule, || match (least..=most).contains(&count) {
        true => format!("Within the limits of {least} to {most} {what}"),
        false => format!("Outside the limits of {least} to {most} {what}, which do not bind real numbers"),
    });
    if waived {
        return Ok(());
    }
    let cure = "change it, or for real numbers put `historical = true` under [setup]";
    if !(least..=most).contains(&count) {
        return Err(against(
            entry,
            key,
            rule,
            format!("this has {count} {what}, and may have {least} to {most}"),
            cure,
        ));
    }
    if troops.arm == Arm::Infantry && count > foot.large && troops.grade < Grade::Trained {
        return Err(against(
            entry,
            key,
            rule,
            format!("a regiment of over {} figures is Trained at best", foot.large),
            cure,
        ));
    }
    Ok(())
}

/// Its weapons, horses and bases.
fn equip(entry: &mut Entry, troops: &mut Troops) -> Result<(), Problem> {
    troops.arms = entry.get("arms")?.unwrap_or(troops.arms);
    troops.revolvers = entry.flag("revolvers")?;
    match troops.arm {
        Arm::Cavalry => {
            (troops.lances, troops.mounts) =
                (entry.flag("lances")?, entry.get("mounts")?.unwrap_or(troops.mounts));
            troops.base = entry.within("base", 1..=3)?.unwrap_or(troops.base);
        }
        Arm::Infantry => troops.base = entry.get("base")?.unwrap_or(troops.base),
        _ => {}
    }
    if troops.arm == Arm::Infantry && ![3, 4, 6].contains(&troops.base) {
        return Err(against(entry, "base", rule::base_sizes, "foot are not based so", "give 4, 6 or 3"));
    }
    Ok(())
}

fn profile(draft: &mut UnitDraft, book: &Book, limits: Limits) -> Result<(Profile, bool), Problem> {
    let entry = &mut draft.entry;
    let arm: Arm = entry.need("type")?;
    let wings = arm == Arm::Cavalry && entry.flag("wings")?;
    let battery = if arm.is_guns() { battery(entry, book)? } else { Battery::NONE };
    let (figures, key) = match arm {
        Arm::Sniper | Arm::Wagon => (1, "type"),
        _ if arm.is_guns() => (battery.crew(book), "type"),
        _ => figures(entry, book, 1 + u8::from(wings))?,
    };
    let mut troops = Troops { battery, ..Troops::new(Who::Part("this unit"), draft.side, arm, figures) };
    if arm == Arm::Wagon {
        return Ok((Profile::new(troops), false));
    }
    troops.grade = entry.get("grade")?.unwrap_or(troops.grade);
    if !arm.is_guns() {
        equip(entry, &mut troops)?;
    }
    troops.formation = match entry.get("formation")? {
        Some(Stance::Line | Stance::Unlimbered) => Formation::Line,
        Some(Stance::Column | Stance::Limbered) => Formation::Column,
        Some(Stance::Skirmish | Stance::Dismounted) => Formation::Skirmish,
        None => troops.formation,
    };
    troops.prone = entry.flag("prone")?;
    troops.may_be().map_err(|why| refused(entry, if troops.prone { "prone" } else { "formation" }, why))?;
    check_size(entry, key, book, &troops, limits)?;
    if battery.class(book) == Class::Siege && (troops.is_limbered() || draft.arrives.is_some()) {
        return Err(against(
            entry,
            "type",
            rule::gun_mobility,
            "Siege guns never move",
            "start them on the table, unlimbered",
        ));
    }
    let limbers = arm.is_guns() && entry.get("limbers")?.unwrap_or(arm == Arm::HorseBattery);
    if arm == Arm::HorseBattery && !limbers {
        return Err(against(
            entry,
            "limbers",
            rule::base_limber,
            "a horse battery must have its limbers",
            "remove this",
        ));
    }
    let bushwhacks = entry.flag("bushwhackers")?;
    if bushwhacks
        && (!troops.is_skirmishing()
            || !arm.is_unit()
            || troops.grade > Grade::Regular
            || draft.arrives.is_some()
            || wings)
    {
        let fault =
            "bushwhackers are one unit of Regular or Veteran skirmishers, on the table from the start";
        return Err(against(
            entry,
            "bushwhackers",
            rule::bush_place,
            fault,
            "change the unit, or remove this",
        ));
    }
    Ok((Profile { limbers, bushwhacks, ..Profile::new(troops) }, wings))
}

pub(super) fn pieces(draft: &mut UnitDraft, book: &Book, limits: Limits) -> Result<Vec<Mustered>, Problem> {
    let (profile, wings) = profile(draft, book, limits)?;
    let unit = draft.unit(if profile.troops.arm.is_unit() { Part::Troops } else { Part::Loner });
    let piece = |unit| Mustered { unit, profile: profile.clone(), place: draft.entry.place_of("at").clone() };
    let wing = |hand: Hand| {
        let aside = hand.sign() * (profile.troops.shape(book).outline().width + INTERVAL) / 2.0;
        let name = format!("{}, {} wing", unit.name, if hand == Hand::Left { "left" } else { "right" });
        piece(Unit {
            name,
            pose: unit.pose.moved_to(unit.pose.at() + unit.pose.ahead().right() * aside),
            ..unit.clone()
        })
    };
    Ok(if wings { Hand::BOTH.map(wing).into() } else { vec![piece(unit.clone())] })
}
