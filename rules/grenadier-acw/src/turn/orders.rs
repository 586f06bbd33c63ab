//! The Orders phase: who may give a brigade which order, and whether it takes. All of it is secret.

use super::{Look, Referee};
use crate::book::rule;
use crate::order::{Order, places};
use crate::procedures::command::{Channel, Heed, Mood};
use crate::roster::Whereabouts;
use crate::tasks::{Choice, Task};
use linstock_core::form::Form;
use linstock_core::{Asked, CommandId, Point, Refusal, UnitId, refuse, say};

/// Asks which order is to be given.
pub const WRITE: &str = "write";
pub const HAPPY: &str = "happy";
pub const DISMISS: &str = "dismiss";
pub const CANCEL: &str = "cancel";

/// The most places that a form offers as goals.
const GOALS: usize = 6;

impl Look<'_> {
    /// Whether one general may send orders to a command that is not his own.
    pub fn is_over(&self, general: UnitId, command: CommandId) -> bool {
        let (side, mut above) = (self.armies.side(general), self.armies.scenario.chain(command).skip(1));
        let senior = self.roster.chiefs[side.index()] == Some(general)
            || above.any(|it| self.roster[it].leader == Some(general));
        senior && side == self.armies.owner(command) && self.roster[command].leader != Some(general)
    }

    /// Under corps orders, the division whose order limits this command's.
    pub fn division_of(&self, command: CommandId) -> Option<CommandId> {
        self.armies.scenario.commands[command.index()].under.filter(|&above| self.armies.is_division(above))
    }

    /// Checks that a general may try to change a command's order now.
    pub fn may_order(&self, giver: UnitId, command: CommandId) -> Result<(), Refusal> {
        let (state, turn) = (&self.roster[command], self.roster.turn);
        let (sealed, own) = (&state.sealed, state.leader == Some(giver));
        let free = own && self.roster.chiefs[self.armies.side(giver).index()] == Some(giver);
        let bypasses =
            self.division_of(command).is_some_and(|division| self.roster[division].leader != Some(giver));
        if self.quality(giver).is_none() {
            return refuse!(rule::cmd_risk, "{} is not a general in action", giver);
        }
        let (rule, why) = match own {
            _ if !self.armies.takes_orders(command) => (rule::cmd_brigade_order, "{} is not a brigade"),
            _ if state.abandoned => (rule::cmd_generals, "{} has no general, and is on Hold for good"),
            _ if self.leader(command).is_none() => {
                (rule::cmd_change, "{} has no general in action to take an order")
            }
            _ if sealed.stubborn => {
                (rule::cmd_happy, "The general of {} is Very Happy with the order that he has")
            }
            true if turn == 0 && self.armies.command(command).order.is_none() && !sealed.rolled => {
                return Ok(());
            }
            _ if turn == 0 => (rule::cmd_brigade_order, "The first order of {} is settled"),
            _ if state.locked == turn => (rule::morale_brigade, "{} must go on retiring this turn"),
            true if free => return Ok(()),
            true if sealed.tried => (rule::cmd_change, "The general of {} has tried his initiative already"),
            true if sealed.sent && !sealed.sad => (rule::cmd_change, "{} has been sent an order this turn"),
            true => return Ok(()),
            false if !self.is_over(giver, command) => (rule::cmd_change, "{} is not under that general"),
            false if bypasses => (rule::cmd_corps, "Orders for {} must go through its division"),
            false if self.roster[giver].private.ordered => {
                return refuse!(rule::cmd_change, "{} has sent his one order", giver);
            }
            false => return Ok(()),
        };
        refuse!(rule, why, command)
    }

    /// Checks that he may give it this one.
    pub fn may_give(&self, giver: UnitId, command: CommandId, order: Order) -> Result<(), Refusal> {
        if self.roster[command].sealed.order == Some(order) {
            return refuse!(rule::cmd_brigade_order, "{} has that order already", command);
        }
        let sent = self.roster[command].leader != Some(giver);
        match self
            .division_of(command)
            .filter(|_| sent && order != Order::Hold)
            .map(|division| &self.roster[division].sealed)
        {
            Some(above)
                if above.order.map(Order::title) != Some(order.title())
                    || above.since == self.roster.turn =>
            {
                refuse!(
                    rule::cmd_corps,
                    "{} can pass on only Hold, or the order that his division had before this turn",
                    giver
                )
            }
            _ => Ok(()),
        }
    }

    pub fn channel(&self, giver: UnitId, command: CommandId) -> Asked<Channel> {
        self.may_order(giver, command)?;
        let (quality, chief) =
            (self.roster[giver].quality, self.roster.chiefs[self.armies.side(giver).index()]);
        Ok(match self.leader(command).filter(|&leader| leader != giver) {
            Some(leader) => {
                Channel::Sent { from: quality, to: self.quality(leader), far: !self.reaches(giver, leader)? }
            }
            None if self.roster.turn == 0 || chief == Some(giver) => Channel::Free,
            None => Channel::Initiative { quality, sad: self.roster[command].sealed.sad },
        })
    }

    /// Where the nearest enemy stands, if there is a map to say.
    pub fn enemy_before(&self, general: UnitId) -> Option<Point> {
        let nearest =
            self.ground.measures().then(|| self.ground.nearest(general, &self.enemies(general)))?.ok()??;
        Some(self.ground.pose(nearest).at())
    }

    /// The orders that a form offers, with their labels.
    pub fn orders_open(&self, giver: UnitId, command: CommandId) -> Vec<(Order, String)> {
        let scenario = &self.armies.scenario;
        let mut goals: Vec<Point> =
            places(scenario).map(|place| place.1).take(scenario.objectives.len().clamp(1, GOALS)).collect();
        if goals.is_empty() {
            goals.push(Point::new(scenario.table.width, scenario.table.depth) * 0.5);
        }
        let plain =
            [Order::Engage, Order::Hold].into_iter().chain(goals.iter().map(|&goal| Order::Assault(goal)));
        let mut orders: Vec<_> = plain.map(|order| (order, order.words(scenario))).collect();
        let enemy = self.enemy_before(self.roster[command].leader.unwrap_or(giver));
        orders.extend(enemy.map(|enemy| (Order::Assault(enemy), "Assault the nearest enemy".to_owned())));
        orders.extend(
            goals
                .into_iter()
                .map(Order::Move)
                .chain([Order::Retire])
                .map(|order| (order, order.words(scenario))),
        );
        // As it would be read back, so that it can be told from the order in force.
        let read =
            |(order, label): (Order, String)| Some((Order::named(&order.word(), scenario)?.ok()?, label));
        orders
            .into_iter()
            .filter_map(read)
            .filter(|(order, _)| self.may_give(giver, command, *order).is_ok())
            .collect()
    }

    pub(super) fn order_form(&self, giver: UnitId, command: CommandId, angry: bool) -> Form {
        let mut ways: Vec<_> = self
            .orders_open(giver, command)
            .into_iter()
            .map(|(order, label)| (order.word(), label))
            .collect();
        ways.extend((!angry).then(|| (CANCEL.to_owned(), "None after all".to_owned())));
        match angry {
            true => self.question(
                say!("{} is Angry. Which other order does he give {}?", giver, command),
                rule::cmd_happy,
                ways,
            ),
            false => {
                self.question(say!("Which order does {} give {}?", giver, command), rule::cmd_orders, ways)
            }
        }
    }

    /// The brigade of a general who may roll the Happy die.
    pub fn may_roll_happy(&self, general: UnitId) -> Result<CommandId, Refusal> {
        let post = self
            .post(general)
            .filter(|&post| self.armies.command(post).is_brigade && self.quality(general).is_some());
        let why = match post.map(|post| (post, &self.roster[post])) {
            _ if !self.book().cmd_happy.on => "The Happy die is not in use, so {} cannot roll it",
            None => "{} is not a brigadier in action",
            Some((_, state)) if state.sealed.rolled => "{} has had his one roll of the Happy die",
            Some((_, state)) if state.sealed.since != self.roster.turn || state.sealed.tried => {
                "{} has been given no new order this turn"
            }
            Some((post, _)) => return Ok(post),
        };
        refuse!(rule::cmd_happy, why, general)
    }

    pub fn may_dismiss(&self, senior: UnitId, general: UnitId) -> Asked<()> {
        let post = self
            .post(general)
            .filter(|&post| self.armies.command(post).is_brigade && self.is_over(senior, post));
        let why = match self.quality(senior) {
            _ if post.is_none() || !self.roster[general].is_present() => "{} has no such brigadier under him",
            None => "{} is not a general in action",
            _ if self.roster.turn == 0 || self.roster[senior].private.ordered => {
                "{} has no order to spend now"
            }
            _ if self.next_aide(self.armies.side(senior)).is_none() => "{} has no ADC to put in his place",
            _ if self.ground.touching(senior, &[general])?.is_empty() => {
                "{} must touch a brigadier to dismiss him"
            }
            _ => return Ok(()),
        };
        refuse!(rule::cmd_generals, why, senior)
    }
}

impl Referee<'_, '_> {
    /// `target` is the general of the command that is meant, if not the giver himself.
    pub(super) fn command(&mut self, word: &str, units: &[UnitId], target: Option<UnitId>) -> Asked<()> {
        let &[giver] = units else {
            return Err(Refusal::malformed("An order is given by one general").into());
        };
        let general = target.unwrap_or(giver);
        let ours = self.armies.side(general) == self.armies.side(giver);
        let Some(command) = self.look().post(general).filter(|_| ours) else {
            return refuse!(rule::cmd_change, "{} is not a general of this army with a command", general);
        };
        match (word, Order::named(word, &self.armies.scenario)) {
            (_, Some(order)) => self.give(giver, command, order?),
            (WRITE, _) => {
                self.look().may_order(giver, command)?;
                self.roster.then([Task::Decide(Choice::Compose { giver, command, angry: false })]);
                Ok(())
            }
            (HAPPY, _) => self.roll_happy(giver),
            (DISMISS, _) => {
                self.look().may_dismiss(giver, general)?;
                self.roster[giver].private.ordered = true;
                self.play.log.effect(rule::cmd_generals, || say!("{} dismisses {}", giver, general));
                self.lift(general, Whereabouts::Lost);
                Ok(())
            }
            _ => Err(Refusal::malformed(
                "The orders now are engage, hold, retire, assault:X,Y, move:X,Y, write, happy and dismiss",
            )
            .into()),
        }
    }

    pub(super) fn compose(
        &mut self,
        giver: UnitId,
        command: CommandId,
        angry: bool,
        will: &str,
    ) -> Asked<()> {
        let Some(order) = Order::named(will, &self.armies.scenario).transpose()? else { return Ok(()) };
        if !angry {
            return self.give(giver, command, order);
        }
        self.set_order(command, order);
        let words = order.words(&self.armies.scenario);
        self.confide(self.armies.owner(command), rule::cmd_happy, || {
            say!("In his anger {} orders {}: {}", giver, command, words)
        });
        Ok(())
    }

    fn give(&mut self, giver: UnitId, command: CommandId, order: Order) -> Asked<()> {
        let (channel, armies) = (self.look().channel(giver, command)?, self.armies);
        self.look().may_give(giver, command, order)?;
        let heed = channel.roll(self.book(), armies.owner(command), self.play)?;
        match channel {
            Channel::Free => {}
            Channel::Sent { .. } => {
                (self.roster[giver].private.ordered, self.roster[command].sealed.sent) = (true, true)
            }
            Channel::Initiative { .. } => self.roster[command].sealed.tried = true,
        }
        match heed {
            Heed::Changes => self.set_order(command, order),
            Heed::Holds if self.roster[command].sealed.order != Some(Order::Hold) => {
                self.set_order(command, Order::Hold)
            }
            _ => {}
        }
        if armies.is_division(command) || self.look().division_of(command).is_some() {
            self.play.log.cite(rule::cmd_corps);
        }
        self.confide(armies.owner(command), rule::cmd_change, || {
            say!("{} to {}, “{}”: {}", giver, command, order.words(&armies.scenario), heed.words())
        });
        Ok(())
    }

    pub fn set_order(&mut self, command: CommandId, order: Order) {
        self.play.log.cite(rule::cmd_brigade_order);
        (self.roster[command].sealed.order, self.roster[command].sealed.since) =
            (Some(order), self.roster.turn);
        for &unit in &self.armies.command(command).pieces {
            if self.roster[unit].private.kept.is_none() {
                self.roster[unit].private.anchor = self.ground.pose(unit);
            }
        }
    }

    fn roll_happy(&mut self, general: UnitId) -> Asked<()> {
        let (command, side) = (self.look().may_roll_happy(general)?, self.armies.side(general));
        let mood = Mood::roll(side, self.play)?;
        let sealed = &mut self.roster[command].sealed;
        (sealed.rolled, sealed.stubborn, sealed.sad) = (true, mood == Mood::VeryHappy, mood == Mood::VerySad);
        self.confide(side, rule::cmd_happy, || say!("{} is {}", general, mood.words()));
        self.roster.then((mood == Mood::Angry).then_some(Task::Decide(Choice::Compose {
            giver: general,
            command,
            angry: true,
        })));
        Ok(())
    }
}
