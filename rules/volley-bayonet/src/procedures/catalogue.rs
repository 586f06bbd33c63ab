//! The procedures that `resolve` and `odds` offer: a form for each situation, and names for its outcomes.

use super::charge::Charge;
use super::engagement::{Engaged, Engagement};
use super::fire::{Lie, Mode, Volley, falling_back};
use super::firefight::Exchange;
use super::melee::{Melee, Winner};
use super::morale::{Failure, MoraleTest};
use super::{Factor, Who, rolls};
use crate::book::{Book, rule};
use crate::muster::lookups;
use crate::scale::{Laws, Scale};
use crate::troops::{Arm, Disorder, Formation, Piece, Quality, Troops};
use linstock_core::firefight::Firefight;
use linstock_core::form::{Field, Filled, Form};
use linstock_core::odds::{Chances, Procedure, Resolvable, named, one_stage};
use linstock_core::terrain::{Terrain, Terrains};
use linstock_core::{Asked, Play, Problem, Side};

const KINDS: [&str; 12] = [
    "infantry",
    "skirmishers",
    "sharpshooters",
    "cavalry",
    "light-horse",
    "mounted-infantry",
    "very-light-guns",
    "light-guns",
    "galloper-guns",
    "field-guns",
    "heavy-guns",
    "siege-guns",
];
const COVER: [&str; 9] =
    ["none", "woods", "forest", "village", "town", "fort", "works", "hasty-works", "broken"];

pub fn scale_field() -> Field {
    Field::word("scale", "Scale", &Scale::ALL.map(Scale::id)).or("wing")
}

/// The fields that describe one stand, named `PART` and `PART-...`.
fn stand_fields(part: &str, more: &[&str]) -> Vec<Field> {
    let key = |name: &str| format!("{part}-{name}");
    let mut fields = vec![
        Field::word(part, format!("Kind of {part}"), &KINDS),
        Field::whole(&key("strength"), "Strength points (skirmishers always have 1)", 3, 1, 20),
        Field::word(&key("disorder"), "Disorder marker", &["none", "yellow", "red"]),
        Field::word(
            &key("formation"),
            "Formation; for guns, column is limbered",
            &["usual", "column", "sabot", "bare"],
        ),
    ];
    fields.extend(more.iter().map(|&name| match name {
        "morale" => Field::whole(&key(name), "Morale grade", 5, 1, 9),
        "commander" => Field::word(
            &key(name),
            "Attached commander",
            &["none", "army", "poor", "average", "good", "superior"],
        ),
        "piece" => Field::word(&key(name), "Kind of piece", &["gun", "howitzer", "mortar"]),
        _ => Field::flag(&key(name), name.replace('-', " "), false),
    }));
    fields
}

fn contact_fields() -> Vec<Field> {
    let traits = ["morale", "elites", "british", "shock", "medium", "commander"];
    let ground = vec![
        Field::word("cover", "The defender's cover", &COVER),
        Field::flag("flank", "The charge is on a flank", false),
        Field::flag("higher", "The defender is on higher ground", false),
        Field::flag("open-flank", "The defender has an unsecured flank", false),
        Field::flag("unseen", "The charger could not see the defender", false),
    ];
    let (charger, defender) = ([&traits[..], &["native"]].concat(), [&traits[..], &["stationary"]].concat());
    [vec![scale_field()], stand_fields("charger", &charger), stand_fields("defender", &defender), ground]
        .concat()
}

fn firefight_fields() -> Vec<Field> {
    let stand = |part: &str| {
        let mut fields = stand_fields(part, &["morale", "dedicated-guns"]);
        fields.push(Field::flag(&format!("{part}-stationary"), "Stationary", true));
        fields.push(Field::word(&format!("{part}-cover"), "Its cover", &COVER));
        fields
    };
    [vec![scale_field(), Field::inches("range", "Range", 2.0, 1200.0)], stand("first"), stand("second")]
        .concat()
}

pub fn forms() -> Vec<(&'static str, Form)> {
    let form = |title: &str, rule: linstock_core::RuleId, fields: &[Vec<Field>]| Form {
        rule: Some(rule.as_str().to_owned()),
        ..Form::new(title, fields.concat())
    };
    let fire = vec![
        Field::inches("range", "Range", 2.0, 1200.0),
        Field::word("mode", "Kind of fire", &Mode::ALL.map(Mode::id)),
        Field::word("cover", "The target's cover", &COVER),
        Field::flag("flank", "From behind the line of its front", false),
        Field::flag("falls-back", "Cavalry falls back to save", false),
    ];
    let threat = vec![
        Field::flag("defending", "It is the enemy's turn", true),
        Field::word("cover", "Its cover", &COVER),
        Field::flag("higher", "On higher ground", false),
        Field::flag("flank", "The fire is on its flank", false),
        Field::whole("hits", "SP just lost to fire, for vb.opt.fire-morale", 0, 0, 20),
    ];
    let (firer, stand) = (["stationary", "dedicated-guns", "piece"], ["morale", "stationary", "commander"]);
    let lost = |default| Field::whole("lost", "SP lost", default, 0, 100);
    let scale = || vec![scale_field()];
    let mut forms = vec![
        (
            "fire",
            form(
                "One stand fires at another",
                rule::fire_dice,
                &[scale(), stand_fields("firer", &firer), stand_fields("target", &[]), fire],
            ),
        ),
        ("firefight", form("Two stands trade fire", rule::fire_line, &[firefight_fields()])),
        (
            "morale",
            form(
                "A morale test under fire",
                rule::morale_roll,
                &[scale(), stand_fields("stand", &stand), threat],
            ),
        ),
        (
            "charge",
            form("A charge: both morale tests, then the melee", rule::charge_test, &[contact_fields()]),
        ),
        ("melee", form("A melee, after the morale tests", rule::melee_dice, &[contact_fields()])),
        (
            "rally",
            form(
                "A DC tries to rally a router",
                rule::opt_dc_rally,
                &[vec![Field::whole("morale", "Morale grade", 5, 1, 9)]],
            ),
        ),
        (
            "collapse",
            form(
                "An exhausted command tests",
                rule::exhaust_collapse,
                &[vec![lost(2), Field::flag("forced-march", "Forced march", false)]],
            ),
        ),
        ("risk", form("The risk to an attached commander", rule::cmd_risk, &[vec![lost(1)]])),
        ("marsh", form("What a marsh is like", rule::terrain_marsh, &[])),
    ];
    forms.extend(lookups::forms());
    forms
}

fn troops(laws: &Laws, given: &Filled, part: &str, side: Side) -> Result<Troops, Problem> {
    let key = |name: &str| format!("{part}-{name}");
    let (kind, flag) = (given.word(part), |name| given.flag(&key(name)));
    let class = kind.strip_suffix("-guns").and_then(|class| serde_json::from_value(class.into()).ok());
    let arm = match (kind, class) {
        (_, Some(class)) => Arm::Guns(class, given.get(&key("piece")).unwrap_or(Piece::Gun)),
        ("infantry", _) => Arm::Infantry,
        ("cavalry", _) => Arm::Cavalry,
        ("light-horse", _) => Arm::LightHorse,
        ("mounted-infantry", _) => Arm::MountedInfantry,
        _ => Arm::Skirmishers,
    };
    let strength = if arm == Arm::Skirmishers { 1 } else { given.get(&key("strength")).unwrap_or(1) };
    let plain = Troops::new(side, arm, strength, given.get(&key("morale")).unwrap_or(0));
    let formation = given.get(&key("formation")).unwrap_or(plain.formation);
    let possible = match formation {
        Formation::Line => true,
        Formation::Column => arm != Arm::Skirmishers,
        Formation::Sabot => arm == Arm::Skirmishers || (plain.is_mounted() && strength == 1),
        Formation::Bare => arm == Arm::Skirmishers,
    };
    if !possible {
        let fault = format!(
            "{kind} of {strength} SP cannot have `{}={}`",
            key("formation"),
            given.word(&key("formation"))
        );
        return Err(Problem::new(
            fault,
            "keep sabots for skirmishers and 1 SP cavalry, and columns for the rest",
        ));
    }
    if flag("dedicated-guns") && (laws.scale.is_close() || arm != Arm::Infantry) {
        return Err(Problem::new(
            "only infantry at regiment or battalion scale has dedicated guns (vb.art.dedicated)",
            format!("change the scale or the kind, or leave out `{}`", key("dedicated-guns")),
        ));
    }
    let disorder = given.get(&key("disorder")).unwrap_or(Disorder::None);
    let steady = (arm == Arm::Infantry || plain.is_gun())
        && formation == Formation::Line
        && disorder != Disorder::Yellow;
    Ok(Troops {
        formation,
        disorder,
        stationary: flag("stationary") && steady,
        rifles: kind == "sharpshooters",
        elites: flag("elites"),
        bayonets: flag("british")
            && matches!(arm, Arm::Infantry | Arm::Skirmishers)
            && laws.book.opt_british_bayonet.on,
        shock: flag("shock"),
        medium: flag("medium"),
        dedicated_guns: flag("dedicated-guns"),
        native: flag("native"),
        ..plain
    })
}

fn engaged(
    laws: &Laws,
    given: &Filled,
    part: &'static str,
    side: Side,
    defending: bool,
) -> Result<Engaged, Problem> {
    let commander = format!("{part}-commander");
    let quality = given.get(&commander).unwrap_or(Quality::Average);
    let attached = given.word(&commander) != "none";
    let who = Who::Part(if part == "charger" {
        "the charger"
    } else if part == "stand" {
        "the stand"
    } else {
        "the defender"
    });
    Ok(Engaged {
        cover: if defending { cover(given) } else { Terrains::NONE },
        higher: given.flag("higher"),
        flanks_secure: !given.flag("open-flank"),
        inspired: Factor::commander(&laws.book, given.word(&commander) == "army", quality)
            .filter(|_| attached),
        ..Engaged::new(who, troops(laws, given, part, side)?, defending)
    })
}

fn cover(given: &Filled) -> Terrains {
    given.get::<Terrain>("cover").into_iter().collect()
}

fn contact(laws: &Laws, given: &Filled) -> Result<Engagement, Problem> {
    let charger = engaged(laws, given, "charger", Side::FIRST, false)?;
    let defender = engaged(laws, given, "defender", Side::SECOND, true)?;
    let (flank, unseen) = (given.flag("flank"), given.flag("unseen"));
    charger.troops.may_charge(charger.who)?;
    charger.troops.may_strike(charger.who, &defender.troops, flank)?;
    if unseen && !laws.book.opt_hidden_contact.on {
        return Err(Problem::new(
            "an unseen stand cannot be charged (vb.charge.seen)",
            "switch on vb.opt.hidden-contact",
        ));
    }
    if charger.troops.rides_down(laws, &defender.troops, defender.cover) {
        let fault =
            "formed cavalry rides through skirmishers in the open, with no dice (vb.opt.skirmish-overrun)";
        return Err(Problem::new(fault, "put the defender in cover, or switch off vb.opt.skirmish-melee"));
    }
    Ok(Engagement::pair(charger, defender, flank, unseen))
}

pub fn build(book: Book, name: &str, given: &Filled) -> Result<Box<dyn Resolvable>, Problem> {
    let laws = Laws::new(book, given.get("scale").unwrap_or(Scale::Wing));
    let (lost, forced_march) = (given.number("lost") as u8, given.flag("forced-march"));
    let either = |yes: &'static str, no: &'static str| move |it: bool| if it { yes } else { no };
    Ok(match name {
        "fire" => fire(&laws, given)?,
        "firefight" => firefight(laws, given)?,
        "morale" => morale(&laws, given)?,
        "charge" => Box::new(WholeCharge { engagement: contact(&laws, given)?, laws }),
        "melee" => melee(&laws, &contact(&laws, given)?),
        "rally" if !laws.book.opt_dc_rally.on => {
            return Err(Problem::new(
                "a DC cannot rally, and a CC or AC needs no roll",
                "switch on vb.opt.dc-rally",
            ));
        }
        "rally" => {
            let test = rolls::rally(
                &laws.book,
                Who::Part("the router"),
                Side::FIRST,
                given.number("morale") as i8,
                None,
            );
            named(test, move |_, &passed| either("rallies", "stays routed")(passed))
        }
        "collapse" => one_stage(move |play| {
            let command = "the command".into();
            rolls::collapses(&laws.book, &command, Side::FIRST, lost.into(), forced_march, play)
                .map(either("collapses", "holds"))
        }),
        "risk" => one_stage(move |play| {
            rolls::falls(&laws.book, Who::Part("the commander"), Side::FIRST, lost, play)
                .map(either("falls", "unhurt"))
        }),
        "marsh" => one_stage(move |play| rolls::marsh(&laws.book, Side::FIRST, play).map(Terrain::words)),
        _ => lookups::build(laws, name, given)?,
    })
}

fn fire(laws: &Laws, given: &Filled) -> Result<Box<dyn Resolvable>, Problem> {
    let (firer, target) =
        (troops(laws, given, "firer", Side::FIRST)?, troops(laws, given, "target", Side::SECOND)?);
    let lie = Lie { range: given.number("range"), flank: given.flag("flank"), cover: cover(given) };
    let mode = given.get("mode").unwrap_or(Mode::Fire);
    let mut volley = Volley::new(laws, Who::Part("the firer"), &firer, &target, lie, mode)?;
    volley.saves.extend((given.flag("falls-back") && target.is_mounted()).then(|| falling_back(laws)));
    let book = laws.book.clone();
    Ok(named(volley, move |_, state| target.suffers(&book, mode, state.hits)))
}

fn firefight(laws: Laws, given: &Filled) -> Result<Box<dyn Resolvable>, Problem> {
    let stands = [troops(&laws, given, "first", Side::FIRST)?, troops(&laws, given, "second", Side::SECOND)?];
    let cover = ["first-cover", "second-cover"].map(|key| given.get::<Terrain>(key).into_iter().collect());
    Ok(Box::new(Firefight(Exchange::new(laws, stands, cover, given.number("range"))?)))
}

fn morale(laws: &Laws, given: &Filled) -> Result<Box<dyn Resolvable>, Problem> {
    let (book, hits) = (&laws.book, given.number("hits") as u8);
    let mut stand = engaged(laws, given, "stand", Side::FIRST, given.flag("defending"))?;
    stand.raked = hits == 0 && given.flag("flank");
    let mut nerve = Engagement::alone(stand).nerve(book, 0);
    if hits > 0 && !(book.opt_fire_morale.on && laws.scale.is_close()) {
        return Ok(one_stage(|play| {
            play.log.note(rule::opt_fire_morale, || {
                linstock_core::say!("Losses cause a test only with this option, at wing or division scale")
            });
            Ok("no test")
        }));
    }
    nerve.factors.extend(Factor::under_fire(book, &stand.troops, hits, given.flag("flank")));
    let test = MoraleTest {
        nerve,
        side: Side::FIRST,
        rule: if hits > 0 { rule::opt_fire_morale } else { rule::morale_roll },
    };
    let failure = Failure::of(book, &stand.troops, false).words();
    Ok(named(test, move |_, &passed| if passed { "passes" } else { failure }))
}

fn melee(laws: &Laws, engagement: &Engagement) -> Box<dyn Resolvable> {
    named(Melee::new(laws, engagement), |melee, state| {
        let [charger, defender] = melee.lost(state);
        let winner = match state.winner {
            Some(Winner::Chargers) => "charger wins",
            Some(Winner::ChargersPushThrough) => "skirmishers give ground",
            Some(Winner::Defenders) => "defender wins",
            _ => "both are destroyed",
        };
        format!("{winner}; charger loses {charger}, defender loses {defender}")
    })
}

/// A charge that owns its rules.
struct WholeCharge {
    laws: Laws,
    engagement: Engagement,
}

impl Resolvable for WholeCharge {
    fn resolve(&self, play: &mut Play) -> Asked<String> {
        let charge = Charge::new(&self.laws, self.engagement.clone());
        Ok(charge.upshot(&charge.run(play)?).words().to_owned())
    }

    fn chances(&self) -> Chances {
        let charge = Charge::new(&self.laws, self.engagement.clone());
        charge.odds(|state| charge.upshot(state)).worded(|upshot| upshot.words().to_owned())
    }
}
