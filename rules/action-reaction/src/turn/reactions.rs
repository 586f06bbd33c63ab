//! The reaction die, and the officers' attempt to overrule it.

use super::{Look, Referee, allowed};
use crate::book::rule;
use crate::procedures::nerve::{Reaction, Will, overrule, reaction};
use crate::roster::{Choice, Provoked, Shot, Task};
use linstock_core::form::{Answers, Field, Form};
use linstock_core::log::EventKind;
use linstock_core::{Asked, Refusal, UnitId, say};

pub const WILL: &str = "will";

/// Reads an answer. Every will is taken, offered or not, so that a standing answer always fits.
pub fn will(values: &Answers) -> Result<Will, Refusal> {
    let form = Form::new("", vec![Field::word(WILL, "", &Will::ALL.map(Will::id))]);
    let given = form.fill(values).map_err(|problem| Refusal::malformed(problem.to_string()))?;
    Ok(Will::named(given.word(WILL)).unwrap_or(Will::Fire))
}

impl Provoked {
    /// The heading of its standing answer.
    pub fn routine(&self) -> &'static str {
        match () {
            _ if self.charged => "When a regiment is charged",
            _ if self.charging => "When a charging regiment is hit",
            _ => "When a regiment is hit by a volley",
        }
    }

    pub fn wanted(&self, will: Will) -> Reaction {
        will.wants(self.shown, self.can_fire, self.red)
    }

    /// The answers that differ, the usual one first. Of two that come to the same, the better standing answer stays.
    pub fn wills(&self) -> impl Iterator<Item = Will> {
        let end = |will: Will| match self.wanted(will) {
            Reaction::Prone if self.prone => Reaction::Nothing,
            wanted => wanted,
        };
        let preferred = [Will::Fire, Will::Accept, Will::Hold, Will::Prone, Will::Withdraw];
        Will::ALL
            .into_iter()
            .filter(move |&will| preferred.into_iter().find(|&it| end(it) == end(will)) == Some(will))
    }

    pub fn return_fire(&self) -> Option<Shot> {
        self.lie.map(|lie| Shot { firer: self.unit, target: self.by, round: None, lie, reacting: true })
    }
}

impl Look<'_> {
    pub fn reaction_form(self, provoked: &Provoked) -> Form {
        let pattern = match provoked.charged {
            true => "{} is charged by {}, and the die says {}. What do its officers order?",
            false => "{} is hit by {}, and the die says {}. What do its officers order?",
        };
        let title = say!(pattern, provoked.unit, provoked.by, provoked.shown.face());
        let label = |will| match will {
            Will::Fire if provoked.can_fire => "Return fire",
            Will::Fire if provoked.charging => "Press on",
            Will::Fire => "Stand fast, and fire when it can",
            Will::Hold => "Stand and hold fire",
            Will::Prone => "Lie down",
            Will::Withdraw => "Withdraw",
            Will::Accept => "Let the die stand",
        };
        let field =
            Field::choice(WILL, "Its officers try to", provoked.wills().map(|will| (will.id(), label(will))));
        Form {
            rule: Some(rule::react_override.as_str().to_owned()),
            ..Form::new(title.words(Some(&self.armies.scenario)), vec![field])
        }
    }
}

impl Referee<'_, '_> {
    pub(super) fn react_to_fire(&mut self, unit: UnitId, firer: UnitId, counter: bool) -> Asked<()> {
        let piece = self.roster[unit];
        if !piece.is_present() || !piece.troops.is_steady() {
            return Ok(());
        }
        let charging = self.roster.charge.as_ref().is_some_and(|charge| charge.charger == unit);
        let shot = match piece.now.replied || charging {
            true => None,
            false => allowed(self.look().shot(unit, firer, None, true))?.ok(),
        };
        if counter {
            self.play.log.note(rule::react_counter, || say!("Return fire provokes a reaction in its turn"));
        }
        let lie = shot.map(|shot| shot.lie);
        self.provoke(
            Provoked {
                unit,
                by: firer,
                shown: Reaction::Nothing,
                charged: false,
                charging,
                prone: piece.troops.prone,
                red: piece.troops.red.is_some(),
                can_fire: lie.is_some(),
                lie,
            },
            false,
        )
    }

    /// Rolls the die, and asks the owner unless there is no officer to overrule it.
    pub(super) fn provoke(&mut self, provoked: Provoked, yell: bool) -> Asked<()> {
        let (unit, party) = (provoked.unit, self.look().party(provoked.unit));
        let shown = reaction(self.book, &party, yell, provoked.can_fire, self.play)?;
        self.tell(EventKind::Test, rule::react_d12, || {
            say!("The reaction die for {} says {}", unit, shown.face())
        });
        let provoked = Provoked { shown, ..provoked };
        if party.officer_count() == 0 {
            return self.answer_reaction(provoked, Will::Accept);
        }
        self.roster.then([Task::Decide(Choice::Override(provoked))]);
        Ok(())
    }

    pub(super) fn answer_reaction(&mut self, provoked: Provoked, will: Will) -> Asked<()> {
        let Provoked { unit, shown, .. } = provoked;
        let (party, wanted) = (self.look().party(unit), provoked.wanted(will));
        let done = overrule(self.book, &party, party.officer_count(), shown, wanted, self.play)?;
        if wanted != shown && party.officer_count() > 0 {
            let steady = if provoked.charging { "press on" } else { "stand fast" };
            let order = [steady, "return fire", "lie down", "withdraw", "retreat"][wanted as usize];
            let pattern =
                if done == wanted { "{} obeys the order to {}" } else { "{} ignores the order to {}" };
            self.tell(EventKind::Test, rule::react_override, || say!(pattern, unit, order));
        }
        match (done.recoil(), &mut self.roster.charge) {
            (Some(result), _) => return self.recoil(unit, result),
            _ if done != Reaction::Fire => {}
            (_, Some(charge)) if provoked.charged => charge.awaited = true,
            _ => self.roster.then(provoked.return_fire().map(|shot| Task::Fire(shot, None))),
        }
        Ok(())
    }
}
