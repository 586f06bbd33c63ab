//! The Morale phase: units, then rallies, then brigades.

use super::{List, Look, Referee};
use crate::book::rule;
use crate::cover::{Cover, IMPASSABLE};
use crate::order::Order;
use crate::procedures::morale::{BrigadeTest, Nerve, Occasion, Rally, Resolve, Test};
use crate::roster::Whereabouts;
use crate::tasks::Task;
use crate::troops::Arm;
use linstock_core::ground::Facing;
use linstock_core::text::counted;
use linstock_core::{Asked, CommandId, UnitId, say};

impl Look<'_> {
    /// How many of a brigade's units are fleeing or lost, and how many have come on.
    pub fn beaten(&self, brigade: CommandId) -> (u16, u16) {
        let units =
            self.armies.command(brigade).pieces.iter().filter(|&&unit| self.armies.arm(unit).is_unit());
        let come = units.map(|&unit| &self.roster[unit]).filter(|piece| piece.is_placed() || piece.is_lost());
        come.fold((0, 0), |(beaten, all), piece| {
            (beaten + u16::from(piece.is_lost() || piece.flight.is_some()), all + 1)
        })
    }

    /// Its cover from the nearest enemy, and that enemy.
    fn shelter(&self, unit: UnitId) -> Asked<(Cover, Option<UnitId>)> {
        let enemy = self.ground.nearest(unit, &self.enemies(unit))?;
        Ok((enemy.map_or(Ok(Cover::None), |enemy| self.cover_from(unit, enemy))?, enemy))
    }
}

impl Referee<'_, '_> {
    pub(super) fn morale_phase(&mut self) {
        let (look, sides) = (self.look(), self.roster.in_turn().into_iter());
        let fled = |&unit: &UnitId| {
            look.roster[unit].flight.is_some() && look.roster[unit].memory.fled < look.roster.turn
        };
        let rallies = sides.clone().flat_map(|side| look.pieces(side)).filter(fled).map(Task::Rally);
        let tasks: Vec<Task> = [Task::Nerve]
            .into_iter()
            .chain(rallies)
            .chain(sides.flat_map(|side| look.armies.brigades(side)).map(Task::Brigade))
            .collect();
        self.roster.then(tasks);
        self.cross_ditches();
    }

    /// Chargers take the DPs for crossing works once the melee is over.
    fn cross_ditches(&mut self) {
        for unit in UnitId::all(self.roster.pieces.len()) {
            let dps = std::mem::take(&mut self.roster[unit].now.ditch);
            if dps > 0 && self.roster[unit].is_present() {
                self.disrupt(unit, dps);
                self.play
                    .log
                    .effect(rule::works_redoubt, || say!("The works give {} {}", unit, counted(dps, "DP")));
            }
        }
    }

    /// One unit's flight may bring on another's test, but nobody tests twice.
    pub(super) fn next_test(&mut self) -> Asked<()> {
        let look = self.look();
        let owes = |&unit: &UnitId| {
            let piece = &look.roster[unit];
            piece.now.shaken
                && !piece.now.tested
                && piece.flight.is_none()
                && !look.armies.arm(unit).is_general()
        };
        let Some(unit) = look.roster.in_turn().into_iter().flat_map(|side| look.pieces(side)).find(owes)
        else {
            return Ok(());
        };
        let occasion =
            Occasion::Shaken { ambushed: look.roster[unit].now.ambushed, in_melee: look.in_melee(unit) };
        let test = Test { troops: look.troops(unit), cover: look.shelter(unit)?.0, occasion };
        if test.troops.arm == Arm::Sniper {
            self.play.log.cite(rule::sniper_status);
        }
        let nerve = test.take(self.book(), self.play)?;
        self.tell_test(rule::morale_test, || say!("{} tests its morale, and {}", unit, nerve.words()));
        self.roster[unit].now.tested = true;
        self.roster.then([Task::Nerve]);
        match nerve {
            Nerve::Passes => {}
            Nerve::Falters => self.roster[unit].memory.falters = self.roster.turn + 1,
            Nerve::Breaks(flight) => self.put_to_flight(unit, flight)?,
        }
        Ok(())
    }

    pub(super) fn rally(&mut self, unit: UnitId) -> Asked<()> {
        if self.roster[unit].flight.is_none() {
            return Ok(());
        }
        let ((cover, enemy), disgraced) = (self.look().shelter(unit)?, self.roster[unit].memory.disgraced);
        let rally = Test { troops: self.look().troops(unit), cover, occasion: Occasion::Rally { disgraced } }
            .rally(self.book(), self.play)?;
        self.tell_test(rule::morale_rally, || say!("{} {}", unit, rally.words()));
        match rally {
            Rally::Rallies => {
                (self.roster[unit].flight, self.roster[unit].memory.disgraced) = (None, false);
                if let Some(enemy) = enemy {
                    let path = self.ground.face(unit, Facing::Toward(enemy), IMPASSABLE);
                    self.tell_move(rule::morale_rally, unit, path, || {
                        say!("{} turns to face the enemy", unit)
                    });
                    self.bring_along(unit);
                }
            }
            Rally::Runs => {}
            Rally::Disperses => self.destroy(unit, rule::morale_rally, "{} is lost"),
        }
        Ok(())
    }

    /// The units of the other brigades that can secure this one. A Retire order comes to light here.
    fn supporters(&mut self, brigade: CommandId) -> List {
        let (armies, mut friends) = (self.armies, List::new());
        for other in armies.brigades(armies.owner(brigade)).filter(|&other| other != brigade) {
            let (steady, fleeing): (List, List) =
                self.look().members(other).partition(|&unit| self.roster[unit].flight.is_none());
            if fleeing.len() > steady.len() {
                self.play.log.cite(rule::morale_support);
            } else if self.roster[other].sealed.order == Some(Order::Retire) && !steady.is_empty() {
                self.play
                    .log
                    .discovery(rule::morale_support, || say!("{} is retiring, and gives no support", other));
            } else {
                friends.extend(steady);
            }
        }
        friends
    }

    pub(super) fn test_brigade(&mut self, brigade: CommandId) -> Asked<()> {
        let (look, book) = (self.look(), self.book());
        let ((beaten, all), body) = (look.beaten(brigade), look.members(brigade).collect::<List>());
        if !look.roster[brigade].shaken || look.roster[brigade].broken || 2 * beaten < all || body.is_empty()
        {
            return Ok(());
        }
        let steady: List = body.iter().copied().filter(|&unit| look.roster[unit].flight.is_none()).collect();
        let (quality, friends) =
            (look.leader(brigade).and_then(|general| look.quality(general)), self.supporters(brigade));
        let secure = self.ground.backing(
            if steady.is_empty() { &body } else { &steady },
            book.morale_secure.reach,
            &friends,
            IMPASSABLE,
        )?;
        let resolve = BrigadeTest { side: self.armies.owner(brigade), quality, beaten, secure }
            .take(book, self.play)?;
        self.tell_test(rule::morale_brigade, || {
            say!("With {} of its {} units beaten, {} {}", beaten, all, brigade, resolve.words())
        });
        match resolve {
            Resolve::Holds => {}
            Resolve::Retires => {
                self.set_order(brigade, Order::Retire);
                self.roster[brigade].locked = self.roster.turn + 1;
            }
            Resolve::Broken => self.break_up(brigade),
        }
        Ok(())
    }

    /// Its wagons stay, and so do any of it who have yet to come. Its general stays if he has anybody left to lead.
    fn break_up(&mut self, brigade: CommandId) {
        let (armies, side) = (self.armies, self.armies.owner(brigade));
        let pieces = armies.command(brigade).pieces.iter().copied();
        let awaited = |unit: UnitId| self.roster[unit].whereabouts == Whereabouts::Awaited;
        let goes_on = pieces.clone().any(|unit| armies.arm(unit).is_unit() && awaited(unit));
        let needed = |general| {
            goes_on || armies.command(brigade).is_senior || self.roster.chiefs[side.index()] == Some(general)
        };
        let general = self.roster[brigade].leader.filter(|&general| !needed(general));
        let spared = |piece| armies.arm(piece) == Arm::Wagon || (goes_on && awaited(piece));
        let lost: List = pieces.filter(|&piece| !spared(piece)).chain(general).collect();
        self.roster[brigade].broken = !goes_on;
        for piece in lost {
            if self.roster[piece].figures > 0 {
                self.lift(piece, Whereabouts::Lost);
            }
        }
        if goes_on {
            self.play.log.effect(rule::morale_brigade, || say!("The rest of {} is still to come", brigade));
        }
    }
}
