//! The ground of a real table: every question becomes a form for a person, and the figures are his to move.

use crate::action::Leg;
use crate::form::{Answers, Field, FieldKind, Filled, Form};
use crate::ground::{
    Aim, Crowded, Discovery, Dressing, Facing, Fall, FireArc, Flight, Footing, Ground, Heading, Miss,
    Retired, Retirement, Search, Shelter, Shot, Sight,
};
use crate::measure::{Shape, TABLE_LIMIT};
use crate::route::{Patch, Patches, Route, Step, Waypoint};
use crate::scenario::Scenario;
use crate::terrain::{FeatureId, Figure, Terrain, Terrains};
use crate::{Asked, Degrees, Halt, Inches, Pose, Refusal, Text, UnitId, Units, say};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::cmp::Ordering;

/// An answer that holds until one of the pieces that it is about moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Known {
    question: String,
    about: Units,
    answers: Answers,
}

pub struct Asker<'a> {
    scenario: &'a Scenario,
    answers: &'a [Answers],
    /// The questions answered so far, so that none is put twice.
    asked: RefCell<Vec<Form>>,
    known: RefCell<Vec<Known>>,
}

impl<'a> Asker<'a> {
    /// `known` is what the last asker of this battle gave [`into_known`](Asker::into_known).
    pub fn new(scenario: &'a Scenario, answers: &'a [Answers], known: Vec<Known>) -> Asker<'a> {
        Asker { scenario, answers, asked: RefCell::default(), known: RefCell::new(known) }
    }

    pub fn into_known(self) -> Vec<Known> {
        self.known.into_inner()
    }

    /// Asks only if the pieces have moved since it was last answered, in this step or an earlier one.
    fn recall(&self, about: Units, question: Text, fields: Vec<Field>) -> Asked<Filled> {
        let form = Form::new(question.words(Some(self.scenario)), fields);
        let same = |known: &&Known| known.question == form.title && known.about == about;
        if let Some(Ok(filled)) = self.known.borrow().iter().find(same).map(|known| form.fill(&known.answers))
        {
            return Ok(filled);
        }
        let question = form.title.clone();
        let filled = self.put(form)?;
        self.known.borrow_mut().push(Known { question, about, answers: filled.clone().into() });
        Ok(filled)
    }

    fn forget(&mut self, moved: UnitId) {
        self.known.get_mut().retain(|known| !known.about.contains(&moved));
    }

    fn ask(&self, question: Text, fields: Vec<Field>) -> Asked<Filled> {
        self.put(Form::new(question.words(Some(self.scenario)), fields))
    }

    fn put(&self, form: Form) -> Asked<Filled> {
        let mut asked = self.asked.borrow_mut();
        let nth = asked.iter().position(|earlier| *earlier == form).unwrap_or(asked.len());
        let Some(answers) = self.answers.get(nth) else { return Err(Halt::Question(Box::new(form))) };
        let filled = form.fill(answers).map_err(|problem| Refusal::malformed(problem.to_string()))?;
        if nth == asked.len() {
            asked.push(form);
        }
        Ok(filled)
    }

    fn whether(&self, question: Text, usually: bool) -> Asked<bool> {
        Ok(self.ask(question, vec![Field::flag("yes", "Yes", usually)])?.flag("yes"))
    }

    fn which(&self, question: Text, among: &[UnitId]) -> Asked<Units> {
        if among.is_empty() {
            return Ok(Units::new());
        }
        Ok(self.ask(question, vec![Field::units("units", "Stands", among)])?.units("units"))
    }

    fn shot_fields(&self, aim: &Aim) -> Vec<Field> {
        let mut fields = vec![
            Field::inches("range", "Range", aim.range.min(TABLE_LIMIT), TABLE_LIMIT),
            Field::flag("flank", "From behind its front line", false),
            self.cover_field(),
            Field::word("rise", "The target's ground", &["level", "higher", "lower"]),
        ];
        if let FireArc::Stands(_, shape) = aim.arc {
            let all = shape.stands.max(1).into();
            fields.push(Field::whole("stands", "Stands that bear", all, 1, all));
        }
        fields
            .extend((!aim.screens.is_empty()).then(|| Field::flag("through", "Through skirmishers", false)));
        fields
    }

    /// "none", then the ids of the kinds wanted.
    fn kinds(&self, wanted: impl Fn(Terrain) -> bool) -> Vec<&'static str> {
        let kinds = self.scenario.kinds.iter().filter(|&kind| wanted(kind));
        ["none"].into_iter().chain(kinds.map(Terrain::id)).collect()
    }

    fn cover_field(&self) -> Field {
        let shelters = self.kinds(|kind| is_area(kind) || kind.is_breastwork());
        Field::word("cover", "What it stands in or behind", &shelters)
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

    fn patch(&self, kind: Terrain) -> Patch {
        let feature = self.scenario.terrain.iter().position(|feature| feature.kind == kind);
        Patch { kind, feature: feature.map_or(u16::MAX, |feature| feature as u16) }
    }

    /// What a person says lay along one straight leg.
    fn along(&self, unit: UnitId, leg: &Leg, nth: usize, steps: &mut Vec<Step>) -> Asked<()> {
        let others = |friendly: bool| -> Vec<UnitId> {
            let side = self.scenario.unit(unit).side;
            let units = UnitId::all(self.scenario.units.len()).filter(|&other| other != unit);
            units.filter(|&other| (self.scenario.unit(other).side == side) == friendly).collect()
        };
        let mut fields = vec![
            Field::flag("road", "Wholly on a road", false),
            Field::word("entered", "Ground entered", &self.kinds(is_area)),
            Field::inches("inside", "Distance in that ground", 0.0, TABLE_LIMIT),
            Field::word(
                "crossed",
                "Crossed",
                &self.kinds(|kind| kind.figure() != Figure::Area && kind != Terrain::Road),
            ),
            Field::whole("times", "How many times", 1, 1, 9),
            Field::whole("climbed", "Contours climbed, or descended if negative", 0, -9, 9),
            Field::units("through", "Friends passed through", &others(true)),
        ];
        if leg.target().is_some() {
            fields.push(Field::inches("inches", "Distance charged", 0.0, TABLE_LIMIT));
            fields.push(Field::flag("flank", "It began behind the target's front line", false));
            fields.push(Field::units("also", "Other enemies that its front touches", &others(false)));
        }
        let way = self.ask(say!("What lay in the way of {} on leg {}?", unit, nth as i32 + 1), fields)?;
        let (inches, bearing) = match *leg {
            Leg::Go { inches, bearing } => (inches, bearing),
            _ => (way.number("inches"), 0.0),
        };
        let on_road = way.flag("road");
        let entered = way.get("entered").map(|kind| self.patch(kind));
        let inside = if entered.is_some() { way.number("inside").min(inches) } else { 0.0 };
        steps.push(Step::Stretch { inches: inches - inside, bearing, within: Patches::new(), on_road });
        let crossed = (0..way.number("times") as usize).filter_map(|_| way.get::<Terrain>("crossed"));
        steps.extend(crossed.map(|kind| match kind.figure() {
            Figure::Crossing => Step::Cross { kind: Terrain::River, by: Some(kind), on_road },
            _ => Step::Cross { kind, by: None, on_road },
        }));
        let climbed = way.number("climbed");
        steps.extend((0..climbed.abs() as usize).map(|_| Step::Contour { up: climbed > 0.0, on_road }));
        steps.extend(way.units("through").into_iter().map(|friend| Step::Pass { friend }));
        if let Some(patch) = entered {
            steps.push(Step::Enter { patch, on_road });
            steps.push(Step::Stretch {
                inches: inside,
                bearing,
                within: Patches::from_slice(&[patch]),
                on_road,
            });
        }
        let also = way.units("also").into_iter().filter(|&enemy| Some(enemy) != leg.target());
        steps.extend(
            leg.target()
                .into_iter()
                .chain(also)
                .map(|enemy| Step::Contact { enemy, flank: way.flag("flank") }),
        );
        Ok(())
    }
}

fn is_area(kind: Terrain) -> bool {
    kind.figure() == Figure::Area && kind != Terrain::Hill
}

fn cover(filled: &Filled) -> Terrains {
    filled.get::<Terrain>("cover").into_iter().collect()
}

fn shot(target: UnitId, filled: &Filled, aim: &Aim) -> Result<Shot, Miss> {
    let range = filled.number("range");
    let rise = match filled.word("rise") {
        "higher" => Ordering::Greater,
        "lower" => Ordering::Less,
        _ => Ordering::Equal,
    };
    let stands = filled.get("stands").unwrap_or(1);
    let through = if filled.flag("through") { stands } else { 0 };
    let shot =
        Shot { target, range, flank: filled.flag("flank"), cover: cover(filled), rise, stands, through };
    if range > aim.range { Err(Miss::Range(range)) } else { Ok(shot) }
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
            .ask(say!("Which of these is nearest to {}?", to), vec![Field::unit("unit", "Nearest", among)])?
            .get("unit"))
    }

    fn near_objective(&self, objective: usize, reach: Inches, among: &[UnitId]) -> Asked<Units> {
        let name = self.scenario.objectives[objective].name.clone();
        self.which(say!("Which of these are within {} of {}?", reach, name), among)
    }

    fn shot(&self, firer: UnitId, target: UnitId, aim: &Aim) -> Asked<Result<Shot, Miss>> {
        let mut fields = self.shot_fields(aim);
        fields.push(Field::flag("clear", "In arc, with a clear line", true));
        let filled = self.ask(say!("What shot has {} at {}?", firer, target), fields)?;
        Ok(if filled.flag("clear") { shot(target, &filled, aim) } else { Err(Miss::NoLine) })
    }

    fn shots(&self, firer: UnitId, among: &[UnitId], aim: &Aim) -> Asked<Vec<Shot>> {
        if among.is_empty() {
            return Ok(Vec::new());
        }
        let fields = [vec![Field::unit("target", "Target", among)], self.shot_fields(aim)].concat();
        let rows =
            Field::new("shots", "Targets", Vec::<i32>::new(), FieldKind::Rows { fields, budget: None });
        let filled = self.ask(say!("What clear shots has {} within {}?", firer, aim.range), vec![rows])?;
        let mut shots: Vec<Shot> =
            filled.rows("shots").iter().filter_map(|row| shot(row.get("target")?, row, aim).ok()).collect();
        shots.sort_by(|a, b| a.range.total_cmp(&b.range));
        Ok(shots)
    }

    fn struck(&self, fall: &Fall, among: &[UnitId]) -> Asked<Option<UnitId>> {
        let side = if fall.error < 0.0 { "short of" } else { "beyond" };
        let pattern = match fall.blast > 0.0 {
            true => "The round bursts {} {} {}. Who is first in the {} beyond that?",
            false => "The round falls {} {} {}. Who is there?",
        };
        let struck = self.which(say!(pattern, fall.error.abs(), side, fall.target, fall.blast), among)?;
        Ok(struck.first().copied())
    }

    fn nearest_stand(&self, of: UnitId, to: UnitId) -> Asked<Option<u16>> {
        let field = Field::whole("stand", "Counting from its left, or 0 for a tie", 0, 0, 99);
        let filled = self.ask(say!("Which stand of {} is nearest to {}?", of, to), vec![field])?;
        Ok(filled.get::<u16>("stand").and_then(|nth| nth.checked_sub(1)))
    }

    fn footing(&self, unit: UnitId, against: UnitId) -> Asked<Footing> {
        let fields = vec![self.cover_field(), Field::flag("higher", "On higher ground", false)];
        let question = say!("How does {} stand against {}?", unit, against);
        let filled = self.recall(Units::from_slice(&[unit, against]), question, fields)?;
        Ok(Footing { cover: cover(&filled), higher: filled.flag("higher") })
    }

    fn standing_in(&self, unit: UnitId) -> Asked<Patches> {
        let filled = self.ask(
            say!("What ground is {} in?", unit),
            vec![Field::word("ground", "Ground", &self.kinds(is_area))],
        )?;
        Ok(filled.get("ground").map(|kind| self.patch(kind)).into_iter().collect())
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
        let option = |&nth: &FeatureId| (nth.to_string(), self.scenario.terrain[usize::from(nth)].title());
        let field = Field::choice("feature", "Ground", among.iter().map(option));
        let filled =
            self.recall(Units::from_slice(&[to]), say!("Which of these is {} at?", to), vec![field])?;
        Ok(filled.word("feature").parse().ok())
    }

    fn saw(&self, unit: UnitId, other: UnitId, _: &Sight) -> Asked<bool> {
        self.whether(say!("Could {} see {} when its move began?", unit, other), true)
    }

    fn closes(&self, unit: UnitId, _: Pose, _: &[UnitId], _: &Sight) -> Asked<bool> {
        self.whether(say!("Does {} end nearer to an enemy in sight?", unit), false)
    }

    fn moved(&self, among: &[UnitId]) -> Asked<Units> {
        self.which(say!("Which of these moved or turned?"), among)
    }

    fn survey(&self, unit: UnitId, legs: &[Leg], _: &mut dyn FnMut(&str) -> Shape) -> Asked<Route> {
        let mut steps = Vec::new();
        for (nth, leg) in legs.iter().enumerate() {
            let turn = |degrees, on| Step::Turn { degrees, on, on_road: false };
            match leg {
                Leg::Go { .. } | Leg::Charge { .. } => self.along(unit, leg, nth, &mut steps)?,
                Leg::Wheel { degrees, on } => steps.push(turn(*degrees, Some(*on))),
                Leg::Pivot { degrees } => steps.push(turn(*degrees, None)),
                Leg::About => steps.push(turn(180.0, None)),
                Leg::Change { to } => steps.push(Step::Change { to: to.clone() }),
            }
        }
        let waypoints = steps.into_iter().map(|step| Waypoint { step, pose: Pose::default() }).collect();
        Ok(Route { start: Pose::default(), waypoints })
    }

    fn discovers(&self, search: &Search, hidden: &[UnitId]) -> Asked<Option<Discovery>> {
        let question = say!("Which of these does {} see, or come within {} of?", search.unit, search.reach);
        let found = self.which(question, hidden)?;
        Ok((!found.is_empty()).then_some(Discovery { path: Vec::new(), found }))
    }

    fn sighted(&self, unit: UnitId, among: &[UnitId], aim: &Aim) -> Asked<Option<Shot>> {
        if among.is_empty() {
            return Ok(None);
        }
        let pattern = match aim.arc {
            FireArc::AllRound | FireArc::Centre => "Which is the nearest of these that {} can see within {}?",
            _ => "Which is the nearest of these that {} can see in its arc within {}?",
        };
        let which = vec![Field::flag("any", "There is one", false), Field::unit("target", "Nearest", among)];
        let filled = self.ask(say!(pattern, unit, aim.range), [which, self.shot_fields(aim)].concat())?;
        let target = filled.get("target").filter(|_| filled.flag("any"));
        Ok(target.and_then(|target| shot(target, &filled, aim).ok()))
    }

    fn sees(&self, unit: UnitId, among: &[UnitId], aim: &Aim) -> Asked<bool> {
        match *among {
            [other] => self.whether(say!("Can {} see {} within {}?", unit, other, aim.range), true),
            _ => Ok(!self
                .which(say!("Which of these can {} see within {}?", unit, aim.range), among)?
                .is_empty()),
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
        self.which(say!("Which of these did {} go through?", unit), among)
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
        self.stopped(unit, question, retirement.from.first().copied(), retirement.barred)
    }

    fn flee(&mut self, unit: UnitId, flight: &Flight) -> Asked<Retired> {
        let (scenario, side) = (self.scenario, self.scenario.unit(unit).side);
        // Which enemy it is makes no difference to a flight.
        let enemy = UnitId::all(scenario.units.len()).find(|&other| scenario.unit(other).side != side);
        let question = say!(
            "Run {} {} toward its own edge. Is there anything that it cannot get round?",
            unit,
            flight.inches
        );
        self.stopped(unit, question, enemy, flight.barred)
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
