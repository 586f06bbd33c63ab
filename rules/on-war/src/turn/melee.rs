//! An assault once it has made contact: what bears on it, and what each stage does to the table.

use super::fire::told;
use super::{Look, Referee};
use crate::book::rule;
use crate::formation::Formation;
use crate::procedures::assault::{Assault, Fight, Onset, Party, Stage, Upshot};
use crate::procedures::fire::Support;
use crate::roster::{Charge, Choice, Piece, Task};
use crate::troops::IMPASSABLE;
use linstock_core::ground::Retirement;
use linstock_core::log::{Event, EventKind};
use linstock_core::odds::Procedure;
use linstock_core::terrain::{Figure, Terrains};
use linstock_core::text::counted;
use linstock_core::{Asked, Inches, Pose, RuleId, UnitId, Units, say};
use smallvec::SmallVec;

impl Look<'_> {
    /// The attachments that would fight beside it.
    fn helpers(&self, unit: UnitId, attacking: bool) -> Asked<Units> {
        let fights = |&piece: &UnitId| !(attacking && self.troops(piece).class.is_guns());
        let attached: Units = self.attachments(unit).filter(fights).collect();
        self.ground.led(unit, self.book().attach_join_fight.reach, &attached)
    }

    /// Those that add to its defensive fire.
    fn supports(&self, unit: UnitId, attacker: UnitId, helpers: &[UnitId]) -> Asked<SmallVec<[Support; 2]>> {
        let (book, mut supports) = (self.book(), SmallVec::new());
        let within = |piece, reach, of| self.ground.near(piece, reach, &[of]).map(|near| !near.is_empty());
        for &piece in self.armies.profile(unit).attachments.iter().filter(|&&it| self.roster[it].is_present())
        {
            let (troops, now) = (self.troops(piece), self.roster[piece].now);
            let (joins, close) = match troops.canister(book) {
                Some(canister) => {
                    let joins =
                        !now.moved && !now.fired && within(piece, book.attach_gun_support.reach, unit)?;
                    (joins, joins && within(piece, canister.range, attacker)?)
                }
                None if troops.is_skirmishing() => {
                    let near = within(piece, book.attach_skirmish_support.reach, attacker)?;
                    (near && self.ground.behind(piece, unit)?, true)
                }
                None => {
                    // Nobody in a column can shoot past the men in front.
                    let column = self.roster[unit].formation == Formation::Column;
                    (helpers.contains(&piece) && !(column && self.ground.behind(piece, unit)?), true)
                }
            };
            supports.extend(joins.then_some(Support { troops, close }));
        }
        Ok(supports)
    }

    pub fn onset(&self, Charge { attacker, target, behind, tries_square }: Charge) -> Asked<Onset> {
        let mut onset = Onset {
            attacker: self.troops(attacker),
            defender: self.troops(target),
            strength: self.strength(self.head(attacker)),
            helpers: [0; 2],
            supports: SmallVec::new(),
            cover: [Terrains::NONE; 2],
            behind,
            tries_square,
        };
        if onset.defender.routing {
            return Ok(onset);
        }
        let helpers = [self.helpers(attacker, true)?, self.helpers(target, false)?];
        onset.helpers = [0, 1].map(|nth| helpers[nth].len().min(u8::MAX.into()) as u8);
        onset.supports = self.supports(target, attacker, &helpers[1])?;
        // A wall between the two is the defender's.
        let open =
            self.ground.footing(attacker, target)?.cover.iter().filter(|kind| kind.figure() == Figure::Area);
        onset.cover = [open.collect(), self.ground.footing(target, attacker)?.cover];
        Ok(onset)
    }
}

impl Referee<'_, '_> {
    pub(super) fn fight(&mut self, charge: Charge) -> Asked<()> {
        let assault = Assault::new(self.book(), &self.look().onset(charge)?);
        let (units, mut fight) = ([charge.attacker, charge.target], assault.start());
        if let Some(parent) = self.look().parent(charge.target) {
            self.play.log.effect(rule::attach_no_reaction, || {
                say!("{} can do nothing to help {}", parent, charge.target)
            });
        }
        let upshot = loop {
            if let Some(upshot) = fight.upshot() {
                break upshot;
            }
            let before = fight;
            assault.stage(&mut fight, self.play)?;
            self.follow(units, &before, &fight)?;
        };
        self.conclude(units, upshot)?;
        self.search()
    }

    /// Tells one stage of an assault, and makes the table agree with it.
    fn follow(&mut self, units: [UnitId; 2], before: &Fight, fight: &Fight) -> Asked<()> {
        let ([attacker, target], over) = (units, fight.upshot().is_some());
        let lost = |party: Party| before.stands[party as usize] - fight.stands[party as usize];
        match before.stage {
            Stage::Square if fight.square => {
                self.form_square(target, attacker);
                self.tell_test(rule::square_form, || say!("{} forms square", target));
            }
            Stage::Square => self.tell_test(rule::square_form, || {
                say!("{} is caught forming square, and cannot fire", target)
            }),
            Stage::Nerve => self.tell_test(rule::square_cavalry_check, || {
                say!(if over { "{} will not face the square" } else { "{} rides at the square" }, attacker)
            }),
            Stage::Fire(_) if !matches!(fight.stage, Stage::Fire(_)) => {
                let (lost, head) = (lost(Party::Attacker), self.look().head(attacker));
                self.play.log.tell(rule::assault_defensive_fire, || {
                    Event::new(
                        EventKind::Fire,
                        say!("{} fires into {}: {}", target, attacker, told(fight.hits, lost)),
                    )
                });
                // The assault itself tests for this loss.
                let bled = self.roster[head].morale.bled;
                self.lose(attacker, lost, rule::fire_losses)?;
                self.roster[head].morale.bled = bled || (head != attacker && self.roster[attacker].is_lost());
            }
            Stage::Waver { .. } => {
                let head = self.look().head(attacker);
                self.outlast(head, fight.upshot() != Some(Upshot::ShotDown))?
            }
            Stage::Strike(party) => {
                let (striker, struck, lost) =
                    (units[party as usize], units[party.other() as usize], lost(party.other()));
                self.play.log.tell(rule::assault_strike, || {
                    let harm =
                        if lost == 0 { "no hits".to_owned() } else { counted(lost, "stand") + " lost" };
                    Event::new(EventKind::Melee, say!("{} strikes at {}: {}", striker, struck, harm))
                });
                self.lose(struck, lost, rule::assault_strike)?;
            }
            Stage::Counter(party) => {
                let words = if over { "{} breaks" } else { "{} fights on" };
                self.tell_test(rule::assault_counter, || say!(words, units[party as usize]))
            }
            Stage::Fire(_) | Stage::Over(_) => {}
        }
        Ok(())
    }

    /// One face goes where the charge strikes.
    fn form_square(&mut self, unit: UnitId, attacker: UnitId) {
        let (look, half) = (self.look(), self.book().form_shapes.square / 2.0);
        let (charger, square) =
            (look.rect(attacker), Piece { formation: Formation::Square, ..self.roster[unit] });
        let struck = look.rect(unit).nearest(charger.front());
        let pose = Pose::new(struck + charger.ahead * half, charger.ahead.bearing() + 180.0);
        let train = self.pick_up(unit, &[]);
        self.recast(unit, square, pose);
        self.set_down(train);
    }

    fn recoil(
        &mut self,
        [unit, from]: [UnitId; 2],
        inches: Inches,
        rule: RuleId,
        words: &'static str,
    ) -> Asked<()> {
        let train = self.pick_up(unit, &[]);
        let back = Retirement { from: &[from], inches, barred: IMPASSABLE, impassable: &[], fleeing: false };
        let path = self.ground.retire(unit, &back)?.path;
        self.set_down(train);
        self.tell(EventKind::Move, rule, unit, path, || say!(words, unit, inches));
        Ok(())
    }

    fn conclude(&mut self, units: [UnitId; 2], upshot: Upshot) -> Asked<()> {
        let ([attacker, target], book) = (units, self.book());
        if upshot.winner() == Some(Party::Attacker) && self.look().parent(target).is_some() {
            self.play.log.cite(rule::attach_breakthrough);
        }
        match upshot {
            Upshot::Overrun => {
                self.destroy(target, rule::assault_sequence, "{} is caught routing, and removed")?
            }
            Upshot::Balks => self.recoil(
                units,
                book.square_cavalry_check.short,
                rule::square_cavalry_check,
                "{} pulls up {} short",
            )?,
            Upshot::Stopped => {
                let head = self.look().head(attacker);
                self.roster[head].morale.pinned = true;
                let words = "{} is stopped, and falls back {}, pinned";
                self.recoil(units, book.assault_defensive_fire.back, rule::assault_defensive_fire, words)?
            }
            Upshot::AttackerRouts => self.rout(attacker)?,
            Upshot::DefenderRouts => self.rout(target)?,
            Upshot::ShotDown | Upshot::AttackerDestroyed | Upshot::DefenderDestroyed => {}
        }
        let free = |&winner: &UnitId| {
            let troops = self.look().troops(winner);
            self.roster[winner].is_present()
                && !troops.class.is_guns()
                && troops.formation != Formation::Square
        };
        if let Some(winner) = upshot.winner().map(|party| units[party as usize]).filter(free) {
            self.ground.begin_moves();
            self.roster.then([Task::Decide(Choice::Breakthrough(winner))]);
        }
        Ok(())
    }
}
