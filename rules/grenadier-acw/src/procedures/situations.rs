//! A procedure's situation: the fields that describe it, and the troops that they come to.

use super::charge::{Onset, Reaction};
use super::fire::{Lately, Lie, Manner, Volley};
use super::pace::Going;
use crate::book::{Book, rule};
use crate::cover::Cover;
use crate::guns::{Battery, Gun, MOST_MODELS};
use crate::troops::{Arm, Arms, Flight, Formation, MOST_FIGURES, Troops};
use linstock_core::form::{Field, Filled};
use linstock_core::log::Log;
use linstock_core::measure::HAIR;
use linstock_core::text::Who;
use linstock_core::{Problem, Refusal, Side, refuse};

const ARMS: [&str; 5] = ["infantry", "sharpshooters", "cavalry", "foot-battery", "horse-battery"];
pub const QUALITIES: [&str; 3] = ["average", "excellent", "poor"];

/// The fields that describe one unit, named `PART` and `PART-...`.
pub fn unit_fields(part: &str, more: &[&str]) -> Vec<Field> {
    let field = |name: &str| {
        let key = &format!("{part}-{name}");
        match name {
            "figures" => Field::whole(key, "Figures", 16, 1, MOST_FIGURES.into()),
            "began" => Field::whole(key, "Figures that it began with, if more", 0, 0, MOST_FIGURES.into()),
            "dps" => Field::whole(key, "DPs", 0, 0, 3),
            "grade" => Field::word(key, "Grade", &["regular", "veteran", "trained", "raw"]),
            "formation" => Field::word(
                key,
                "Formation: guns in column are limbered, and cavalry who skirmish dismounted",
                &["line", "closed-up", "column", "skirmish"],
            ),
            "arms" => Field::word(key, "Small arms", &[&["usual"], &Arms::IDS[..]].concat()),
            "mounts" => Field::word(key, "Its horses", &["average", "good", "poor"]),
            "cover" => Field::word(key, "Cover", &Cover::IDS),
            "lances" => Field::flag(key, "Lances", false),
            "revolvers" => Field::flag(key, "Revolvers as well", false),
            "general" => Field::flag(key, "A general is attached", false),
            "low" => Field::flag(key, "Low on ammunition", false),
            "routing" => Field::flag(key, "Routing", false),
            _ => Field::flag(key, "Prone", false),
        }
    };
    [Field::word(part, format!("The {part}"), &ARMS)]
        .into_iter()
        .chain(more.iter().map(|name| field(name)))
        .collect()
}

pub fn cover_field() -> Field {
    Field::word("cover", "Cover", &Cover::IDS)
}

pub fn gun_fields() -> Vec<Field> {
    let types = Gun::NAMES.map(|name| name.0);
    vec![
        Field::word("gun", "A battery's type of gun", &types).or("napoleon"),
        Field::whole("models", "Models of that type", 2, 1, MOST_MODELS as i32 / 2),
        Field::word("other-gun", "Another type, in a mixed battery", &[&["none"], &types[..]].concat()),
        Field::whole("other-models", "Models of that", 1, 1, MOST_MODELS as i32 / 2),
    ]
}

pub fn cover(given: &Filled) -> Cover {
    given.get("cover").unwrap_or(Cover::None)
}

fn battery(given: &Filled) -> Result<Battery, Problem> {
    let mut guns = vec![given.get("gun").unwrap_or(Gun::Napoleon); given.get("models").unwrap_or(2)];
    if let Some(other) = given.get::<Gun>("other-gun") {
        guns.extend(vec![other; given.number("other-models") as usize]);
    }
    Battery::checked(&guns, None).map_err(Problem::from)
}

/// `who` is "the", and the name of the unit's fields. A battery has the crew of its guns.
pub fn troops(book: &Book, given: &Filled, who: &'static str, side: Side) -> Result<Troops, Problem> {
    let part = who.trim_start_matches("the ");
    let key = |name: &str| format!("{part}-{name}");
    let arm = given.get(part).unwrap_or(Arm::Infantry);
    let battery = if arm.is_guns() { battery(given)? } else { Battery::NONE };
    let figures = if arm.is_guns() { battery.crew(book) } else { given.get(&key("figures")).unwrap_or(16) };
    let plain = Troops::new(Who::Part(who), side, arm, figures);
    let formation = match given.word(&key("formation")) {
        "closed-up" => Formation::ClosedUp(plain.bases() / 2),
        "column" => Formation::Column,
        "skirmish" => Formation::Skirmish,
        _ => plain.formation,
    };
    let troops = Troops {
        battery,
        formation,
        began: figures.max(given.number(&key("began")) as u8),
        dps: (given.number(&key("dps")) as u8).min(book.dp_hits.most),
        grade: given.get(&key("grade")).unwrap_or(plain.grade),
        arms: given.get(&key("arms")).unwrap_or(plain.arms),
        mounts: given.get(&key("mounts")).unwrap_or(plain.mounts),
        lances: given.flag(&key("lances")),
        revolvers: given.flag(&key("revolvers")),
        led: given.flag(&key("general")),
        low: given.flag(&key("low")),
        prone: given.flag(&key("prone")),
        flight: given.flag(&key("routing")).then_some(Flight::Rout),
        ..plain
    };
    troops.may_be()?;
    Ok(troops)
}

pub fn volley(book: &Book, given: &Filled) -> Result<Volley, Problem> {
    let firer = troops(book, given, "the firer", Side::FIRST)?;
    let lately = Lately {
        moved: given.flag("moved"),
        hot: given.flag("fired-last-turn"),
        ambush: given.flag("ambush"),
    };
    if lately.ambush && !firer.is_skirmishing() {
        return Err(Problem::new("only skirmishers lie in ambush (bg.bush.place)", "leave out `ambush`"));
    }
    let volley = Volley {
        firer,
        target: troops(book, given, "the target", Side::SECOND)?,
        lie: Lie { range: given.number("range"), cover: cover(given), enfiladed: given.flag("enfilade") },
        manner: Manner::named(given.word("manner")).unwrap_or(Manner::Plain),
        lately,
    };
    Ok(volley.checked(book)?)
}

fn may_charge(book: &Book, onset: &Onset) -> Result<(), Refusal> {
    let Onset { attacker, defender, reaction, .. } = onset;
    attacker.may_charge(book)?;
    if onset.distance > attacker.charge_reach(book) + HAIR {
        return refuse!(
            rule::charge_steps,
            "{} can charge {} at most",
            attacker.who,
            attacker.charge_reach(book)
        );
    }
    if onset.yell && !attacker.is_order_foot() {
        return refuse!(rule::yell_declare, "Only foot have the Rebel Yell");
    }
    defender.may_react(book, *reaction, attacker, onset.flank, onset.cover)
}

pub fn onset(book: &Book, given: &Filled) -> Result<Onset, Problem> {
    let (attacker, defender) = (
        troops(book, given, "the attacker", Side::FIRST)?,
        troops(book, given, "the defender", Side::SECOND)?,
    );
    let mut waves = (0, 0);
    for figures in ["second-wave", "third-wave", "fourth-wave"]
        .map(|key| given.number(key) as u8)
        .into_iter()
        .filter(|&it| it > 0)
    {
        let wave = Troops { figures, ..attacker };
        waves = (
            waves.0 + u8::from(wave.backs(book, &attacker)),
            waves.1 + wave.weight(book, &defender, &mut Log::silent()),
        );
    }
    let mut onset = Onset {
        attacker,
        defender,
        waves,
        distance: given.number("distance"),
        going: Going { rough: given.flag("rough"), road: false },
        tolls: 0,
        cover: cover(given),
        uphill: [false, given.flag("uphill")],
        flank: given.flag("flank"),
        yell: given.flag("yell"),
        reaction: Reaction::Stand,
    };
    let open = |&reaction: &Reaction| {
        defender.may_react(book, reaction, &attacker, onset.flank, onset.cover).is_ok()
    };
    onset.reaction = Reaction::named(given.word("reaction"))
        .or(Reaction::ALL.into_iter().find(open))
        .unwrap_or(Reaction::Stand);
    may_charge(book, &onset)?;
    Ok(onset)
}
