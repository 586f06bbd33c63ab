//! One entry of a scenario's order of battle, as troops.

use crate::book::{Book, MOST, rule};
use crate::formation::Asking;
use crate::troops::{Arms, Class, Rank, Troops};
use linstock_core::entry::Entry;
use linstock_core::scenario::UnitDraft;
use linstock_core::text::{Who, counted};
use linstock_core::{Problem, Refusal};
use serde::Deserialize;

/// Troops who scout by what they are, whatever their class.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Breed {
    Camels,
    Zulus,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Size {
    Battalion,
    HalfBattalion,
    Company,
    Squadron,
    HalfBattery,
    Battery,
    GrandBattery,
}

impl Size {
    fn stands(self, book: &Book, class: Class) -> Option<u8> {
        let (foot, battery) = (&book.org_battalion, book.org_battery.stands);
        Some(match (self, class) {
            (Size::Battalion, Class::Infantry(_)) => foot.battalion,
            (Size::HalfBattalion, Class::Infantry(_)) => foot.battalion.div_ceil(2),
            (Size::Company, Class::Infantry(_)) => foot.company,
            (Size::Squadron, Class::Cavalry(_)) => 1,
            (Size::HalfBattery, Class::Guns(_)) => battery.div_ceil(2),
            (Size::Battery, Class::Guns(_)) => battery,
            (Size::GrandBattery, Class::Guns(_)) => 2 * battery,
            _ => return None,
        })
    }
}

fn refused(entry: &Entry, key: &str, refusal: Refusal) -> Problem {
    Problem { cure: format!("change `{key}`"), ..refusal.into() }.at(entry.place_of(key))
}

fn stands(entry: &mut Entry, book: &Book, class: Class) -> Result<u8, Problem> {
    let (heads, each) = match class {
        Class::Guns(_) => ("guns", book.org_stand.guns.get().into()),
        Class::Cavalry(_) => ("men", u32::from(book.org_build.horse.get())),
        _ => ("men", u32::from(book.org_build.foot.get())),
    };
    let size = entry.get::<Size>("size")?.map(|size| {
        let fault = format!("{} do not come in this size (ow.org.units)", class.words());
        let cure = "keep battalions and companies for foot, squadrons for horse and batteries for guns";
        size.stands(book, class).map(u32::from).ok_or_else(|| entry.problem("size", fault, cure))
    });
    let by_hand = entry.within("stands", 1..=u32::from(MOST))?;
    let count: Option<u32> = entry.within(heads, 1..=100_000)?;
    let due = count.map(|count| ((2 * count + each) / (2 * each)).max(1));
    if let Some((count, due)) = count.zip(due) {
        let rule = if heads == "guns" { rule::org_stand } else { rule::org_build };
        let exact = f64::from(count) / f64::from(each);
        entry.note(rule, || {
            format!("{count} {heads} ÷ {each} = {exact:.2}, which makes {}", counted(due as u16, "stand"))
        });
    }
    let given =
        [("stands", by_hand), (heads, due.filter(|_| by_hand.is_none())), ("size", size.transpose()?)];
    let mut given = given.into_iter().filter_map(|(key, stands)| Some((key, stands?)));
    let (key, stands) = match (given.next(), class) {
        (Some(given), _) => given,
        (None, Class::Infantry(_)) => ("type", book.org_battalion.battalion.into()),
        (None, Class::Guns(_)) => ("type", book.org_battery.stands.into()),
        (None, _) => return Err(entry.missing("stands")),
    };
    if let Some((other, _)) = given.next() {
        return Err(entry.problem(
            other,
            format!("`{key}` has given its strength already"),
            "keep one of the two",
        ));
    }
    let most = book.org_build.most;
    if stands > most.into() {
        let fault = format!("this comes to {stands} stands, and a unit has at most {most} (ow.org.build)");
        return Err(entry.problem(key, fault, "list it as two or more units"));
    }
    if key != heads {
        let why = if key == "stands" { "Set by hand to" } else { "Such a unit has" };
        entry.note(rule::org_units, || format!("{why} {}", counted(stands as u16, "stand")));
    }
    entry.tally(heads, count.unwrap_or(stands * each));
    entry.tally("stands", stands);
    Ok(stands as u8)
}

/// `stretch` is what the file's own distances are multiplied by.
pub fn troops(draft: &mut UnitDraft, book: &Book, stretch: f64) -> Result<(Troops, Option<Breed>), Problem> {
    let entry = &mut draft.entry;
    let kind = entry.word("type", Class::NAMED.map(|named| named.0))?.ok_or_else(|| entry.missing("type"))?;
    let unknown =
        || Problem::unknown("type", &kind, Class::NAMED.map(|named| named.0)).at(entry.place_of("type"));
    let class = Class::named(&kind).ok_or_else(unknown)?;
    let plain = Troops::new(Who::Part("this unit"), draft.side, class, stands(entry, book, class)?);
    let arms = entry.get("arms")?.unwrap_or(plain.arms);
    Arms::suit(arms, class).map_err(|why| refused(entry, "arms", why))?;
    let word = entry.get("formation")?.unwrap_or_else(|| "line".to_owned());
    let formation = Asking::named(&word).and_then(|asking| match asking {
        Asking::Loose(gap) => Asking::Loose(gap.map(|gap| gap * stretch)).formation(book, &plain),
        _ => asking.formation(book, &plain),
    });
    let formation = formation.map_err(|why| refused(entry, "formation", why))?;
    let breed = entry.get("scouts")?;
    if breed
        .is_some_and(|breed| if breed == Breed::Camels { !class.is_cavalry() } else { !class.is_infantry() })
    {
        return Err(entry.problem(
            "scouts",
            "camels are cavalry, and Zulus infantry",
            "change `type` or `scouts`",
        ));
    }
    let skill = entry.get("skill")?.unwrap_or(plain.skill);
    let motivation = entry.get("motivation")?.unwrap_or(plain.motivation);
    Ok((Troops { arms, formation, skill, motivation, ..plain }, breed))
}

/// `chief` is the rank that he has unless the file says, if he leads the army.
pub fn commander(draft: &mut UnitDraft, chief: Option<Rank>) -> Result<Troops, Problem> {
    #[derive(PartialEq, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    enum Leads {
        Brigade,
        Division,
    }

    let entry = &mut draft.entry;
    let rank = match (chief, entry.get("leads")?) {
        (None, Some(_)) => {
            let fault = "only the army's commander has `leads`; the rest are Adjutants (ow.troop.commanders)";
            return Err(entry.problem("leads", fault, "remove it"));
        }
        (Some(Rank::Divisional), Some(Leads::Brigade)) => {
            return Err(entry.problem(
                "leads",
                "a Russian army is a division (ow.org.russians)",
                "remove it",
            ));
        }
        (Some(_), Some(Leads::Division)) => Rank::Divisional,
        (chief, _) => chief.unwrap_or(Rank::Adjutant),
    };
    let plain = Troops::new(Who::Part("this commander"), draft.side, Class::Commander(rank), 1);
    Ok(Troops { motivation: entry.get("motivation")?.unwrap_or(plain.motivation), ..plain })
}
