//! The battle in the client's vocabulary. This is all that the browser needs to play it.

use crate::battle::Field;
use crate::book::rule;
use crate::turn::{FIRE, Look};
use linstock_core::UnitId;
use linstock_core::action::Action;
use linstock_core::contract::{Battle, Scope};
use linstock_core::form::{self, Form};
use linstock_core::view::{
    Choice, Decision, DecisionKind, Inspection, Presence, Remark, Standing, Tone, UnitCard, View, Zone,
    ZoneKind,
};
use linstock_field::zones::arc_of_fire;

pub const PHASE: &str = "March or fire";

impl Look<'_> {
    /// One for each enemy, disabled with its reason if there is no shot.
    pub fn shots(self, unit: UnitId) -> Vec<Choice> {
        let scenario = &self.armies.scenario;
        let choice = |target| {
            let refusal = self.volley(unit, target).err().and_then(|halt| Remark::objection(halt, scenario));
            let label = format!("Fire at {}", scenario.unit(target).name);
            Choice::new(label, Action::order(FIRE, unit, Some(target)), rule::fire, refusal)
        };
        self.present(self.side(unit).enemy()).map(choice).collect()
    }

    pub fn ready(self, scope: &Scope) -> Vec<UnitId> {
        let ready = |&unit: &UnitId| scope.has(unit, &self.armies.scenario) && self.may_act(unit).is_ok();
        self.present(scope.side).filter(ready).collect()
    }
}

impl Field {
    pub fn decide(&self, scope: &Scope) -> Option<Decision> {
        self.looking(|look| {
            look.owes(scope.side).ok()?;
            let ready = look.ready(scope);
            let mut decision =
                Decision::new(DecisionKind::Move, "March or fire with each company.", &ready, "End turn");
            decision.suggestions.splice(..0, ready.iter().flat_map(|&unit| Choice::legal(look.shots(unit))));
            Some(decision)
        })
    }

    pub fn show(&self, scope: Option<&Scope>) -> View {
        self.looking(|look| {
            let (scenario, ready) =
                (&self.armies.scenario, scope.map(|scope| look.ready(scope)).unwrap_or_default());
            let card = |unit: UnitId| {
                let (company, movable) = (look.company(unit), ready.contains(&unit));
                let presence = match company.strength {
                    0 => Presence::Lost,
                    _ if company.awaited => Presence::Awaited,
                    _ => Presence::Present,
                };
                let card =
                    UnitCard::new(scenario, unit, presence, company.strength, self.armies.full[unit.index()]);
                UnitCard { movable, actions: if movable { look.shots(unit) } else { Vec::new() }, ..card }
            };
            let [first, second] = look.losses().map(|share| (share * 100.0).round());
            let terms =
                Remark::new(Tone::Plain, rule::victory, "Each side scores the enemy's losses, in per cent");
            let objectives = vec![None; scenario.objectives.len()];
            View {
                clock: self.clock(),
                phases: vec![PHASE.into()],
                conditions: Vec::new(),
                tokens: self.tokens(),
                units: UnitId::all(scenario.units.len()).map(card).collect(),
                meters: Vec::new(),
                cards: Vec::new(),
                zones: Vec::new(),
                arrows: Vec::new(),
                standing: Standing { scores: [second, first], objectives, remarks: vec![terms] },
            }
        })
    }

    pub fn mend_form(&self, unit: UnitId) -> Option<Form> {
        let (company, full) = (self.roster.companies[unit.index()], self.armies.full[unit.index()]);
        let strength = form::Field::whole("strength", "Strength", company.strength.into(), 1, full.into());
        company.is_present().then(|| Form::new("Override", vec![strength]))
    }

    pub fn examine(&self, unit: UnitId, other: Option<UnitId>) -> Inspection {
        let mut inspection = Inspection { mend: self.mend_form(unit), ..Inspection::default() };
        let Some(map) = self.table.map.as_ref().filter(|map| map.has(unit)) else { return inspection };
        let fire = &self.armies.book.fire;
        let outline = arc_of_fire(map.rect(unit), fire.arc, fire.range);
        inspection.zones.push(Zone { kind: ZoneKind::Range, label: "Range".into(), outline });
        let missed = other.and_then(|other| self.looking(|look| look.volley(unit, other)).err());
        inspection.remarks.extend(missed.and_then(|halt| Remark::objection(halt, &self.armies.scenario)));
        inspection
    }
}
