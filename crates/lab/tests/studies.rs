use linstock_bout::fight;
use linstock_core::Source;
use linstock_core::contract::General;
use linstock_core::log::Log;
use linstock_lab::words::headline;
use linstock_lab::{Case, Findings, Fought, Study, Trial, csv, game_seed, report};
use linstock_toy::SHELF;
use std::sync::atomic::{AtomicBool, Ordering};

fn nursery(house: &str) -> Case {
    let house = vec![Source::new("house", &format!("ruleset = 'toy'\n{house}"))];
    Case { scenario: SHELF.scenario("nursery").unwrap(), house }
}

fn edited(case: Case, from: &str, to: &str) -> Case {
    assert!(case.scenario.text.contains(from));
    Case { scenario: Source::new("edited", &case.scenario.text.replace(from, to)), ..case }
}

fn trial() -> Trial {
    let (baseline, generals) = (nursery(""), [General::Regular, General::Random]);
    Trial { shelf: SHELF, baseline, variant: None, generals, seed: 9, first: 0, games: 60, threads: Some(2) }
}

fn run(trial: &Trial) -> Study {
    trial.run(&AtomicBool::new(false), |_| ()).unwrap()
}

fn findings(trial: &Trial) -> Findings {
    run(trial).findings()[0].clone()
}

#[test]
fn any_number_of_threads_counts_what_a_plain_loop_does() {
    let (battle, mut log, mut results) = (nursery("").open(SHELF).unwrap(), Log::counts(), [0; 3]);
    for game in 0..60 {
        let verdict = fight(battle.fork().as_mut(), trial().generals, game_seed(9, game), &mut log).unwrap();
        results[verdict.winner.map_or(2, |side| side.index())] += 1;
    }
    assert!(results.iter().all(|&count| count > 0), "the games differ: {results:?}");
    let one = findings(&Trial { threads: Some(1), ..trial() });
    assert_eq!((one.games, [one.wins[0], one.wins[1], one.draws]), (60, results));
    assert_eq!(one.rules_used, log.rules_used);
    for threads in [2, 5, 100] {
        assert_eq!(findings(&Trial { threads: Some(threads), ..trial() }), one);
    }
}

#[test]
fn a_study_split_in_two_has_the_same_battles() {
    let [early, late] =
        [(0, 25), (25, 35)].map(|(first, games)| findings(&Trial { first, games, ..trial() }).battles);
    assert_eq!([early, late].concat(), findings(&trial()).battles);
}

#[test]
fn a_study_that_is_stopped_is_a_shorter_one() {
    let stop = AtomicBool::new(false);
    let halt = |fought: &[Fought]| stop.store(fought[0].game >= 20, Ordering::Relaxed);
    let stopped = Trial { games: 1_000_000_000, ..trial() }.run(&stop, halt).unwrap().findings()[0].clone();
    assert!(stopped.interrupted && stopped.games > 20);
    let mut shorter = findings(&Trial { games: stopped.games, ..trial() });
    shorter.interrupted = true;
    assert_eq!(stopped, shorter);

    let unbegun = trial().run(&stop, |_| ()).unwrap();
    assert!(report(&trial(), &unbegun, &[]).unwrap().contains("No battle was finished"));
}

#[test]
fn the_units_losses_add_up_to_their_sides() {
    let findings = findings(&trial());
    for side in 0..2 {
        let units = findings.units.iter().filter(|unit| unit.side.index() == side);
        let (lost, all) = units.fold((0.0, 0.0), |(lost, all), unit| {
            (lost + unit.lost * f64::from(unit.strength), all + f64::from(unit.strength))
        });
        assert!(lost > 0.0 && (lost / all - findings.losses[side].value).abs() < 1e-9);
    }
}

#[test]
fn a_command_beyond_all_reach_sits_idle() {
    let wide = edited(edited(nursery(""), "width = 24", "width = 240"), "at = [18, 6]", "at = [230, 6]");
    let findings = findings(&Trial { baseline: wide, generals: [General::Regular; 2], ..trial() });
    let idle: Vec<_> =
        findings.commands.iter().map(|command| (command.name.as_str(), command.idle)).collect();
    assert_eq!(idle, [("Red left", 0.0), ("Red right", 1.0), ("Blue army", 0.0)]);
    assert_eq!([findings.units[0].idle, findings.units[1].idle], [0.0, 1.0]);
}

#[test]
fn a_rule_set_compared_with_itself_shows_no_difference() {
    let study = run(&Trial { variant: Some(nursery("")), ..trial() });
    let Study::Comparison { baseline, variant, difference } = &study else { panic!("it is no comparison") };
    assert_eq!(baseline, variant);
    assert_eq!(
        (difference.balance.by.value, difference.balance.clear, difference.identical),
        (0.0, false, 60)
    );
    assert!(headline(&study).starts_with("No clear difference"));
}

#[test]
fn muskets_that_cannot_reach_make_a_clear_difference() {
    let harmless =
        Trial { variant: Some(nursery("['toy.fire']\nrange = 0.0\n['toy.march']\ninches = 1.0")), ..trial() };
    let study = run(&harmless);
    let Study::Comparison { baseline, variant, difference } = &study else { panic!("it is no comparison") };
    assert_eq!((variant.draws, difference.overturned), (60, 60 - baseline.draws));
    assert!(difference.draws.clear && difference.losses[1].clear);
    assert!((difference.losses[1].by.value + baseline.losses[1].value).abs() < 1e-9);
    assert!(variant.rules_unused.contains(&"toy.fire".to_owned()));
    assert!(report(&harmless, &study, &[]).unwrap().contains("your own · toy.fire"));
}

#[test]
fn sides_in_another_order_are_refused() {
    let swapped = edited(edited(edited(nursery(""), "Reds", "Them"), "Blues", "Reds"), "Them", "Blues");
    let problem = Trial { variant: Some(swapped), ..trial() }.open().err().unwrap();
    assert_eq!(problem.cure, "list `Reds` first and `Blues` second in both");
}

#[test]
fn names_stay_text_in_a_report() {
    let trial = Trial { baseline: edited(nursery(""), "Red", "<script>Red"), ..trial() };
    let page = report(&trial, &run(&trial), &[]).unwrap();
    assert!(page.contains("&lt;script&gt;Red guards") && !page.contains("<script"));
}

#[test]
fn a_row_leaves_a_draws_winner_empty() {
    let drawn = Fought { game: 3, seed: 77, winner: None, turns: 2, losses: [0.25, 0.5] };
    assert_eq!(
        csv::heading(false) + &csv::row(&[drawn]),
        "game,seed,winner,turns,first_lost,second_lost\n3,77,,2,0.2500,0.5000\n"
    );
}

#[test]
fn a_game_that_breaks_names_its_seed() {
    let broken = Trial { baseline: nursery("['toy.muddle']\nrefused = true"), ..trial() };
    let problem = broken.run(&AtomicBool::new(false), |_| ()).unwrap_err();
    assert!(problem.cure.ends_with(&format!("--seed {}", game_seed(9, 0))), "{problem}");
}
