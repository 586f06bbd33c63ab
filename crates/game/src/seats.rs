//! Who leads what.

use crate::wire::{CommandRef, Delegation, Players, Share, StandingAnswer};
use linstock_core::contract::{General, Scope};
use linstock_core::scenario::Scenario;
use linstock_core::{CommandId, Problem, Side};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A player's place in a game: a side, or some of its commands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seat {
    pub scope: Scope,
    /// `None` for a human.
    pub general: Option<General>,
}

/// What changes about a seat during a game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Chair {
    pub seq: u64,
    /// Tells the decision that `seq` was given out for from any that replaces it.
    pub deciding: Option<String>,
    pub typed_dice: bool,
    pub standing: BTreeMap<String, StandingAnswer>,
    pub delegated: Vec<Delegation>,
}

/// One who gives orders: a seat's own player, or a general to whom he has handed commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Voice {
    pub seat: usize,
    pub side: Side,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deputy: Option<General>,
}

impl Seat {
    pub fn is_human(&self) -> bool {
        self.general.is_none()
    }

    pub fn commands(&self, scenario: &Scenario) -> Vec<CommandId> {
        self.scope.commands.clone().unwrap_or_else(|| commands_of(self.scope.side, scenario))
    }

    /// Seats for both sides, with every command in exactly one.
    pub(crate) fn allot(players: &[Players], scenario: &Scenario) -> Result<Vec<Seat>, Problem> {
        if players.len() != 2 {
            let fault = format!("`players` has {} entries", players.len());
            return Err(Problem::new(fault, "give one for each of the two sides"));
        }
        let mut seats = Vec::new();
        for (side, players) in Side::BOTH.into_iter().zip(players) {
            match players {
                Players::One(name) => seats.push(Seat { scope: Scope::whole(side), general: player(name)? }),
                Players::Several(shares) => seats.extend(share_out(side, shares, scenario)?),
            }
        }
        Ok(seats)
    }

    /// Whether these could have come from [`Seat::allot`].
    pub(crate) fn cover(seats: &[Seat], scenario: &Scenario) -> bool {
        Side::BOTH.into_iter().all(|side| {
            let own = seats.iter().filter(|seat| seat.scope.side == side);
            let mut led: Vec<CommandId> = own.flat_map(|seat| seat.commands(scenario)).collect();
            led.sort();
            led == commands_of(side, scenario)
        })
    }
}

fn commands_of(side: Side, scenario: &Scenario) -> Vec<CommandId> {
    let commands = (0..).map(CommandId).zip(&scenario.commands);
    commands.filter(|(_, command)| command.side == side).map(|(id, _)| id).collect()
}

fn player(name: &str) -> Result<Option<General>, Problem> {
    if name == "human" {
        return Ok(None);
    }
    let known = ["human"].into_iter().chain(General::ALL.map(General::id));
    General::named(name).map(Some).map_err(|_| Problem::unknown("player", name, known))
}

fn share_out(side: Side, shares: &[Share], scenario: &Scenario) -> Result<Vec<Seat>, Problem> {
    let own = commands_of(side, scenario);
    let name = |command: CommandId| scenario.commands[command.index()].name.as_str();
    let mut claims = BTreeMap::new();
    for (nth, share) in shares.iter().enumerate() {
        for wanted in share.commands.iter().flatten() {
            let (found, word) = match wanted {
                CommandRef::Id(id) => (own.iter().find(|own| *own == id), id.0.to_string()),
                CommandRef::Name(word) => (own.iter().find(|&&own| name(own) == word), word.clone()),
            };
            let &command = found.ok_or_else(|| {
                Problem::unknown("command of this side", &word, own.iter().map(|&own| name(own)))
            })?;
            if claims.insert(command, nth).is_some() {
                return Err(Problem::new(format!("`{}` is given out twice", name(command)), "name it once"));
            }
        }
    }
    let rest = shares.iter().position(|share| share.commands.is_none());
    let mut led = vec![Vec::new(); shares.len()];
    for &command in &own {
        let leader = scenario.chain(command).find_map(|above| claims.get(&above).copied()).or(rest);
        let cure = "give it to a player, or leave out one player's `commands` so that he takes the rest";
        led[leader.ok_or_else(|| Problem::new(format!("nobody leads `{}`", name(command)), cure))?]
            .push(command);
    }
    let seats = shares.iter().zip(led).map(|(share, commands)| {
        let general = player(&share.player)?;
        if commands.is_empty() {
            let fault = format!("a player of {} has no commands", scenario.sides[side.index()].name);
            return Err(Problem::new(fault, "give him some, or leave him out"));
        }
        Ok(Seat { scope: Scope { side, commands: (shares.len() > 1).then_some(commands) }, general })
    });
    seats.collect()
}
