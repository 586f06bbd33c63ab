//! One piece's card: what it is, and how it stands.

use crate::battle::Field;
use crate::book::rule;
use crate::kinds::Arm;
use crate::recipe::ByStep;
use crate::roster::{Choice, Mark, Phase, Whereabouts};
use crate::troops::{Formation, fp_words};
use crate::turn::Look;
use linstock_core::contract::Scope;
use linstock_core::text::inches;
use linstock_core::view::{Fact, Presence, Track, UnitCard};
use linstock_core::{UnitId, say};

impl Field {
    pub(super) fn card(&self, look: Look, unit: UnitId, scope: Option<&Scope>) -> UnitCard {
        let (piece, scenario) = (&self.roster[unit], &self.armies.scenario);
        let owed = scope
            .filter(|scope| piece.is_present() && scope.has(unit, scenario))
            .and_then(|scope| self.owed(scope.side).ok());
        let presence = match piece.whereabouts {
            Whereabouts::Present => Presence::Present,
            Whereabouts::Awaited => Presence::Awaited,
            Whereabouts::Lost => Presence::Lost,
        };
        let (strength, full) = self.steps_shown(unit);
        let (mut parts, mut facts) = if self.armies.is_commander(unit) {
            self.of_commander(look, unit)
        } else {
            self.of_troops(look, unit)
        };
        let arrives = scenario.unit(unit).arrives.filter(|_| presence == Presence::Awaited);
        parts.extend(arrives.map(|turn| format!("comes from turn {turn}")));
        facts.push(Fact::new("Points", self.armies.profile(unit).cost.to_string(), rule::pre_points));
        facts.extend(
            scenario
                .unit(unit)
                .unconfirmed
                .then(|| Fact::new("Numbers unconfirmed", "", rule::data_building)),
        );
        UnitCard {
            summary: parts.join(" · "),
            facts,
            tracks: self.executions(look, unit).into_iter().collect(),
            actions: owed.map(|owed| self.choices(look, unit, owed)).unwrap_or_default(),
            movable: self.table.map.is_some() && owed.is_some_and(|owed| self.is_movable(look, unit, owed)),
            ..UnitCard::new(scenario, unit, presence, strength, full)
        }
    }

    /// Its steps, and those that it began with. A commander has none to show.
    pub(super) fn steps_shown(&self, unit: UnitId) -> (u16, u16) {
        let steps = [self.roster[unit].state.steps, self.armies.profile(unit).troops.values.steps];
        if self.armies.is_commander(unit) { (0, 0) } else { steps.map(u16::from).into() }
    }

    fn is_movable(&self, look: Look, unit: UnitId, owed: Choice) -> bool {
        match owed {
            Choice::Deploy(_) => look.has(unit, Mark::Placing),
            Choice::Command(_) if self.armies.is_commander(unit) => look.may_spend(unit).is_ok(),
            Choice::Command(_) => look.may_order(unit).is_ok(),
            Choice::Free(_) => look.is_free(unit),
            Choice::Close(_) => !self.armies.is_commander(unit) && look.could_close(unit),
            Choice::React(_) | Choice::Aim(_) => false,
        }
    }

    fn executions(&self, look: Look, leader: UnitId) -> Option<Track> {
        let in_play = self.roster.phase == Phase::Orders && self.armies.is_commander(leader);
        let left = if look.may_use(leader).is_ok() || look.is_fresh(leader) {
            look.executions_left(leader)
        } else {
            0
        };
        (in_play && self.roster[leader].is_present()).then(|| Track {
            group: "This turn".to_owned(),
            label: "OE left".to_owned(),
            value: left.into(),
            limit: look.executions(leader).into(),
            colour: None,
            rule: rule::cmd_oe.0.to_owned(),
        })
    }

    fn of_commander(&self, look: Look, leader: UnitId) -> (Vec<String>, Vec<Fact>) {
        let (piece, ratings, terms) = (&self.roster[leader], look.ratings(leader), &look.book().cmd_actions);
        let mut parts =
            vec![if look.chief(leader) == leader { "commander-in-chief" } else { "general" }.to_owned()];
        parts.extend((piece.replaced > 0).then(|| "replaced by an aide".to_owned()));
        parts.extend(piece.with.map(|host| self.words(say!("with {}", host))));
        let mut facts = vec![
            Fact::new("Leadership", ratings.leadership.to_string(), rule::cmd_ratings),
            Fact::new("Initiative", ratings.initiative.to_string(), rule::cmd_ratings),
            Fact::new("Ride", inches(look.book().inches(terms.ride)), rule::cmd_actions),
        ];
        facts.extend(
            self.armies.profile(leader).monarch.then(|| Fact::new("Monarch", "", rule::army_command)),
        );
        (parts, facts)
    }

    fn of_troops(&self, look: Look, unit: UnitId) -> (Vec<String>, Vec<Fact>) {
        let (book, troops) = (look.book(), look.troops(unit));
        let (values, state, distance) = (troops.values, troops.state, |paces| inches(book.inches(paces)));
        let mut parts = vec![format!("{} {}", troops.quality.words(), troops.kind.words())];
        let formation = match state.formation {
            _ if state.is_fleeing() => "fleeing",
            Formation::Line if troops.arm() == Arm::Guns => "unlimbered",
            formation => ["in line", "in column", "skirmishing", "limbered"][formation as usize],
        };
        let notes = [(true, formation), (state.afoot, "dismounted"), (state.is_disordered(), "disordered")];
        parts.extend(
            notes
                .into_iter()
                .filter(|note| note.0 && self.roster[unit].is_present())
                .map(|note| note.1.to_owned()),
        );
        let listed = |all: ByStep, now: Option<u8>| {
            let listed =
                all[..values.steps.into()].iter().map(|&value| fp_words(value)).collect::<Vec<_>>().join("/");
            now.filter(|&now| now != all[0])
                .map_or(listed.clone(), |now| format!("{listed}, now {}", fp_words(now)))
        };
        let fp = values
            .fp
            .map(|fp| format!("{} within {}", listed(fp, troops.fp(false).ok()), distance(values.range)));
        let long = values.long.map(|(fp, range)| format!("{} within {}", fp_words(fp), distance(range)));
        let frontage = if troops.arm() == Arm::Horse { rule::unit_frontage } else { troops.table() };
        let mut facts = vec![
            Fact::new("Type", troops.kind.letters(), troops.kind.rule()),
            Fact::new("Quality", troops.quality.words(), rule::tq_grades),
            Fact::new("FP", fp.unwrap_or_else(|| "none".to_owned()), troops.table()),
        ];
        facts.extend(long.map(|long| Fact::new("Long FP", long, troops.table())));
        facts.extend([
            Fact::new("CC", listed(values.cc, Some(troops.cc())), troops.table()),
            Fact::new("Move", distance(troops.rate(book)), rule::move_rates),
            Fact::new("Frontage", distance(values.frontage), frontage),
        ]);
        facts.extend(troops.codes.iter().map(|code| Fact::new(code.words(), "", code.rule())));
        facts.extend(
            self.roster[unit]
                .horseless
                .then(|| Fact::new("Has lost its horses", "", rule::code_dragoons_flee)),
        );
        (parts, facts)
    }
}
