//! Somebody who watches the battle on the map, and later answers the umpire's questions about it.

use super::answers::{as_far_as, cover, shot, stopped, units, way, yes};
use super::tape::{Survey, Tape};
use linstock_core::action::Leg;
use linstock_core::asker::word_for;
use linstock_core::form::{Answers, Field, FieldKind};
use linstock_core::ground::*;
use linstock_core::measure::Shape;
use linstock_core::route::{Patches, Route};
use linstock_core::scenario::Scenario;
use linstock_core::terrain::{FeatureId, Terrains};
use linstock_core::{Asked, Degrees, Halt, Inches, Pose, Text, UnitId, Units};
use serde_json::{Value, json};

pub struct Witness<'a> {
    pub scenario: &'a Scenario,
    pub tape: &'a Tape,
}

impl Onlooker for Witness<'_> {
    fn watch(&self, ground: &mut dyn Ground, run: &mut dyn FnMut(&mut dyn Ground)) {
        if ground.measures() {
            self.tape.note("begin".to_owned(), (), ground.picture());
        }
        run(&mut Watched { scenario: self.scenario, tape: self.tape, ground });
    }
}

struct Watched<'a> {
    scenario: &'a Scenario,
    tape: &'a Tape,
    ground: &'a mut dyn Ground,
}

/// As much of what is told as a form has fields for.
fn fit(fields: &[Field], told: &Value) -> Answers {
    let value = |field: &Field| match (&field.kind, told.get(&field.name)?) {
        (FieldKind::Rows { fields, .. }, Value::Array(rows)) => {
            Some(rows.iter().map(|row| json!(fit(fields, row))).collect())
        }
        // Sums of parts may pass the whole by a rounding.
        (FieldKind::Number { max, whole: false, .. }, number) => Some(number.as_f64()?.min(*max).into()),
        (_, other) => Some(other.clone()),
    };
    fields.iter().filter_map(|field| Some((field.name.clone(), value(field)?))).collect()
}

impl Watched<'_> {
    /// If the umpire's game wants a person, has the truth ready for it.
    fn reply<T>(&self, asked: Asked<T>, truth: impl FnOnce() -> Option<Value>) -> Asked<T> {
        if let Err(Halt::Question(form)) = &asked {
            let answers = fit(&form.fields, &truth().unwrap_or_default());
            self.tape.replies.borrow_mut().insert(form.title.clone(), answers);
        }
        asked
    }

    /// A question that only the rules could measure, and so only the tape can answer.
    fn heard<T: Clone + 'static>(
        &self,
        key: String,
        asked: Asked<T>,
        tell: impl Fn(&T) -> Value,
    ) -> Asked<T> {
        if self.measures() {
            return asked.inspect(|answer| self.tape.note(key, answer.clone(), None));
        }
        let truth = self.tape.recall(&key);
        self.reply(asked, || truth.as_ref().map(tell))
    }

    /// One that the game on the map may not have put, and that is then measured on the table as it stood.
    fn seen<T: Clone + 'static>(
        &self,
        key: String,
        ask: impl Fn(&dyn Ground) -> Asked<T>,
        tell: impl Fn(&T) -> Value,
    ) -> Asked<T> {
        if self.measures() {
            return self.heard(key, ask(self.ground), tell);
        }
        let truth = self.tape.recall(&key);
        self.reply(ask(self.ground), || truth.or_else(|| ask(&*self.tape.table()).ok()).as_ref().map(tell))
    }

    fn moving<T>(&mut self, unit: UnitId, change: impl FnOnce(&mut dyn Ground) -> T) -> T {
        let (key, outcome) = (format!("move {unit:?}"), change(self.ground));
        match self.measures() {
            true => self.tape.note(key, self.pose(unit), self.ground.picture()),
            false => drop(self.tape.follow::<Pose>(&key)),
        }
        outcome
    }

    fn forced<T: Clone + 'static>(
        &mut self,
        key: String,
        change: impl FnOnce(&mut dyn Ground) -> Asked<T>,
        tell: impl Fn(&T) -> Value,
    ) -> Asked<T> {
        let outcome = change(self.ground);
        if self.measures() {
            return outcome.inspect(|went| self.tape.note(key, went.clone(), self.ground.picture()));
        }
        let truth = self.tape.follow(&key);
        self.reply(outcome, || truth.as_ref().map(tell))
    }
}

/// A question that is known again by its name and its arguments.
macro_rules! seen {
    ($self:ident.$question:ident($($arg:expr),*) by $key:expr, $tell:expr) => {
        $self.seen(format!("{} {:?}", stringify!($question), $key), |ground| ground.$question($($arg),*), $tell)
    };
}

impl Ground for Watched<'_> {
    fn measures(&self) -> bool {
        self.ground.measures()
    }

    fn pose(&self, unit: UnitId) -> Pose {
        self.ground.pose(unit)
    }

    fn behind(&self, unit: UnitId, other: UnitId) -> Asked<bool> {
        seen!(self.behind(unit, other) by (unit, other), yes)
    }

    fn enfilades(&self, unit: UnitId, other: UnitId, within: Degrees) -> Asked<bool> {
        seen!(self.enfilades(unit, other, within) by (unit, other), yes)
    }

    fn near(&self, unit: UnitId, reach: Inches, among: &[UnitId]) -> Asked<Units> {
        seen!(self.near(unit, reach, among) by (unit, reach, among), units)
    }

    fn led(&self, unit: UnitId, reach: Inches, among: &[UnitId]) -> Asked<Units> {
        seen!(self.led(unit, reach, among) by (unit, reach, among), units)
    }

    fn touching(&self, unit: UnitId, among: &[UnitId]) -> Asked<Units> {
        seen!(self.touching(unit, among) by (unit, among), units)
    }

    fn linked(&self, unit: UnitId, among: &[UnitId]) -> Asked<Units> {
        seen!(self.linked(unit, among) by (unit, among), |all| units(&&all[1..]))
    }

    fn group(&self, unit: UnitId, among: &[UnitId], dressing: &Dressing) -> Asked<Units> {
        seen!(self.group(unit, among, dressing) by (unit, among), |all| units(&&all[1..]))
    }

    fn nearest(&self, unit: UnitId, among: &[UnitId]) -> Asked<Option<UnitId>> {
        seen!(self.nearest(unit, among) by (unit, among), |it| json!({ "unit": it }))
    }

    fn foremost(&self, among: &[UnitId], enemies: &[UnitId]) -> Asked<Option<UnitId>> {
        seen!(self.foremost(among, enemies) by among, |it| json!({ "unit": it }))
    }

    fn near_objective(&self, nth: usize, reach: Inches, among: &[UnitId]) -> Asked<Units> {
        seen!(self.near_objective(nth, reach, among) by (nth, among), units)
    }

    fn near_ground(&self, feature: FeatureId, reach: Inches, among: &[UnitId]) -> Asked<Units> {
        seen!(self.near_ground(feature, reach, among) by (feature, among), units)
    }

    fn shot(&self, unit: UnitId, target: UnitId, aim: &Aim) -> Asked<Result<Shot, Miss>> {
        let tell = |line: &Result<Shot, Miss>| match line {
            Ok(line) => shot(line),
            Err(Miss::Range(range)) => json!({ "range": range }),
            Err(_) => json!({ "blocked": true }),
        };
        seen!(self.shot(unit, target, aim) by (unit, target, aim.range, aim.blockers), tell)
    }

    fn shots(&self, unit: UnitId, among: &[UnitId], aim: &Aim) -> Asked<Vec<Shot>> {
        let tell = |lines: &Vec<Shot>| json!({ "shots": lines.iter().map(shot).collect::<Vec<_>>() });
        seen!(self.shots(unit, among, aim) by (unit, among, aim.range, aim.blockers), tell)
    }

    fn sighted(&self, unit: UnitId, among: &[UnitId], aim: &Aim) -> Asked<Option<Shot>> {
        let tell = |line: &Option<Shot>| line.as_ref().map(shot).unwrap_or_default();
        seen!(self.sighted(unit, among, aim) by (unit, among, aim.range, aim.arc), tell)
    }

    fn footing(&self, unit: UnitId, against: UnitId) -> Asked<Footing> {
        let tell = |footing: &Footing| json!({ "cover": cover(footing.cover), "higher": footing.higher });
        seen!(self.footing(unit, against) by (unit, against), tell)
    }

    fn standing_in(&self, unit: UnitId) -> Asked<Patches> {
        let words =
            |patches: &Patches| patches.iter().map(|&it| word_for(self.scenario, it)).collect::<Vec<_>>();
        seen!(self.standing_in(unit) by unit, |patches| json!({ "ground": words(patches) }))
    }

    fn backing(
        &self,
        body: &[UnitId],
        reach: Inches,
        friends: &[UnitId],
        or_on: Terrains,
    ) -> Asked<[bool; 3]> {
        let tell = |[left, right, rear]: &[bool; 3]| json!({ "left": left, "right": right, "rear": rear });
        seen!(self.backing(body, reach, friends, or_on) by body, tell)
    }

    fn nearest_feature(&self, unit: UnitId, among: &[FeatureId]) -> Asked<Option<FeatureId>> {
        let nth =
            |found: &Option<FeatureId>| among.iter().position(|&it| Some(it) == *found).unwrap_or(0) + 1;
        seen!(self.nearest_feature(unit, among) by (unit, among), |it| json!({ "feature": nth(it).to_string() }))
    }

    fn discovers(&self, search: &Search, hidden: &[UnitId]) -> Asked<Option<Discovery>> {
        let tell = |found: &Option<Discovery>| found.as_ref().map(|it| units(&it.found)).unwrap_or_default();
        self.heard(format!("discovers {:?}", search.unit), self.ground.discovers(search, hidden), tell)
    }

    fn closes(&self, unit: UnitId, to: Pose, enemies: &[UnitId], sight: &Sight) -> Asked<bool> {
        self.heard(format!("closes {unit:?}"), self.ground.closes(unit, to, enemies, sight), yes)
    }

    fn passed(&self, unit: UnitId, path: &[Pose], among: &[UnitId]) -> Asked<Units> {
        self.heard(format!("passed {unit:?}"), self.ground.passed(unit, path, among), units)
    }

    fn holds(&self, question: Text, usually: bool, measured: Measured<bool>) -> Asked<bool> {
        self.heard(format!("{question:?}"), self.ground.holds(question, usually, measured), yes)
    }

    fn picks(&self, question: Text, among: &[UnitId], measured: Measured<Units>) -> Asked<Units> {
        let key = format!("{question:?} {:?}", among.first().map(|&unit| self.scenario.unit(unit).side));
        let asked = self.ground.picks(question, among, measured);
        if self.measures() {
            return self.heard(key, asked, units);
        }
        // With nothing on the tape, every piece is worth asking about.
        let truth = self.tape.recall(&key).unwrap_or_else(|| Units::from_slice(among));
        self.reply(asked, || Some(units(&truth)))
    }

    fn way(
        &self,
        unit: UnitId,
        errand: &dyn Fn() -> Text,
        most: Inches,
        measured: Measured<Route>,
    ) -> Asked<Route> {
        let asked = self.ground.way(unit, errand, most, measured);
        let short = self.tape.fell_short(unit);
        self.heard(format!("way {unit:?}"), asked, |route| as_far_as(way(self.scenario, route, &[]), short))
    }

    fn survey(&self, unit: UnitId, legs: &[Leg], reshape: &mut dyn FnMut(&str) -> Shape) -> Asked<Route> {
        let asked = self.ground.survey(unit, legs, reshape);
        if self.measures() {
            let note = |route: &Route| {
                self.tape.note(format!("survey {unit:?}"), (legs.to_vec(), route.clone()) as Survey, None)
            };
            return asked.inspect(note);
        }
        let truth =
            || self.tape.route(unit, legs).or_else(|| self.tape.table().survey(unit, legs, reshape).ok());
        let short = self.tape.fell_short(unit);
        self.reply(asked, || Some(as_far_as(way(self.scenario, &{ truth }()?, legs), short)))
    }

    fn retire(&mut self, unit: UnitId, retirement: &Retirement) -> Asked<Retired> {
        self.forced(format!("retire {unit:?}"), |ground| ground.retire(unit, retirement), stopped)
    }

    fn flee(&mut self, unit: UnitId, flight: &Flight) -> Asked<Retired> {
        self.forced(format!("flee {unit:?}"), |ground| ground.flee(unit, flight), stopped)
    }

    fn shelter(&mut self, unit: UnitId, shelter: &Shelter) -> Asked<Option<Vec<Pose>>> {
        self.forced(
            format!("shelter {unit:?}"),
            |ground| ground.shelter(unit, shelter),
            |path| yes(&path.is_some()),
        )
    }

    /// Every move on the map is told to the umpire.
    fn moved(&self, among: &[UnitId]) -> Asked<Units> {
        self.reply(self.ground.moved(among), || None)
    }

    fn sees(&self, unit: UnitId, among: &[UnitId], aim: &Aim) -> Asked<bool> {
        seen!(self.sees(unit, among, aim) by (unit, among, aim.range), yes)
    }

    fn struck(&self, fall: &Fall, among: &[UnitId]) -> Asked<Option<UnitId>> {
        seen!(self.struck(fall, among) by fall, |it| units(&it.as_slice()))
    }

    fn nearest_stand(&self, unit: UnitId, to: UnitId) -> Asked<Option<u16>> {
        seen!(self.nearest_stand(unit, to) by (unit, to), |it| json!({ "stand": it.map_or(0, |nth| nth + 1) }))
    }

    fn flanks_rest(&self, unit: UnitId, reach: Inches, on: &[UnitId], or_on: Terrains) -> Asked<bool> {
        seen!(self.flanks_rest(unit, reach, on, or_on) by unit, yes)
    }

    fn saw(&self, unit: UnitId, other: UnitId, sight: &Sight) -> Asked<bool> {
        seen!(self.saw(unit, other, sight) by (unit, other), yes)
    }

    fn head_for(&self, unit: UnitId, heading: &Heading) -> Vec<Leg> {
        self.ground.head_for(unit, heading)
    }

    fn ways_in(&self, unit: UnitId, target: UnitId, oblique: Degrees) -> Vec<Leg> {
        self.ground.ways_in(unit, target, oblique)
    }

    fn room(&self, unit: UnitId, pose: Pose, shape: Shape, barred: Terrains) -> Result<(), Crowded> {
        self.ground.room(unit, pose, shape, barred)
    }

    fn room_near(&self, unit: UnitId, pose: Pose, shape: Shape, barred: Terrains) -> Option<Pose> {
        self.ground.room_near(unit, pose, shape, barred)
    }

    fn room_ahead(&self, unit: UnitId, inches: Inches, barred: Terrains) -> Inches {
        self.ground.room_ahead(unit, inches, barred)
    }

    fn begin_moves(&mut self) {
        self.ground.begin_moves()
    }

    fn place(&mut self, unit: UnitId, pose: Pose, shape: Shape) {
        self.moving(unit, |ground| ground.place(unit, pose, shape))
    }

    fn halt(&mut self, unit: UnitId, path: Vec<Pose>, shape: Shape, barred: Terrains) -> Vec<Pose> {
        let meant = path.last().copied();
        let path = self.moving(unit, |ground| ground.halt(unit, path, shape, barred));
        if self.measures() {
            let inches: Inches = path
                .windows(2)
                .filter(|pair| pair[0].facing() == pair[1].facing())
                .map(|pair| pair[0].at().distance(pair[1].at()))
                .sum();
            self.tape.note(format!("halt {unit:?}"), (path.last().copied() != meant).then_some(inches), None);
        }
        path
    }

    fn hide(&mut self, unit: UnitId) {
        self.moving(unit, |ground| ground.hide(unit))
    }

    fn reveal(&mut self, unit: UnitId, barred: Terrains) {
        self.moving(unit, |ground| ground.reveal(unit, barred))
    }

    fn arrive(&mut self, unit: UnitId, shape: Shape, barred: Terrains) -> bool {
        self.moving(unit, |ground| ground.arrive(unit, shape, barred))
    }

    fn set_beside(
        &mut self,
        unit: UnitId,
        shape: Shape,
        host: UnitId,
        barred: Terrains,
    ) -> Option<Vec<Pose>> {
        self.moving(unit, |ground| ground.set_beside(unit, shape, host, barred))
    }

    fn face(&mut self, unit: UnitId, facing: Facing, barred: Terrains) -> Vec<Pose> {
        self.moving(unit, |ground| ground.face(unit, facing, barred))
    }

    fn remove(&mut self, unit: UnitId) {
        self.moving(unit, |ground| ground.remove(unit))
    }
}
