//! What a drag or an action would come to, found by trying it on a copy of the battle.

use crate::battle::Field;
use crate::book::rule;
use crate::volley::Hits;
use linstock_core::action::{Action, Drag, Intent, Move};
use linstock_core::contract::{Battle, Scope};
use linstock_core::dice::Kindest;
use linstock_core::log::Log;
use linstock_core::odds::{Once, Procedure};
use linstock_core::view::{Forecast, Ghost, Preview, Remark};
use linstock_core::{Asked, Play, UnitId, say};
use linstock_field::planner::Short;

impl Field {
    pub fn try_out(&self, scope: &Scope, intent: &Intent, preview: &mut Preview) -> Asked<()> {
        scope.allows(intent, &self.armies.scenario, rule::turn)?;
        self.looking(|look| intent.actors().into_iter().try_for_each(|unit| look.may_act(unit)))?;
        preview.action = match intent {
            Intent::Drag(drag) => self.answer_drag(drag, preview)?,
            Intent::Action { action } => Some(action.clone()),
        };
        let Some(action) = &preview.action else { return Ok(()) };
        let (mut after, mut log) = (self.clone(), Log::brief());
        after.act(scope.side, action, &mut Play::new(&mut Kindest, &mut log))?;
        if let Action::Order { units, target: Some(target), .. } = action {
            preview.forecasts.push(self.forecast(units[0], *target)?);
        }
        let tokens = after.tokens();
        for trail in log.events.into_iter().filter_map(|event| event.trail) {
            let Some(token) = tokens.iter().find(|token| token.unit == trail.unit) else { continue };
            let distance = trail.path.windows(2).map(|pair| pair[0].at().distance(pair[1].at())).sum();
            preview.ghosts.push(Ghost { distance, ..Ghost::new(token.clone(), trail.path) });
        }
        Ok(())
    }

    fn answer_drag(&self, drag: &Drag, preview: &mut Preview) -> Asked<Option<Action>> {
        let (map, _) = self.table.dragging(drag)?;
        // There are no charges, so nothing snaps to an enemy.
        let drag = Drag { onto: None, exact: true, ..drag.clone() };
        let dragged = self.looking(|look| map.plan_drag(&drag, &look));
        if let Some((_, Short::Refused(why))) = &dragged.short {
            preview.refusal = Some(Remark::refusal(why, &self.armies.scenario));
        }
        let moves =
            Vec::from_iter(dragged.plans.into_iter().map(|(unit, plan)| Move { unit, legs: plan.legs }));
        Ok((!moves.is_empty()).then_some(Action::Move { moves }))
    }

    fn forecast(&self, unit: UnitId, target: UnitId) -> Asked<Forecast> {
        let (volley, book) = (self.looking(|look| look.volley(unit, target))?, &self.armies.book);
        let odds = Once(|play: &mut Play| volley.roll(book, play)).odds(|hits| hits.unwrap_or(Hits(0)));
        let read = |hits: Hits| (hits.to_string(), (hits.0 > 0).then_some(self.roster.active));
        let title = say!("If {} fires at {}", unit, target);
        Ok(Forecast::new((&title, &self.armies.scenario), odds, read, |log| _ = volley.draw(book, log)))
    }
}
