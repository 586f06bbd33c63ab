//! Each of the rules' questions, as it is put to a person.

use super::Asker;
use crate::action::Leg;
use crate::form::Field;
use crate::ground::{
    Aim, Crowded, Discovery, Dressing, Facing, Fall, Flight, Footing, Ground, Heading, Measured, Miss,
    Retired, Retirement, Search, Shelter, Shot, Sight,
};
use crate::measure::Shape;
use crate::route::{Patches, Route};
use crate::terrain::{FeatureId, Terrain, Terrains};
use crate::{Asked, Degrees, Inches, Pose, Text, UnitId, Units, say};

impl Asker<'_> {
    /// To stand for whichever enemy is in the way, where that makes no difference.
    fn any_enemy(&self, unit: UnitId) -> Option<UnitId> {
        let side = self.scenario.unit(unit).side;
        UnitId::all(self.scenario.units.len()).find(|&other| self.scenario.unit(other).side != side)
    }

    /// What a person says stops a forced move.
    fn stopped(
        &mut self,
        unit: UnitId,
        question: Text,
        enemy: Option<UnitId>,
        barred: Terrains,
    ) -> Asked<Retired> {
        self.forget(unit);
        let mut ways = vec!["clear", "table-edge"];
        ways.extend(enemy.map(|_| "enemy"));
        ways.extend(barred.iter().map(Terrain::id));
        let filled = self.ask(question, vec![Field::word("way", "In its way", &ways)])?;
        let stopped = match filled.word("way") {
            "table-edge" => Some(Crowded::OffTable),
            "enemy" => enemy.map(Crowded::By),
            _ => filled.get("way").map(Crowded::On),
        };
        Ok(Retired { path: Vec::new(), stopped })
    }
}

impl Ground for Asker<'_> {
    fn measures(&self) -> bool {
        false
    }

    fn pose(&self, _: UnitId) -> Pose {
        Pose::default()
    }

    fn behind(&self, unit: UnitId, other: UnitId) -> Asked<bool> {
        self.whether(say!("Is all of {} behind the front line of {}?", unit, other), false)
    }

    fn enfilades(&self, unit: UnitId, other: UnitId, within: Degrees) -> Asked<bool> {
        let angle = within.to_string();
        self.whether(say!("Is {} within {}° of the line along the front of {}?", unit, angle, other), false)
    }

    fn near(&self, of: UnitId, reach: Inches, among: &[UnitId]) -> Asked<Units> {
        self.which(say!("Which of these are within {} of {}?", reach, of), among)
    }

    fn led(&self, of: UnitId, reach: Inches, among: &[UnitId]) -> Asked<Units> {
        let all: Vec<u16> = among.iter().map(|unit| unit.0).collect();
        self.some_of(say!("Which of these are within {} of {}?", reach, of), among, |field| {
            field.or(all.clone()).lasting()
        })
    }

    fn holds(&self, question: Text, usually: bool, _: Measured<bool>) -> Asked<bool> {
        Ok(self.ask(question, vec![Field::flag("yes", "Yes", usually)])?.flag("yes"))
    }

    fn picks(&self, question: Text, among: &[UnitId], _: Measured<Units>) -> Asked<Units> {
        self.which(question, among)
    }

    fn way(&self, unit: UnitId, errand: &dyn Fn() -> Text, most: Inches, _: Measured<Route>) -> Asked<Route> {
        self.errand(unit, errand(), most)
    }

    fn touching(&self, unit: UnitId, among: &[UnitId]) -> Asked<Units> {
        self.which(say!("Which of these touch {}?", unit), among)
    }

    fn linked(&self, unit: UnitId, among: &[UnitId]) -> Asked<Units> {
        let others: Units = among.iter().copied().filter(|&other| other != unit).collect();
        let mut linked = Units::from_slice(&[unit]);
        if !others.is_empty() {
            let question = say!("Which of these are linked to {} by touching stands?", unit);
            let about = linked.iter().chain(&others).copied().collect();
            linked.extend(
                self.recall(about, question, vec![Field::units("units", "Linked", &others)])?.units("units"),
            );
        }
        Ok(linked)
    }

    fn nearest(&self, to: UnitId, among: &[UnitId]) -> Asked<Option<UnitId>> {
        if among.len() < 2 {
            return Ok(among.first().copied());
        }
        Ok(self
            .ask(
                say!("Which of these is nearest to {}?", to),
                vec![Field::unit("unit", "Nearest", among).lasting()],
            )?
            .get("unit"))
    }

    fn near_objective(&self, objective: usize, reach: Inches, among: &[UnitId]) -> Asked<Units> {
        let name = self.scenario.objectives[objective].name.clone();
        self.which(say!("Which of these are within {} of {}?", reach, name), among)
    }

    fn shot(&self, firer: UnitId, target: UnitId, aim: &Aim) -> Asked<Result<Shot, Miss>> {
        self.line(firer, target, aim)
    }

    fn shots(&self, firer: UnitId, among: &[UnitId], aim: &Aim) -> Asked<Vec<Shot>> {
        self.lines(firer, among, aim)
    }

    fn struck(&self, fall: &Fall, among: &[UnitId]) -> Asked<Option<UnitId>> {
        let side = if fall.error < 0.0 { "short of" } else { "beyond" };
        let pattern = match fall.blast > 0.0 {
            true => "The round bursts {} {} {}. Who is first in the {} beyond that?",
            false => "The round falls {} {} {}. Who is there?",
        };
        let struck =
            self.some_of(say!(pattern, fall.error.abs(), side, fall.target, fall.blast), among, |field| {
                field
            })?;
        Ok(struck.first().copied())
    }

    fn nearest_stand(&self, of: UnitId, to: UnitId) -> Asked<Option<u16>> {
        let field = Field::whole("stand", "Counting from its left, or 0 for a tie", 0, 0, 99);
        let filled = self.ask(say!("Which stand of {} is nearest to {}?", of, to), vec![field])?;
        Ok(filled.get::<u16>("stand").and_then(|nth| nth.checked_sub(1)))
    }

    fn footing(&self, unit: UnitId, against: UnitId) -> Asked<Footing> {
        let fields = vec![self.cover_field(), Field::flag("higher", "On higher ground", false)];
        let question = say!("What cover or higher ground has {} against {}?", unit, against);
        let filled = self.recall(Units::from_slice(&[unit, against]), question, fields)?;
        Ok(Footing { cover: filled.get("cover").unwrap_or_default(), higher: filled.flag("higher") })
    }

    fn standing_in(&self, unit: UnitId) -> Asked<Patches> {
        let field =
            Field::several("ground", "In", self.patches().into_iter().map(|patch| (patch.0, patch.1)));
        let filled = self.ask(say!("What ground is {} in?", unit), vec![field.lasting()])?;
        let words: Vec<String> = filled.get("ground").unwrap_or_default();
        Ok(words.iter().filter_map(|word| self.patch(word)).collect())
    }

    fn flanks_rest(&self, unit: UnitId, reach: Inches, on: &[UnitId], _: Terrains) -> Asked<bool> {
        let question = say!("Has {} a friend or difficult ground within {} of each flank?", unit, reach);
        let about = [unit].iter().chain(on).copied().collect();
        Ok(self.recall(about, question, vec![Field::flag("yes", "Yes", true)])?.flag("yes"))
    }

    fn backing(&self, body: &[UnitId], reach: Inches, _: &[UnitId], _: Terrains) -> Asked<[bool; 3]> {
        let Some(&unit) = body.first() else { return Ok([false; 3]) };
        let ways = [("left", "On its left"), ("right", "On its right"), ("rear", "In its rear")];
        let question = say!(
            "Where has {} support, or impassable ground on a flank, within {}?",
            self.scenario.unit(unit).command,
            reach
        );
        let filled = self.ask(question, ways.map(|(name, label)| Field::flag(name, label, false)).into())?;
        Ok(ways.map(|(name, _)| filled.flag(name)))
    }

    fn nearest_feature(&self, to: UnitId, among: &[FeatureId]) -> Asked<Option<FeatureId>> {
        if among.len() < 2 {
            return Ok(among.first().copied());
        }
        let option = |(&id, nth): (&FeatureId, u16)| {
            (nth.to_string(), format!("{nth}: {}", self.scenario.terrain[usize::from(id)].title()))
        };
        let field = Field::choice("feature", "Ground", among.iter().zip(1..).map(option));
        let filled =
            self.recall(Units::from_slice(&[to]), say!("Which of these is {} at?", to), vec![field])?;
        Ok(filled.word("feature").parse().ok().and_then(|nth: usize| among.get(nth - 1).copied()))
    }

    fn saw(&self, unit: UnitId, other: UnitId, _: &Sight) -> Asked<bool> {
        self.whether(say!("Could {} see {} when its move began?", unit, other), true)
    }

    fn closes(&self, unit: UnitId, _: Pose, _: &[UnitId], _: &Sight) -> Asked<bool> {
        self.whether(say!("Does {} end nearer to an enemy in sight?", unit), false)
    }

    fn moved(&self, among: &[UnitId]) -> Asked<Units> {
        self.some_of(say!("Which of these moved or turned?"), among, |field| field)
    }

    fn survey(&self, unit: UnitId, legs: &[Leg], _: &mut dyn FnMut(&str) -> Shape) -> Asked<Route> {
        self.route(unit, legs)
    }

    fn discovers(&self, search: &Search, hidden: &[UnitId]) -> Asked<Option<Discovery>> {
        let pattern = match search.aim.range > 0.0 {
            true => "Which of these does {} see, or come within {} of?",
            false => "Which of these does {} come within {} of?",
        };
        let question = say!(pattern, search.unit, search.reach);
        let found = self.which(question, hidden)?;
        Ok((!found.is_empty()).then_some(Discovery { path: Vec::new(), found }))
    }

    fn sighted(&self, unit: UnitId, among: &[UnitId], aim: &Aim) -> Asked<Option<Shot>> {
        self.nearest_line(unit, among, aim)
    }

    fn sees(&self, unit: UnitId, among: &[UnitId], aim: &Aim) -> Asked<bool> {
        match *among {
            [] => Ok(false),
            [other] => self.whether(say!("Can {} see {} within {}?", unit, other, aim.range), true),
            _ => {
                let names: Vec<&str> = among.iter().map(|&other| &*self.scenario.unit(other).name).collect();
                self.whether(
                    say!("Can {} see, within {}, any of {}?", unit, aim.range, names.join(", ")),
                    true,
                )
            }
        }
    }

    fn foremost(&self, among: &[UnitId], _: &[UnitId]) -> Asked<Option<UnitId>> {
        if among.len() < 2 {
            return Ok(among.first().copied());
        }
        let field = Field::unit("unit", "Nearest", among);
        Ok(self.ask(say!("Which of these is nearest to the enemy?"), vec![field])?.get("unit"))
    }

    fn near_ground(&self, feature: FeatureId, reach: Inches, among: &[UnitId]) -> Asked<Units> {
        let name = self.scenario.terrain[usize::from(feature)].title();
        self.which(say!("Which of these are within {} of {}?", reach, name), among)
    }

    fn group(&self, unit: UnitId, among: &[UnitId], dressing: &Dressing) -> Asked<Units> {
        let others: Units = among.iter().copied().filter(|&other| other != unit).collect();
        let with = self.which(say!("Which of these make one group with {}?", unit), &others)?;
        Ok([unit].into_iter().chain(with).take(dressing.most).collect())
    }

    fn head_for(&self, _: UnitId, heading: &Heading) -> Vec<Leg> {
        vec![Leg::Go { inches: heading.inches, bearing: 0.0 }]
    }

    fn ways_in(&self, _: UnitId, target: UnitId, _: Degrees) -> Vec<Leg> {
        vec![Leg::Charge { target, bearing: 0.0 }]
    }

    fn passed(&self, unit: UnitId, _: &[Pose], among: &[UnitId]) -> Asked<Units> {
        self.some_of(say!("Which of these did {} go through?", unit), among, |field| field)
    }

    fn room(&self, _: UnitId, _: Pose, _: Shape, _: Terrains) -> Result<(), Crowded> {
        Ok(())
    }

    fn room_near(&self, _: UnitId, pose: Pose, _: Shape, _: Terrains) -> Option<Pose> {
        Some(pose)
    }

    fn room_ahead(&self, _: UnitId, inches: Inches, _: Terrains) -> Inches {
        inches
    }

    fn begin_moves(&mut self) {
        self.known.get_mut().clear();
    }

    fn place(&mut self, unit: UnitId, _: Pose, _: Shape) {
        self.forget(unit);
    }

    fn halt(&mut self, unit: UnitId, _: Vec<Pose>, _: Shape, _: Terrains) -> Vec<Pose> {
        self.forget(unit);
        Vec::new()
    }

    fn hide(&mut self, _: UnitId) {}

    fn reveal(&mut self, _: UnitId, _: Terrains) {}

    fn arrive(&mut self, _: UnitId, _: Shape, _: Terrains) -> bool {
        true
    }

    fn set_beside(&mut self, unit: UnitId, _: Shape, _: UnitId, _: Terrains) -> Option<Vec<Pose>> {
        self.forget(unit);
        Some(Vec::new())
    }

    fn face(&mut self, unit: UnitId, _: Facing, _: Terrains) -> Vec<Pose> {
        self.forget(unit);
        Vec::new()
    }

    fn retire(&mut self, unit: UnitId, retirement: &Retirement) -> Asked<Retired> {
        let question = say!("Move {} back {}. Is anything in its way?", unit, retirement.inches);
        let enemy = retirement.from.first().copied().or(self.any_enemy(unit));
        self.stopped(unit, question, enemy, retirement.barred)
    }

    fn flee(&mut self, unit: UnitId, flight: &Flight) -> Asked<Retired> {
        let question = say!(
            "Run {} {} toward its own edge. Is there anything that it cannot get round?",
            unit,
            flight.inches
        );
        self.stopped(unit, question, self.any_enemy(unit), flight.barred)
    }

    fn shelter(&mut self, unit: UnitId, shelter: &Shelter) -> Asked<Option<Vec<Pose>>> {
        self.forget(unit);
        let share = (shelter.share * 100.0) as i32;
        let question =
            say!("Has {} shelter within {}% of the distance that {} charged?", unit, share, shelter.from);
        Ok(self.whether(question, false)?.then(Vec::new))
    }

    fn remove(&mut self, unit: UnitId) {
        self.forget(unit);
    }
}
