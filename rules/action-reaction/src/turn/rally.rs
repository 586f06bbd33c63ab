//! The end of the turn: new officers, rallies, and markers coming off.

use super::Referee;
use crate::book::rule;
use crate::procedures::nerve::{control, steps_up};
use crate::roster::Task;
use crate::troops::{Arm, Troops};
use linstock_core::ground::Facing;
use linstock_core::log::EventKind;
use linstock_core::text::Who;
use linstock_core::{Asked, UnitId, say};

impl Referee<'_, '_> {
    pub(super) fn wind_up(&mut self) {
        let look = self.look();
        let mut leaderless = look.all_those(Troops::is_regiment);
        leaderless.retain(|&mut unit| look.party(unit).officer_count() == 0);
        let shaken = look.all_those(|troops| !troops.is_steady());
        self.roster.then(
            leaderless
                .into_iter()
                .map(Task::Replace)
                .chain(shaken.into_iter().map(Task::Rally))
                .chain([Task::End]),
        );
    }

    pub(super) fn replace_officers(&mut self, unit: UnitId) -> Asked<()> {
        let party = self.look().party(unit);
        if steps_up(self.book, &party, Who::Part("the senior captain"), self.play)? {
            let piece = &mut self.roster[unit];
            (piece.troops.officers[0], piece.promoted) = (Some(0), true);
            self.tell(EventKind::Test, rule::command_replace, || {
                say!("The senior captain takes command of {}", unit)
            });
            return Ok(());
        }
        let look = self.look();
        let mut free = look.those(party.troops.side, |troops| troops.arm == Arm::Leader);
        let commands_infantry = |leader: UnitId| {
            let card = &look.armies.cards[usize::from(look.armies.profile(leader).card)];
            card.units.iter().any(|&unit| look.troops(unit).is_regiment())
        };
        free.retain(|&mut leader| look.roster[leader].with.is_none() && commands_infantry(leader));
        let nearest = self.ground.near(unit, self.book.command_replace_detail.reach, &free)?.first().copied();
        match nearest {
            Some(leader) if steps_up(self.book, &party, Who::Unit(leader), self.play)? => {
                let from = self.ground.pose(leader);
                self.pair(leader, unit);
                self.set_with(leader, unit);
                let path = vec![from, self.ground.pose(leader)];
                self.tell_move(leader, path, rule::command_replace, || {
                    say!("{} comes to take command of {}", leader, unit)
                });
            }
            _ => {
                self.tell(EventKind::Test, rule::command_replace, || say!("Nobody takes command of {}", unit))
            }
        }
        Ok(())
    }

    pub(super) fn rally(&mut self, unit: UnitId) -> Asked<()> {
        let party = self.look().party(unit);
        if !control(self.book, &party, party.officer_count(), self.play)? {
            self.tell(EventKind::Test, rule::rally_roll, || say!("{} does not rally", unit));
            return Ok(());
        }
        let troops = &mut self.roster[unit].troops;
        (troops.panic, troops.marker) = (false, None);
        // Gunners cannot serve their guns lying down.
        troops.prone &= troops.is_regiment();
        self.mark_red(unit, true);
        self.play.log.cite(rule::rally_halted);
        self.tell(EventKind::Test, rule::rally_roll, || say!("{} rallies, and takes a red marker", unit));
        if party.troops.is_retreating() && self.ground.measures() {
            let enemy = self.ground.nearest(unit, &self.look().enemies(unit))?;
            let (about, barred) = (Facing::TurnBy(180.0), party.troops.barred(self.book));
            let mut path = self.ground.face(unit, enemy.map_or(about, Facing::Toward), barred);
            if path.is_empty() {
                path = self.ground.face(unit, about, barred);
            }
            self.tell_move(unit, path, rule::result_detail, || say!("{} turns to face the enemy", unit));
            self.keep_company(unit)?;
        }
        Ok(())
    }

    pub(super) fn end_turn(&mut self) -> Asked<()> {
        let turn = self.roster.turn;
        for unit in self.armies.all() {
            let piece = &mut self.roster[unit];
            if piece.troops.is_steady() {
                piece.troops.marker = None;
            }
            if piece.troops.red.take_if(|placed| *placed < turn).is_some() {
                piece.rallied = false;
                if piece.is_present() && piece.troops.is_steady() {
                    self.play.log.effect(rule::rally_halted, || {
                        say!("{} is in order again, and sheds its red marker", unit)
                    });
                }
            }
        }
        self.judge(false)?;
        if self.roster.verdict.is_none() {
            self.roster.then([Task::Begin]);
        }
        Ok(())
    }
}
