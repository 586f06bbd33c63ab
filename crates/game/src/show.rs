//! What a seat is shown. All of it starts from the battle as the seat's side sees it.

use crate::denial::Denial;
use crate::game::Game;
use crate::plans::Progress;
use crate::seats::Chair;
use crate::wire::{Beats, GameState, Holder, Intended, SeatView};
use linstock_bout::orders;
use linstock_core::action::{Action, Intent};
use linstock_core::contract::{Battle, General, Status};
use linstock_core::dice::Seeded;
use linstock_core::log::Log;
use linstock_core::plans::{Intention, Plans};
use linstock_core::view::{Decision, Inspection, Preview, Remark, Tone};
use linstock_core::{Play, Side, UnitId};

impl Game {
    pub fn state(&self, holder: impl Into<Holder>) -> GameState {
        let (holder, no_chair) = (holder.into(), Chair::default());
        let (side, result) = (self.side_of(holder), self.verdict());
        let chair = holder.seat().map_or(&no_chair, |seat| &self.ledger.chairs[seat]);
        // At a real table the desk does the asking.
        let player = holder.seat().filter(|_| !self.is_umpired());
        let (decision, on_trust) = (player.and_then(|seat| self.decision(seat)), self.is_trusted(holder));
        let scope = holder.seat().map(|seat| self.scope(self.own_voice(seat)));
        let mut view = self.known_to(holder).view(scope.as_ref());
        // The battle cannot know that this seat is waiting for dice, a deputy or an ally.
        if decision.is_none() || self.wait.is_some() {
            for unit in &mut view.units {
                unit.movable = false;
                unit.actions.retain(|choice| choice.refusal.is_some());
            }
        }
        GameState {
            seq: chair.seq,
            view,
            decision,
            version: self.version_for(holder),
            seat: holder.seat(),
            seats: self.seat_views(),
            dice: player.and_then(|seat| self.dice_request(seat)),
            can_undo: player.is_some_and(|seat| self.undo_point(seat).is_some()),
            can_rewind: player.is_some_and(|seat| self.can_rewind(self.side(seat))),
            can_override: on_trust && self.wait.is_none() && result.is_none(),
            shared: self.is_shared(),
            seed_chosen: self.setup.seed_chosen,
            proposal: self.proposal(holder),
            result,
            beats: self.beat_count(side),
            cuts: self.edition(side).cuts.len(),
            typed_dice: chair.typed_dice,
            standing: chair.standing.clone(),
            delegated: chair.delegated.clone(),
            intentions: self.worded(side.map(|side| self.intentions(side)).unwrap_or_default()),
            secrets: self.setup.hot_seat && self.keeps_secrets(),
            stalled: self.stalled.clone(),
        }
    }

    /// The battle as a holder may see it. Only an umpire sees it whole.
    pub(crate) fn known_to(&self, holder: Holder) -> Box<dyn Battle> {
        if holder == Holder::Umpire {
            self.battle().fork()
        } else {
            self.battle().seen_by(self.side_of(holder))
        }
    }

    pub fn may_read_briefing(&self, holder: Holder, of: Side) -> bool {
        self.is_trusted(holder) || self.side_of(holder) == Some(of) || self.verdict().is_some()
    }

    /// Whether a holder may set the rules aside.
    fn is_trusted(&self, holder: Holder) -> bool {
        holder == Holder::Umpire || (holder.seat().is_some() && !self.is_shared() && !self.is_umpired())
    }

    /// Whether a side knows, or is about to decide, something that the other may not see.
    pub(crate) fn keeps_secrets(&self) -> bool {
        let sealed = self.now.round.sealed || self.battle().status() == Status::Waiting([true, true]);
        let [first, second] = Side::BOTH.map(|side| self.seen_by(side).snapshot());
        self.verdict().is_none() && (sealed || first != second)
    }

    pub fn seat_views(&self) -> Vec<SeatView> {
        let awaited: Vec<usize> = match &self.wait {
            Some(wait) if self.is_umpired() => self.asked_by(wait),
            Some(wait) => vec![wait.seat],
            None => {
                Side::BOTH.into_iter().flat_map(|side| self.owing(side)).map(|voice| voice.seat).collect()
            }
        };
        let views = self.seats().iter().enumerate().map(|(index, seat)| SeatView {
            side: seat.scope.side,
            commands: seat.scope.commands.clone(),
            general: seat.general,
            awaited: awaited.contains(&index),
        });
        views.collect()
    }

    /// What is wanted of a human now. His deputies act first.
    pub fn decision(&self, seat: usize) -> Option<Decision> {
        if let Some(wait) = &self.wait {
            return (wait.seat == seat).then(|| wait.decision(self.scenario()));
        }
        let voice = self.own_voice(seat);
        if self.general(voice).is_some()
            || self.owing(voice.side).iter().find(|one| one.seat == seat)? != &voice
        {
            return None;
        }
        self.seen_by(voice.side).decision(&self.scope(voice))
    }

    pub(crate) fn beat_count(&self, side: Option<Side>) -> usize {
        let reader = self.reader(side);
        self.records.iter().filter(|record| record.is_beat(reader)).count()
    }

    /// What is new to somebody who held `from` beats when there had been `cuts` cuts.
    pub fn history(&self, holder: impl Into<Holder>, from: usize, cuts: usize) -> Beats {
        let reader = self.reader(self.side_of(holder.into()));
        let all_cuts = &self.edition(reader.side).cuts;
        let from =
            all_cuts.iter().skip(cuts).copied().fold(from.min(self.beat_count(reader.side)), usize::min);
        let beats = self.records.iter().filter(|record| record.is_beat(reader)).skip(from);
        Beats { from, cuts: all_cuts.len(), beats: beats.map(|record| record.beat(reader)).collect() }
    }

    pub fn preview(&self, seat: usize, intent: &Intent) -> Result<Preview, Denial> {
        match intent {
            Intent::Action { action } => self.check_sense(action)?,
            Intent::Drag(drag)
                if drag.units.is_empty() || drag.facing.is_some_and(|to| to.abs() > 3600.0) =>
            {
                return Err(Denial::Malformed("Drag at least one unit, to a facing in degrees.".to_owned()));
            }
            Intent::Drag(drag) => self.check_exist(drag.units.iter().copied().chain(drag.onto))?,
        }
        let voice = self.own_voice(seat);
        let mut preview = self.seen_by(voice.side).preview(&self.scope(voice), intent);
        if preview.action.is_some() && !self.owing(voice.side).contains(&voice) {
            let text = "That is not yours to decide just now.".to_owned();
            preview.refusal = Some(Remark { text, rule: None, tone: Tone::Bad });
            (preview.action, preview.prompt) = (None, None);
        }
        Ok(preview)
    }

    /// Previews actions one after another, on a copy of the battle and with dice that are not the game's.
    pub fn rehearse(&self, seat: usize, actions: &[Action]) -> Vec<Preview> {
        let scope = self.scope(self.own_voice(seat));
        let (mut battle, mut dice, mut log) = (self.seen_by(scope.side), Seeded::new(0), Log::silent());
        let mut on_course = self.wait.is_none();
        let preview = |action: &Action| {
            if !on_course {
                return Preview::default();
            }
            let preview = battle.preview(&scope, &Intent::Action { action: action.clone() });
            on_course = battle.act(scope.side, action, &mut Play::new(&mut dice, &mut log)).is_ok();
            preview
        };
        actions.iter().map(preview).collect()
    }

    pub fn inspect(
        &self,
        holder: impl Into<Holder>,
        unit: UnitId,
        other: Option<UnitId>,
    ) -> Result<Inspection, Denial> {
        self.check_exist(other.into_iter().chain([unit]))?;
        let holder = holder.into();
        let inspection = self.known_to(holder).inspect(unit, other);
        Ok(Inspection { mend: inspection.mend.filter(|_| self.is_trusted(holder)), ..inspection })
    }

    /// What the `regular` general would do next in a human's place.
    pub fn hint(&self, seat: usize) -> Vec<Action> {
        self.orders_for(seat, &Plans::default())
    }

    /// What `veteran` would do next in a human's place, and why.
    pub fn veterans_hint(&self, seat: usize, progress: Progress) -> (Vec<Action>, Vec<Intended>) {
        if self.decision(seat).is_none() || self.wait.is_some() {
            return (self.hint(seat), Vec::new());
        }
        let scope = self.scope(self.own_voice(seat));
        let plans = self.counsel(&scope, progress);
        (self.orders_for(seat, &plans), self.worded(self.intended(&scope, &plans)))
    }

    fn orders_for(&self, seat: usize, plans: &Plans) -> Vec<Action> {
        match self.decision(seat) {
            None => Vec::new(),
            Some(decision) if self.wait.is_some() => decision.suggestions,
            Some(_) => orders(self.battle(), &self.scope(self.own_voice(seat)), General::Regular, plans),
        }
    }

    fn worded(&self, intentions: Vec<Intention>) -> Vec<Intended> {
        let word = |it: Intention| Intended {
            command: it.command,
            text: it.words(self.scenario()).words(Some(self.scenario())),
        };
        intentions.into_iter().map(word).collect()
    }
}
