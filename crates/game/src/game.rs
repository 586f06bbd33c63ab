//! A game's parts, and who is awaited.

use crate::history::{Deed, Reader, Record};
use crate::plans::Thoughts;
use crate::position::{Position, Round};
use crate::seats::{Chair, Seat, Voice};
use crate::umpire::Said;
use crate::wait::Wait;
use crate::wire::Players;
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
            typed_dice: false,
            hot_seat: false,
        }
    }
}

/// All that stays the same through a game.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Setup {
    pub scenario: Source,
    /// Every value in force, as a house-rule file.
    pub rules: String,
    pub staging: Staging,
    pub seed: u64,
    pub seats: Vec<Seat>,
    pub hot_seat: bool,
    /// One person keeps the records of both sides at a real table.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub umpired: bool,
}

/// What an undo or a rewind does not take back.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ledger {
    pub version: u64,
    /// How far into the seed's dice the game has gone. It only rises, so no die is seen twice.
    pub dice_position: u64,
    /// How often a general has been asked for advice.
    pub advice_asked: u64,
    pub chairs: Vec<Chair>,
    /// For each time that beats were dropped, how many each side kept.
    pub cuts: Vec<[usize; 2]>,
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
    /// The positions before the latest deeds made by hand, by their place in `records`. They spare
    /// an undo the replay that it would otherwise need.
    pub(crate) marks: Vec<(usize, Position)>,
    /// How often generals have been asked since the phase began.
    pub(crate) stint: usize,
    pub(crate) stalled: Option<String>,
    pub(crate) thoughts: Thoughts,
}

impl Game {
    pub fn new(shelf: Shelf, terms: Terms) -> Result<Game, Problem> {
        Game::begin(shelf, terms, false)
    }

    pub(crate) fn begin(shelf: Shelf, terms: Terms, umpired: bool) -> Result<Game, Problem> {
        let Terms { scenario, house, staging, players, seed, typed_dice, hot_seat } = terms;
        let battle = shelf.open(&scenario, &house, staging)?;
        let seats = Seat::allot(&players, battle.scenario())?;
        let chair = |seat: &Seat| Chair { typed_dice: typed_dice && seat.is_human(), ..Chair::default() };
        let chairs = seats.iter().map(chair).collect();
        let ledger = Ledger {
            version: 0,
            dice_position: 0,
            advice_asked: 0,
            chairs,
            cuts: Vec::new(),
            backlog: Vec::new(),
        };
        let setup =
            Setup { scenario, rules: battle.rules().export(), staging, seed, seats, hot_seat, umpired };
        let mut game = Game::mustered(setup, ledger, battle);
        if typed_dice && !game.is_on_trust() {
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
        self.setup.seed
    }

    /// A seat is known by its place here. Methods that take one panic if there is no such seat.
    pub fn seats(&self) -> &[Seat] {
        &self.setup.seats
    }

    pub fn seq(&self, seat: usize) -> u64 {
        self.ledger.chairs[seat].seq
    }

    /// Rises with every change.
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

    /// One person is playing, so there is nobody to cheat.
    pub(crate) fn is_on_trust(&self) -> bool {
        self.setup.hot_seat || self.seats().iter().filter(|seat| seat.is_human()).count() == 1
    }

    pub(crate) fn side(&self, seat: usize) -> Side {
        self.seats()[seat].scope.side
    }

    pub(crate) fn reader(&self, side: Side) -> Reader {
        Reader { side, over: self.verdict().is_some() }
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
        let seats = (0..self.seats().len()).filter(|&seat| self.side(seat) == side);
        let deputies = || General::ALL.into_iter().map(Some).chain([None]);
        let voices = seats.flat_map(|seat| deputies().map(move |deputy| Voice { seat, side, deputy }));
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
