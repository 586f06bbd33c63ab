//! The pre-battle sequence, from the terms to a scenario that can be fought.

use linstock_core::Source;
use linstock_core::contract::{Shelf, Staging};
use linstock_core::form::Answers;
use linstock_core::pre_battle::{Purse, Question, Sitting, Stage};
use linstock_core::scenario::{Draft, Part};
use linstock_core::terrain::{Figure, Terrain};
use linstock_ga_pa::RULESET;
use serde_json::{Value, json};
use std::path::Path;

static SHELF: Shelf = Shelf(&[&RULESET]);

const KINDS: [&str; 7] =
    ["amphibious", "siege-relief", "rearguard", "attack", "set-piece", "meeting", "river-crossing"];
const ARMIES: [&str; 7] = ["swedes", "saxons", "russians", "poles", "ottomans", "british", "french"];

fn answers(values: Value) -> Answers {
    serde_json::from_value(values).unwrap()
}

/// Two players, and what they have said.
#[derive(Clone)]
struct Players(Sitting);

impl Players {
    fn agree(seed: u64, terms: Value) -> Players {
        Players(Sitting { seed, humans: [true; 2], answers: vec![answers(terms)], ..Sitting::default() })
    }

    fn outcome(&self) -> Result<Stage, String> {
        let rules = SHELF.0[0].rulebook();
        SHELF.pre_battle("ga-pa").unwrap()(rules, &self.0).map_err(|problem| problem.to_string())
    }

    fn stage(&self) -> Stage {
        self.outcome().unwrap()
    }

    fn question(&self) -> Question {
        self.stage().question.unwrap()
    }

    fn say(mut self, values: Value) -> Players {
        self.0.answers.push(answers(values));
        self
    }

    /// Takes the computer's advice up to the next question of this title.
    fn until(mut self, title: &str) -> Players {
        while self.question().title != title {
            self = self.say(json!({}));
        }
        self
    }

    fn trying(&self, draft: Value) -> Question {
        Players(Sitting { draft: answers(draft), ..self.0.clone() }).question()
    }

    /// The rules that refuse an answer.
    fn faults(&self, draft: Value) -> Vec<String> {
        self.trying(draft).review.faults.into_iter().map(|fault| fault.rule.unwrap_or_default()).collect()
    }

    fn finish(&self) -> Stage {
        Players(Sitting { finish: true, ..self.0.clone() }).stage()
    }

    fn source(&self, name: &str) -> Source {
        Source::new(name, &self.finish().file.unwrap())
    }

    /// The first side's commanders' cost, at 3 points for each point of their ratings.
    fn commanders(&self) -> u32 {
        let told = self.stage().told;
        let rolls = told.iter().filter(|it| it.text.starts_with("The Swedish")).flat_map(|it| &it.working);
        rolls.map(|line| 3 * u32::from(rating(line.dice[0]))).sum()
    }
}

fn rating(roll: u8) -> u8 {
    match roll {
        1..=20 => 1,
        21..=65 => 2,
        66..=92 => 3,
        _ => 4,
    }
}

fn only(foot: Value) -> Value {
    json!({ "foot": foot, "horse": [], "guns": [] })
}

/// gp.seq.pre-battle, gp.seq.parts
#[test]
fn the_questions_come_in_the_order_of_the_book() {
    let (mut players, mut titles) = (Players::agree(1, json!({ "kind": "rearguard" })), Vec::new());
    while let Some(question) = players.stage().question {
        // Whoever has points left is asked about advantages.
        let frugal = question.title == "Troops";
        players = players.say(if frugal { only(json!([{ "count": 15 }])) } else { json!({}) });
        titles.push(question.title);
    }
    let each = ["Commanders", "Troops", "Commands"];
    let rest = ["The ground", "The ground", "A key feature", "A key feature", "Advantages", "Advantages"];
    assert_eq!(titles, [&each[..], &each, &rest, &["A smaller army"]].concat());
}

/// gp.pre.generals, gp.pre.rolled
#[test]
fn each_rating_is_a_percentile_roll() {
    let mut seen = Vec::new();
    for seed in 0..20 {
        let told = Players::agree(seed, json!({})).say(json!({ "generals": 2 })).stage().told;
        assert_eq!(told.len(), 1 + 3);
        for event in &told[1..] {
            let [leadership, initiative] = [0, 1].map(|nth| rating(event.working[nth].dice[0]));
            assert!(event.text.ends_with(&format!("Leadership {leadership} and Initiative {initiative}")));
            assert_eq!((event.working[0].sides, event.rule.as_deref()), (100, Some("gp.pre.generals")));
            seen.push(leadership);
        }
    }
    assert!((1..=4).all(|rating| seen.contains(&rating)));
}

/// gp.pre.force, gp.pre.points; case 26
#[test]
fn troops_are_paid_for_from_what_the_commanders_leave() {
    let players = Players::agree(3, json!({ "points": 300 })).say(json!({ "generals": 1 }));
    let pikes =
        |count| json!([{ "count": count, "type": "assault-infantry", "quality": "veteran", "pikes": true }]);
    let review = players.trying(only(pikes(3))).review;
    assert_eq!(review.notes["foot"], ["FP 4/3, CC 8/5 · 3 × 24 = 72 points"]);
    assert_eq!(review.purse, Some(Purse { spent: players.commanders() + 72, of: 300 }));
    let most = (300 - players.commanders()) / 24;
    assert_eq!(players.faults(only(pikes(most))), [""; 0]);
    assert_eq!(players.faults(only(pikes(most + 1))), ["gp.pre.force"]);
    let refusal = players.say(only(pikes(most + 1))).outcome().unwrap_err();
    assert!(refusal.starts_with("answer 3 (Troops): The army costs"), "{refusal}");
}

#[test]
fn an_army_must_fill_its_commands_and_have_few_guards_and_only_units_that_exist() {
    let players = Players::agree(3, json!({ "points": 900 })).say(json!({ "generals": 2 }));
    for (count, fits) in [(5, false), (6, true), (32, true), (33, false)] {
        let faults = players.faults(only(json!([{ "count": count }])));
        assert_eq!(faults, if fits { vec![] } else { vec!["gp.pre.generals"] }, "{count}");
    }
    let guarded = |line| only(json!([{ "count": line }, { "count": 2, "guards": true }]));
    assert_eq!(players.faults(guarded(8)), [""; 0]);
    assert_eq!(players.faults(guarded(7)), ["gp.pre.points"]);
    assert_eq!(players.faults(json!({ "horse": [{ "type": "horse", "lances": true }] })), ["gp.code.lance"]);
    let wrong = players.trying(json!({ "foot": [{ "men": 5 }] })).review.faults;
    assert_eq!(wrong[0].text, "`men` cannot be 5; give a whole number from 100 to 2000");
}

/// gp.pre.commands
#[test]
fn commands_keep_their_size_and_their_order_of_march() {
    let players = Players::agree(3, json!({ "kind": "set-piece" }))
        .say(json!({ "generals": 2 }))
        .say(only(json!([{ "count": 7 }])));
    let split = |first: usize, order: [&str; 2]| {
        let units = (1..=7).map(|nth| (format!("unit-{nth}"), json!(if nth <= first { "1" } else { "2" })));
        units
            .chain([("march-1".into(), json!(order[0])), ("march-2".into(), json!(order[1]))])
            .collect::<Value>()
    };
    assert_eq!(players.faults(split(2, ["1", "2"])), ["gp.pre.generals"]);
    assert_eq!(players.faults(split(3, ["2", "2"])), ["gp.pre.commands"]);
    let draft = Draft::read(&players.say(split(3, ["2", "1"])).source("made")).unwrap();
    let size = |nth| draft.units.iter().filter(|unit| unit.command.index() == nth && !unit.leads).count();
    let marching = [1, 2].map(|nth| (draft.scenario.commands[nth].name.as_str(), size(nth)));
    assert_eq!(marching, [("2nd command", 4), ("1st command", 3)]);
}

/// gp.pre.strategic, gp.pre.tactical, gp.pre.situation, gp.pre.scenarios
#[test]
fn the_dice_decide_who_invades_who_attacks_and_the_kind_of_battle() {
    let (mut kinds, mut defending_invaders) = (Vec::new(), 0);
    for seed in 0..120 {
        let stage = Players::agree(seed, json!({ "points": 200 })).finish();
        let event = |words: &str| stage.told.iter().find(|event| event.text.contains(words)).unwrap();
        let cited = [" invade ", " attack", "It is to be"].map(|words| event(words).rule.as_deref().unwrap());
        assert_eq!(cited, ["gp.pre.situation", "gp.pre.situation", "gp.pre.set-up"]);
        let dice = |words| event(words).working.iter().flat_map(|line| line.dice.clone()).map(i32::from);
        let last_two = |words| [1, 0].map(|back| dice(words).nth_back(back).unwrap());
        let chiefs: Vec<_> =
            stage.told.iter().filter(|event| event.text.contains("Commander-in-Chief")).collect();
        let [first, second] = last_two(" invade ");
        let invader = usize::from(second > first);
        let total = |side: usize| {
            let initiative = rating(chiefs[side].working[1].dice[0]);
            last_two(" attack")[side] + i32::from(initiative) + i32::from(side == invader)
        };
        assert!(first != second && total(0) != total(1));
        let attacker = usize::from(total(1) > total(0));
        let roll: i32 = dice("It is to be").sum();
        let kind = [0, 1, 2, 3, 3, 4, 4, 5, 5, 6, 6][roll as usize - 2];
        let weather = if dice("The weather").eq([1]) { "poor" } else { "fair" };
        let [attackers, invaders] = [attacker, invader].map(|side| ["Swedes", "Saxons"][side]);
        let file = stage.file.as_ref().unwrap();
        let terms = format!("attacker = \"{attackers}\"\ninvader = \"{invaders}\"\nweather = \"{weather}\"");
        assert!(file.contains(&terms) && file.contains(&format!("type = \"{}\"", KINDS[kind])), "{seed}");
        assert_eq!(stage.scenario.turns, [16, 16, 10, 16, 16, 20, 20][kind]);
        kinds.push(kind);
        defending_invaders += usize::from(invader != attacker);
    }
    assert!((0..7).all(|kind| kinds.contains(&kind)) && defending_invaders > 0);
}

/// gp.pre.terrain
#[test]
fn the_invaded_side_lays_a_die_of_features_first_and_they_keep_apart() {
    let laying = |seed| Players::agree(seed, json!({ "kind": "set-piece" })).until("The ground");
    let players = (0..).map(laying).find(|players| players.question().forms.len() == 2).unwrap();
    let stage = players.stage();
    let invaded = &stage.scenario.sides[players.question().side.unwrap().index()].name;
    assert!(stage.told.iter().any(|event| event.text.ends_with(&format!("the lands of the {invaded}"))));
    assert_eq!(stage.told.last().unwrap().working[0].dice, [2]);
    assert_eq!([stage.scenario.table.width, stage.scenario.table.depth], [72.0, 48.0]);
    // A village of 400 paces from corner to corner is 320 wide, so neighbours stand 420 paces apart.
    let villages = |x: f64| {
        let one = |nth, x| {
            [("kind", json!("village")), ("paces", json!(400)), ("turned", json!(0)), ("at", json!([x, 20]))]
                .map(|(key, value)| (format!("{key}-{nth}"), value))
        };
        one(1, 20.0).into_iter().chain(one(2, x)).collect::<Value>()
    };
    assert_eq!(players.faults(villages(28.5)), [""; 0]);
    assert_eq!(players.faults(villages(28.2)), ["gp.pre.terrain"]);
    assert_eq!(players.faults(villages(80.0)), ["gp.pre.terrain"]);
    assert_eq!(players.faults(json!({ "paces-1": 401 })).len(), 1);
    for feature in players.finish().scenario.terrain.iter().filter(|it| it.kind != Terrain::Works) {
        assert!(feature.points.iter().all(|a| feature.points.iter().all(|&b| a.distance(b) <= 8.0)));
    }
}

/// gp.terrain.key
#[test]
fn each_side_names_its_own_key_feature_near_the_centre_line() {
    let players = Players::agree(5, json!({ "kind": "set-piece" })).until("A key feature");
    assert_eq!(players.faults(json!({ "at": [1, 11.9] })), ["gp.pre.terrain"]);
    let players = players.say(json!({ "at": [1, 12] }));
    assert_eq!(players.faults(json!({ "at": [1, 13] })), ["gp.pre.terrain"]);
    let keys = players.say(json!({ "at": [71, 36] })).finish().scenario.objectives;
    assert_eq!(keys.iter().map(|key| [key.at.x, key.at.y]).collect::<Vec<_>>(), [[1.0, 12.0], [71.0, 36.0]]);
}

#[test]
fn a_river_crossing_is_fought_for_a_bridge_and_two_fords() {
    let table = Players::agree(5, json!({ "kind": "river-crossing" })).finish().scenario;
    let crossings: Vec<_> = table.terrain.iter().filter(|it| it.figure == Figure::Crossing).collect();
    let spans: Vec<_> = crossings.iter().map(|it| (it.kind, it.width, it.points[0].y)).collect();
    assert_eq!(spans, [(Terrain::Ford, 4.0, 24.0), (Terrain::Bridge, 1.0, 24.0), (Terrain::Ford, 4.0, 24.0)]);
    assert!(table.objectives.iter().map(|key| key.at).eq(crossings.iter().map(|it| it.points[0])));
}

/// Both sides have one general and ten battalions of 16 points, and the defender is asked for his advantages.
fn with_points_in_hand(kind: &str) -> Players {
    let army = |players: Players| {
        players.until("Commanders").say(json!({ "generals": 1 })).say(only(json!([{ "count": 10 }])))
    };
    army(army(Players::agree(8, json!({ "kind": kind, "points": 250 })))).until("Advantages")
}

/// gp.pre.advantages, gp.cmd.aide
#[test]
fn points_in_hand_buy_aides_and_works_and_a_besieger_digs_for_nothing() {
    for (kind, cost) in [("set-piece", 5 + 5 * 8), ("siege-relief", 5 + 8)] {
        let players = with_points_in_hand(kind);
        let y = [1, 47][players.question().side.unwrap().index()];
        let works = |y: i32| json!({ "aides": 1, "works": (1..=5).map(|nth| json!({ "at": [3 * nth, y] })).collect::<Value>() });
        assert_eq!(players.trying(works(y)).review.purse.unwrap().spent, cost);
        assert!(players.faults(works(24)).contains(&"gp.pre.set-up".into()));
        let stage = players.say(works(y)).finish();
        assert_eq!(stage.scenario.terrain.iter().filter(|it| it.kind == Terrain::Works).count(), 5);
        assert!(stage.file.unwrap().contains("aides = 1"));
    }
    let dear = json!({ "aides": 9, "works": vec![json!({}); 9] });
    assert!(with_points_in_hand("set-piece").faults(dear).contains(&"gp.pre.advantages".into()));
    assert_eq!(with_points_in_hand("meeting").question().forms[0].fields.len(), 1);
}

/// gp.pre.set-up
#[test]
fn a_weaker_defender_sets_units_aside() {
    for (kind, share) in [("amphibious", 150), ("rearguard", 125), ("river-crossing", 162)] {
        let players = with_points_in_hand(kind).until("A smaller army");
        let keeping =
            |kept: u32| (1..=10).map(|nth| (format!("unit-{nth}"), json!(nth > kept))).collect::<Value>();
        let Purse { spent, of } = players.trying(keeping(10)).review.purse.unwrap();
        let most = (share - (spent - 160)) / 16;
        assert_eq!(of, share);
        assert_eq!(players.faults(keeping(most + 1)), ["gp.pre.set-up"]);
        assert_eq!(players.faults(keeping(0)), ["gp.pre.set-up"]);
        let battle = SHELF.open(&players.say(keeping(most)).source(kind), &[], Staging::default()).unwrap();
        let troops = battle.scenario().units.iter().filter(|unit| unit.part == Part::Troops);
        assert_eq!(troops.count() as u32, 10 + most);
    }
}

#[test]
fn a_fifth_of_the_relieving_army_is_the_garrison() {
    let players = with_points_in_hand("siege-relief").until("The garrison");
    let inside =
        |count: u32| (1..=10).map(|nth| (format!("unit-{nth}"), json!(nth <= count))).collect::<Value>();
    assert_eq!([0, 3, 4].map(|count| players.faults(inside(count)).len()), [1, 0, 1]);
    let draft = Draft::read(&players.say(inside(3)).source("siege")).unwrap();
    let garrison =
        draft.units.iter().filter(|unit| draft.scenario.commands[unit.command.index()].name == "Garrison");
    assert_eq!(garrison.count(), 1 + 3);
}

#[test]
fn the_computer_makes_a_sound_battle_of_every_kind_size_and_army() {
    for seed in 0..98 {
        let (kind, first, points) = (KINDS[seed % 7], seed / 7 % 7, [200, 300, 650, 1200, 2000][seed % 5]);
        let terms = json!({ "kind": kind, "points": points, "first": ARMIES[first], "second": ARMIES[(first + 1 + seed % 6) % 7] });
        let source = Players::agree(seed as u64, terms.clone()).source("made");
        let battle = SHELF
            .open(&source, &[], Staging::default())
            .unwrap_or_else(|problem| panic!("{seed} {terms}: {problem}"));
        assert_eq!(battle.audit(), [""; 0], "{seed} {terms}");
    }
}

#[test]
fn answers_that_were_not_asked_for_are_refused() {
    let mut sitting = Sitting { answers: vec![Answers::new(); 2], ..Sitting::default() };
    assert!(Players(sitting.clone()).outcome().unwrap_err().starts_with("answer 2 is to no question"));
    sitting.answers = vec![answers(json!({ "first": "saxons" }))];
    assert!(Players(sitting).outcome().unwrap_err().contains("two different armies"));
}

#[test]
fn generated_battles_of_each_kind_conform() {
    let made = |(kind, seed): (&str, u64)| {
        let [first, second] = [0, 3].map(|on| ARMIES[(seed as usize + on) % 7]);
        Players::agree(seed, json!({ "kind": kind, "points": 200, "first": first, "second": second }))
            .source(kind)
    };
    let battles: Vec<Source> = KINDS.into_iter().zip(0..).map(made).collect();
    linstock_conformance::games_of(
        SHELF,
        &battles,
        &Path::new(env!("CARGO_TARGET_TMPDIR")).join("conformance"),
    );
}
