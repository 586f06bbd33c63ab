//! The turn, phase by phase. It asks the [`Ground`] whatever needs a table, so it runs as well at a real one as on
//! the map.

pub mod ambush;
pub mod changes;
pub mod charge;
pub mod fire;
mod flight;
pub mod generals;
mod harm;
pub mod march;
pub mod melee;
mod morale;
pub mod movement;
pub mod obedience;
pub mod orders;
pub mod reactions;
mod recovery;
pub mod tactical;
mod victory;
pub mod waves;

use crate::army::Armies;
use crate::book::{Book, rule};
use crate::cover::{Cover, REDOUBTS};
use crate::roster::Roster;
use crate::tasks::{Choice, Phase, Task};
use crate::troops::Troops;
use linstock_core::action::Action;
use linstock_core::form::{Answers, Field, Form};
use linstock_core::ground::{Crowded, Ground};
use linstock_core::log::{Event, EventKind};
use linstock_core::measure::Shape;
use linstock_core::terrain::{FeatureId, Terrain, Terrains};
use linstock_core::{Asked, CommandId, Inches, Play, Pose, Refusal, RuleId, Side, Text, UnitId, refuse, say};
use linstock_field::Rect;
use smallvec::SmallVec;

/// Enough for one army without allocating.
pub type List = SmallVec<[UnitId; 32]>;

/// The one field of every question that these rules put.
pub const WILL: &str = "will";

/// The battle, for asking questions of.
#[derive(Clone, Copy)]
pub struct Look<'a> {
    pub armies: &'a Armies,
    pub roster: &'a Roster,
    pub ground: &'a dyn Ground,
}

/// The battle, for applying the rules to.
pub struct Referee<'a, 'p> {
    pub armies: &'a Armies,
    pub roster: &'a mut Roster,
    pub ground: &'a mut dyn Ground,
    pub play: &'a mut Play<'p>,
    /// The move in hand is known to be legal if the dice are kind, so any part that they spoil is left out.
    pub rehearsed: bool,
}

impl<'a> Look<'a> {
    pub fn book(&self) -> &'a Book {
        &self.armies.book
    }

    /// Its values now, but for whether a general is with it.
    pub fn bare(&self, unit: UnitId) -> Troops {
        self.armies.troops(unit, &self.roster[unit])
    }

    pub fn troops(&self, unit: UnitId) -> Troops {
        Troops { led: self.attached(unit).any(|general| self.quality(general).is_some()), ..self.bare(unit) }
    }

    pub fn shape(&self, unit: UnitId) -> Shape {
        self.bare(unit).shape(self.book())
    }

    /// Its footprint. With no map, nowhere in particular.
    pub fn rect(&self, unit: UnitId) -> Rect {
        Rect::new(self.ground.pose(unit), self.shape(unit).outline())
    }

    /// A side's pieces that are in plain sight on the table.
    pub fn pieces(self, side: Side) -> impl Iterator<Item = UnitId> + Clone + 'a {
        self.armies.of(side).filter(move |&unit| self.roster[unit].is_present())
    }

    /// The same, without its generals, snipers and wagons.
    pub fn units(self, side: Side) -> impl Iterator<Item = UnitId> + Clone + 'a {
        self.pieces(side).filter(move |&unit| self.armies.arm(unit).is_unit())
    }

    /// A command's own units that are in plain sight.
    pub fn members(self, command: CommandId) -> impl Iterator<Item = UnitId> + Clone + 'a {
        let pieces = self.armies.command(command).pieces.iter().copied();
        pieces.filter(move |&unit| self.roster[unit].is_present() && self.armies.arm(unit).is_unit())
    }

    pub fn enemies(&self, of: UnitId) -> List {
        self.units(self.armies.side(of).enemy()).collect()
    }

    /// A side's pieces that may be within reach of one.
    pub fn about(&self, of: UnitId, reach: Inches, side: Side) -> List {
        let Some(near) = self.ground.around(of, reach) else { return self.pieces(side).collect() };
        near.into_iter().filter(|&it| self.armies.side(it) == side && self.roster[it].is_present()).collect()
    }

    /// Checks that a player may give this piece orders.
    pub fn own(&self, unit: UnitId, side: Side) -> Result<(), Refusal> {
        let why = match self.roster[unit].is_placed() {
            _ if self.armies.side(unit) != side => "{} belongs to the other side",
            false => "{} is not on the table",
            true => return Ok(()),
        };
        refuse!(rule::turn_sequence, why, unit)
    }

    pub fn in_melee(&self, unit: UnitId) -> bool {
        self.roster[unit].supports || self.roster.contacts.iter().any(|contact| contact.units.contains(&unit))
    }

    /// Checks that it can do anything of its own accord.
    pub fn able(&self, unit: UnitId) -> Result<(), Refusal> {
        self.own(unit, self.armies.side(unit))?;
        match self.roster[unit].flight {
            Some(_) => refuse!(rule::morale_flight, "{} is fleeing, and must rally first", unit),
            None if self.in_melee(unit) => refuse!(rule::melee_score, "{} is in a melee", unit),
            None => Ok(()),
        }
    }

    pub fn crowded(&self, unit: UnitId, crowded: Crowded) -> Refusal {
        Refusal::new(
            if let Crowded::On(_) = crowded { rule::ground_move } else { rule::move_manoeuvre },
            crowded.why(unit),
        )
    }

    /// Which of the armies' works of these kinds a unit is at.
    pub fn works_at(&self, unit: UnitId, kinds: Terrains) -> Asked<Option<usize>> {
        let (works, terrain) = (&self.armies.works, &self.armies.scenario.terrain);
        if !kinds.meets(REDOUBTS) {
            return Ok(None);
        }
        let among: Vec<FeatureId> =
            works.iter().map(|it| it.0).filter(|&id| kinds.has(terrain[usize::from(id)].kind)).collect();
        Ok(self.ground.nearest_feature(unit, &among)?.and_then(|id| works.iter().position(|it| it.0 == id)))
    }

    /// The best of what a unit is in or behind.
    pub fn cover(&self, unit: UnitId, kinds: Terrains) -> Asked<Cover> {
        let mut best = Cover::None;
        for kind in kinds.iter() {
            let cover = match kind {
                Terrain::Fence => Cover::Fence,
                Terrain::Woods => Cover::Woods,
                Terrain::Wall => Cover::Wall,
                Terrain::Trench if self.bare(unit).is_foot() => Cover::Trench,
                Terrain::Building => self.building(unit)?,
                _ => {
                    let works =
                        self.works_at(unit, Terrains::of(&[kind]))?.and_then(|nth| self.roster.works[nth]);
                    works.map_or(Cover::None, |works| Cover::of(works.strength))
                }
            };
            let worth = |cover: Cover| {
                (cover.redoubt(), -i32::from(cover.shelter(self.book()).usual), cover != Cover::None)
            };
            best = if worth(cover) > worth(best) { cover } else { best };
        }
        Ok(best)
    }

    fn building(&self, unit: UnitId) -> Asked<Cover> {
        let features = (0..)
            .zip(&self.armies.scenario.terrain)
            .filter(|(_, it)| it.kind == Terrain::Building && !self.armies.stone.is_empty());
        let nearest = self.ground.nearest_feature(unit, &features.map(|(id, _)| id).collect::<Vec<_>>())?;
        Ok(if nearest.is_some_and(|id| self.armies.stone.contains(&id)) {
            Cover::StoneBuilding
        } else {
            Cover::WoodenBuilding
        })
    }

    pub fn cover_from(&self, unit: UnitId, enemy: UnitId) -> Asked<Cover> {
        self.cover(unit, self.ground.footing(unit, enemy)?.cover)
    }

    /// A form of one choice among `(value, label)` pairs.
    pub fn question<V: Into<String>, L: Into<String>>(
        &self,
        title: Text,
        rule: RuleId,
        ways: impl IntoIterator<Item = (V, L)>,
    ) -> Form {
        let form =
            Form::new(title.words(Some(&self.armies.scenario)), vec![Field::choice(WILL, "Orders", ways)]);
        Form { rule: Some(rule.as_str().to_owned()), ..form }
    }

    /// The form for a decision that is a question, and the unit that it is put to.
    pub fn form(&self, choice: Choice) -> Option<(Form, UnitId)> {
        Some(match choice {
            Choice::Compose { giver, command, angry } => (self.order_form(giver, command, angry), giver),
            Choice::Slip(unit) => (self.slip_form(unit), unit),
            Choice::React(charge) => (self.reaction_form(&charge), charge.target),
            Choice::Ground { winner, inches } => (self.ground_form(winner, inches), winner),
            _ => return None,
        })
    }
}

impl<'a> Referee<'a, '_> {
    pub fn look(&self) -> Look<'_> {
        Look { armies: self.armies, roster: self.roster, ground: self.ground }
    }

    pub fn book(&self) -> &'a Book {
        &self.armies.book
    }

    /// Logs what a piece did, to its own side alone if it is hidden.
    pub fn tell_move(&mut self, rule: RuleId, unit: UnitId, path: Vec<Pose>, text: impl FnOnce() -> Text) {
        let secret = self.roster[unit].is_hidden().then_some(self.armies.side(unit));
        self.play
            .log
            .tell(rule, || Event { secret, ..Event::new(EventKind::Move, text()).along(unit, path) });
    }

    fn tell_test(&mut self, rule: RuleId, text: impl FnOnce() -> Text) {
        self.play.log.tell(rule, || Event::new(EventKind::Test, text()));
    }

    /// Logs what only one side may know.
    fn confide(&mut self, side: Side, rule: RuleId, text: impl FnOnce() -> Text) {
        self.play.log.tell(rule, || Event::new(EventKind::Test, text()).known_only_to(side));
    }

    /// Does the next task.
    pub fn step(&mut self) -> Asked<()> {
        match self.roster.tasks.pop() {
            Some(Task::Open) => self.open(),
            Some(Task::Begin) => self.begin(),
            Some(Task::Enter(phase)) => self.enter(phase),
            Some(Task::Lead(side)) => self.lead(side),
            Some(Task::Offer) => self.offer(),
            Some(Task::Run(unit)) => self.run_on(unit),
            Some(Task::Pursue(unit)) => self.pursue(unit),
            Some(Task::React(charge)) => self.meet(charge),
            Some(Task::Close(charge)) => self.close(charge),
            Some(Task::Wave(ahead)) => self.bring_up(ahead),
            Some(Task::Comply) => self.comply(),
            Some(Task::Melee(unit)) => self.fight(unit),
            Some(Task::Chase { winner, fugitive, ground }) => self.chase(winner, fugitive, ground),
            Some(Task::Nerve) => self.next_test(),
            Some(Task::Rally(unit)) => self.rally(unit),
            Some(Task::Brigade(command)) => self.test_brigade(command),
            Some(Task::End) => self.end_turn(false),
            Some(Task::Decide(_)) | None => refuse!(rule::turn_sequence, "The game is waiting for a player"),
        }?;
        self.search()
    }

    /// Carries out a side's answer to the decision in hand.
    pub fn obey(&mut self, side: Side, choice: Choice, action: &Action) -> Asked<()> {
        action.actors().into_iter().try_for_each(|unit| self.look().own(unit, side))?;
        if let Some((form, _)) = self.look().form(choice) {
            let Action::Answer { values } = action else {
                return refuse!(rule::turn_sequence, "There is a question to answer first");
            };
            self.answer(choice, &form, values)?;
            return self.search();
        }
        match (choice, action) {
            (_, Action::Done) => {
                self.instead([]);
                Ok(())
            }
            (Choice::Setup | Choice::Orders, Action::Order { order, units, target }) => {
                self.command(order, units, *target)
            }
            (Choice::Setup, Action::Move { moves }) => self.draw_up(moves),
            (Choice::Charges, Action::Move { moves }) => self.declare(moves),
            (Choice::Charges, Action::Order { order, units, target: None }) if order == waves::JOIN => {
                self.join(units)
            }
            (Choice::Moves, Action::Move { moves }) => self.make_moves(moves),
            (Choice::Moves, Action::Order { order, units, target: None }) if order == tactical::TACTICAL => {
                self.call_tactical(units)
            }
            (Choice::Fire, Action::Order { order, units, target }) => self.shoot(order, units, *target),
            _ => refuse!(
                rule::turn_sequence,
                "That is not done in the {} phase",
                Phase::NAMES[self.roster.phase as usize]
            ),
        }?;
        self.search()
    }

    fn answer(&mut self, choice: Choice, form: &Form, values: &Answers) -> Asked<()> {
        let filled = form.fill(values).map_err(|problem| Refusal::malformed(problem.to_string()))?;
        let will = filled.word(WILL);
        self.instead([]);
        match choice {
            Choice::Compose { giver, command, angry } => self.compose(giver, command, angry, will),
            Choice::Slip(unit) if will == ambush::SLIP => self.slip(unit),
            Choice::React(charge) => self.react(charge, will),
            Choice::Ground { winner, inches } if will == melee::TAKE => self.take_ground(winner, inches),
            _ => Ok(()),
        }
    }

    fn open(&mut self) -> Asked<()> {
        self.roster.then([Task::Lead(Side::FIRST), Task::Lead(Side::SECOND), Task::Begin]);
        Ok(())
    }

    fn begin(&mut self) -> Asked<()> {
        if self.roster.turn == 0 {
            self.take_up_posts()?;
        }
        self.roster.new_turn();
        let turn = self.roster.turn;
        self.play.log.tell(rule::turn_sequence, || Event::new(EventKind::Turn, say!("Turn {}", turn)));
        self.roster.first = self.win_initiative()?;
        (self.roster.active, self.roster.phase) = (self.roster.first, Phase::Orders);
        self.roster.then(Phase::TURN.map(Task::Enter).into_iter().chain([Task::End]));
        Ok(())
    }

    fn enter(&mut self, phase: Phase) -> Asked<()> {
        (self.roster.phase, self.roster.active) = (phase, self.roster.first);
        match phase {
            Phase::Compulsory => return self.compulsory_moves(),
            Phase::Melee => self.melees(),
            Phase::Morale => self.morale_phase(),
            Phase::Recovery => return self.recover(),
            _ => self.roster.then(self.roster.in_turn().map(Task::Lead)),
        }
        Ok(())
    }

    /// Whether a side is asked must never depend on its orders, which are secret.
    fn lead(&mut self, side: Side) -> Asked<()> {
        self.roster.active = side;
        let (armies, book) = (self.armies, self.book());
        let choice = match self.roster.phase {
            Phase::Deployment => {
                let unordered = armies.brigades(side).any(|brigade| armies.command(brigade).order.is_none());
                (armies.free_deployment || unordered || book.cmd_happy.on).then_some(Choice::Setup)
            }
            Phase::Orders => {
                self.fill_posts(side)?;
                self.stir_bushwhackers(side)?;
                armies
                    .of(side)
                    .any(|general| self.look().quality(general).is_some())
                    .then_some(Choice::Orders)
            }
            Phase::Moves => {
                self.reinforce(side);
                self.roster.then([Task::Comply]);
                armies.of(side).any(|unit| self.look().may_move(unit).is_ok()).then_some(Choice::Moves)
            }
            _ => return self.offer(),
        };
        self.ground.begin_moves();
        self.roster.then(choice.map(Task::Decide));
        Ok(())
    }

    /// At a real table only the players can say whether anything is left to do, and what a hidden unit could do is
    /// a secret.
    fn offer(&mut self) -> Asked<()> {
        if self.ground.measures() {
            self.ground.begin_moves();
        }
        let (look, firing) = (self.look(), self.roster.phase == Phase::Fire);
        let ready = |unit: UnitId| match (firing, look.ground.measures() && !look.roster[unit].is_hidden()) {
            (true, true) => look.shots(unit).is_ok_and(|shots| !shots.is_empty()),
            (true, false) => look.may_shoot(unit).is_ok(),
            (false, true) => look.may_join(unit).is_ok() || look.has_quarry(unit),
            (false, false) => look.may_join(unit).is_ok() || look.may_charge(unit).is_ok(),
        };
        if self.armies.of(self.roster.active).any(ready) {
            self.roster.then([Task::Decide(if firing { Choice::Fire } else { Choice::Charges })]);
        }
        Ok(())
    }

    /// Swaps the decision in hand for what follows from an answer to it.
    fn instead<const N: usize>(&mut self, tasks: [Task; N]) {
        self.roster.tasks.pop();
        self.roster.then(tasks);
    }
}
