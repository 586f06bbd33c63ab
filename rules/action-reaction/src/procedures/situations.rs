//! The forms that describe a situation for `resolve` and `odds`, and the units that they come to.

use super::fire::Lie;
use super::going::Hazard;
use super::melee::Approach;
use super::nerve::Will;
use super::{Party, Who};
use crate::book::{Book, rule};
use crate::troops::{Arm, Recoil, Round, Troops};
use linstock_core::form::{Field, Filled, Form};
use linstock_core::terrain::Terrain;
use linstock_core::{Problem, RuleId, Side};

/// The turn in which a bare situation is set, so that a gun can have fired in the one before.
pub const TURN: u16 = 2;

const COVER: [&str; 7] = ["none", "fence", "crops", "woods", "wall", "boulders", "works"];

/// The fields for one unit, named `PART` and `PART-...`.
fn unit(part: &str, kinds: &[&str], details: &[&str]) -> Vec<Field> {
    let kind = (kinds.len() > 1).then(|| Field::word(part, format!("Kind of {part}"), kinds));
    let details = details.iter().map(|&detail| {
        let name = &format!("{part}-{detail}");
        match detail {
            "pieces" => Field::whole(name, "Pieces in a regiment", 8, 1, 30),
            "hits" => Field::whole(name, "Hits carried toward the next piece", 0, 0, 19),
            "officers" => Field::whole(
                name,
                "Officers with it; a fourth, or a section's second, has joined it",
                3,
                0,
                4,
            ),
            "wounds" => Field::whole(name, "Wounds that its senior officer already has", 0, 0, 2),
            "cover" => Field::word(name, "Its cover", &COVER),
            "muskets" => Field::flag(name, "It has smoothbores", false),
            "column" => Field::flag(name, "In column", false),
            "prone" => Field::flag(name, "Lying down", false),
            "red" => Field::flag(name, "It has a red marker", false),
            _ => Field::word(name, "Its state", &["steady", "retreating", "panic"]),
        }
    });
    kind.into_iter().chain(details).collect()
}

fn lie_fields(range: f64) -> Vec<Field> {
    vec![
        Field::inches("range", "Range", range, 150.0),
        Field::word("cover", "The target's cover", &COVER),
        Field::flag("flank", "From behind the line of its front", false),
        Field::flag("uphill", "The target is higher", false),
        Field::flag("reaction", "The fire is a reaction", false),
    ]
}

fn ground_fields() -> Vec<Field> {
    vec![
        Field::word("slope", "Slope on the way", &["level", "uphill", "downhill"]),
        Field::word("ground", "Rough ground on the way", &["none", "woods", "boulders", "stream"]),
        Field::whole("fences", "Walls and fences crossed", 0, 0, 4),
    ]
}

pub fn forms() -> Vec<(&'static str, Form)> {
    let form = |title: &str, rule: RuleId, fields: &[Vec<Field>]| Form {
        rule: Some(rule.as_str().to_owned()),
        ..Form::new(title, fields.concat())
    };
    let target = || unit("target", &["regiment", "guns", "skirmisher"], &["column", "prone"]);
    let officers = || unit("unit", &[], &["officers"]);
    let will = |label: &str| Field::word("will", label, &Will::ALL.map(Will::id));
    let guns = vec![
        Field::word("round", "The round", &Round::ALL.map(Round::id)),
        Field::whole("guns", "Guns firing", 1, 1, 2),
        Field::flag("smoke", "They fired in this turn or the last", false),
        Field::inches(
            "estimate",
            "A player's guess at the range through smoke; 0 to roll instead",
            0.0,
            150.0,
        ),
    ];
    let marksman = [
        unit("firer", &["skirmisher", "sharpshooter"], &[]),
        unit("target", &["officer", "mounted-officer", "skirmisher"], &[]),
        lie_fields(10.0),
    ];
    let hit = vec![
        Field::whole("hits", "Hits just taken", 3, 0, 40),
        Field::flag("artillery", "They are from artillery", false),
    ];
    let reaction = vec![
        will("What its officers try for"),
        Field::flag("can-fire", "It could return fire", true),
        Field::flag("yell", "It is charged with the Rebel Yell", false),
    ];
    let sides = |defender: &[&str]| {
        let mut fields = unit("charger", &[], &["pieces", "hits", "officers", "column"]);
        fields.extend(unit(
            "target",
            &["regiment", "guns"],
            &["pieces", "hits", "officers", "column", "prone", "state"],
        ));
        fields.extend(unit("target", &[], defender));
        fields.push(Field::flag("flank", "The charge began behind the target's front", false));
        fields.push(Field::flag("at-wall", "The target is at a wall or fence", false));
        fields
    };
    let charge = vec![
        Field::inches("range", "Distance to the target", 10.0, 20.0),
        Field::flag("rebel", "The charger is Confederate", false),
        Field::flag("can-fire", "The target could return fire", true),
        will("What the target's officers try for"),
    ];
    let pace = vec![Field::word("formation", "How it moves", &["line", "column", "limbered", "by-hand"])];
    let build = vec![
        Field::whole("men", "Men in a regiment", 386, 1, 3000),
        Field::whole("yards", "A distance in yards", 300, 0, 20_000),
    ];
    let firer = unit("firer", &[], &["pieces", "officers", "muskets", "column", "prone", "red"]);
    let hurt = unit("unit", &["regiment", "guns"], &["pieces", "hits", "officers", "wounds"]);
    let brigadier = vec![Field::flag("brigadier", "A brigadier is free and in reach", false)];
    let downhill = vec![Field::flag("downhill", "The charge came from higher ground", false)];
    let regiment = |part| {
        let officers = Field::whole(&format!("{part}-officers"), "Its own officers", 3, 0, 3);
        [unit(part, &[], &["pieces", "muskets", "prone", "cover"]), vec![officers]].concat()
    };
    let firefight =
        [vec![Field::inches("range", "Range", 8.0, 150.0)], regiment("first"), regiment("second")];
    vec![
        ("fire", form("A regiment's volley", rule::fire_dice, &[firer, target(), lie_fields(8.0)])),
        ("firefight", form("Two regiments trade fire", rule::react_counter, &firefight)),
        (
            "gun",
            form(
                "A section's fire",
                rule::gun_dice,
                &[guns, unit("firer", &[], &["red"]), target(), lie_fields(14.0)],
            ),
        ),
        ("aimed", form("A skirmisher's or sharpshooter's shot", rule::skirmish_fire, &marksman)),
        ("casualties", form("Hits on a unit: pieces, officers and panic", rule::loss_order, &[hurt, hit])),
        ("panic", form("A panic test", rule::panic_test, &[officers()])),
        ("control", form("A control roll", rule::control_roll, &[officers()])),
        (
            "reaction",
            form(
                "A reaction, and its override",
                rule::react_d12,
                &[unit("unit", &[], &["officers", "red"]), reaction],
            ),
        ),
        ("rally", form("A rally", rule::rally_roll, &[officers()])),
        (
            "command",
            form("Somebody takes command of a leaderless regiment", rule::command_replace, &[brigadier]),
        ),
        ("move", form("How far a move goes", rule::move_rates, &[pace, ground_fields()])),
        (
            "charge",
            form(
                "A charge, to the end of its melee",
                rule::charge_procedure,
                &[sides(&["muskets", "red"]), charge, ground_fields()],
            ),
        ),
        ("melee", form("A melee, and the loser's fate", rule::melee_fight, &[sides(&[]), downhill])),
        ("build", form("Men into pieces, and yards into inches", rule::force_build, &[build])),
    ]
}

/// The unit that a form's `PART` fields describe.
pub fn party(book: &Book, given: &Filled, part: &str, side: Side) -> Result<Party, Problem> {
    let key = |detail: &str| format!("{part}-{detail}");
    let (flag, count) = (|detail| given.flag(&key(detail)), |detail| given.get::<u8>(&key(detail)));
    let officers = count("officers").unwrap_or(book.force_officer_count.usual.get());
    let kind = if part == "firer" && given.number("guns") > 0.0 { "guns" } else { given.word(part) };
    let mut troops = match kind {
        "guns" => {
            Troops::section(book, side, given.get("guns").unwrap_or(book.force_gun_officers.guns.get()))
        }
        "skirmisher" => Troops::man(side, Arm::Skirmisher),
        "sharpshooter" => Troops::man(side, Arm::Sharpshooter),
        "officer" | "mounted-officer" => {
            Troops { mounted: kind != "officer", ..Troops::man(side, Arm::Leader) }
        }
        _ => Troops::regiment(side, count("pieces").unwrap_or(1), officers),
    };
    let carried = count("hits").unwrap_or(0);
    if troops.suffer(book, carried, 0) > 0 {
        let fault = format!("{carried} hits would already have cost the {part} a piece");
        return Err(Problem::new(fault, format!("lower `{}`", key("hits"))));
    }
    troops.officers[0] = troops.officers[0].filter(|_| officers > 0).map(|_| count("wounds").unwrap_or(0));
    (troops.muskets, troops.column, troops.prone) = (flag("muskets"), flag("column"), flag("prone"));
    troops.red = flag("red").then_some(TURN);
    troops.panic = given.word(&key("state")) == "panic";
    troops.marker = (given.word(&key("state")) == "retreating").then_some(Recoil::Retreat);
    if part == "firer" && given.flag("smoke") {
        troops.guns.iter_mut().for_each(|gun| gun.fired = Some(TURN - 1));
    }
    if troops.is_gunners() && officers > 3 {
        let fault = "a section has only its lieutenant, and perhaps the captain (ar.force.gun-officers)";
        return Err(Problem::new(fault, format!("make `{}` 0, 1 or 2", key("officers"))));
    }
    // A section's own officer is one, so the usual three must not give it a captain unasked.
    let joined = if troops.is_gunners() { officers == 2 } else { troops.is_regiment() && officers > 3 };
    let name = ["the firer", "the target", "the charger", "the first", "the second"]
        .into_iter()
        .find(|name| name.ends_with(part));
    let leader = Who::Part(if troops.is_gunners() { "the captain" } else { "the brigadier" });
    Ok(Party { leader: joined.then_some((leader, 0)), ..Party::alone(name.unwrap_or("the unit"), troops) })
}

pub fn lie(given: &Filled) -> Lie {
    let cover = given.get::<Terrain>("cover").into_iter().collect();
    Lie { range: given.number("range"), flank: given.flag("flank"), cover, uphill: given.flag("uphill") }
}

pub fn hazards(given: &Filled) -> Vec<Hazard> {
    let slope = [("uphill", Hazard::Uphill), ("downhill", Hazard::Downhill)];
    let slope = slope.into_iter().filter(|(word, _)| *word == given.word("slope")).map(|(_, hazard)| hazard);
    let fences = std::iter::repeat_n(Hazard::Obstacle(Terrain::Fence), given.number("fences") as usize);
    slope.chain(given.get("ground").map(Hazard::Rough)).chain(fences).collect()
}

pub fn approach(given: &Filled) -> Approach {
    let downhill = given.flag("downhill") || given.word("slope") == "downhill";
    Approach { flank: given.flag("flank"), downhill, obstacle: given.flag("at-wall") }
}
