//! The procedures that `resolve` and `odds` offer: a form for each situation, and names for its outcomes.

use super::assault::{Assault, Fight, Onset, Upshot};
use super::fire::{Haste, Lie, Support, Toll, Volley};
use super::firefight::Exchange;
use super::scouting::{self, FirstTurn, Scouts};
use super::test::{Strength, Test};
use crate::book::{Book, MOST, rule};
use crate::formation::{Asking, Formation};
use crate::troops::{Arms, Class, Foot, Gun, Troops};
use linstock_core::firefight::Firefight;
use linstock_core::form::{Field, Filled, Form};
use linstock_core::measure::{HAIR, TABLE_LIMIT};
use linstock_core::odds::{Ranked, Resolvable, named, one_stage};
use linstock_core::terrain::{Terrain, Terrains};
use linstock_core::text::{Who, counted};
use linstock_core::{Problem, RuleId, Side};

const SKILLS: [&str; 3] = ["trained", "conscript", "veteran"];
const MOTIVATIONS: [&str; 3] = ["confident", "reluctant", "fearless"];
const COVER: [&str; 5] = ["none", "woods", "village", "wall", "hedge"];
const FORMATIONS: [&str; 6] = ["line", "two-ranks", "column", "square", "wedge", "loose"];

/// The fields that describe one unit, named `PART` and `PART-...`.
fn unit_fields(part: &str, more: &[&str]) -> Vec<Field> {
    let field = |name: &str| {
        let key = &format!("{part}-{name}");
        match name {
            "stands" => Field::whole(key, "Stands", 6, 1, MOST.into()),
            "formation" => Field::word(key, "Formation", &FORMATIONS),
            "skill" => Field::word(key, "Skill", &SKILLS),
            "motivation" => Field::word(key, "Motivation", &MOTIVATIONS),
            "arms" => Field::word(key, "Small arms", &["usual", "rifles", "none"]),
            "attached" => Field::whole(key, "Attachments that join the melee", 0, 0, 8),
            "began" => Field::whole(key, "Stands that it began the battle with, if more", 0, 0, MOST.into()),
            "commander" => Field::flag(key, "The army's commander has joined it", false),
            "doubled" => Field::flag(key, "It moved at the double", false),
            "cover" => Field::word(key, "Its cover", &COVER),
            "routing" => Field::flag(key, "Routing", false),
            _ => Field::flag(key, "Pinned", false),
        }
    };
    let class = Field::word(part, format!("The {part}"), &Class::NAMED.map(|named| named.0));
    [class]
        .into_iter()
        .chain(["stands", "formation", "skill"].iter().chain(more).map(|name| field(name)))
        .collect()
}

fn cover_field() -> Field {
    Field::word("cover", "The cover of the unit attacked", &COVER)
}

pub fn forms() -> Vec<(&'static str, Form)> {
    let form = |title: &str, rule: RuleId, fields: &[&[Field]]| Form {
        rule: Some(rule.as_str().to_owned()),
        ..Form::new(title, fields.concat())
    };
    let shot = [
        Field::inches("range", "Range", 3.0, TABLE_LIMIT),
        Field::whole("bearing", "Stands that can see and reach the target, if not all", 0, 0, MOST.into()),
        Field::word("haste", "The firer", &["halted", "moved", "will-assault"]),
        Field::flag("through", "Through friendly skirmishers", false),
        cover_field(),
    ];
    let support = [
        Field::whole("company", "Stands of a formed attachment that add their fire", 0, 0, MOST.into()),
        Field::whole("skirmishers", "Stands of attached skirmishers that add their fire", 0, 0, MOST.into()),
        Field::word("guns", "A stand of guns that adds its fire", &["none", "light", "horse", "heavy"]),
        Field::inches("guns-range", "From those guns to the attacker", 5.0, TABLE_LIMIT),
    ];
    let charge = [
        Field::flag("square", "Infantry try to form square against cavalry", true),
        Field::flag("behind", "The charge begins wholly behind the defender's front", false),
        cover_field(),
    ];
    let fighter = ["motivation", "commander", "attached"];
    let (attacker, defender) = (unit_fields("attacker", &fighter), unit_fields("defender", &fighter));
    let charger = unit_fields("attacker", &[&fighter[..], &["began"]].concat());
    let charged = unit_fields("defender", &[&fighter[..], &["arms", "pinned", "routing"]].concat());
    let scouts = ["first", "second"].map(|side| {
        [
            Field::whole(side, format!("The {side} side's stands of light troops and Zulus"), 6, 0, 999),
            Field::whole(&format!("{side}-camels"), "Its stands of camels", 0, 0, 999),
        ]
    });
    let (firer, target) = (unit_fields("firer", &["arms", "pinned"]), unit_fields("target", &["doubled"]));
    let (fired_at, firing) = (unit_fields("attacker", &[]), unit_fields("defender", &["arms", "pinned"]));
    let nerve = [
        Field::word("motivation", "Motivation", &MOTIVATIONS),
        Field::flag("commander", "The army's commander has joined it", false),
    ];
    let desert = [Field::flag("desert", "In the desert", false)];
    let [first, second] =
        ["first", "second"].map(|part| unit_fields(part, &["motivation", "arms", "commander", "cover"]));
    vec![
        ("fire", form("One unit shoots at another", rule::fire_weapons, &[&firer, &target, &shot])),
        ("firefight", form("Two units trade fire", rule::fire_weapons, &[&shot[..1], &first, &second])),
        (
            "assault",
            form("A whole assault", rule::assault_sequence, &[&charger, &charged, &charge, &support]),
        ),
        (
            "defensive-fire",
            form("Fire at a charge", rule::assault_defensive_fire, &[&fired_at, &firing, &support]),
        ),
        (
            "melee",
            form("The strikes of a melee", rule::assault_strike, &[&attacker, &defender, &[cover_field()]]),
        ),
        ("skill", form("A skill test", rule::test_skill, &[&[Field::word("skill", "Skill", &SKILLS)]])),
        ("motivation", form("A motivation test: to rally, or to stand", rule::test_motivation, &[&nerve])),
        ("scouting", form("The scouting contest", rule::scout_win, &[&scouts[0], &scouts[1], &desert])),
        ("first-turn", form("The roll for the first turn", rule::turn_first, &[])),
    ]
}

fn troops(book: &Book, given: &Filled, who: &'static str, side: Side) -> Result<Troops, Problem> {
    let part = who.trim_start_matches("the ");
    let key = |name: &str| format!("{part}-{name}");
    let class = Class::named(given.word(part)).unwrap_or(Class::Infantry(Foot::Line));
    let plain = Troops::new(Who::Part(who), side, class, given.number(&key("stands")) as u8);
    let arms = given.get(&key("arms")).unwrap_or(plain.arms);
    Arms::suit(arms, class)?;
    Ok(Troops {
        arms,
        skill: given.get(&key("skill")).unwrap_or(plain.skill),
        motivation: given.get(&key("motivation")).unwrap_or(plain.motivation),
        formation: Asking::named(given.word(&key("formation")))?.formation(book, &plain)?,
        pinned: given.flag(&key("pinned")),
        routing: given.flag(&key("routing")),
        doubled: given.flag(&key("doubled")),
        inspired: given.flag(&key("commander")),
        ..plain
    })
}

fn cover(given: &Filled) -> Terrains {
    given.get::<Terrain>("cover").into_iter().collect()
}

fn onset(book: &Book, given: &Filled) -> Result<Onset, Problem> {
    let attacker = troops(book, given, "the attacker", Side::FIRST)?;
    let defender = troops(book, given, "the defender", Side::SECOND)?;
    attacker.may_assault()?;
    let attached = |who, class, stands: f64| {
        let troops = Troops::new(Who::Part(who), defender.side, class, stands as u8);
        (troops.stands > 0).then_some(Troops { pinned: defender.pinned, ..troops })
    };
    let gun = [Gun::Light, Gun::Horse, Gun::Heavy].into_iter().zip(["light", "horse", "heavy"]);
    let gun = gun.filter(|gun| gun.1 == given.word("guns")).map(|gun| Class::Guns(gun.0)).next();
    let supports = [
        attached("the company", Class::Infantry(Foot::Heavy), given.number("company")),
        attached("the screen", Class::Infantry(Foot::Light), given.number("skirmishers"))
            .map(|troops| Troops { formation: Formation::Loose { gap: 0 }, ..troops }),
        gun.and_then(|class| attached("the half battery", class, 1.0)),
    ];
    let support = |troops: Troops| {
        let close = troops.canister(book).is_none_or(|it| given.number("guns-range") <= it.range + HAIR);
        Support { troops, close }
    };
    let stands = u16::from(attacker.stands);
    Ok(Onset {
        strength: Strength { stands, began: stands.max(given.number("attacker-began") as u16) },
        helpers: ["attacker-attached", "defender-attached"].map(|key| given.number(key) as u8),
        supports: supports.into_iter().flatten().map(support).collect(),
        cover: [Terrains::NONE, cover(given)],
        behind: given.flag("behind"),
        tries_square: given.flag("square") && defender.may_square(book, &attacker),
        attacker,
        defender,
    })
}

/// `enough` hits have the first of the `effects`.
fn volley(volley: Volley, stands: u8, enough: u8, effects: [&'static str; 2]) -> Box<dyn Resolvable> {
    named(volley, move |_, &Toll { hits, lost, .. }| {
        let telling = hits >= enough.into();
        let loss = match lost {
            0 => "no loss".to_owned(),
            _ if lost == stands => "destroyed".to_owned(),
            _ => format!("loses {}", counted(lost, "stand")),
        };
        Ranked((telling, lost), format!("{}; {loss}", effects[usize::from(!telling)]))
    })
}

fn assault(assault: Assault) -> Box<dyn Resolvable> {
    named(assault, |_, fight: &Fight| {
        let words = match fight.upshot() {
            Some(Upshot::Overrun) => "attacker wins: the routers are removed",
            Some(Upshot::DefenderDestroyed) => "attacker wins: the defender is destroyed",
            Some(Upshot::DefenderRouts) => "attacker wins: the defender routs",
            Some(Upshot::Balks) => "the cavalry halts short",
            Some(Upshot::Stopped) => "stopped by fire",
            Some(Upshot::ShotDown) => "broken by fire",
            Some(Upshot::AttackerRouts) => "defender wins: the attacker routs",
            Some(Upshot::AttackerDestroyed) | None => "defender wins: the attacker is destroyed",
        };
        let square = if fight.square { "at a square, " } else { "" };
        Ranked((fight.square, fight.upshot()), format!("{square}{words}"))
    })
}

fn test(test: Test) -> Box<dyn Resolvable> {
    one_stage(move |play| Ok(if test.take(play)? { "passes" } else { "fails" }))
}

fn scouting(book: Book, given: &Filled) -> Box<dyn Resolvable> {
    let scouts = ["first", "second"].map(|side| Scouts {
        light: given.number(side) as u16,
        camels: given.number(&format!("{side}-camels")) as u16,
    });
    let desert = given.flag("desert");
    one_stage(move |play| {
        let scouted = scouting::contest(&book, scouts, desert, None, play)?;
        let who = scouted.winner.map_or("neither", |side| ["the first", "the second"][side.index()]);
        Ok(format!("{who} side out-scouts, at {} to {}", scouted.points[0], scouted.points[1]))
    })
}

pub fn build(book: Book, name: &str, given: &Filled) -> Result<Box<dyn Resolvable>, Problem> {
    let plain = Troops::new(Who::Part("the unit"), Side::FIRST, Class::Infantry(Foot::Line), 1);
    let tested = Troops {
        skill: given.get("skill").unwrap_or(plain.skill),
        motivation: given.get("motivation").unwrap_or(plain.motivation),
        inspired: given.flag("commander"),
        ..plain
    };
    Ok(match name {
        "fire" => {
            let firer = troops(&book, given, "the firer", Side::FIRST)?;
            let target = troops(&book, given, "the target", Side::SECOND)?;
            let through = given.flag("through");
            if through && !firer.class.is_infantry() {
                let fault = "only infantry can fire through skirmishers (ow.loose.screen)";
                return Err(Problem::new(fault, "leave out `through`"));
            }
            let stands = Some(given.number("bearing") as u8).filter(|&some| some > 0).unwrap_or(firer.stands);
            if stands > firer.stands {
                let fault = format!("the firer has only {}", counted(firer.stands, "stand"));
                return Err(Problem::new(fault, "lower `bearing`, or raise `firer-stands`"));
            }
            if target.doubled && target.formation != Formation::Column {
                let fault = "only infantry in column move at the double (ow.move.double)";
                return Err(Problem::new(
                    fault,
                    "give `target-formation=column`, or leave out `target-doubled`",
                ));
            }
            let lie = Lie {
                range: given.number("range"),
                stands,
                cover: cover(given),
                through: u8::from(through) * stands,
            };
            let haste = match given.word("haste") {
                "moved" => Haste::Moved,
                "will-assault" => Haste::WillAssault,
                _ => Haste::None,
            };
            let shot = Volley::shot(&book, &firer, &target, lie, haste)?;
            volley(shot, target.stands, book.fire_pin.hits, ["pinned", "not pinned"])
        }
        "firefight" => {
            let units = [
                troops(&book, given, "the first", Side::FIRST)?,
                troops(&book, given, "the second", Side::SECOND)?,
            ];
            let cover =
                ["first-cover", "second-cover"].map(|key| given.get::<Terrain>(key).into_iter().collect());
            Box::new(Firefight(Exchange::new(book, units, cover, given.number("range"))?))
        }
        "defensive-fire" => {
            let Onset { attacker, defender, supports, .. } = onset(&book, given)?;
            defender.armed(&book)?;
            let fire = Volley::defensive(&book, &defender, &supports, &attacker, Terrains::NONE);
            volley(fire, attacker.stands, book.assault_defensive_fire.stops, ["stopped", "comes on"])
        }
        "assault" => assault(Assault::new(&book, &onset(&book, given)?)),
        "melee" => assault(Assault::new(&book, &onset(&book, given)?).melee()),
        "skill" => test(Test::skill(&book, &tested)),
        "motivation" => test(Test::motivation(&book, &tested)),
        "scouting" => scouting(book, given),
        "first-turn" => {
            named(FirstTurn, |_, side| ["the first side starts", "the second side starts"][side.index()])
        }
        _ => return Err(Problem::unknown("procedure", name, forms().iter().map(|form| form.0))),
    })
}
