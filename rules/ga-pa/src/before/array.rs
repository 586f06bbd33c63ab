//! Where an army stands until its player moves it: foot in the centre and horse on the wings, in two lines.

use super::advantages::THICKNESS;
use super::plan::{Army, Command, Plan, Unit};
use crate::book::Book;
use crate::kinds::Arm;
use crate::terms::Engagement;
use linstock_core::measure::Size;
use linstock_core::terrain::{Feature, Figure, Terrain};
use linstock_core::{Inches, Point, Pose, Problem, Side};
use linstock_field::Rect;
use linstock_field::geometry::segments;

/// In paces: between neighbours, who must stay a group; between lines; and between commands.
const BESIDE: u16 = 10;
const BEHIND: u16 = 125;
const INTERVAL: u16 = 50;

/// A place for each commander and unit, in the order of the army's commands.
pub struct Array {
    pub chief: Point,
    pub commands: Vec<(Point, Vec<Point>)>,
}

/// A stretch of one table edge, and how far in it goes.
#[derive(Clone, Copy)]
struct Lot {
    edge: Side,
    left: Inches,
    right: Inches,
    depth: Inches,
}

struct Marker<'a> {
    book: &'a Book,
    plan: &'a Plan,
    taken: Vec<Rect>,
}

pub fn array(book: &Book, plan: &Plan, side: Side) -> Result<Array, Problem> {
    let (army, width, terms) = (plan.army(side), plan.table.width, &book.pre_set_up);
    let (meets, lands) = (
        plan.engagement == Engagement::Meeting,
        plan.engagement == Engagement::Amphibious && side == plan.attacker,
    );
    let depth = book.inches(if meets || lands { terms.entry } else { plan.reach(book, side) });
    let half = if lands { book.inches(terms.beach).min(width) } else { width } / 2.0;
    let zone = Lot {
        edge: side,
        left: width / 2.0 - half,
        right: width / 2.0 + half,
        depth: depth.min(plan.table.depth / 2.0),
    };
    let size = |unit: &Unit| {
        let (frontage, depth) = (book.inches(unit.values.frontage), book.inches(unit.values.depth));
        match meets && unit.recipe.kind.arm() != Arm::Guns {
            true => Size { width: book.inches(book.move_formations.column), depth: frontage },
            false => Size { width: frontage, depth },
        }
    };
    let front = |command: &Command| {
        let widths = command.units.iter().map(|&unit| size(&army.units[unit]).width + book.inches(BESIDE));
        let (all, widest) = widths.fold((0.0, 0.0), |(all, widest), one| (all + one, one.max(widest)));
        if meets { all } else { (all / 2.0 + widest).min(all) }
    };
    let lots = share_out(book, army, zone, front);
    let mut marker = Marker { book, plan, taken: Vec::new() };
    let mut commands = Vec::new();
    for (command, lot) in army.commands.iter().zip(lots) {
        let corner =
            Lot { edge: side.enemy(), left: 0.0, right: width / 4.0, depth: book.inches(terms.entry) };
        let (lot, zone) = match command.garrison {
            true => (corner, corner),
            // Each command has the beach to itself.
            false if lands => (zone.centred(front(command)), zone),
            false => (lot, zone),
        };
        if lands {
            marker.taken.clear();
        }
        let mut order: Vec<usize> = (0..command.units.len()).collect();
        order.sort_by_key(|&nth| army.units[command.units[nth]].recipe.kind.arm() != Arm::Guns);
        let mut places = vec![Point::default(); order.len()];
        for nth in order {
            places[nth] = marker.unit(size(&army.units[command.units[nth]]), lot, zone)?;
        }
        commands.push((marker.commander(lot, zone)?, places));
    }
    Ok(Array { chief: marker.commander(zone, zone)?, commands })
}

/// Each command's part of the zone, by the front that it wants.
fn share_out(book: &Book, army: &Army, zone: Lot, front: impl Fn(&Command) -> Inches) -> Vec<Lot> {
    let field = || (0..army.commands.len()).filter(|&nth| !army.commands[nth].garrison);
    let (horse, foot): (Vec<usize>, Vec<usize>) =
        field().partition(|&nth| army.is_horse(&army.commands[nth]));
    let (right, left) = horse.split_at(horse.len().div_ceil(2));
    let wants = |nth: usize| front(&army.commands[nth]) + book.inches(INTERVAL);
    let wanted: Inches = field().map(wants).sum();
    let whole = zone.centred(wanted);
    let (mut lots, mut x) = (vec![zone; army.commands.len()], whole.left);
    for &nth in left.iter().chain(&foot).chain(right) {
        let width = wants(nth) * (whole.right - whole.left) / wanted;
        lots[nth] = Lot { left: x, right: x + width - book.inches(INTERVAL), ..zone };
        x += width;
    }
    lots
}

impl Lot {
    fn centred(self, width: Inches) -> Lot {
        let spare = (self.right - self.left - width).max(0.0) / 2.0;
        Lot { left: self.left + spare, right: self.right - spare, ..self }
    }
}

fn touches(rect: &Rect, feature: &Feature) -> bool {
    match feature.figure {
        Figure::Area => rect.meets_polygon(&feature.points),
        Figure::Line => {
            segments(&feature.points).any(|(a, b)| rect.shrunk(0.01 - feature.width / 2.0).cut_by(a, b))
        }
        Figure::Crossing => false,
    }
}

impl Marker<'_> {
    /// The first free place, line by line from the front: in the lot, else in the zone, else on bad ground.
    fn unit(&mut self, size: Size, lot: Lot, zone: Lot) -> Result<Point, Problem> {
        let (step, behind) = (self.book.inches(BESIDE), self.book.inches(BEHIND));
        let places = |lot: Lot, pitch: Inches| {
            let lines =
                (0..).map(move |nth| lot.depth - THICKNESS - size.depth / 2.0 - f64::from(nth) * pitch);
            lines.take_while(move |&y| y >= size.depth / 2.0).flat_map(move |y| {
                let along = (0..).map(move |nth| lot.left + size.width / 2.0 + f64::from(nth) * step);
                along.take_while(move |&x| x + size.width / 2.0 <= lot.right).map(move |x| (x, y))
            })
        };
        let roomy = places(lot, behind).chain(places(zone, behind)).map(|at| (at, true));
        let tight =
            [true, false].into_iter().flat_map(|dainty| places(zone, step).map(move |at| (at, dainty)));
        self.take(size, lot.edge, roomy.chain(tight))
    }

    /// The nearest free place to the middle of the lot, between the lines.
    fn commander(&mut self, lot: Lot, zone: Lot) -> Result<Point, Problem> {
        let side = self.book.inches(self.book.cmd_actions.stand);
        let wish =
            Point::new((lot.left + lot.right) / 2.0, lot.depth - THICKNESS - self.book.inches(BEHIND) * 0.7);
        let steps = |from: Inches, to: Inches| {
            (1..((to - from) / side) as i32).map(move |nth| from + f64::from(nth) * side)
        };
        let mut places: Vec<Point> = steps(zone.left, zone.right)
            .flat_map(|x| steps(0.0, wish.y + side).map(move |y| Point::new(x, y)))
            .collect();
        places.sort_by(|a, b| a.distance(wish).total_cmp(&b.distance(wish)));
        let places = [wish].into_iter().chain(places).map(|at| ((at.x, at.y), true));
        self.take(Size { width: side, depth: side }, lot.edge, places)
    }

    /// Takes the first that is free, of places that are measured from an edge and may insist on good ground.
    fn take(
        &mut self,
        size: Size,
        edge: Side,
        places: impl Iterator<Item = ((Inches, Inches), bool)>,
    ) -> Result<Point, Problem> {
        let (plan, room) = (self.plan, self.book.inches(BESIDE) / 2.0);
        let barred = |feature: &Feature, dainty: bool| match feature.kind {
            Terrain::River => true,
            Terrain::Hill | Terrain::Crops | Terrain::Broken => false,
            _ => dainty,
        };
        let mut rects =
            places.map(|((x, y), dainty)| (Rect::new(Pose::new(plan.inward(edge, x, y), 0.0), size), dainty));
        let free = rects.find(|(rect, dainty)| {
            !self.taken.iter().rev().any(|other| other.overlaps(&rect.shrunk(-room)))
                && !plan.terrain.iter().any(|feature| barred(feature, *dainty) && touches(rect, feature))
        });
        let no_room =
            || Problem::new("there is no room to set up such an army", "buy fewer or smaller units");
        let (rect, _) = free.ok_or_else(no_room)?;
        self.taken.push(rect);
        Ok(rect.centre)
    }
}
