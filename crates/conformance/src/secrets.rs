//! Secrets must hold. A game is played beside twins that differ from it only in what one side did in secret.
//! Until a discovery tells the other side something different, it must get the same view, history, previews,
//! odds and refusals from each, and its general must give the same orders.

use crate::mangle::{Mangler, pick};
use crate::{Checked, ensure};
use linstock_core::action::{Action, Drag, Intent};
use linstock_core::contract::{Shelf, Status};
use linstock_core::dice::Seeded;
use linstock_core::view::Choice;
use linstock_core::{Point, Source, UnitId};
use linstock_game::{Game, Terms};
use serde_json::{Value, json};

/// How many twins are kept from before a discovery, and how many more may be waiting for one.
const KEPT: usize = 3;
const WAITING: usize = 40;
const PROBES: usize = 3;

/// How much there was to check.
#[derive(Clone, Copy, Debug, Default)]
pub struct Twins {
    pub made: usize,
    /// Those whose secret was still kept after some other had been told.
    pub outlived: usize,
}

struct Twin {
    game: Game,
    /// The seat that must not be able to tell, and what was done behind its back.
    seat: usize,
    secret: String,
    outlived: bool,
}

struct Family {
    game: Game,
    twins: Vec<Twin>,
    whim: Seeded,
    count: Twins,
}

/// Plays so many games of a scenario as twins, for a rule set to show that it had secrets to keep.
///
/// # Panics
/// If one leaks.
pub fn secrets(shelf: Shelf, scenario: &Source, games: u64) -> Twins {
    (0..games).fold(Twins::default(), |sum, number| {
        let one =
            twin_games(shelf, scenario, number).unwrap_or_else(|fault| panic!("game {number}: {fault}"));
        Twins { made: sum.made + one.made, outlived: sum.outlived + one.outlived }
    })
}

pub(crate) fn twin_games(shelf: Shelf, scenario: &Source, number: u64) -> Result<Twins, String> {
    let mut terms = Terms::new(scenario.clone(), ["human"; 2], number);
    terms.staging.free_deployment = number % 8 < 4;
    let game = Game::new(shelf, terms).map_err(|problem| problem.to_string())?;
    let whim = Seeded::aside(number, u64::MAX - 2);
    let mut family = Family { game, twins: Vec::new(), whim, count: Twins::default() };
    while family.game.verdict().is_none() {
        let owing: Vec<usize> = (0..2).filter(|&seat| family.game.decision(seat).is_some()).collect();
        ensure!(!owing.is_empty(), "nobody has a decision");
        let (seat, known) = (*pick(&owing, &mut family.whim), family.game.discoveries());
        for action in family.game.hint(seat) {
            family.act(seat, &action)?;
            if family.game.discoveries() > known {
                break;
            }
        }
    }
    Ok(family.count)
}

fn after(game: &Game, seat: usize, action: &Action) -> Result<Game, String> {
    let mut game = game.clone();
    game.act(seat, game.seq(seat), action).map_err(|denial| denial.to_string())?;
    Ok(game)
}

/// Whether a step from one game to the next was sealed, or told only to the side that took it.
fn was_secret(before: &Game, after: &Game, seat: usize) -> bool {
    let told = |game: &Game, seat| {
        game.history(seat, 0, 0).beats.iter().map(|beat| beat.events.len()).sum::<usize>()
    };
    let sealed = before.battle().status() == Status::Waiting([true, true])
        && before.battle().clock() == after.battle().clock()
        && after.discoveries() == before.discoveries();
    sealed || (told(after, seat) > told(before, seat) && told(after, 1 - seat) == told(before, 1 - seat))
}

/// All that a seat is shown without asking. That the enemy is doing something is no secret.
fn shown(game: &Game, seat: usize) -> Value {
    let mut state = json!(game.state(seat));
    (state["version"], state["can_undo"]) = (Value::Null, Value::Null);
    state
}

impl Family {
    fn act(&mut self, seat: usize, action: &Action) -> Checked {
        let next = after(&self.game, seat, action)
            .map_err(|why| format!("the hint {action:?} is refused: {why}"))?;
        let mut instead = self.beget(seat, action, &next);
        let before = std::mem::replace(&mut self.game, next);
        for mut twin in std::mem::take(&mut self.twins) {
            let (known, leak) = (twin.game.discoveries(), |how| format!("{} leaks: {how}", twin.secret));
            // A secret roll must not change how the open ones fall.
            twin.game.follow_dice(&before);
            twin.game = match after(&twin.game, seat, action) {
                Ok(game) => game,
                Err(why) if seat == twin.seat => return Err(leak(format!("{action:?} is refused: {why}"))),
                Err(_) => continue,
            };
            if self.game.discoveries() > before.discoveries() || twin.game.discoveries() > known {
                let kept = self.twins.iter().filter(|twin| twin.outlived).count();
                if kept == KEPT || twin.game.history(twin.seat, 0, 0) != self.game.history(twin.seat, 0, 0) {
                    continue;
                }
                self.count.outlived += usize::from(!std::mem::replace(&mut twin.outlived, true));
            }
            self.twins.push(twin);
        }
        self.twins.append(&mut instead);
        self.twins.retain(|twin| twin.game.verdict().is_none() && self.game.verdict().is_none());
        for seat in 0..2 {
            let (side, view) = (
                self.game.seats()[seat].scope.side,
                self.game.battle().seen_by(Some(self.game.seats()[seat].scope.side)),
            );
            ensure!(
                view.tokens().iter().all(|token| !token.hidden || token.side == side),
                "a hidden enemy is shown"
            );
        }
        // The oldest are compared at every step, and one of the rest.
        let (count, other) = (self.twins.len(), self.whim.below(self.twins.len()));
        (0..count).filter(|&nth| nth < KEPT || nth == other).try_for_each(|nth| {
            self.compare(nth)
                .map_err(|what| format!("{} leaks into {what}, after {action:?}", self.twins[nth].secret))
        })
    }

    /// Makes twins in which a side does something else in secret. Those that do it before `action` join the
    /// family now; those that do it instead are returned.
    fn beget(&mut self, seat: usize, action: &Action, next: &Game) -> Vec<Twin> {
        let (game, mut instead) = (self.game.clone(), Vec::new());
        let tokens = game.battle().seen_by(Some(game.seats()[seat].scope.side)).tokens();
        let sealed = game.battle().status() == Status::Waiting([true, true]);
        let last_chance = matches!(action, Action::Done | Action::Answer { .. });
        if !last_chance || !(sealed || tokens.iter().any(|token| token.hidden)) {
            return instead;
        }
        let state = game.state(seat);
        let nudges = tokens.iter().filter(|token| token.hidden || sealed).filter_map(|token| {
            let to = token.pose.at() + Point::toward(self.whim.below(360) as f64) * 1.5;
            let drag = Drag { units: vec![token.unit], to, facing: None, onto: None, exact: true };
            game.preview(seat, &Intent::Drag(drag)).ok()?.action
        });
        let mut others: Vec<Action> = nudges.collect();
        others.extend(state.decision.into_iter().flat_map(|decision| decision.suggestions));
        others.extend(state.view.units.into_iter().flat_map(|unit| Choice::legal(unit.actions).take(1)));
        for other in others.iter().filter(|&other| other != action) {
            let Some(changed) = after(&game, seat, other).ok().filter(|it| was_secret(&game, it, seat))
            else {
                continue;
            };
            let status = changed.battle().status();
            let twin =
                Twin { game: changed, seat: 1 - seat, secret: json!(other).to_string(), outlived: false };
            match () {
                _ if self.twins.len() + instead.len() >= KEPT + WAITING => break,
                _ if status == game.battle().status() => self.twins.push(twin),
                _ if status == next.battle().status() && was_secret(&game, next, seat) => instead.push(twin),
                _ => continue,
            }
            self.count.made += 1;
        }
        instead
    }

    /// The error names what differs.
    fn compare(&mut self, nth: usize) -> Checked {
        let (games, seat) = ([&self.game, &self.twins[nth].game], self.twins[nth].seat);
        let same = |what: &str, read: &dyn Fn(&Game) -> Value| {
            let [one, other] = games.map(read);
            if one == other { Ok(()) } else { Err(format!("{what}{}", difference(&one, &other))) }
        };
        same("the view", &|game| shown(game, seat))?;
        same("the history", &|game| json!(game.history(seat, 0, 0)))?;
        same("the general's orders", &|game| json!(game.hint(seat)))?;
        let (state, scenario) = (self.game.state(seat), self.game.scenario());
        let mut models = state.decision.map_or(vec![Action::Done], |decision| decision.suggestions);
        models.extend(
            state.view.units.iter().flat_map(|unit| &unit.actions).map(|choice| choice.action.clone()),
        );
        for _ in 0..PROBES.min(state.view.tokens.len()) {
            let (model, other) =
                (pick(&models, &mut self.whim).clone(), UnitId(self.whim.below(scenario.units.len()) as u16));
            let mut mangler = Mangler { scenario, whim: &mut self.whim };
            let (drag, mangled) = (mangler.drag(&state.view), mangler.mangle(model.clone()));
            for [one, other] in [[drag.units[0], other], [other, drag.units[0]]] {
                same("an inspection", &|game| json!(game.inspect(seat, one, Some(other)).ok()))?;
            }
            let drag = Intent::Drag(drag);
            let dragged = self.game.preview(seat, &drag).ok().and_then(|preview| preview.action);
            same("a drag's preview", &|game| json!(game.preview(seat, &drag).ok()))?;
            for action in [model, mangled].into_iter().chain(dragged) {
                same(&format!("the refusal of {}", json!(action)), &|game| {
                    json!(after(game, seat, &action).err())
                })?;
                let intent = Intent::Action { action };
                same("an action's preview", &|game| json!(game.preview(seat, &intent).ok()))?;
            }
        }
        Ok(())
    }
}

/// The path to the first place where two values differ, and what each has there.
pub(crate) fn difference(one: &Value, other: &Value) -> String {
    let inner = match (one, other) {
        (Value::Object(a), Value::Object(b)) => {
            a.iter().find_map(|(key, a)| Some((key.clone(), a, b.get(key).filter(|b| a != *b)?)))
        }
        (Value::Array(a), Value::Array(b)) => a
            .iter()
            .zip(b)
            .enumerate()
            .find(|(_, (a, b))| a != b)
            .map(|(nth, (a, b))| (nth.to_string(), a, b)),
        _ => None,
    };
    inner.map_or_else(|| format!(" ({one} or {other})"), |(key, a, b)| format!(".{key}{}", difference(a, b)))
}
