//! Force selection: rolling for commanders, and buying troops with what they leave.

use super::plan::{Army, Command, Unit};
use super::{Council, Went, capital, ordinal};
use crate::book::{Book, rule};
use crate::kinds::{Arm, Code, Quality, Type};
use crate::recipe::{Ratings, Recipe, Values};
use linstock_core::Side;
use linstock_core::dice::{Die, Draw, Read};
use linstock_core::form::{Field, FieldKind, Filled, Form};
use linstock_core::pre_battle::{Purse, Question, Review};
use linstock_core::text::counted;
use serde_json::{Value, json};

/// An army needs so many points for each general to be sure of filling his command.
const POINTS_A_GENERAL: u32 = 100;
const MOST_GENERALS: u32 = 12;
/// The computer takes a general for so many points, and keeps this share back for advantages.
const USUAL_COMMAND: u32 = 170;
const KEPT_BACK: f64 = 0.02;

/// Each arm's field and title.
const ARMS: [(Arm, &str, &str); 3] =
    [(Arm::Foot, "foot", "Foot"), (Arm::Horse, "horse", "Horse"), (Arm::Guns, "guns", "Battery")];

impl Council<'_> {
    pub(super) fn commanders(&mut self, side: Side) -> Went {
        let (points, name, limits) = (self.plan.points, self.plan.name(side), &self.book.pre_generals);
        let most = (points / POINTS_A_GENERAL).min(MOST_GENERALS);
        let usual = points.div_ceil(USUAL_COMMAND).min(most);
        let field = Field::whole("generals", "Generals", usual as i32, 1, most as i32);
        let prompt = format!(
            "The {name} have a commander-in-chief, and a general for each command of {} to {} units. Each is \
             rolled for, and costs {} points for each point of Leadership and Initiative.",
            limits.fewest, limits.most, self.book.pre_points.rating
        );
        let forms = vec![Form::new("", vec![field])];
        let mut count = 0;
        self.host.ask(
            Question::new(Some(side), rule::pre_generals, "Commanders", prompt, forms),
            |answer| {
                count = answer.number("generals") as usize;
                Review::default()
            },
        )?;
        self.plan.armies[side.index()].chief = self.commander(side, "Commander-in-Chief");
        for number in 1..=count {
            let general = self.commander(side, &format!("{} General", ordinal(number)));
            let command = Command { number, general, units: Vec::new(), garrison: false };
            self.plan.armies[side.index()].commands.push(command);
        }
        Ok(())
    }

    pub(super) fn commander(&mut self, side: Side, title: &str) -> Ratings {
        let tops = self.book.pre_generals.ratings.map(i32::from);
        let draw = Draw { die: Die::Sides(100), ..Draw::d6(1u8, Read::Band(&tops), Some(side)) };
        let [leadership, initiative] = ["Leadership", "Initiative"]
            .map(|rating| 1 + self.host.roll(&draw, rule::pre_generals, rating) as u8);
        let whose = self.plan.army(side).list.adjective;
        let sentence = format!("The {whose} {title} has Leadership {leadership} and Initiative {initiative}");
        self.host.tell(rule::pre_generals, sentence);
        Ratings { leadership, initiative }
    }

    pub(super) fn troops(&mut self, side: Side) -> Went {
        let (book, points) = (self.book, self.plan.points);
        let army = &mut self.plan.armies[side.index()];
        let basket = basket(book, army, points);
        let forms = ARMS.map(|(arm, name, _)| {
            let rows = basket.iter().filter(|(recipe, _)| recipe.kind.arm() == arm);
            let rows: Value = rows.map(|(recipe, count)| row(recipe, *count)).collect();
            let kind = FieldKind::Rows { fields: row_fields(book, arm), budget: None };
            Form::new("", vec![Field::new(name, capital(name), rows, kind)])
        });
        let prompt = format!(
            "The commanders of the {} cost {} of their {points} points. Here is the army that the computer would \
             buy with the rest: change what you like. Points left over buy aides and works later.",
            army.list.name,
            army.commanders_cost(book),
        );
        let question = Question::new(Some(side), rule::pre_points, "Troops", prompt, forms.into());
        self.host.ask(question, |answer| buy(book, army, points, answer))?;
        let count = |arm| army.units.iter().filter(|unit| unit.recipe.kind.arm() == arm).count() as u16;
        let sentence = format!(
            "The {} raise {}, {} of horse and {} of guns, for {} points with their commanders",
            army.list.name,
            counted(count(Arm::Foot), "battalion"),
            counted(count(Arm::Horse), "unit"),
            count(Arm::Guns),
            spent(book, army),
        );
        self.host.tell(rule::pre_force, sentence);
        Ok(())
    }
}

fn spent(book: &Book, army: &Army) -> u32 {
    army.commanders_cost(book) + army.units.iter().map(|unit| unit.cost).sum::<u32>()
}

/// How many units the army's commands can hold, at least and at most.
fn room(book: &Book, army: &Army) -> [usize; 2] {
    [book.pre_generals.fewest, book.pre_generals.most].map(|units| army.commands.len() * usize::from(units))
}

fn guards_allowed(book: &Book, units: usize) -> usize {
    units / usize::from(book.pre_points.guards_one_in.get())
}

fn codes_of(arm: Arm) -> impl Iterator<Item = Code> {
    let suits = move |code: &Code| Type::ALL.iter().any(|it| it.0.arm() == arm && code.suits(it.0));
    Code::ALL.into_iter().map(|it| it.0).filter(suits)
}

fn row_fields(book: &Book, arm: Arm) -> Vec<Field> {
    let kinds = || Type::ALL.into_iter().map(|it| it.0).filter(|kind| kind.arm() == arm);
    let sizes = || kinds().map(|kind| Recipe::new(kind, 1).sizes(book).into_inner());
    let (least, most) = sizes().fold((u16::MAX, 0), |(a, b), (least, most)| (a.min(least), b.max(most)));
    let usual = if arm == Arm::Foot { book.unit_size.men } else { 4 }.clamp(least, most);
    let mut fields = vec![
        Field::whole("count", "Units", 1, 1, 200),
        Field::choice("quality", "Quality", Quality::ALL.map(|it| (it.id(), it.words()))).or("trained"),
        Field::choice("type", "Type", kinds().map(|kind| (kind.id(), capital(&kind.words())))),
        Field::whole(arm.heads(), capital(arm.heads()), usual.into(), least.into(), most.into()),
    ];
    fields.extend(codes_of(arm).map(|code| Field::flag(code.id(), code.words(), false)));
    match arm {
        Arm::Foot => fields.push(Field::flag("three-ranks", "Three ranks", false)),
        Arm::Horse => fields.push(Field::flag("eastern", "Eastern levy", false)),
        Arm::Guns => {}
    }
    fields
}

fn row(recipe: &Recipe, count: usize) -> Value {
    let size = recipe.kind.arm().heads();
    let mut row = json!({ "count": count, "quality": recipe.quality.id(), "type": recipe.kind.id(), size: recipe.size });
    let flags = recipe.codes.iter().map(Code::id).chain(recipe.three_ranks.then_some("three-ranks"));
    flags.for_each(|flag| row[flag] = true.into());
    row
}

fn recipe(row: &Filled, arm: Arm) -> Option<Recipe> {
    Some(Recipe {
        kind: Type::named(row.word("type"))?,
        quality: row.get("quality")?,
        codes: codes_of(arm).filter(|code| row.flag(code.id())).collect(),
        size: row.get(arm.heads())?,
        three_ranks: row.flag("three-ranks"),
        eastern: row.flag("eastern"),
    })
}

/// "FP 4/3, CC 8/5".
fn ratings(values: &Values) -> String {
    let figure = |value: &u8| if *value == 0 { "<1".into() } else { value.to_string() };
    let steps = |all: &[u8]| all[..values.steps.into()].iter().map(figure).collect::<Vec<_>>().join("/");
    let long = values.long.map(|(fp, _)| format!(" ({} at long range)", figure(&fp))).unwrap_or_default();
    format!("FP {}{long}, CC {}", values.fp.map_or("none".into(), |fp| steps(&fp)), steps(&values.cc))
}

fn buy(book: &Book, army: &mut Army, points: u32, answer: &Filled) -> Review {
    let (mut review, [fewest, most]) = (Review::default(), room(book, army));
    let mut count = 0;
    for (arm, field, title) in ARMS {
        let first = army.units.len();
        for (row, nth) in answer.rows(field).iter().zip(1..) {
            let Some(recipe) = recipe(row, arm) else { continue };
            let values = match recipe.values(book) {
                Ok(values) => values,
                Err(refusal) => {
                    let fault = format!("{}, line {nth}: {}", capital(field), refusal.why.words(None));
                    review.fault(refusal.rule.unwrap_or(rule::pre_force), fault);
                    review.note(field, "There is no such unit".into());
                    continue;
                }
            };
            let (cost, wanted) = (recipe.cost(book, &values), row.number("count") as usize);
            review.note(
                field,
                format!("{} · {wanted} × {cost} = {} points", ratings(&values), wanted * cost as usize),
            );
            count += wanted;
            // An army far over its limit is refused without being built.
            for _ in 0..wanted.min((2 * most).saturating_sub(army.units.len())) {
                let name =
                    format!("{} {} {title}", ordinal(army.units.len() - first + 1), army.list.adjective);
                army.units.push(Unit { name, recipe, values, cost });
            }
        }
    }
    let spent = spent(book, army);
    review.purse = Some(Purse { spent, of: points });
    if !(fewest..=most).contains(&count) {
        let generals = counted(army.commands.len() as u16, "general");
        review.fault(
            rule::pre_generals,
            format!("With {generals}, buy from {fewest} to {most} units, not {count}"),
        );
    }
    if spent > points {
        review.fault(
            rule::pre_force,
            format!("The army costs {} too much", counted((spent - points).min(9999) as u16, "point")),
        );
    }
    let guards = army.units.iter().filter(|unit| unit.recipe.codes.has(Code::Guards)).count();
    if guards > guards_allowed(book, count) {
        let allowed = guards_allowed(book, count);
        review.fault(rule::pre_points, format!("Of {count} units, {allowed} may be guards, not {guards}"));
    }
    review
}

/// The computer's army: one unit at a time, of whichever kind is furthest short of its share.
fn basket(book: &Book, army: &Army, points: u32) -> Vec<(Recipe, usize)> {
    let priced = |entry| {
        let recipe = army.list.recipe(entry);
        Some((recipe, recipe.cost(book, &recipe.values(book).ok()?), f64::from(entry.0)))
    };
    let wares: Vec<(Recipe, u32, f64)> = army.list.troops.iter().filter_map(priced).collect();
    let cheapest = wares.iter().map(|ware| ware.1).min().unwrap_or(0);
    let mut purse =
        ((f64::from(points) * (1.0 - KEPT_BACK)) as u32).saturating_sub(army.commanders_cost(book));
    let ([fewest, most], mut counts, mut guards) = (room(book, army), vec![0; wares.len()], 0);
    for units in 1..=most {
        let open = (0..wares.len()).filter(|&nth| {
            let (recipe, cost, _) = &wares[nth];
            cost + fewest.saturating_sub(units) as u32 * cheapest <= purse
                && (!recipe.codes.has(Code::Guards) || guards < guards_allowed(book, units))
        });
        let filled = |nth: usize| (counts[nth] as f64 + 0.5) * f64::from(wares[nth].1) / wares[nth].2;
        let Some(nth) = open.min_by(|&a, &b| filled(a).total_cmp(&filled(b))) else { break };
        counts[nth] += 1;
        purse -= wares[nth].1;
        guards += usize::from(wares[nth].0.codes.has(Code::Guards));
    }
    wares.iter().map(|ware| ware.0).zip(counts).filter(|&(_, count)| count > 0).collect()
}
