//! The procedures that `resolve` and `odds` offer: a form for each situation, and names for its outcomes.

use super::charge::{Affair, Onset, Reaction, Wish, upshot};
use super::check::{Check, Degree};
use super::combat::{Combat, Fate, Fighter, Stance};
use super::fire::{Lie, Toll, Volley, shock};
use super::firefight::Exchange;
use super::fortune::{Happening, Initiative, event};
use super::nerve::{self, Count};
use super::unled::{self, Plight, Unled};
use crate::book::{Book, rule};
use crate::kinds::{Arm, Code, Quality, Type};
use crate::recipe::Recipe;
use crate::troops::{Cover, Formation, State, Status, Troops};
use linstock_core::firefight::Firefight;
use linstock_core::form::{Field, Filled, Form};
use linstock_core::odds::{Procedure, Ranked, Resolvable, named, one_stage};
use linstock_core::text::{Who, counted};
use linstock_core::{Asked, Play, Problem, RuleId, Side};

/// The size of a unit, unless it is given.
const MEN: i32 = 600;
const SQUADRONS: i32 = 4;
const GUNS: i32 = 4;

fn quality_field(name: &str) -> Field {
    Field::word(name, "Quality", &Quality::ALL.map(Quality::id)).or("trained")
}

/// The fields that describe one unit, named `PART` and `PART-...`.
fn unit_fields(part: &str, usual: Type) -> Vec<Field> {
    let key = |name: &str| format!("{part}-{name}");
    vec![
        Field::word(part, format!("The {part}"), &Type::ALL.map(|it| it.1)).or(usual.id()),
        quality_field(&key("quality")),
        Field::whole(&key("men"), "Men, if foot", MEN, 100, 2000),
        Field::whole(&key("squadrons"), "Squadrons, if cavalry", SQUADRONS, 1, 12),
        Field::whole(&key("guns"), "Guns, if artillery", GUNS, 2, 4),
        Field::word(&key("code"), "Code", &["none", "hfd", "pikes", "lances", "mortars"]),
        Field::flag(&key("three-ranks"), "In three ranks, if foot", false),
        Field::whole(&key("lost"), "Steps lost", 0, 0, 3),
        Field::word(&key("status"), "Status", &["sound", "disordered", "fleeing"]),
        Field::word(&key("formation"), "Formation", &["usual", "line", "column", "skirmish", "limbered"]),
        Field::flag(&key("led"), "A commander has joined it", false),
    ]
}

pub fn forms() -> Vec<(&'static str, Form)> {
    let form = |title: &str, rule: RuleId, fields: &[&[Field]]| Form {
        rule: Some(rule.as_str().to_owned()),
        ..Form::new(title, fields.concat())
    };
    let rating = |name: &str, label: &str| Field::whole(name, label, 2, 1, 4);
    let cover = [Field::word("cover", "The cover of the unit attacked", &["none", "soft", "hard"])];
    let flank = [Field::flag("flank", "From its flank or rear", false)];
    let ground = [
        Field::flag("uphill", "The defender is uphill", false),
        Field::flag("difficult", "In difficult ground", false),
    ];
    let wish =
        [Field::word("wish", "What the defender means to do", &["usual", "stand", "countercharge", "evade"])];
    let met = [Field::flag("countercharge", "The defender has countercharged", false)];
    let long = [Field::flag("long", "Guns at long range", false)];
    let plight = [
        Field::word(
            "situation",
            "Its situation, unless it is disordered",
            &["clear", "distant", "near", "flanked"],
        ),
        Field::flag("fired-on", "It was fired on last turn", false),
    ];
    let losses = [
        quality_field("quality"),
        Field::whole("worth", "Its worth at the start", 6, 1, 32),
        Field::whole("loss", "The worth of its lost and fleeing units", 2, 0, 32),
    ];
    let [firer, target, unit, attacker, defender] =
        ["firer", "target", "unit", "attacker", "defender"].map(|part| unit_fields(part, Type::Line));
    let (charger, horse) = (unit_fields("attacker", Type::Horse), unit_fields("unit", Type::Horse));
    let shift = [quality_field("quality"), Field::whole("shift", "Rows up or down", 0, -6, 6)];
    let order = [rating("leadership", "Leadership"), Field::flag("simple", "A simple order", true)];
    let severity = [Field::whole("severity", "0, 1 or 2, for C0, C1 or C2", 0, 0, 2)];
    let sheltered = [Field::flag("sheltered", "A steady friend is between it and the enemy", false)];
    let chiefs = [rating("first", "The first side's Initiative"), rating("second", "The second side's")];
    let [first, second] = ["first", "second"].map(|part| {
        let mut fields = unit_fields(part, Type::Line);
        fields.retain(|field| !field.name.ends_with("-led"));
        fields.push(Field::word(&format!("{part}-cover"), "Cover", &["none", "soft", "hard"]));
        fields
    });
    let range = [Field::whole("range", "Range, in paces", 50, 0, 2400)];
    vec![
        ("check", form("A quality check", rule::tq_table, &[&shift])),
        ("event", form("The random event", rule::event_table, &[])),
        ("initiative", form("The roll for initiative", rule::seq_initiative, &[&chiefs])),
        (
            "regain",
            form(
                "Getting a general into command",
                rule::cmd_regain,
                &[&[rating("rating", "The rating used")]],
            ),
        ),
        ("order", form("An order", rule::cmd_actions, &[&order])),
        ("hold", form("Recovering from disorder on a Hold order", rule::cmd_orders, &[&unit])),
        ("uncontrolled", form("A unit without orders", rule::unc_table, &[&unit, &plight])),
        (
            "charge",
            form(
                "A whole charge",
                rule::charge_check,
                &[&charger, &defender, &flank, &wish, &cover, &ground],
            ),
        ),
        ("reaction", form("Receiving a charge", rule::charge_reaction, &[&defender, &flank, &wish])),
        ("fire", form("A volley", rule::fire_check, &[&firer, &target, &long, &flank, &cover])),
        ("firefight", form("Two units trade fire", rule::fire_check, &[&range, &first, &second])),
        ("shock", form("A shock check", rule::fire_shock, &[&unit, &severity, &cover])),
        (
            "close",
            form(
                "Closing, and the combat",
                rule::close_check,
                &[&attacker, &defender, &flank, &cover, &ground],
            ),
        ),
        (
            "combat",
            form("A close combat", rule::cc_sequence, &[&attacker, &defender, &flank, &met, &cover, &ground]),
        ),
        ("pursuit", form("Cavalry whose enemy flees", rule::cc_pursuit, &[&horse])),
        ("risk", form("The risk to a commander", rule::cmd_risk, &[])),
        ("rally", form("A fleeing unit's rally", rule::rally_check, &[&unit, &sheltered])),
        ("command", form("A command's morale", rule::army_command, &[&losses])),
        ("chase", form("One unit's part in the chase after a battle", rule::post_chase, &[&horse])),
    ]
}

fn troops(book: &Book, given: &Filled, who: &'static str, side: Side) -> Result<Troops, Problem> {
    let part = who.trim_start_matches("the ");
    let key = |name: &str| format!("{part}-{name}");
    let kind = Type::named(given.word(part)).unwrap_or(Type::Line);
    let size = given.number(&key(kind.arm().heads())) as u16;
    let recipe = Recipe {
        quality: given.get(&key("quality")).unwrap_or(Quality::Trained),
        codes: given.get::<Code>(&key("code")).into_iter().collect(),
        three_ranks: given.flag(&key("three-ranks")) && kind.arm() == Arm::Foot,
        ..Recipe::new(kind, size)
    };
    let (values, lost) = (recipe.values(book)?, given.number(&key("lost")) as u8);
    if lost >= values.steps {
        let fault = format!("{who} has only {} (gp.unit.steps)", counted(values.steps, "step"));
        return Err(Problem::new(fault, format!("give a lower `{}`", key("lost"))));
    }
    let formation = given.get(&key("formation")).unwrap_or(Formation::usual(kind));
    formation.suits(kind)?;
    let status = given.get(&key("status")).unwrap_or(Status::Sound);
    if (status, formation) == (Status::Disordered, Formation::Skirmish) {
        return Err(Problem::new(
            "skirmishers are never disordered (gp.status.skirmishing)",
            "change one or the other",
        ));
    }
    let state = State { steps: values.steps - lost, status, formation, afoot: false };
    let Recipe { quality, codes, .. } = recipe;
    Ok(Troops {
        who: Who::Part(who),
        side,
        kind,
        quality,
        codes,
        values,
        state,
        led: given.flag(&key("led")),
    })
}

fn cover(given: &Filled, key: &str, troops: &Troops) -> Cover {
    given.get(key).filter(|_| troops.arm() != Arm::Horse).unwrap_or(Cover::None)
}

fn wish(given: &Filled, target: &Troops) -> Result<Wish, Problem> {
    let open = Wish::open_to(target, given.flag("flank"));
    match given.get("wish").unwrap_or(open[0]) {
        wish if open.contains(&wish) => Ok(wish),
        wish => {
            let fault = format!("the defender cannot choose to {} (gp.charge.reaction)", wish.id());
            Err(Problem::new(fault, format!("give `{}`", open[0].id())))
        }
    }
}

fn fighters(book: &Book, given: &Filled, onset: Onset) -> Result<[Fighter; 2], Problem> {
    let attacker = troops(book, given, "the attacker", Side::FIRST)?;
    let defender = troops(book, given, "the defender", Side::SECOND)?;
    onset.allowed(&attacker, &defender)?;
    let open = Stance { difficult: given.flag("difficult"), ..Stance::OPEN };
    let stance = Stance { cover: cover(given, "cover", &defender), uphill: given.flag("uphill"), ..open };
    Ok([Fighter { troops: attacker, stance: open }, Fighter { troops: defender, stance }])
}

type Built = Result<Box<dyn Resolvable>, Problem>;

/// A roll whose outcomes are ranked, each with its words.
fn ranked<T: Clone + Ord + 'static>(
    book: Book,
    roll: impl Fn(&Book, &mut Play) -> Asked<(T, &'static str)> + 'static,
) -> Built {
    Ok(one_stage(move |play| roll(&book, play).map(|(rank, words)| Ranked(rank, words.to_owned()))))
}

fn either(
    book: Book,
    words: [&'static str; 2],
    roll: impl Fn(&Book, &mut Play) -> Asked<bool> + 'static,
) -> Built {
    ranked(book, move |book, play| roll(book, play).map(|yes| (!yes, words[usize::from(!yes)])))
}

/// Tolls that destroy a unit are one outcome.
fn toll(toll: Toll, target: &Troops) -> (Result<Toll, ()>, &'static str) {
    (Some(toll).filter(|toll| toll.on(target).steps > 0).ok_or(()), toll.words(target))
}

fn volley(book: Book, given: &Filled) -> Built {
    let firer = troops(&book, given, "the firer", Side::FIRST)?;
    let target = troops(&book, given, "the target", Side::SECOND)?;
    if given.flag("long") && firer.arm() != Arm::Guns {
        return Err(Problem::new("only guns have a long range (gp.unit.values)", "leave out `long`"));
    }
    let lie =
        Lie { long: given.flag("long"), flank: given.flag("flank"), cover: cover(given, "cover", &target) };
    let volley = Volley::new(&book, &firer, &target, lie)?;
    ranked(book, move |book, play| Ok(toll(volley.fire(book, &target, play)?, &target)))
}

fn firefight(book: Book, given: &Filled) -> Built {
    let units =
        [troops(&book, given, "the first", Side::FIRST)?, troops(&book, given, "the second", Side::SECOND)?];
    if units.iter().any(|unit| unit.state.is_fleeing()) {
        return Err(Problem::new(
            "fleeing troops do not keep their ground (gp.flee.move)",
            "change the status",
        ));
    }
    let cover = [cover(given, "first-cover", &units[0]), cover(given, "second-cover", &units[1])];
    Ok(Box::new(Firefight(Exchange::new(book, units, cover, given.number("range") as u16)?)))
}

fn affair(book: Book, given: &Filled, onset: Onset) -> Built {
    let ([attacker, target], flank) = (fighters(&book, given, onset)?, given.flag("flank"));
    let reacts = onset == Onset::Charge && !target.troops.state.is_fleeing();
    let wish = reacts.then(|| wish(given, &target.troops)).transpose()?;
    ranked(book, move |book, play| {
        let upshot = upshot(&Affair { book, onset, attacker, target, flank, wish, loaded: true }.run(play)?);
        Ok((upshot, upshot.words()))
    })
}

fn combat(book: Book, given: &Filled) -> Built {
    let ([attacker, defender], flank) = (fighters(&book, given, Onset::Close)?, given.flag("flank"));
    let met = given.flag("countercharge");
    if defender.troops.state.is_fleeing() {
        return Err(Problem::new("fleeing troops do not fight (gp.flee.move)", "change `defender-status`"));
    } else if met && !Wish::open_to(&defender.troops, flank).contains(&Wish::Countercharge) {
        let fault = "only cavalry in line, charged in front, can countercharge (gp.charge.reaction)";
        return Err(Problem::new(fault, "leave out `countercharge`"));
    }
    let combat = Combat::pair(attacker, defender, flank, met);
    Ok(one_stage(move |play| {
        let issue = combat.fight(&book, play)?;
        let (nth, who) = if issue.loser == Side::FIRST { (0, "attacker") } else { (1, "defender") };
        let (fate, _) = issue.fate(nth, &combat.fighters[nth].troops);
        let routed = issue.routed.is_some() && fate == Fate::Flees;
        let words = match fate {
            Fate::Lost => "is destroyed",
            Fate::Flees if routed => "is routed",
            Fate::Flees => "flees",
            Fate::FallsBack | Fate::Wins => "falls back",
        };
        Ok(Ranked((1 - nth, fate, routed), format!("{who} {words}")))
    }))
}

fn happening(book: Book) -> Built {
    Ok(one_stage(move |play| {
        let happening = event(&book, Side::FIRST, play)?;
        let of = |side: Side, what: &str| format!("{}: {what}", ["attacker", "defender"][side.index()]);
        let words = match happening {
            Happening::Poor => "the weather turns poor".to_owned(),
            Happening::Clears => "the weather clears".to_owned(),
            Happening::Thins => "the smoke thins".to_owned(),
            Happening::Thickens => "the smoke thickens".to_owned(),
            Happening::Dithers(side) => of(side, "fewer orders"),
            Happening::Inspired(side) => of(side, "more orders"),
            Happening::Rash(side) => of(side, "a unit attacks"),
            Happening::Panic(side) => of(side, "a shock check"),
            Happening::Nothing => "nothing".to_owned(),
        };
        Ok(Ranked(happening, words))
    }))
}

/// The procedures that are about one unit.
fn of_a_unit(book: Book, name: &str, given: &Filled) -> Built {
    let unit = troops(&book, given, "the unit", Side::FIRST)?;
    let refused = |fault: &str, key: &str| Err(Problem::new(fault, format!("change `{key}`")));
    match name {
        "shock" => {
            let (severity, cover) = (given.number("severity") as i8, cover(given, "cover", &unit));
            ranked(book, move |book, play| {
                Ok(toll(Toll { step: false, shock: shock(book, &unit, severity, cover, play)? }, &unit))
            })
        }
        "rally" => {
            let (unit, sheltered) =
                (unit.with(State { status: Status::Fleeing, ..unit.state }), given.flag("sheltered"));
            ranked(book, move |book, play| {
                let degree = nerve::rally(book, &unit, sheltered, play)?.max(Degree::Success);
                let worst = if unit.state.steps == 1 { "melts away" } else { "loses a step, flees on" };
                Ok((degree, ["rallies", "flees on", worst][degree as usize - 1]))
            })
        }
        _ if unit.state.is_fleeing() => {
            refused("a fleeing unit can only rally (gp.rally.check)", "unit-status")
        }
        "hold" if unit.state.is_skirmishing() => {
            refused("skirmishers are never disordered (gp.status.skirmishing)", "unit-formation")
        }
        "hold" => either(book, ["recovers its order", "stays disordered"], move |book, play| {
            nerve::recovers(book, &unit.with(unit.state.disordered()), play)
        }),
        "uncontrolled" if unit.arm() == Arm::Guns => {
            refused("guns hold without a roll (gp.unc.roll)", "unit")
        }
        "uncontrolled" => {
            let fired_on = given.flag("fired-on");
            let plight = match given.get("situation").unwrap_or(Plight::Clear) {
                _ if unit.state.is_disordered() => Plight::Shaken,
                Plight::Clear if fired_on => Plight::Distant,
                plight => plight,
            };
            ranked(book, move |book, play| {
                let total = unled::roll(unit.who, 0, unit.side, play)?;
                let urge = Unled { troops: unit, plight, fired_on }.read(book, total, play);
                Ok((urge, urge.words()))
            })
        }
        _ if unit.arm() != Arm::Horse => refused("only cavalry pursue (gp.cc.pursuit)", "unit"),
        "pursuit" => either(book, ["pursues", "holds back"], move |book, play| {
            nerve::pursues(book, &unit.with(unit.state.disordered()), play)
        }),
        _ => Ok(one_stage(move |play| {
            nerve::chase(&book, &unit, play)
                .map(|steps| Ranked(steps, format!("takes {}", counted(steps, "step"))))
        })),
    }
}

pub fn build(book: Book, name: &str, given: &Filled) -> Built {
    let (general, side) = (Who::Part("the general"), Side::FIRST);
    let (quality, rating) = (given.get("quality").unwrap_or(Quality::Trained), |key| given.number(key) as u8);
    let passes = |book, check: Check, rule, what, words| {
        either(book, words, move |book, play| Ok(check.take(book, rule, what, play)?.passes()))
    };
    match name {
        "check" => {
            let check = Check::on(Who::Part("the unit"), side, quality as u8);
            let check = check.with(true, rule::tq_table, given.number("shift") as i8, "Shifted");
            ranked(book, move |book, play| {
                check.take(book, rule::tq_table, "Check", play).map(|it| (it, it.words()))
            })
        }
        "event" => happening(book),
        "initiative" => {
            let chiefs = [("the first side", "first"), ("the second side", "second")];
            let roll = Initiative(chiefs.map(|(who, key)| (Who::Part(who), rating(key))));
            Ok(named(
                roll,
                |_, &winner| if winner == Some(Side::FIRST) { "the first side" } else { "the second side" },
            ))
        }
        "regain" => {
            let check = Check::on(general, side, rating("rating"));
            passes(book, check, rule::cmd_ratings, "Getting into command", ["in command", "out of command"])
        }
        "order" => {
            let check = nerve::order(&book, general, side, rating("leadership"), given.flag("simple"));
            passes(book, check, rule::cmd_actions, "Order", ["obeyed", "not obeyed"])
        }
        "charge" => affair(book, given, Onset::Charge),
        "close" => affair(book, given, Onset::Close),
        "reaction" => {
            let target = troops(&book, given, "the defender", side)?;
            if target.state.is_fleeing() {
                return Err(Problem::new(
                    "fleeing troops do not react (gp.charge.reaction)",
                    "change `defender-status`",
                ));
            }
            let (wish, flank) = (wish(given, &target)?, given.flag("flank"));
            ranked(book, move |book, play| {
                Reaction::roll(book, &target, wish, flank, true, play).map(|it| (it, it.words()))
            })
        }
        "fire" => volley(book, given),
        "firefight" => firefight(book, given),
        "combat" => combat(book, given),
        "risk" => either(book, ["lost", "unhurt"], move |book, play| nerve::falls(book, general, side, play)),
        "command" => {
            let count = Count { worth: given.number("worth") as u32, loss: given.number("loss") as u32 };
            either(book, ["holds", "breaks"], move |book, play| {
                Ok(!count.reaches(book.army_command.shaken)
                    || count.holds(book, Who::Part("the command"), side, quality, play)?)
            })
        }
        "hold" | "uncontrolled" | "shock" | "pursuit" | "rally" | "chase" => of_a_unit(book, name, given),
        _ => Err(Problem::unknown("procedure", name, forms().iter().map(|form| form.0))),
    }
}
