//! The generals: their reach, the units that they ride with, their wounds and their successors.

use super::{List, Look, Referee};
use crate::book::rule;
use crate::cover::IMPASSABLE;
use crate::order::Order;
use crate::procedures::command::{self, Fate};
use crate::roster::Whereabouts;
use crate::troops::{Arm, Quality};
use linstock_core::text::Who;
use linstock_core::{Asked, CommandId, Inches, Side, UnitId, say};

impl<'a> Look<'a> {
    /// That of a general who is in action.
    pub fn quality(&self, general: UnitId) -> Option<Quality> {
        let piece = &self.roster[general];
        let absent = self.roster.turn > 0 && piece.memory.absent == self.roster.turn;
        (self.armies.arm(general).is_general() && piece.is_present() && !absent).then_some(piece.quality)
    }

    pub fn radius(&self, general: UnitId) -> Inches {
        self.book().cmd_radius.reach.of(self.roster[general].quality)
    }

    /// A command's general, if he is in action.
    pub fn leader(&self, command: CommandId) -> Option<UnitId> {
        self.roster[command].leader.filter(|&general| self.quality(general).is_some())
    }

    pub fn post(&self, general: UnitId) -> Option<CommandId> {
        self.armies
            .commands_of(self.armies.side(general))
            .find(|&command| self.roster[command].leader == Some(general))
    }

    pub fn chief_quality(&self, side: Side) -> Option<Quality> {
        self.quality(self.roster.chiefs[side.index()]?)
    }

    pub fn attached(self, unit: UnitId) -> impl Iterator<Item = UnitId> + 'a {
        self.armies.of(self.armies.side(unit)).filter(move |&general| self.roster[general].with == Some(unit))
    }

    pub fn reaches(&self, general: UnitId, piece: UnitId) -> Asked<bool> {
        Ok(!self.ground.led(general, self.radius(general), &[piece])?.is_empty())
    }

    /// The brigadier whose radius a unit is beyond, if that binds it.
    pub fn strayed_from(&self, unit: UnitId) -> Asked<Option<UnitId>> {
        let (arm, unbidden) = (self.armies.arm(unit), self.roster[unit].private.unbidden);
        match self.leader(self.armies.brigade(unit)) {
            Some(general)
                if arm.is_unit() && !arm.is_guns() && !unbidden && !self.reaches(general, unit)? =>
            {
                Ok(Some(general))
            }
            _ => Ok(None),
        }
    }

    fn generals(self, side: Side) -> impl Iterator<Item = UnitId> + 'a {
        self.pieces(side).filter(move |&piece| self.armies.arm(piece).is_general())
    }
}

impl Referee<'_, '_> {
    pub(super) fn win_initiative(&mut self) -> Asked<Side> {
        let chiefs = Side::BOTH.map(|side| self.look().chief_quality(side));
        let mut winner = self.armies.scenario.first.filter(|_| self.roster.turn == 1);
        loop {
            if let Some(side) = winner {
                self.tell_test(rule::turn_sequence, || say!("The initiative goes to {}", side));
                return Ok(side);
            }
            winner = command::initiative(self.book(), chiefs, self.play)?;
        }
    }

    /// Notes where everybody stands as the battle begins.
    pub(super) fn take_up_posts(&mut self) -> Asked<()> {
        let generals: List = Side::BOTH.into_iter().flat_map(|side| self.look().generals(side)).collect();
        for general in self.ground.sift(say!("Which of these generals touch a unit?"), &generals)? {
            self.attach(general)?;
        }
        for unit in UnitId::all(self.roster.pieces.len()) {
            self.roster[unit].private.anchor = self.ground.pose(unit);
            if self.roster[unit].is_hidden() && self.look().strayed_from(unit)?.is_some() {
                self.roster[unit].private.kept = self.roster[self.armies.brigade(unit)].sealed.order;
            }
        }
        Ok(())
    }

    /// A general is with the unit that he touches.
    pub fn attach(&mut self, general: UnitId) -> Asked<()> {
        let friends: List = self.look().units(self.armies.side(general)).collect();
        self.roster[general].with = self.ground.touching(general, &friends)?.first().copied();
        Ok(())
    }

    /// Brings a unit's generals after it.
    pub fn bring_along(&mut self, unit: UnitId) {
        for general in self.look().attached(unit).collect::<List>() {
            if self.ground.set_beside(general, self.look().shape(general), unit, IMPASSABLE).is_none() {
                self.roster[general].with = None;
            }
        }
    }

    /// What becomes of the generals, snipers and wagons that a unit has come upon.
    pub(super) fn overrun(&mut self, unit: UnitId, met: &[UnitId]) -> Asked<()> {
        for &piece in met.iter().filter(|_| self.armies.arm(unit).is_unit()) {
            if self.armies.arm(piece) == Arm::Wagon {
                self.destroy(piece, rule::fire_low_effect, "{} is captured");
            } else if self.roster[piece].with.is_none() {
                let friends: List = self.look().units(self.armies.side(piece)).collect();
                let Some(host) = self.ground.nearest(piece, &friends)? else { continue };
                let Some(path) = self.ground.set_beside(piece, self.look().shape(piece), host, IMPASSABLE)
                else {
                    continue;
                };
                self.roster[piece].with = self.armies.arm(piece).is_general().then_some(host);
                self.tell_move(rule::cmd_generals, piece, path, || say!("{} gets away to {}", piece, host));
            }
        }
        Ok(())
    }

    /// Puts at risk the general who is nearest to a unit that was hit.
    pub(super) fn risk_near(&mut self, unit: UnitId, skirmishers: bool) -> Asked<()> {
        let generals: List = self.look().generals(self.armies.side(unit)).collect();
        let nearest = self.ground.near(unit, self.book().cmd_risk.reach, &generals)?.first().copied();
        nearest.map_or(Ok(()), |general| self.risk(general, skirmishers))
    }

    pub(super) fn risk(&mut self, general: UnitId, skirmishers: bool) -> Asked<()> {
        let fate = Fate::roll(self.book(), &self.look().bare(general), skirmishers, self.play)?;
        self.tell_test(rule::cmd_risk, || say!("{} is {}", general, fate.words()));
        match fate {
            Fate::Unhurt => {}
            Fate::Absent => self.roster[general].memory.absent = self.roster.turn + 1,
            Fate::Lost => self.lift(general, Whereabouts::Lost),
        }
        Ok(())
    }

    /// Gives an army that has lost its commander to the highest in rank who is left.
    fn succeed(&mut self, side: Side) -> Asked<()> {
        let (look, scenario) = (self.look(), &self.armies.scenario);
        let rank =
            |general: UnitId| look.post(general).map_or(usize::MAX, |post| scenario.chain(post).count());
        let highest =
            look.generals(side).map(rank).min().filter(|_| self.roster.chiefs[side.index()].is_none());
        let mut rivals: Vec<Who> =
            look.generals(side).filter(|&general| Some(rank(general)) == highest).map(Who::Unit).collect();
        while rivals.len() > 1 {
            command::succession(&mut rivals, side, self.play)?;
        }
        let [Who::Unit(heir)] = rivals[..] else { return Ok(()) };
        self.roster.chiefs[side.index()] = Some(heir);
        self.tell_test(rule::cmd_succession, || say!("{} takes command of the army", heir));
        // He leaves his own post for the one above, unless that has a brigade to lead or nobody could take his.
        let post = self.look().post(heir);
        let above = post.and_then(|post| scenario.commands[post.index()].under);
        let above = above
            .filter(|&above| self.roster[above].leader.is_none() && !self.armies.command(above).is_brigade);
        if let (Some(post), Some(above), Some(_)) = (post, above, self.look().next_aide(side)) {
            (self.roster[post].leader, self.roster[above].leader) = (None, Some(heir));
        }
        Ok(())
    }

    pub(super) fn fill_posts(&mut self, side: Side) -> Asked<()> {
        self.succeed(side)?;
        let armies = self.armies;
        for command in armies.commands_of(side) {
            if self.roster[command].leader.is_some() || self.roster[command].abandoned {
                continue;
            }
            let under = |&unit: &UnitId| armies.scenario.chain(armies.brigade(unit)).any(|it| it == command);
            let Some(host) = self.look().units(side).find(under) else { continue };
            let Some(aide) = self.look().next_aide(side) else {
                self.roster[command].abandoned = true;
                self.set_order(command, Order::Hold);
                self.play.log.effect(rule::cmd_generals, || {
                    say!("No ADC is left to lead {}, which is on Hold from now on", command)
                });
                continue;
            };
            if self.ground.set_beside(aide, self.look().shape(aide), host, IMPASSABLE).is_some() {
                let quality = command::aide(self.book(), side, self.play)?;
                let piece = &mut self.roster[aide];
                (piece.whereabouts, piece.figures, piece.quality, piece.with) =
                    (Whereabouts::Present, 1, quality, Some(host));
                let post = &mut self.roster[command];
                (post.leader, post.sealed.rolled, post.sealed.stubborn) = (Some(aide), false, false);
                self.tell_test(rule::cmd_adc, || {
                    say!("{} takes over {}, and is {}", aide, command, quality.words())
                });
            }
        }
        self.succeed(side)
    }
}

impl Look<'_> {
    pub fn next_aide(&self, side: Side) -> Option<UnitId> {
        self.armies.of(side).find(|&aide| {
            self.armies.arm(aide).is_general() && self.roster[aide].whereabouts == Whereabouts::Unused
        })
    }
}
