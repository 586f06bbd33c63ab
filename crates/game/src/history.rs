//! The record of a game, and the beats that each side is shown of it.

use crate::seats::Voice;
use crate::umpire::Said;
use crate::umpire::wire::Marking;
use crate::wire::Beat;
use linstock_core::action::Action;
use linstock_core::form::Answers;
use linstock_core::log::{Event, EventKind};
use linstock_core::plans::{Intention, Plans};
use linstock_core::scenario::Scenario;
use linstock_core::view::{Clock, Dispatch, Token};
use linstock_core::{Side, UnitId};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum Deed {
    /// The table is laid.
    Opening,
    /// The rules do something by themselves.
    Step,
    Act {
        voice: Voice,
        by_hand: bool,
        action: Action,
    },
    /// `Done`, held back because an ally has yet to say it.
    Pass {
        voice: Voice,
        by_hand: bool,
    },
    /// A general settles what his commands are to do this turn.
    Plan {
        voice: Voice,
        plans: Plans,
        intentions: Vec<Intention>,
    },
    /// Marks where the game was taken back to.
    Rewind,
    /// The umpire calls time.
    Stop,
}

impl Deed {
    pub fn voice(&self) -> Option<Voice> {
        match self {
            Deed::Act { voice, .. } | Deed::Pass { voice, .. } | Deed::Plan { voice, .. } => Some(*voice),
            Deed::Opening | Deed::Step | Deed::Rewind | Deed::Stop => None,
        }
    }

    pub fn by_hand(&self) -> bool {
        matches!(self, Deed::Act { by_hand: true, .. } | Deed::Pass { by_hand: true, .. })
    }
}

/// A deed and all that came of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Record {
    pub deed: Deed,
    pub clock: Clock,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dice: Vec<u8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub answers: Vec<Answers>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Event>,
    /// What the first side saw change.
    #[serde(default, skip_serializing_if = "Changes::is_empty")]
    pub changes: Changes,
    /// What the second side saw change, if that was different.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub second_changes: Option<Changes>,
    /// The sides that learned something by it, and so cannot undo past it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reveals: Vec<Side>,
    /// What an umpire entered.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub said: Vec<Said>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub markers: Vec<Marking>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Changes {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tokens: Vec<Token>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gone: Vec<UnitId>,
}

/// The pieces that a side can see.
pub(crate) type Sight = BTreeMap<UnitId, Token>;

impl Changes {
    pub fn between(before: &Sight, after: &Sight) -> Changes {
        let changed: Vec<_> = after.values().filter(|token| before.get(&token.unit) != Some(token)).collect();
        Changes {
            // Counted first, so that a record holds no spare room.
            tokens: changed.into_iter().cloned().collect(),
            gone: before.keys().filter(|unit| !after.contains_key(unit)).copied().collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.tokens.is_empty() && self.gone.is_empty()
    }

    pub fn apply(&self, sight: &mut Sight) {
        sight.extend(self.tokens.iter().map(|token| (token.unit, token.clone())));
        for unit in &self.gone {
            sight.remove(unit);
        }
    }
}

/// Whose history it is: a side's, or with none the spectators'. Once the game is over no event is secret.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub side: Option<Side>,
    pub over: bool,
    pub names: &'a Scenario,
}

impl Reader<'_> {
    pub fn may_know(self, event: &Event) -> bool {
        self.over || event.secret.is_none() || event.secret == self.side
    }

    pub fn dispatches(self, events: &[Event]) -> Vec<Dispatch> {
        let known = events.iter().filter(|event| self.may_know(event));
        known.map(|event| Dispatch::new(event, self.names)).collect()
    }
}

impl Record {
    pub fn new(deed: Deed, clock: Clock) -> Record {
        Record {
            deed,
            clock,
            dice: Vec::new(),
            answers: Vec::new(),
            events: Vec::new(),
            changes: Changes::default(),
            second_changes: None,
            reveals: Vec::new(),
            said: Vec::new(),
            markers: Vec::new(),
        }
    }

    /// Notes how each side's sight of the table changed.
    pub fn seeing(self, before: &[Sight; 2], after: &[Sight; 2]) -> Record {
        let [changes, second] = [0, 1].map(|side| Changes::between(&before[side], &after[side]));
        Record { second_changes: (second != changes).then_some(second), changes, ..self }
    }

    pub fn changes_for(&self, side: Side) -> &Changes {
        self.second_changes.as_ref().filter(|_| side == Side::SECOND).unwrap_or(&self.changes)
    }

    /// A step that left no trace, which a replay will take again by itself.
    pub fn is_idle(&self) -> bool {
        *self == Record::new(Deed::Step, self.clock.clone())
    }

    pub fn discovers(&self) -> bool {
        self.events.iter().any(|event| event.kind == EventKind::Discovery)
    }

    /// What a reader saw change. Spectators see each piece as its enemy does.
    fn changes_seen(&self, reader: Reader) -> Cow<'_, Changes> {
        match (reader.side, &self.second_changes) {
            (Some(side), _) => Cow::Borrowed(self.changes_for(side)),
            (None, None) => Cow::Borrowed(&self.changes),
            (None, Some(_)) => {
                let mut public = Changes::default();
                for side in Side::BOTH {
                    let Changes { tokens, gone } = self.changes_for(side.enemy());
                    let owns = |unit: &&UnitId| {
                        reader.names.units.get(unit.index()).is_some_and(|it| it.side == side)
                    };
                    public.tokens.extend(tokens.iter().filter(|token| token.side == side).cloned());
                    public.gone.extend(gone.iter().filter(owns));
                }
                Cow::Owned(public)
            }
        }
    }

    pub fn is_beat(&self, reader: Reader) -> bool {
        self.deed == Deed::Opening
            || self.events.iter().any(|event| reader.may_know(event))
            || !self.changes_seen(reader).is_empty()
    }

    pub fn beat(&self, reader: Reader) -> Beat {
        let Changes { tokens, gone } = self.changes_seen(reader).into_owned();
        Beat {
            clock: self.clock.clone(),
            seat: self.deed.voice().map(|voice| voice.seat),
            by_hand: self.deed.by_hand(),
            events: reader.dispatches(&self.events),
            tokens,
            gone,
        }
    }
}
