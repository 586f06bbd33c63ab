//! The Melee phase, and what the winner does next.

use super::{List, Look, Referee};
use crate::book::rule;
use crate::cover::{Cover, IMPASSABLE};
use crate::procedures::melee::{Party, Round};
use crate::procedures::morale::Nerve;
use crate::roster::Contact;
use crate::tasks::{Choice, Task};
use linstock_core::form::Form;
use linstock_core::log::{Event, EventKind, Log};
use linstock_core::{Asked, Inches, Point, Pose, UnitId, say};

pub const TAKE: &str = "take";
pub const HOLD: &str = "hold";

/// A winner goes this far beyond the loser's depth, to stand well inside what it has taken.
const STRIDE: Inches = 0.25;

/// All the units that contact links together.
pub struct Melee {
    /// The first, whose units lead.
    pub contact: Contact,
    /// The side that began it and the other: those that touch the enemy, leader first, and then their waves.
    pub touching: [List; 2],
    pub waves: [List; 2],
}

impl Melee {
    fn all(&self, nth: usize) -> impl Iterator<Item = UnitId> + '_ {
        self.touching[nth].iter().chain(&self.waves[nth]).copied()
    }
}

impl Look<'_> {
    pub fn melee(&self, unit: UnitId) -> Option<Melee> {
        let (contacts, mut linked) = (&self.roster.contacts, List::from_slice(&[unit]));
        let joins = |linked: &List| {
            contacts.iter().find_map(|it| match it.units.map(|unit| linked.contains(&unit)) {
                [true, false] => Some(it.units[1]),
                [false, true] => Some(it.units[0]),
                _ => None,
            })
        };
        while let Some(next) = joins(&linked) {
            linked.push(next);
        }
        let contact = *contacts.iter().find(|contact| linked.contains(&contact.units[0]))?;
        let touching = contact.units.map(|lead| {
            let others = linked
                .iter()
                .copied()
                .filter(|&other| other != lead && self.armies.side(other) == self.armies.side(lead));
            [lead].into_iter().chain(others).collect::<List>()
        });
        let backs = |&wave: &UnitId| self.roster[wave].supports && !self.is_in_contact(wave);
        let waves =
            [0, 1].map(|nth| touching[nth].iter().flat_map(|&unit| self.waves(unit)).filter(backs).collect());
        Some(Melee { contact, touching, waves })
    }

    fn party(&self, melee: &Melee, nth: usize, log: &mut Log) -> Asked<Party> {
        let (book, Contact { units, impetus, met, .. }) = (self.book(), melee.contact);
        let (lead, foe, footing) =
            (units[nth], self.bare(units[1 - nth]), self.ground.footing(units[nth], units[1 - nth])?);
        if !melee.waves[nth].is_empty() {
            log.note(rule::wave_arrive, || {
                say!("Waves that add their numbers: {}", melee.waves[nth].len() as i32)
            });
        }
        Ok(Party {
            lead: self.troops(lead),
            impetus: impetus[nth],
            cover: if nth == 1 && !met { self.cover(lead, footing.cover)? } else { Cover::None },
            uphill: footing.higher,
            flanked: self.roster.contacts.iter().any(|contact| contact.flank && contact.units[1] == lead),
            touching: melee.touching[nth].iter().map(|&unit| self.bare(unit).fighters(book)).sum(),
            weight: melee
                .all(nth)
                .map(|unit| self.bare(unit).weight(book, &foe, log))
                .fold(0, u16::saturating_add),
        })
    }

    /// How far a winner steps forward to stand where this unit does.
    pub(super) fn ground_held(&self, unit: UnitId) -> Inches {
        self.bare(unit).shape(self.book()).stand.depth + STRIDE
    }

    pub(super) fn ground_form(&self, winner: UnitId, inches: Inches) -> Form {
        let title =
            say!("{} has won, and is in hand. Does it step {} onto the enemy's ground?", winner, inches);
        self.question(title, rule::melee_pursuit, [(TAKE, "Take the ground"), (HOLD, "Stay")])
    }
}

impl Referee<'_, '_> {
    pub(super) fn melees(&mut self) {
        let (look, mut leads) = (self.look(), List::new());
        for side in look.roster.in_turn() {
            let firsts = look
                .roster
                .contacts
                .iter()
                .filter_map(|contact| look.melee(contact.units[0]))
                .map(|melee| melee.contact.units[0]);
            for lead in firsts.filter(|&lead| look.armies.side(lead) == side) {
                leads.extend((!leads.contains(&lead)).then_some(lead));
            }
        }
        self.roster.then(leads.into_iter().map(Task::Melee));
    }

    pub(super) fn fight(&mut self, unit: UnitId) -> Asked<()> {
        let look = Look { armies: self.armies, roster: self.roster, ground: self.ground };
        let Some(melee) = look.melee(unit).filter(|melee| !look.roster[melee.contact.units[0]].now.fought)
        else {
            return Ok(());
        };
        let parties = [look.party(&melee, 0, self.play.log)?, look.party(&melee, 1, self.play.log)?];
        let (book, leads) = (self.book(), melee.contact.units);
        let clash = Round { parties, first: !melee.contact.fought }.fight(book, self.play)?;
        self.play.log.tell(rule::melee_result, || {
            let fate = clash.flight.map_or("is pushed back", |flight| Nerve::Breaks(flight).words());
            let taken = clash.loser.is_some_and(|nth| parties[nth].lead.is_unlimbered());
            let (fate, [one, other]) = (if taken { "is overrun" } else { fate }, clash.losses);
            Event::new(
                EventKind::Melee,
                match clash.loser {
                    Some(nth) => say!(
                        "{} fights {}, and they lose {} and {}: {} {}",
                        leads[0],
                        leads[1],
                        one,
                        other,
                        leads[nth],
                        fate
                    ),
                    None => say!(
                        "{} fights {}, and they lose {} and {}: neither gives way",
                        leads[0],
                        leads[1],
                        one,
                        other
                    ),
                },
            )
        });
        let ground = clash.loser.map_or(0.0, |nth| self.look().ground_held(leads[nth]));
        let way = self.ground.pose(leads[0]).ahead() * if clash.loser == Some(0) { -1.0 } else { 1.0 };
        self.roster
            .contacts
            .iter_mut()
            .filter(|it| melee.touching.iter().any(|units| units.contains(&it.units[0])))
            .for_each(|it| it.fought = true);
        let shaken: List = clash
            .loser
            .into_iter()
            .flat_map(|nth| melee.all(nth))
            .flat_map(|unit| self.look().attached(unit).collect::<List>())
            .collect();
        shaken.into_iter().try_for_each(|general| self.risk(general, false))?;
        [0, 1].into_iter().for_each(|nth| self.bleed(&melee, nth, clash.losses[nth]));
        let Some(loser) = clash.loser else { return Ok(()) };
        for unit in melee.all(loser) {
            match clash.flight {
                _ if !self.roster[unit].is_present() => {}
                _ if self.look().bare(unit).is_unlimbered() => {
                    self.destroy(unit, rule::melee_result, "The guns of {} are taken")
                }
                Some(flight) => {
                    if melee.waves[loser].contains(&unit) {
                        self.play.log.cite(rule::wave_result);
                    }
                    self.put_to_flight(unit, flight)?
                }
                None => {}
            }
        }
        self.push_back(&melee, loser, way);
        let free =
            |&winner: &UnitId| self.look().able(winner).is_ok() && self.look().bare(winner).is_formed();
        let ground = if parties[1 - loser].flanked { 0.0 } else { ground };
        let chases: Vec<Task> = melee.touching[1 - loser]
            .iter()
            .copied()
            .filter(free)
            .map(|winner| Task::Chase { winner, fugitive: leads[loser], ground })
            .collect();
        self.roster.then(chases);
        Ok(())
    }

    /// One side's losses, leader first, and what a round does to everybody.
    fn bleed(&mut self, melee: &Melee, nth: usize, mut losses: u8) {
        for unit in melee.all(nth) {
            let piece = &mut self.roster[unit];
            let lost = losses.min(piece.figures);
            (piece.prone, piece.now.fought, piece.now.backed) =
                (false, true, melee.waves[nth].contains(&unit));
            self.disrupt(unit, self.book().melee_result.dps);
            self.lose(unit, lost);
            losses -= lost;
        }
    }

    /// Moves a melee that goes on, as far as there is room for all of it.
    fn push_back(&mut self, melee: &Melee, loser: usize, way: Point) {
        let units: List =
            melee.all(loser).chain(melee.all(1 - loser)).filter(|&unit| self.look().in_melee(unit)).collect();
        let fixed = units.iter().any(|&unit| self.look().bare(unit).is_unlimbered());
        let places: Vec<_> =
            units.iter().map(|&unit| (unit, self.ground.pose(unit), self.look().shape(unit))).collect();
        units.iter().for_each(|&unit| self.ground.remove(unit));
        let shifted = |pose: Pose, inches: Inches| pose.moved_to(pose.at() + way * inches);
        let fits = |&inches: &Inches| {
            places.iter().all(|&(unit, pose, shape)| {
                self.ground.room(unit, shifted(pose, inches), shape, IMPASSABLE).is_ok()
            })
        };
        let inches = [1.0, 0.5]
            .map(|share| share * self.book().melee_result.push)
            .into_iter()
            .find(|it| !fixed && fits(it))
            .unwrap_or(0.0);
        places.iter().for_each(|&(unit, pose, shape)| self.ground.place(unit, shifted(pose, inches), shape));
        for (unit, pose, _) in places.into_iter().filter(|_| inches > 0.0) {
            if self.roster[unit].supports {
                self.play.log.cite(rule::wave_result);
            }
            let words = if melee.all(loser).any(|it| it == unit) {
                "{} gives {} of ground"
            } else {
                "{} follows up {}"
            };
            self.tell_move(
                rule::melee_result,
                unit,
                vec![pose, shifted(pose, inches)].into_iter().filter(|_| self.ground.measures()).collect(),
                || say!(words, unit, inches),
            );
            self.bring_along(unit);
        }
    }

    /// The pursuit test, if there is anybody left to pursue.
    pub(super) fn chase(&mut self, winner: UnitId, fugitive: UnitId, ground: Inches) -> Asked<()> {
        if self.look().able(winner).is_err() {
            return Ok(());
        }
        if self.roster[fugitive].flight.is_some() {
            let yelled = self.roster[winner].memory.yelled == self.roster.turn;
            let pursues = self.look().bare(winner).pursues(self.book(), yelled, self.play)?;
            self.tell_test(rule::melee_pursuit, || {
                say!(if pursues { "{} will pursue" } else { "{} is kept in hand" }, winner)
            });
            if pursues {
                let waves = self
                    .look()
                    .waves(winner)
                    .into_iter()
                    .filter(|&wave| self.roster[wave].now.backed)
                    .collect::<List>();
                waves.iter().for_each(|_| self.play.log.cite(rule::wave_result));
                waves.into_iter().chain([winner]).for_each(|unit| self.roster[unit].pursues = Some(fugitive));
                return Ok(());
            }
        }
        let inches = self.ground.room_ahead(winner, ground, IMPASSABLE);
        self.roster.then((inches > STRIDE).then_some(Task::Decide(Choice::Ground { winner, inches })));
        Ok(())
    }

    pub(super) fn take_ground(&mut self, winner: UnitId, inches: Inches) -> Asked<()> {
        let from = self.ground.pose(winner);
        let path = self.ground.halt(
            winner,
            vec![from, from.moved_to(from.at() + from.ahead() * inches)],
            self.look().shape(winner),
            IMPASSABLE,
        );
        self.tell_move(rule::melee_pursuit, winner, path, || say!("{} takes the ground", winner));
        self.bring_along(winner);
        Ok(())
    }
}
