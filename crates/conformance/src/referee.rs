//! Plays one game through real seats, and checks what must hold from start to finish.

use crate::{Checked, ensure};
use linstock_bout::fight;
use linstock_core::action::Action;
use linstock_core::contract::{General, Shelf, Staging};
use linstock_core::dice::Seeded;
use linstock_core::log::Log;
use linstock_core::scenario::Scenario;
use linstock_core::view::Dispatch;
use linstock_core::{CommandId, Problem, Side, Source};
use linstock_game::wire::{CommandRef, Players, Share};
use linstock_game::{Advance, Game, Terms};
use std::collections::BTreeMap;

/// No unit acts this often in a turn.
const ACTS_A_UNIT_A_TURN: usize = 60;

/// `veteran` gives the same kinds of order as `regular`, and takes a hundred times as long.
const QUICK: [General; 4] = [General::Regular, General::Random, General::Rush, General::Hold];

pub struct Referee {
    shelf: Shelf,
    pub game: Game,
    /// The same game, saved and loaded along the way.
    twin: Option<Game>,
    pub whim: Seeded,
    /// What was being tried, should it panic.
    pub trying: String,
    strength: [u32; 2],
}

impl Referee {
    /// With no house rules `given`, the options are random.
    pub fn new(shelf: Shelf, source: Source, number: u64, given: Option<Source>) -> Result<Referee, Problem> {
        let mut whim = Seeded::aside(number, u64::MAX - 1);

        let plain = shelf.open(&source, &[], Staging::default())?;

        let mut house = format!("ruleset = \"{}\"\n", plain.scenario().ruleset);
        // Every fourth game is the scenario as written.
        for option in
            plain.rules().rules().iter().filter(|rule| rule.on.is_some() && !number.is_multiple_of(4))
        {
            house += &format!("[\"{}\"]\non = {}\n", option.id, whim.below(2) == 0);
        }
        let players = Side::BOTH.map(|side| players(side, number, plain.scenario(), &mut whim));
        let terms = Terms {
            scenario: source,
            house: vec![given.unwrap_or_else(|| Source::new("random options", &house))],
            staging: Staging { free_deployment: whim.below(2) == 0, no_map: false },
            players: players.into(),
            seed: number,
            seed_chosen: false,
            typed_dice: !number.is_multiple_of(2) && whim.below(3) == 0,
            hot_seat: true,
        };
        let game = Game::new(shelf, terms)?;
        Ok(Referee {
            shelf,
            strength: game.opening().strength(),
            game,
            twin: None,
            whim,
            trying: String::new(),
        })
    }

    pub fn play(&mut self) -> Checked {
        self.play_until(u16::MAX)
    }

    /// To the end, or until that turn is over.
    pub fn play_until(&mut self, last_turn: u16) -> Checked {
        let scenario = self.game.scenario();
        let limit = ACTS_A_UNIT_A_TURN * scenario.units.len() * (usize::from(scenario.turns) + 1);
        for _ in 0..limit {
            self.check_state()?;
            if self.game.verdict().is_some() {
                return self.check_end();
            } else if self.game.battle().clock().turn > last_turn {
                return Ok(());
            }
            if self.whim.below(if self.twin.is_none() { 10 } else { 150 }) == 0 {
                self.reload()?;
            }
            self.take_turn()?;
        }
        Err(format!("the game has not ended after {limit} actions"))
    }

    fn take_turn(&mut self) -> Checked {
        if self.game.awaits_computer() {
            self.trying = "a general's advice".to_owned();
            for game in self.twin.iter_mut().chain([&mut self.game]) {
                if let Advance::Slipped(fault) = game.advance() {
                    return Err(fault);
                }
            }
            return Ok(());
        }
        self.trying = "a decision".to_owned();
        let mut seats = 0..self.game.seats().len();
        let (seat, decision) =
            seats.find_map(|seat| Some((seat, self.game.decision(seat)?))).ok_or("nobody has a decision")?;
        ensure!(!decision.suggestions.is_empty(), "`{}` has no suggestion", decision.prompt);
        let mut found = if self.whim.below(4) == 0 { self.probe(seat, &decision)? } else { Vec::new() };
        let actions = match self.whim.below(4) {
            0 | 1 if !found.is_empty() => vec![found.swap_remove(self.whim.below(found.len()))],
            0 => vec![decision.suggestions[self.whim.below(decision.suggestions.len())].clone()],
            _ => {
                self.trying = "a hint".to_owned();
                self.game.hint(seat)
            }
        };
        ensure!(!actions.is_empty(), "`{}` has no hint", decision.prompt);
        let known = self.game.discoveries();
        for action in &actions {
            self.act(seat, action)?;
            if self.game.discoveries() > known {
                break;
            }
        }
        Ok(())
    }

    fn act(&mut self, seat: usize, action: &Action) -> Checked {
        // As it would come over the wire.
        self.trying = serde_json::json!(action).to_string();
        let sent: Action =
            serde_json::from_str(&self.trying).map_err(|error| format!("{}: {error}", self.trying))?;
        for game in self.twin.iter_mut().chain([&mut self.game]) {
            game.act(seat, game.seq(seat), &sent)
                .map_err(|denial| format!("{} is refused: {denial}", self.trying))?;
        }
        Ok(())
    }

    fn reload(&mut self) -> Checked {
        self.trying = "a save".to_owned();
        let save = self.twin.as_ref().unwrap_or(&self.game).save();
        let loaded =
            Game::load(self.shelf, &Source::new("the save", &save)).map_err(|problem| problem.to_string())?;
        ensure!(loaded.save() == save, "a loaded game saves differently");
        self.twin = Some(loaded);
        Ok(())
    }

    fn check_state(&mut self) -> Checked {
        ensure!(self.game.stalled().is_none(), "{}", self.game.stalled().unwrap_or_default());
        self.strength = check_battle(&self.game, self.strength)?;
        let same =
            self.twin.as_ref().is_none_or(|twin| twin.battle().tokens() == self.game.battle().tokens());
        ensure!(same, "a loaded game has parted from the one played straight through");
        Ok(())
    }

    fn check_end(&mut self) -> Checked {
        self.trying = "the end of the game".to_owned();
        let game = &self.game;
        let verdict = game.report().ok_or("there is no report")?.verdict;
        ensure!(
            verdict.losses.iter().all(|share| (0.0..=1.0).contains(share)),
            "losses are {:?}",
            verdict.losses
        );
        ensure!(verdict.turns <= game.scenario().turns, "the game ran to turn {}", verdict.turns);
        let same = self.twin.as_ref().is_none_or(|twin| twin.save() == game.save());
        ensure!(same, "a loaded game ends differently from the one played straight through");
        game.divergence().map_or(Ok(()), Err)?;

        let (story, known): (_, Vec<&str>) = (game.story(), game.battle().rules().ids().collect());
        for event in &story {
            let mut cited = event.rule.iter().chain(event.working.iter().map(|line| &line.rule));
            ensure!(
                cited.all(|rule| known.contains(&rule.as_str())),
                "`{}` cites an unknown rule",
                event.text
            );
        }
        for (seat, side) in game.seats().iter().map(|seat| seat.scope.side).enumerate() {
            let mut table = BTreeMap::new();
            for beat in game.history(seat, 0, 0).beats {
                table.extend(beat.tokens.into_iter().map(|token| (token.unit, token)));
                table.retain(|unit, _| !beat.gone.contains(unit));
            }
            let tokens = game.battle().seen_by(Some(side)).tokens();
            ensure!(
                table == tokens.into_iter().map(|one| (one.unit, one)).collect(),
                "the beats do not add up to the table"
            );
        }
        self.check_against_bout(&story)
    }

    /// Seats and history must make no difference to a battle between two generals.
    fn check_against_bout(&self, story: &[Dispatch]) -> Checked {
        let game = &self.game;
        let generals: Vec<_> = game.seats().iter().map(|seat| seat.general).collect();
        let [Some(first), Some(second)] = generals[..] else { return Ok(()) };
        let (mut battle, mut log) = (game.opening().fork(), Log::full());
        fight(battle.as_mut(), [first, second], game.seed(), &mut log).map_err(|halt| format!("{halt:?}"))?;
        ensure!(battle.snapshot() == game.battle().snapshot(), "the bout ends differently from the game");
        ensure!(
            log.events.len() == story.len(),
            "the bout tells {} events, the game {}",
            log.events.len(),
            story.len()
        );
        for (event, told) in log.events.iter().map(|event| Dispatch::new(event, game.scenario())).zip(story) {
            ensure!(event == *told, "working was left over from an earlier action or step: {event:?}");
        }
        Ok(())
    }
}

/// What must hold after any accepted action. Returns each side's strength.
pub fn check_battle(game: &Game, before: [u32; 2]) -> Result<[u32; 2], String> {
    let (faults, now) = (game.battle().audit(), game.battle().strength());
    ensure!(faults.is_empty(), "the audit finds: {}", faults.join("; "));
    ensure!(now[0] <= before[0] && now[1] <= before[1], "strength rose from {before:?} to {now:?}");
    Ok(now)
}

/// Even games are between two generals. Odd ones have a human, and sometimes allies.
fn players(side: Side, number: u64, scenario: &Scenario, whim: &mut Seeded) -> Players {
    let general = |whim: &mut Seeded| QUICK[whim.below(QUICK.len() + 1) % QUICK.len()].id();
    if number.is_multiple_of(2) {
        return Players::One(general(whim).to_owned());
    }
    let anybody = |whim: &mut Seeded| if whim.below(2) == 0 { "human" } else { general(whim) };
    let leader = if side.index() as u64 == number / 2 % 2 { "human" } else { anybody(whim) }.to_owned();
    let own = (0..).map(CommandId).zip(&scenario.commands).filter(|(_, command)| command.side == side);
    let juniors: Vec<CommandId> = own.map(|(id, _)| id).skip(1).collect();
    if juniors.is_empty() || whim.below(3) > 0 {
        return Players::One(leader);
    }
    let commands = Some(vec![CommandRef::Id(juniors[whim.below(juniors.len())])]);
    Players::Several(vec![
        Share { player: leader, commands: None },
        Share { player: anybody(whim).to_owned(), commands },
    ])
}
