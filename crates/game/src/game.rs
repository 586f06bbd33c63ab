//! A game's parts, and who is awaited.

use crate::edition::{Edition, Shown};
use crate::history::{Deed, Reader, Record};
use crate::plans::Thoughts;
use crate::position::{Mark, Position, Round};
use crate::rewind::Request;
use crate::seats::{Chair, Seat, Voice};
use crate::umpire::Said;
use crate::wait::Wait;
use crate::wire::{Holder, Players};
use linstock_core::contract::{Battle, General, Scope, Shelf, Staging, Status, Verdict};
use linstock_core::scenario::Scenario;
use linstock_core::view::DecisionKind;
use linstock_core::{Problem, Side, Source};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// What a new game is to be.
#[derive(Clone, Debug)]
pub struct Terms {
    pub scenario: Source,
    pub house: Vec<Source>,
    pub staging: Staging,
    pub players: Vec<Players>,
    pub seed: u64,
    /// A person chose the seed.
    pub seed_chosen: bool,
    pub typed_dice: bool,
    /// The human seats share one screen.
    pub hot_seat: bool,
}

impl Terms {
    /// A player a side, with nothing else out of the ordinary.
    pub fn new(scenario: Source, players: [&str; 2], seed: u64) -> Terms {
        Terms {
            scenario,
            house: Vec::new(),
            staging: Staging::default(),
            players: players.map(|name| Players::One(name.to_owned())).into(),
            seed,
            seed_chosen: false,
            typed_dice: false,
            hot_seat: false,
        }
    }
}

/// All that stays the same through a game.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Setup {
    pub scenario: Source,
    /// Every value in force, as a house-rule file.
    pub rules: String,
    pub staging: Staging,
    /// Left out of an unfinished game that is exported.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub seed_chosen: bool,
    pub seats: Vec<Seat>,
    pub hot_seat: bool,
    /// One person keeps the records of both sides at a real table.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub umpired: bool,
}

/// What an undo or a rewind does not take back.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ledger {
    pub version: u64,
    /// How far into the seed's dice the game has gone. It only rises, so no die is seen twice.
    pub dice_position: u64,
    /// How often a general has been asked for advice.
    pub advice_asked: u64,
    pub chairs: Vec<Chair>,
    /// For the first side, the second and the spectators.
    pub editions: [Edition; 3],
    /// How many rewinds have been asked for.
    pub requests: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub request: Option<Request>,
    /// An umpire's entries from after one that he has mended, waiting for their place.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub backlog: Vec<Said>,
}

#[derive(Clone)]
pub struct Game {
    pub(crate) setup: Arc<Setup>,
    pub(crate) ledger: Ledger,
    pub(crate) start: Position,
    pub(crate) now: Position,
    pub(crate) records: Vec<Arc<Record>>,
    pub(crate) wait: Option<Wait>,
    /// The positions before the latest deeds made by hand. They spare an undo the replay that it would otherwise need.
    pub(crate) marks: Vec<Mark>,
    /// How often generals have been asked since the phase began.
    pub(crate) stint: usize,
    pub(crate) stalled: Option<String>,
    pub(crate) thoughts: Thoughts,
    pub(crate) shown: Option<Arc<Shown>>,
}

impl Game {
    pub fn new(shelf: Shelf, terms: Terms) -> Result<Game, Problem> {
        Game::begin(shelf, terms, false)
    }

    pub(crate) fn begin(shelf: Shelf, terms: Terms, umpired: bool) -> Result<Game, Problem> {
        let Terms { scenario, house, staging, players, seed, seed_chosen, typed_dice, hot_seat } = terms;
        let battle = shelf.open(&scenario, &house, staging)?;
        let seats = Seat::allot(&players, battle.scenario())?;
        let chair = |seat: &Seat| Chair { typed_dice: typed_dice && seat.is_human(), ..Chair::default() };
        let chairs = seats.iter().map(chair).collect();
        let ledger = Ledger { chairs, ..Ledger::default() };
        let (rules, seed) = (battle.rules().export(), Some(seed));
        let setup = Setup { scenario, rules, staging, seed, seed_chosen, seats, hot_seat, umpired };
        let mut game = Game::mustered(setup, ledger, battle);
        if typed_dice && game.is_shared() {
            let fault = "typed dice need one person at the table";
            return Err(Problem::new(fault, "play with one human seat, or as a hot seat"));
        }
        let opening = Record::new(Deed::Opening, game.now.battle.clock());
        game.records.push(Arc::new(opening.seeing(&Default::default(), &game.now.sights)));
        game.settle(None);
        Ok(game)
    }

    pub(crate) fn mustered(setup: Setup, ledger: Ledger, battle: Box<dyn Battle>) -> Game {
        let start = Position::new(battle, Round::default());
        Game {
            setup: Arc::new(setup),
            ledger,
            now: start.clone(),
            start,
            records: Vec::new(),
            wait: None,
            marks: Vec::new(),
            stint: 0,
            stalled: None,
            thoughts: Thoughts::default(),
            shown: None,
        }
    }

    /// The whole truth, secrets included: not for showing to a seat.
    pub fn battle(&self) -> &dyn Battle {
        self.now.battle.as_ref()
    }

    /// The battle as it was laid out, secrets included.
    pub fn opening(&self) -> &dyn Battle {
        self.start.battle.as_ref()
    }

    pub fn scenario(&self) -> &Scenario {
        self.now.battle.scenario()
    }

    pub fn source(&self) -> &Source {
        &self.setup.scenario
    }

    /// A secret until the game is over.
    pub fn seed(&self) -> u64 {
        self.known_seed().unwrap_or_default()
    }

    /// `None` if it was withheld from the save. [`reseed`](Game::reseed) such a game before playing on.
    pub fn known_seed(&self) -> Option<u64> {
        self.setup.seed
    }

    /// Has the dice from now on come from a seed that nobody has seen.
    pub fn reseed(&mut self, seed: u64) {
        let setup = Arc::make_mut(&mut self.setup);
        (setup.seed, setup.seed_chosen) = (Some(seed), false);
    }

    /// A seat is known by its place here. Methods that take one panic if there is no such seat.
    pub fn seats(&self) -> &[Seat] {
        &self.setup.seats
    }

    pub fn seq(&self, seat: usize) -> u64 {
        self.ledger.chairs[seat].seq
    }

    /// Rises with every change, secret ones too.
    pub fn version(&self) -> u64 {
        self.ledger.version
    }

    pub fn verdict(&self) -> Option<Verdict> {
        if let Status::Over(verdict) = self.now.battle.status() { Some(verdict) } else { None }
    }

    /// How often a secret has been told.
    pub fn discoveries(&self) -> usize {
        self.records.iter().filter(|record| record.discovers()).count()
    }

    /// Why the game cannot go on by itself: a fault in the rule set.
    pub fn stalled(&self) -> Option<&str> {
        self.stalled.as_deref()
    }

    /// People play it on several screens, so nothing can be taken on trust.
    pub fn is_shared(&self) -> bool {
        !self.setup.hot_seat && self.seats().iter().filter(|seat| seat.is_human()).count() > 1
    }

    /// All whom a link can be made for.
    pub fn holders(&self) -> Vec<Holder> {
        let people = (0..self.seats().len()).filter(|&seat| self.seats()[seat].is_human());
        let umpire = self.is_umpired().then_some(Holder::Umpire);
        people.map(Holder::Seat).chain([Holder::Watcher]).chain(umpire).collect()
    }

    pub fn side_of(&self, holder: Holder) -> Option<Side> {
        holder.seat().map(|seat| self.side(seat))
    }

    /// The side's name, and the first of the seat's commands if it has only some.
    pub fn seat_title(&self, seat: usize) -> String {
        let (scope, names) = (&self.seats()[seat].scope, self.scenario());
        let side = &names.sides[scope.side.index()].name;
        match scope.commands.as_ref().and_then(|commands| commands.first()) {
            Some(first) => format!("{side} ({})", names.commands[first.index()].name),
            None => side.clone(),
        }
    }

    pub(crate) fn side(&self, seat: usize) -> Side {
        self.seats()[seat].scope.side
    }

    pub(crate) fn seats_of(&self, side: Side) -> impl Iterator<Item = usize> {
        (0..self.seats().len()).filter(move |&seat| self.side(seat) == side)
    }

    pub(crate) fn reader(&self, side: Option<Side>) -> Reader<'_> {
        Reader { side, over: self.verdict().is_some(), names: self.scenario() }
    }

    pub(crate) fn seen_by(&self, side: Side) -> Box<dyn Battle> {
        self.now.battle.seen_by(Some(side))
    }

    pub(crate) fn own_voice(&self, seat: usize) -> Voice {
        Voice { seat, side: self.side(seat), deputy: None }
    }

    /// `None` for a human.
    pub(crate) fn general(&self, voice: Voice) -> Option<General> {
        voice.deputy.or(self.seats()[voice.seat].general)
    }

    pub(crate) fn scope(&self, voice: Voice) -> Scope {
        let (seat, delegated) = (&self.seats()[voice.seat], &self.ledger.chairs[voice.seat].delegated);
        if delegated.is_empty() && voice.deputy.is_none() {
            return seat.scope.clone();
        }
        let deputy = |command| delegated.iter().find(|one| one.command == command).map(|one| one.general);
        let mut commands = seat.commands(self.scenario());
        commands.retain(|&command| deputy(command) == voice.deputy);
        Scope { side: voice.side, commands: Some(commands) }
    }

    /// A side's voices that lead anything, each seat's deputies before its own player.
    pub(crate) fn voices(&self, side: Side) -> Vec<Voice> {
        let deputies = || General::ALL.into_iter().map(Some).chain([None]);
        let voices =
            self.seats_of(side).flat_map(|seat| deputies().map(move |deputy| Voice { seat, side, deputy }));
        voices.filter(|&voice| self.scope(voice).commands.is_none_or(|led| !led.is_empty())).collect()
    }

    pub(crate) fn is_owed_by(&self, side: Side) -> bool {
        matches!(self.now.battle.status(), Status::Waiting(owing) if owing[side.index()])
    }

    /// Those of a side who have still to finish with the battle's decision.
    pub(crate) fn owing(&self, side: Side) -> Vec<Voice> {
        if self.wait.is_some() || !self.is_owed_by(side) {
            return Vec::new();
        }
        let mut voices = self.voices(side);
        if voices.len() == 1 {
            return voices;
        }
        let seen = self.seen_by(side);
        let mut forms = Vec::new();
        voices.retain(|&voice| {
            let decision = seen.decision(&self.scope(voice));
            forms.extend(
                decision.iter().filter(|decision| decision.kind == DecisionKind::Form).map(|_| voice),
            );
            decision.is_some()
        });
        // One answer settles a form, and a person's is preferred.
        if let Some(&voice) = forms.iter().find(|&&voice| self.general(voice).is_none()).or(forms.first()) {
            return vec![voice];
        }
        // Somebody must be left to end the decision, even if those who had not passed have dropped out of it.
        let last = voices.last().copied();
        voices.retain(|voice| !self.now.round.done.contains(voice));
        if voices.is_empty() { last.into_iter().collect() } else { voices }
    }
}
