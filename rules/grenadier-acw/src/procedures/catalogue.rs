//! The procedures that `resolve` and `odds` offer: a form for each situation, and names for its outcomes.

use super::charge::{Attack, Progress, Reaction, Upshot};
use super::command::{self, Channel, Daring, Fate, Mood};
use super::fire::{Lately, Lie, Manner, Toll, Volley};
use super::firefight::Exchange;
use super::melee::{Clash, Party, Round};
use super::morale::{BrigadeTest, Nerve, Occasion, Rally, Resolve, Test};
use super::pace::Going;
use super::situations::{QUALITIES, cover, cover_field, gun_fields, onset, troops, unit_fields, volley};
use super::works::{batter, bounce};
use crate::book::{Book, rule};
use crate::cover::{Cover, Redoubt, Strength};
use crate::guns::Class;
use crate::troops::{Arm, Flight, MOST_FIGURES, Quality, Troops};
use linstock_core::firefight::Firefight;
use linstock_core::form::{Field, Filled, Form};
use linstock_core::log::Log;
use linstock_core::measure::TABLE_LIMIT;
use linstock_core::odds::{Flow, Once, Procedure, Ranked, Resolvable, named};
use linstock_core::text::{Who, counted, inches};
use linstock_core::{Asked, Play, Problem, RuleId, Side, say};

type Built = Result<Box<dyn Resolvable>, Problem>;

const RIVALS: [&str; 4] =
    ["the first general", "the second general", "the third general", "the fourth general"];

pub fn forms() -> Vec<(&'static str, Form)> {
    let form = |name, title: &str, rule: RuleId, fields: &[&[Field]]| {
        (name, Form { rule: Some(rule.as_str().to_owned()), ..Form::new(title, fields.concat()) })
    };
    let (flag, quality) = (
        |key, label: &str| Field::flag(key, label, false),
        |key, label: &str| Field::word(key, label, &QUALITIES),
    );
    let shot = [
        Field::inches("range", "Range", 6.0, TABLE_LIMIT),
        Field::word(
            "manner",
            "How it fires: a battery told only to fire loads what hits hardest",
            &Manner::ALL.map(Manner::word),
        ),
        cover_field(),
        flag("enfilade", "From the end of the target's line"),
        flag("moved", "The firer moved"),
        flag("fired-last-turn", "The firer fired last turn"),
        flag("ambush", "The first fire of bushwhackers"),
    ];
    let (firer, target) = (
        unit_fields("firer", &["figures", "grade", "arms", "formation", "dps", "prone", "low"]),
        unit_fields("target", &["figures", "formation", "dps", "prone"]),
    );
    let [first, second] = ["first", "second"].map(|part| {
        unit_fields(part, &["figures", "grade", "arms", "formation", "dps", "prone", "low", "cover"])
    });
    let fighter =
        ["figures", "began", "grade", "arms", "formation", "dps", "general", "revolvers", "mounts", "lances"];
    let (attacker, defender) =
        (unit_fields("attacker", &fighter), unit_fields("defender", &[&fighter[..], &["prone"]].concat()));
    let ground = [
        cover_field(),
        flag("uphill", "The defender is uphill"),
        flag("flank", "The defender is struck in flank or rear"),
    ];
    let wave = |key, label: &str| Field::whole(key, label, 0, 0, MOST_FIGURES.into());
    let charge = [
        Field::inches("distance", "Distance", 7.0, TABLE_LIMIT),
        Field::word(
            "reaction",
            "The defender's reaction",
            &[&["usual"], &Reaction::ALL.map(Reaction::word)[..]].concat(),
        ),
        flag("rough", "Through woods or rough"),
        flag("yell", "With the Rebel Yell"),
        wave("second-wave", "Figures in a second wave"),
        wave("third-wave", "In a third"),
        wave("fourth-wave", "In a fourth"),
    ];
    let impetus =
        |key, label: &str| Field::word(key, label, &["none", "charge", "counter-charge", "pursuit"]);
    let round = [
        impetus("attacker-impetus", "The attacker's impetus").or("charge"),
        impetus("defender-impetus", "The defender's"),
        Field::flag("first-round", "The first round", true),
        Field::whole("waves", "Figures in waves that have closed up", 0, 0, 200),
    ];
    let (graded, marcher) = (unit_fields("unit", &["grade"]), unit_fields("unit", &["grade", "formation"]));
    let tested = unit_fields("unit", &["figures", "began", "grade", "dps", "general", "prone"]);
    let rallied = unit_fields("unit", &["figures", "began", "grade", "general", "routing"]);
    let occasion = [
        Field::word(
            "occasion",
            "Why it tests",
            &["shaken", "ambushed", "charging", "yelling", "charged", "charged-in-flank"],
        ),
        Field::whole("waves", "Waves behind a charger that are large enough to count", 0, 0, 9),
        cover_field(),
        flag("foot-near", "Enemy foot are within charge range"),
    ];
    let pace = [
        Field::word("pace", "The move", &["full", "half", "tactical-march", "retreat", "rout"]),
        Field::word("going", "The going", &["open", "rough", "road"]),
    ];
    let works = [
        Field::word("redoubt", "The redoubt", &["weak", "solid", "strong"]),
        Field::whole("points", "Its defence points, if it has lost any", 0, 0, 255),
        flag("siege", "Siege guns"),
        Field::whole("shots", "Shots by a battery", 1, 1, 20),
    ];
    let brigade = [
        quality("quality", "Its brigadier"),
        Field::whole("beaten", "Its units fleeing or lost", 2, 1, 20),
        flag("left", "Its left is secure"),
        flag("right", "Its right is secure"),
        flag("rear", "Its rear is secure"),
    ];
    let order = [
        Field::word(
            "sender",
            "The sender, or none for the brigadier's own initiative",
            &[&QUALITIES[..], &["none"]].concat(),
        ),
        quality("brigadier", "The brigadier"),
        flag("far", "Beyond the sender's radius"),
        flag("very-sad", "The brigadier is Very Sad"),
    ];
    let daring = Field::word(
        "who",
        "Who would act",
        &["foot-out-of-command", "cavalry-out-of-command", "under-hold", "bushwhackers"],
    );
    vec![
        form(
            "fire",
            "The fire of a regiment, skirmishers or a battery",
            rule::fire_hits,
            &[&firer, &gun_fields(), &target, &shot],
        ),
        form(
            "firefight",
            "Two units trade fire",
            rule::fire_hits,
            &[&shot[..1], &first, &second, &gun_fields()],
        ),
        form(
            "sniper",
            "A sniper's shot",
            rule::sniper_fire,
            &[&[flag("general", "At a general"), Field::whole("target-dps", "The target's DPs", 0, 0, 3)]],
        ),
        form("batter", "Shot against a redoubt", rule::works_batter, &[&works]),
        form(
            "bounce",
            "Artillery hits on a second wave",
            rule::wave_bounce,
            &[&[Field::whole("hits", "Hits on the first", 3, 1, 30)]],
        ),
        form("move", "Movement dice", rule::move_dice, &[&marcher, &pace]),
        form(
            "charge",
            "A whole charge, with any melee fought to its end",
            rule::charge_steps,
            &[&attacker, &defender, &gun_fields(), &charge, &ground],
        ),
        form("rise", "Prone troops try to get up", rule::charge_prone, &[&graded]),
        form("melee", "One round of melee", rule::melee_score, &[&attacker, &defender, &round, &ground]),
        form(
            "pursuit",
            "The pursuit test",
            rule::melee_pursuit,
            &[&graded, &[flag("yell", "It charged with the Rebel Yell")]],
        ),
        form("morale", "A unit's morale test", rule::morale_test, &[&tested, &occasion]),
        form(
            "rally",
            "A test to rally",
            rule::morale_rally,
            &[&rallied, &[cover_field(), flag("yell", "It routed from a Yell")]],
        ),
        form("brigade", "A brigade's morale test", rule::morale_brigade, &[&brigade]),
        form(
            "initiative",
            "The roll for the initiative",
            rule::turn_sequence,
            &[&[quality("first", "The first side's commander"), quality("second", "The second's")]],
        ),
        form("order", "A change of order", rule::cmd_change, &[&order]),
        form("unbidden", "Acting without orders", rule::charge_initiative, &[&[daring]]),
        form("happy", "The Happy die", rule::cmd_happy, &[]),
        form(
            "risk",
            "Risk to a general",
            rule::cmd_risk,
            &[&[flag("skirmishers", "From skirmishers or a sniper")]],
        ),
        form("adc", "An ADC's quality", rule::cmd_adc, &[]),
        form(
            "succession",
            "Who takes over the army",
            rule::cmd_succession,
            &[&[Field::whole("rivals", "Generals next in line", 2, 2, 4)]],
        ),
    ]
}

/// One stage, whose outcomes are listed in the order of their ranks.
fn ranked<T: Clone + Ord + 'static>(roll: impl Fn(&mut Play) -> Asked<(T, String)> + 'static) -> Built {
    Ok(named(Once(roll), |_, end| {
        end.clone().map_or(Ranked(None, String::new()), |(rank, words)| Ranked(Some(rank), words))
    }))
}

fn worded<T: Copy + Ord + 'static>(
    words: fn(T) -> &'static str,
    roll: impl Fn(&mut Play) -> Asked<T> + 'static,
) -> Built {
    ranked(move |play| roll(play).map(|end| (end, words(end).to_owned())))
}

/// A stage that is taken again and again, until it says that it is done.
struct Repeated<S, F>(S, F);

impl<S: Clone + Ord, F: Fn(&mut S, &mut Play) -> Asked<bool>> Procedure for Repeated<S, F> {
    type State = S;

    fn start(&self) -> S {
        self.0.clone()
    }

    fn stage(&self, state: &mut S, play: &mut Play) -> Asked<Flow> {
        Ok(if self.1(state, play)? { Flow::Done } else { Flow::More })
    }
}

/// What a volley comes to, with any mishap first.
fn told(book: &Book, mut target: Troops, toll: Toll, log: &mut Log) -> (([bool; 4], u8, u8), String) {
    let mishaps = [toll.jammed, toll.burst, toll.low, toll.risk];
    let words = ["it jams", "a gun bursts", "low on ammunition", "a general at risk"];
    let mut parts: Vec<String> =
        words.into_iter().zip(mishaps).filter(|it| it.1).map(|it| it.0.to_owned()).collect();
    let lost = target.wound(book, toll.hits, toll.kills);
    log.note(rule::dp_hits, || say!("Hits are DPs until there are {}, and then losses", book.dp_hits.most));
    parts.push(match (toll.hits, lost) {
        (0, 0) => "no hits".to_owned(),
        (hits, _) => format!(
            "{}: {}, {} lost",
            counted(hits, "hit"),
            counted(target.dps, "DP"),
            counted(lost, "figure")
        ),
    });
    ((mishaps, toll.hits, lost), parts.join("; "))
}

fn sniper(book: Book, given: &Filled) -> Built {
    let arm = if given.flag("general") { Arm::Brigadier } else { Arm::Infantry };
    let dps = (given.number("target-dps") as u8).min(book.dp_hits.most);
    let target = Troops { dps, ..Troops::new(Who::Part("the target"), Side::SECOND, arm, MOST_FIGURES) };
    let firer = Troops::new(Who::Part("the sniper"), Side::FIRST, Arm::Sniper, 1);
    let lie = Lie { range: 0.0, cover: Cover::None, enfiladed: false };
    let shot = Volley { firer, target, lie, manner: Manner::Plain, lately: Lately::default() };
    ranked(move |play| {
        let toll = shot.roll(&book, play)?;
        let fate =
            (toll.risk && arm.is_general()).then(|| Fate::roll(&book, &target, true, play)).transpose()?;
        let (rank, words) = told(&book, target, toll, play.log);
        Ok(((fate, rank), fate.map_or(words, |fate| format!("at risk: {}", fate.words()))))
    })
}

fn battering(book: Book, given: &Filled) -> Built {
    let whole = Redoubt::new(&book, given.get("redoubt").unwrap_or(Strength::Weak));
    let points = Some(given.number("points") as u8).filter(|&points| points > 0).unwrap_or(whole.points);
    if points > whole.points {
        let fault =
            format!("a {} redoubt has {} points (bg.works.redoubt)", whole.strength.words(), whole.points);
        return Err(Problem::new(fault, "give fewer `points`"));
    }
    let class = if given.flag("siege") { Class::Siege } else { Class::Field };
    let shoot = move |(works, shots): &mut (Option<Redoubt>, u8), play: &mut Play| {
        let lost = batter(&book, class, Side::FIRST, play)?;
        if works.is_some_and(|works| lost >= works.points) {
            play.log.note(rule::works_reduce, || say!("It has no points left"));
        }
        (*works, *shots) = (works.and_then(|works| works.less(&book, lost)), *shots - 1);
        Ok(works.is_none() || *shots == 0)
    };
    Ok(named(
        Repeated((Some(Redoubt { points, ..whole }), given.number("shots") as u8), shoot),
        |_, &(works, _)| {
            Ranked(
                works,
                works.map_or("removed".to_owned(), |it| {
                    format!("{}, {}", it.strength.words(), counted(it.points, "point"))
                }),
            )
        },
    ))
}

fn marching(book: Book, given: &Filled, unit: Troops) -> Built {
    let (pace, going) = (
        given.word("pace").to_owned(),
        Going { rough: given.word("going") == "rough", road: given.word("going") == "road" },
    );
    ranked(move |play| {
        let (dice, fleeing) = match pace.as_str() {
            "tactical-march" => return unit.straggles(&book, play).map(|dps| ((0, dps), counted(dps, "DP"))),
            "retreat" => (book.morale_flight.retreat, true),
            "rout" => (book.morale_flight.rout, true),
            _ => (if pace == "half" || unit.is_unlimbered() { 1 } else { 2 }, false),
        };
        let stride = unit.stride(&book, dice, play)?;
        let dps = if fleeing { 0 } else { stride.dps(&book, &unit, going, play.log) };
        Ok((
            ((stride.inches * 10.0).round() as i32, dps),
            format!("{}, {}", inches(stride.inches), counted(dps, "DP")),
        ))
    })
}

fn charging(book: Book, given: &Filled) -> Built {
    let onset = onset(&book, given)?;
    Ok(named(Attack { book, onset, to_the_end: true }, |_, end: &Progress| {
        let flees = |flight| Nerve::Breaks(flight).words();
        let words = match end.upshot() {
            Upshot::Wins(flight) => format!("charger wins the melee: the defender {}", flees(flight)),
            Upshot::Scatters(flight) => format!("charger wins with no melee: the defender {}", flees(flight)),
            Upshot::Locked => "the melee goes on".to_owned(),
            Upshot::Evaded => "the defender gets away".to_owned(),
            Upshot::Short => "charger falls short".to_owned(),
            Upshot::Halts => "charger fails to close, and halts".to_owned(),
            Upshot::Recoils(flight) => format!("charger fails to close, and {}", flees(flight)),
            Upshot::Beaten(flight) => format!("charger loses the melee, and {}", flees(flight)),
        };
        Ranked(end.upshot(), words)
    }))
}

fn melee(book: Book, given: &Filled) -> Built {
    let (attacker, defender) = (
        troops(&book, given, "the attacker", Side::FIRST)?,
        troops(&book, given, "the defender", Side::SECOND)?,
    );
    let given = given.clone();
    ranked(move |play| {
        let [mut first, mut second] = [(attacker, &defender), (defender, &attacker)]
            .map(|(unit, foe)| Party::alone(&book, unit, foe, play.log));
        (first.impetus, second.impetus) =
            ["attacker-impetus", "defender-impetus"].map(|key| given.get(key).unwrap_or_default()).into();
        (second.cover, second.uphill, second.flanked) =
            (cover(&given), given.flag("uphill"), given.flag("flank"));
        first.weight += given.number("waves") as u16;
        let clash @ Clash { loser, flight, losses } =
            Round { parties: [first, second], first: given.flag("first-round") }.fight(&book, play)?;
        let result = loser.map_or("a tie".to_owned(), |nth| {
            let fate = match flight {
                _ if [attacker, defender][nth].is_unlimbered() => "loses its guns",
                Some(flight) => Nerve::Breaks(flight).words(),
                None => "is pushed back",
            };
            format!("the {} {fate}", ["attacker", "defender"][nth])
        });
        let taken = loser.is_some_and(|nth| [attacker, defender][nth].is_unlimbered());
        Ok((
            Clash { flight: flight.filter(|_| !taken), ..clash },
            format!("{result}; they lose {} and {}", losses[0], losses[1]),
        ))
    })
}

fn morale(book: Book, given: &Filled, troops: Troops) -> Built {
    let word = given.word("occasion");
    let occasion = match word {
        "charging" | "yelling" => {
            Occasion::Charging { waves: given.number("waves") as u8, yell: word == "yelling" }
        }
        "charged" | "charged-in-flank" => Occasion::Charged { flank: word != "charged" },
        _ => Occasion::Shaken { ambushed: word == "ambushed", in_melee: false },
    };
    let test = Test { troops, cover: cover(given), occasion };
    let trapped = given.flag("foot-near") && test.cover == Cover::Trench && troops.is_foot();
    ranked(move |play| {
        let mut nerve = test.take(&book, play)?;
        if nerve != Nerve::Passes && matches!(occasion, Occasion::Charging { yell: true, .. }) {
            play.log.note(rule::yell_fail, || say!("The Yell has failed"));
            nerve = Nerve::Breaks(Flight::Rout);
        }
        if trapped && matches!(nerve, Nerve::Breaks(_)) {
            play.log.note(rule::works_surrender, || say!("It cannot get out of the trench"));
            return Ok(((true, Nerve::Passes), "surrenders".to_owned()));
        }
        Ok(((false, nerve), nerve.words().to_owned()))
    })
}

fn succession(given: &Filled) -> Built {
    let throw = |left: &mut Vec<&'static str>, play: &mut Play| {
        let mut rivals = left.iter().map(|&rival| Who::Part(rival)).collect();
        command::succession(&mut rivals, Side::FIRST, play)?;
        left.retain(|&rival| rivals.contains(&Who::Part(rival)));
        Ok(left.len() == 1)
    };
    let rivals = RIVALS[..given.number("rivals") as usize].to_vec();
    Ok(named(Repeated(rivals, throw), |_, left| {
        Ranked(RIVALS.iter().position(|it| *it == left[0]), left[0].to_owned())
    }))
}

pub fn build(book: Book, name: &str, given: &Filled) -> Built {
    let (unit, side) = (troops(&book, given, "the unit", Side::FIRST)?, Side::FIRST);
    let (quality, yell) = (|key| given.get::<Quality>(key), given.flag("yell"));
    match name {
        "fire" => {
            let volley = volley(&book, given)?;
            ranked(move |play| Ok(told(&book, volley.target, volley.roll(&book, play)?, play.log)))
        }
        "firefight" => {
            let units = [
                troops(&book, given, "the first", Side::FIRST)?,
                troops(&book, given, "the second", Side::SECOND)?,
            ];
            let cover = ["first-cover", "second-cover"].map(|key| given.get(key).unwrap_or(Cover::None));
            Ok(Box::new(Firefight(Exchange::new(book, units, cover, given.number("range"))?)))
        }
        "sniper" => sniper(book, given),
        "batter" => battering(book, given),
        "bounce" => {
            let hits = given.number("hits") as u8;
            ranked(move |play| bounce(&book, hits, side, play).map(|hits| (hits, counted(hits, "hit"))))
        }
        "move" => marching(book, given, unit),
        "charge" => charging(book, given),
        "rise" => worded(|up| if up { "gets up" } else { "stays down" }, move |play| unit.rises(&book, play)),
        "melee" => melee(book, given),
        "pursuit" => worded(
            |off| if off { "pursues" } else { "is kept in hand" },
            move |play| unit.pursues(&book, yell, play),
        ),
        "morale" => morale(book, given, unit),
        "rally" => {
            let test =
                Test { troops: unit, cover: cover(given), occasion: Occasion::Rally { disgraced: yell } };
            worded(Rally::words, move |play| test.rally(&book, play))
        }
        "brigade" => {
            let secure = ["left", "right", "rear"].map(|key| given.flag(key));
            let test = BrigadeTest {
                side,
                quality: quality("quality"),
                beaten: given.number("beaten") as u16,
                secure,
            };
            worded(Resolve::words, move |play| test.take(&book, play))
        }
        "initiative" => {
            let chiefs = ["first", "second"].map(quality);
            let throw = move |winner: &mut Option<Side>, play: &mut Play| {
                *winner = command::initiative(&book, chiefs, play)?;
                Ok(winner.is_some())
            };
            Ok(named(Repeated(None, throw), |_, winner| {
                if *winner == Some(Side::FIRST) { "the first side" } else { "the second side" }
            }))
        }
        "order" => {
            let to = quality("brigadier").unwrap_or(Quality::Average);
            let sent =
                quality("sender").map(|from| Channel::Sent { from, to: Some(to), far: given.flag("far") });
            let channel = sent.unwrap_or(Channel::Initiative { quality: to, sad: given.flag("very-sad") });
            worded(command::Heed::words, move |play| channel.roll(&book, side, play))
        }
        "unbidden" => {
            let daring = match given.word("who") {
                "under-hold" => Daring::Sally,
                "bushwhackers" => Daring::Bushwhackers,
                who => Daring::Stray { cavalry: who == "cavalry-out-of-command" },
            };
            worded(
                |acts| if acts { "acts" } else { "does not act" },
                move |play| daring.roll(&book, side, play),
            )
        }
        "happy" => worded(Mood::words, move |play| Mood::roll(side, play)),
        "risk" => {
            let (general, skirmishers) =
                (Troops { who: Who::Part("the general"), ..unit }, given.flag("skirmishers"));
            worded(Fate::words, move |play| Fate::roll(&book, &general, skirmishers, play))
        }
        "adc" => worded(Quality::words, move |play| command::aide(&book, side, play)),
        "succession" => succession(given),
        _ => Err(Problem::unknown("procedure", name, forms().iter().map(|form| form.0))),
    }
}
