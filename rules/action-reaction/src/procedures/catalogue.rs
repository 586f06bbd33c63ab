//! The procedures that `resolve` and `odds` offer, and names for their outcomes.

pub use super::situations::forms;

use super::charge::Charge;
use super::fire::{Fire, Lie, Occasion};
use super::firefight::Exchange;
use super::losses::{Cause, Losses};
use super::melee::Melee;
use super::nerve::{Will, control, overrule, panic_test, reaction, steps_up};
use super::situations::{TURN, approach, hazards, lie, party};
use super::{Party, Who, counted};
use crate::book::{Book, rule};
use crate::muster::pieces_for;
use crate::troops::Round;
use linstock_core::firefight::Firefight;
use linstock_core::form::Filled;
use linstock_core::measure::HAIR;
use linstock_core::odds::{Chances, Once, Procedure, Resolvable};
use linstock_core::terrain::Terrain;
use linstock_core::text::inches;
use linstock_core::{Asked, Play, Problem, Side, say};

/// A procedure borrows the book, so it is made afresh for each question put to it.
struct Situation {
    book: Book,
    name: String,
    given: Filled,
}

enum Question<'a, 'p> {
    /// Only whether the situation is possible.
    Sound,
    Roll(&'a mut Play<'p>, &'a mut Asked<String>),
    Odds(&'a mut Chances),
}

/// An outcome in words, after whatever puts it in order.
type Outcome<K> = (K, String);

impl Question<'_, '_> {
    fn put<P: Procedure, K: Ord>(self, procedure: &P, name: impl Fn(&P::State) -> Outcome<K>) {
        match self {
            Question::Sound => {}
            Question::Roll(play, outcome) => *outcome = procedure.run(play).map(|end| name(&end).1),
            Question::Odds(chances) => *chances = procedure.odds(name).worded(|end| end.1.clone()),
        }
    }

    fn put_once<K: Ord + Clone + Default>(self, roll: impl Fn(&mut Play) -> Asked<Outcome<K>>) {
        self.put(&Once(roll), |end| end.clone().unwrap_or_default())
    }
}

pub fn build(book: Book, name: &str, given: &Filled) -> Result<Box<dyn Resolvable>, Problem> {
    if name == "firefight" {
        let parties =
            [party(&book, given, "first", Side::FIRST)?, party(&book, given, "second", Side::SECOND)?];
        let lie = |key| Lie { cover: given.get::<Terrain>(key).into_iter().collect(), ..lie(given) };
        return Ok(Box::new(Firefight(Exchange::new(
            book,
            parties,
            ["first-cover", "second-cover"].map(lie),
        )?)));
    }
    let situation = Situation { book, name: name.to_owned(), given: given.clone() };
    situation.answer(Question::Sound)?;
    Ok(Box::new(situation))
}

impl Resolvable for Situation {
    fn resolve(&self, play: &mut Play) -> Asked<String> {
        let mut outcome = Ok(String::new());
        self.answer(Question::Roll(play, &mut outcome)).expect("the situation was found sound");
        outcome
    }

    fn chances(&self) -> Chances {
        let mut chances = Chances::default();
        self.answer(Question::Odds(&mut chances)).expect("the situation was found sound");
        chances
    }
}

impl Situation {
    fn party(&self, part: &str) -> Result<Party, Problem> {
        party(&self.book, &self.given, part, if part == "target" { Side::SECOND } else { Side::FIRST })
    }

    fn answer(&self, question: Question) -> Result<(), Problem> {
        let (book, given) = (&self.book, &self.given);
        match self.name.as_str() {
            "fire" | "gun" | "aimed" => self.fire(question)?,
            "casualties" => self.casualties(question)?,
            "charge" => self.charge(question)?,
            "melee" => self.melee(question)?,
            "move" => self.march(question),
            name @ ("control" | "rally") => {
                let unit = self.party("unit")?;
                let words =
                    if name == "rally" { ["rallies", "does not rally"] } else { ["succeeds", "fails"] };
                question.put_once(|play| {
                    if name == "rally" {
                        play.log.note(rule::rally_roll, || say!("It rallies if its officers regain control"));
                    }
                    let fails = !control(book, &unit, unit.officer_count(), play)?;
                    Ok((fails, words[usize::from(fails)].to_owned()))
                })
            }
            "panic" => {
                let unit = self.party("unit")?;
                question.put_once(|play| {
                    let result = panic_test(book, &unit, unit.officer_count(), rule::panic_test, play)?;
                    let words = result.map(|result| format!("panics and {}", result.words()));
                    Ok((result, words.unwrap_or_else(|| "keeps its nerve".to_owned())))
                })
            }
            "reaction" => {
                let (unit, can_fire) = (self.party("unit")?, given.flag("can-fire"));
                question.put_once(|play| {
                    let shown = reaction(book, &unit, given.flag("yell"), can_fire, play)?;
                    let done = overrule(
                        book,
                        &unit,
                        unit.officer_count(),
                        shown,
                        self.will().wants(shown, can_fire, unit.troops.red.is_some()),
                        play,
                    )?;
                    Ok((done as u8, done.words().to_owned()))
                })
            }
            "command" => {
                let unit = self.party("unit")?;
                question.put_once(|play| {
                    let officers = ["the senior captain", "the brigadier"];
                    for (nth, officer) in
                        officers.into_iter().take(1 + usize::from(given.flag("brigadier"))).enumerate()
                    {
                        if steps_up(book, &unit, Who::Part(officer), play)? {
                            play.log
                                .note(rule::command_replace, || say!("The regiment has an officer again"));
                            return Ok((nth, format!("{officer} takes command")));
                        }
                    }
                    Ok((officers.len(), "nobody takes command".to_owned()))
                })
            }
            "build" => question.put_once(|play| {
                let (scale, men) = (&book.scale_ground, book.force_infantry_piece.men.get());
                play.log.note(rule::force_infantry_piece, || say!("A piece is {} men", men));
                play.log.note(rule::force_build, || say!("Round to the nearest piece"));
                play.log.note(rule::scale_ground, || {
                    say!("{} is {} yards", scale.inches, scale.yards.to_string())
                });
                let pieces = pieces_for(book, given.number("men") as u16);
                let distance = inches(given.number("yards") * scale.inches / scale.yards);
                Ok((0, format!("{pieces} {}; {distance}", if pieces == 1 { "piece" } else { "pieces" })))
            }),
            name => return Err(Problem::unknown("procedure", name, forms().iter().map(|(name, _)| *name))),
        }
        Ok(())
    }

    fn will(&self) -> Will {
        Will::named(self.given.word("will")).unwrap_or(Will::Fire)
    }

    fn fire(&self, question: Question) -> Result<(), Problem> {
        let given = &self.given;
        let when = Occasion {
            round: Round::named(given.word("round")),
            turn: TURN,
            reacting: given.flag("reaction"),
        };
        if when.reacting && when.round.is_some_and(|round| round != Round::Canister) {
            return Err(Problem::new(
                "guns react only with canister (ar.charge.procedure)",
                "change `round` or `reaction`",
            ));
        }
        let mut fire =
            Fire::new(&self.book, &self.party("firer")?, &self.party("target")?, lie(given), when)?;
        match (&mut fire, given.number("estimate")) {
            (_, 0.0) => {}
            (Fire::Salvo(salvo), guess) if given.flag("smoke") => salvo.estimate = Some(guess),
            _ => {
                let fault =
                    "the range is guessed only for case, shell or shot through smoke (ar.gun.smoke-estimate)";
                return Err(Problem::new(fault, "leave out `estimate`, or change `round` or `smoke`"));
            }
        }
        let thing = if matches!(fire, Fire::Aimed(_)) { "wound" } else { "hit" };
        question.put(&fire, |end| (end.hits, counted(end.hits, thing)));
        Ok(())
    }

    fn casualties(&self, question: Question) -> Result<(), Problem> {
        let cause = if self.given.flag("artillery") { Cause::Artillery } else { Cause::SmallArms };
        let losses = Losses::new(&self.book, self.party("unit")?, self.given.number("hits") as u8, cause, 0);
        let left = &losses.party.troops;
        let carried = left.hits + left.guns[0].hits + left.guns[1].hits;
        let pieces = format!("{} lost, {} carried", counted(losses.lost, "piece"), counted(carried, "hit"));
        question.put(&losses, |toll| {
            let hurt = toll.wounds.iter().filter(|&&wounds| wounds > 0).count() as u8 - toll.fallen;
            let mut words = format!("{pieces}; {} wounded", counted(hurt, "officer"));
            words.extend((toll.fallen > 0).then(|| format!(", {} fallen", toll.fallen)));
            words.extend(toll.panic.map(|result| format!("; panics and {}", result.words())));
            ((toll.panic, toll.fallen, hurt), words)
        });
        Ok(())
    }

    fn march(&self, question: Question) {
        let (rates, hazards) = (&self.book.move_rates, hazards(&self.given));
        let paces = [("column", rates.column), ("limbered", rates.limbered), ("by-hand", rates.by_hand)];
        let pace = paces
            .iter()
            .find(|pace| pace.0 == self.given.word("formation"))
            .map_or(rates.line, |pace| pace.1);
        question.put_once(|play| {
            play.log.note(rule::move_rates, || say!("A whole move is {}", pace));
            let costs = hazards.iter().map(|hazard| hazard.roll(&self.book, Side::FIRST, play));
            let left = (pace - costs.sum::<Asked<f64>>()?).max(0.0);
            Ok(((left * 10.0).round() as u32, inches(left)))
        })
    }

    fn charge(&self, question: Question) -> Result<(), Problem> {
        let (book, given) = (&self.book, &self.given);
        let (charger, target, gap) = (self.party("charger")?, self.party("target")?, given.number("range"));
        if gap > book.charge_procedure.reach + HAIR {
            let fault = format!(
                "no charge is declared beyond {} (ar.charge.procedure)",
                inches(book.charge_procedure.reach)
            );
            return Err(Problem::new(fault, "lower `range`"));
        }
        if charger.officer_count() == 0 {
            return Err(Problem::new(
                "a regiment with no officer cannot charge (ar.command.leaderless)",
                "raise `charger-officers`",
            ));
        }
        let approach = approach(given);
        let close = Lie {
            range: gap.min(book.charge_procedure.fire_at),
            uphill: approach.downhill,
            ..Lie::default()
        };
        let when = Occasion {
            round: target.troops.is_gunners().then_some(Round::Canister),
            turn: TURN,
            reacting: true,
        };
        let reply = Fire::new(book, &target, &charger, close, when)
            .ok()
            .filter(|_| given.flag("can-fire") && !approach.flank);
        let (rebel, hazards) = (given.flag("rebel"), hazards(given));
        let charge =
            Charge { book, charger, target, rebel, gap, hazards, approach, reply, will: self.will() };
        question.put(&charge, |end| (end.issue(), end.issue().to_string()));
        Ok(())
    }

    fn melee(&self, question: Question) -> Result<(), Problem> {
        let parties = [self.party("charger")?, self.party("target")?];
        if !parties[1].troops.is_steady() {
            question.put_once(|play| {
                play.log.note(rule::melee_fight, || say!("Troops in panic or retreat do not fight"));
                Ok((0, "the target is removed".to_owned()))
            });
            return Ok(());
        }
        question.put(&Melee { book: &self.book, parties, approach: approach(&self.given) }, |end| {
            let words = match end.loser {
                Some(loser) => format!("{} {}", ["the charger", "the target"][loser], end.fate.words()),
                None => "both are wiped out".to_owned(),
            };
            ((end.loser, end.fate), words)
        });
        Ok(())
    }
}
