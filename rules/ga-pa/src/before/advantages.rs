//! Special advantages: aides and works, bought with the points that are left.

use super::ground::{distance, gap, line, neat, point_field};
use super::plan::{Plan, outline};
use super::{Council, Went};
use crate::book::{Book, rule};
use crate::terms::Engagement;
use linstock_core::form::{Field, FieldKind, Form};
use linstock_core::pre_battle::{Purse, Question, Review};
use linstock_core::terrain::{Feature, Terrain};
use linstock_core::text::counted;
use linstock_core::{Degrees, Inches, Point, Side};
use serde_json::{Value, json};

pub const THICKNESS: Inches = 0.5;
const MOST_AIDES: u32 = 9;
const MOST_WORKS: usize = 40;
/// The computer has no use for more aides.
const USUAL_AIDES: u32 = 2;

fn works(book: &Book, at: Point, turned: Degrees) -> Feature {
    let half = Point::new(book.inches(book.pre_points.works_length) / 2.0, 0.0).turned(turned);
    line(Terrain::Works, vec![at - half, at + half], THICKNESS)
}

impl Plan {
    /// Troops who are not on the table at the start have had no time to dig.
    fn may_dig(&self, side: Side) -> bool {
        self.engagement != Engagement::Meeting
            && (self.engagement != Engagement::Amphibious || side != self.attacker)
    }

    fn is_wet(&self, works: &Feature) -> bool {
        let wet = |it: &&Feature| matches!(it.kind, Terrain::River | Terrain::Stream | Terrain::Marsh);
        self.terrain.iter().filter(wet).any(|water| gap(works, water) == 0.0)
    }

    /// Places along the front of a side's zone, from the middle outward.
    fn front(&self, book: &Book, side: Side) -> impl Iterator<Item = Point> {
        let length = book.inches(book.pre_points.works_length);
        let y = book.inches(self.reach(book, side)).min(self.table.depth) - THICKNESS / 2.0;
        let lengths = (0..(self.table.width / length / 2.0) as i32).flat_map(|nth| [nth, -1 - nth]);
        lengths.map(move |nth| {
            neat(self.inward(side, self.table.width / 2.0 + (f64::from(nth) + 0.5) * length, y))
        })
    }
}

impl Council<'_> {
    pub(super) fn advantages(&mut self, side: Side) -> Went {
        let (book, plan, prices) = (self.book, &mut self.plan, &self.book.pre_points);
        let (aide, length, defends) = (u32::from(prices.aide), prices.works_length, side != plan.attacker);
        let purse = plan.points - plan.army(side).cost(book);
        let besieger = defends && plan.engagement == Engagement::SiegeRelief;
        let free = if besieger { u32::from(book.pre_set_up.siege_works / length) } else { 0 };
        let price = |lengths: usize| (lengths as u32).saturating_sub(free) * u32::from(prices.works);
        let digs = plan.may_dig(side) && price(1) <= purse;
        if !digs && aide > purse {
            self.host.tell(rule::pre_advantages, format!("The {} can afford no advantage", plan.name(side)));
            return Ok(());
        }

        let open = |at: &Point| {
            !plan.is_wet(&works(book, *at, 0.0)) && plan.terrain.iter().all(|it| distance(it, *at) > 0.0)
        };
        let places = plan.front(book, side).filter(open).zip(1..=MOST_WORKS);
        let places = places.take_while(|&(_, nth)| digs && defends && price(nth) <= purse);
        let rows: Vec<Value> = places.map(|(at, _)| json!({ "at": at, "turned": 0 })).collect();
        let usual = ((purse - price(rows.len())) / aide.max(1)).min(USUAL_AIDES);
        let mut fields = vec![Field::whole("aides", "Aides-de-camp", usual as i32, 0, MOST_AIDES as i32)];
        let mut prompt = format!(
            "The {} have {purse} points left. An aide costs {aide}: he can replace a fallen general, or put one in \
             command for a turn.",
            plan.name(side)
        );
        if digs {
            let middle = plan.inward(side, plan.table.width / 2.0, book.inches(plan.reach(book, side)) / 2.0);
            let row =
                vec![Field::whole("turned", "Turned (°)", 0, -180, 180), point_field("at", "Place", middle)];
            fields.push(Field::new("works", "Works", rows, FieldKind::Rows { fields: row, budget: None }));
            prompt +=
                &format!(" Each {length} paces of works cost {}, and go in the marked zone.", prices.works);
            prompt += &if besieger {
                format!(" As besiegers they have {free} for nothing.")
            } else {
                String::new()
            };
        }
        let zone = plan.zone(book, side);
        let question = Question::new(
            Some(side),
            rule::pre_advantages,
            "Advantages",
            prompt,
            vec![Form::new("", fields)],
        );
        let mut lengths = 0;
        self.host.ask(
            Question { zone: if digs { outline(zone) } else { Vec::new() }, ..question },
            |answer| {
                let (mut review, rows) = (Review::default(), answer.rows("works"));
                let aides = answer.number("aides") as u32;
                (plan.armies[side.index()].aides, lengths) = (aides, rows.len());
                let spent = aides * aide + price(lengths);
                review.purse = Some(Purse { spent, of: purse });
                if spent > purse {
                    review.fault(
                        rule::pre_advantages,
                        format!("They cost {spent}, and there are only {purse} points left"),
                    );
                }
                if lengths > MOST_WORKS {
                    review.fault(rule::pre_advantages, format!("Dig {MOST_WORKS} lengths of works at most"));
                }
                for (row, nth) in rows.iter().zip(1..=MOST_WORKS) {
                    let at = row.get("at").unwrap_or_default();
                    let feature = works(book, at, row.number("turned"));
                    if !zone.holds(at) {
                        review.fault(rule::pre_set_up, format!("Works {nth} are outside the army's zone"));
                    } else if plan.is_wet(&feature) {
                        review.fault(rule::pre_advantages, format!("Works {nth} are in water or marsh"));
                    } else {
                        plan.terrain.push(feature);
                    }
                }
                review
            },
        )?;
        let aides = counted(plan.army(side).aides as u16, "aide");
        let dug = if lengths == 0 {
            "no works".into()
        } else {
            format!("{} paces of works", lengths * usize::from(length))
        };
        self.host.tell(rule::pre_advantages, format!("The {} have {aides} and {dug}", plan.name(side)));
        Ok(())
    }
}
