//! Sets an army on the table: along its own edge or in its zone, and clear of other troops and bad ground.

use crate::Staff;
use crate::array::{BETWEEN_COMMANDS, BETWEEN_UNITS, Block, array, outline};
use crate::doc::{Path, Role, list, neat, read, role, side_of, to_side};
use crate::trial::Trial;
use crate::wire::Doc;
use linstock_core::measure::{Size, TABLE_LIMIT};
use linstock_core::scenario::Scenario;
use linstock_core::terrain::{Terrain, Terrains};
use linstock_core::text::inches;
use linstock_core::view::Token;
use linstock_core::{Degrees, Inches, Point, Pose, Problem, Side};
use linstock_field::geometry::Bounds;
use linstock_field::{Land, Rect};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// How far the first line is from its own edge, if the army and the table allow.
const USUAL_FRONT: Inches = 12.0;
/// How far a piece is shifted in search of room, and how many may find none before the search is given up.
const SEARCH: i32 = 24;
const PATIENCE: usize = 10;

const EASY: Terrains = {
    use Terrain::*;
    Terrains::of(&[
        Hill, Crops, Orchard, Road, Broken, Hedge, Fence, Wall, Works, HastyWorks, TreeLine, Trench,
    ])
};

/// The ground that a side draws up on, as it sees it.
struct Frontage {
    /// The middle of its rear edge.
    rear: Point,
    facing: Degrees,
    size: Size,
    is_drawn: bool,
}

impl Frontage {
    fn new(scenario: &Scenario, table: Size, side: Side) -> Frontage {
        let army = &scenario.sides[side.index()];
        let (facing, is_drawn) = ((army.facing / 90.0).round() * 90.0, !army.deployment.is_empty());
        let corners = if is_drawn {
            army.deployment.clone()
        } else {
            vec![Point::default(), Point::new(table.width, table.depth)]
        };
        let Bounds { min, max } = Bounds::of(corners.into_iter().map(|corner| corner.turned(-facing)));
        // With no zone, it keeps back from the middle of the table.
        let size = Size {
            width: max.x - min.x - 2.0 * BETWEEN_UNITS,
            depth: (max.y - min.y) * if is_drawn { 1.0 } else { 0.4 },
        };
        Frontage { rear: Point::new((min.x + max.x) / 2.0, min.y).turned(facing), facing, size, is_drawn }
    }

    /// Each block's pose, and whether they all fit.
    fn draw_up(&self, blocks: &[Block]) -> (Vec<(Block, Pose)>, bool) {
        let (mut poses, mut fits) = (Vec::new(), true);
        for late in [false, true] {
            let own: Vec<Block> = blocks.iter().filter(|block| block.is_late == late).cloned().collect();
            let (places, depth) = array(&own, self.size.width);
            let usual = if self.is_drawn {
                self.size.depth - BETWEEN_UNITS
            } else {
                USUAL_FRONT.min(self.size.depth * 0.65)
            };
            let front = Point::new(0.0, if late { depth } else { depth.max(usual) });
            fits &= depth <= self.size.depth && own.iter().all(|block| block.size.width <= self.size.width);
            let pose = |at: Point| Pose::new(self.rear + (front + at).turned(self.facing), self.facing);
            poses.extend(places.into_iter().map(|(block, at)| (block, pose(at))));
        }
        (poses, fits)
    }
}

/// The table, and what stands on it.
struct Ground {
    land: Land,
    taken: Vec<Rect>,
    shifts: Vec<Point>,
    crowded: usize,
}

impl Ground {
    fn new(scenario: &Scenario, taken: Vec<Rect>) -> Ground {
        let grid =
            (-SEARCH..=SEARCH).flat_map(|x| (-SEARCH..=SEARCH).map(move |y| Point::new(x.into(), y.into())));
        let mut shifts: Vec<Point> = grid.collect();
        // Sideways or back is better than forward.
        shifts.sort_by(|a, b| (a.length() + a.y / 2.0).total_cmp(&(b.length() + b.y / 2.0)));
        Ground { land: Land::new(scenario), taken, shifts, crowded: 0 }
    }

    fn settle(&mut self, block: &Block, wish: Pose) -> Pose {
        // Room to spare, since places are rounded.
        let rect =
            |pose| Rect::new(pose, Size { width: block.size.width + 0.2, depth: block.size.depth + 0.2 });
        let shifts = &self.shifts[..if self.crowded < PATIENCE { self.shifts.len() } else { 1 }];
        let free = |barred| {
            shifts.iter().map(|shift| wish.moved_to(wish.at() + shift.turned(wish.facing()))).find(|&pose| {
                let rect = rect(pose);
                let is_clear = || block.is_late || self.taken.iter().all(|other| !other.overlaps(&rect));
                self.land.holds(&rect) && self.land.under(&rect, barred).is_none() && is_clear()
            })
        };
        let found = free(Terrains::ALL.without(EASY))
            .or_else(|| free(Terrains::of(&[Terrain::River, Terrain::Building])));
        self.crowded += usize::from(found.is_none());
        let pose = found.unwrap_or(wish);
        self.taken.extend((!block.is_late).then(|| Rect::new(pose, block.size)));
        pose
    }
}

/// Beside the last unit of its command that has a place already.
fn beside(block: &Block, staying: &BTreeMap<Path, Vec<Token>>) -> Option<Pose> {
    let (_, tokens) =
        staying.iter().rfind(|(path, _)| path[..4] == block.path[..4] && role(path) == Some(Role::Unit))?;
    let last = tokens.last()?;
    let rect = outline(last);
    Some(last.pose.moved_to(rect.world(
        rect.half_width + BETWEEN_UNITS + block.size.width / 2.0,
        rect.half_depth - block.size.depth / 2.0,
    )))
}

fn put_behind_his_men(doc: &mut Doc, scenario: &Scenario, leader: &Path) {
    let (command, side) = (&leader[..4], side_of(leader).unwrap_or(Side::FIRST));
    let under = doc.commands(side).into_iter().filter(|other| doc.at(other)["under"] == doc.name(command));
    let men = doc.items(command, "units").into_iter().chain(under.flat_map(|other| doc.members(&other)));
    let places: Vec<Point> = men.filter_map(|path| read(&doc.at(&path)["at"])).collect();
    if !places.is_empty() {
        let middle = places.iter().fold(Point::default(), |sum, &at| sum + at) * (1.0 / places.len() as f64);
        let at = middle - Point::toward(scenario.sides[side.index()].facing) * BETWEEN_COMMANDS;
        let Size { width, depth } = scenario.table;
        doc.set(leader, "at", neat(Point::new(at.x.clamp(0.0, width), at.y.clamp(0.0, depth))));
    }
}

impl Staff<'_> {
    /// Draws up one army afresh, or both.
    pub fn deploy(self, doc: &Doc, side: Option<Side>) -> Result<Doc, Problem> {
        let sides = Side::BOTH.into_iter().filter(|&each| side.is_none_or(|side| side == each));
        let (mut doc, paths): (_, Vec<Path>) = (doc.clone(), sides.flat_map(|side| doc.army(side)).collect());
        self.set_out(&mut doc, &paths, false).map(|_| doc)
    }

    /// Finds places for these leaders and units. A table with nothing else on it grows to hold them.
    pub(crate) fn place(self, doc: &mut Doc, paths: &[Path]) -> Result<Option<String>, Problem> {
        let is_bare = list(&doc.0["terrain"]).is_empty()
            && Side::BOTH.map(|side| doc.army(side).len()).iter().sum::<usize>() == paths.len()
            && Side::BOTH.iter().all(|&side| doc.at(&to_side(side))["deployment"].is_null());
        self.set_out(doc, paths, is_bare)
    }

    fn set_out(self, doc: &mut Doc, paths: &[Path], may_grow: bool) -> Result<Option<String>, Problem> {
        let (mustering, _) = Trial::needed(self, doc)?;
        let (mut scenario, moving) = (mustering.battle.scenario().clone(), BTreeSet::from_iter(paths));
        let (pieces, staying): (BTreeMap<_, _>, _) =
            mustering.pieces().into_iter().partition(|it| moving.contains(&it.0));
        let armies = Side::BOTH.map(|side| {
            let own = pieces.iter().filter(|(path, _)| side_of(path) == Some(side));
            own.map(|(path, tokens)| Block::new(doc, &scenario, path, tokens)).collect::<Vec<_>>()
        });
        let draw_up = |table| {
            Side::BOTH.map(|side| Frontage::new(&scenario, table, side).draw_up(&armies[side.index()]))
        };
        let (mut table, mut remark) = (scenario.table, None);
        while may_grow
            && table.width.max(table.depth) + 24.0 <= TABLE_LIMIT
            && !draw_up(table).iter().all(|it| it.1)
        {
            table = Size { width: table.width + 24.0, depth: table.depth + 12.0 };
            doc.set(&[], "table", json!(table));
            remark = Some(format!(
                "The table is enlarged to {} by {} to hold the armies.",
                inches(table.width),
                inches(table.depth)
            ));
        }
        let wishes = draw_up(table);
        scenario.table = table;
        let present = staying.values().flatten().filter(|token| scenario.unit(token.unit).arrives.is_none());
        let mut ground = Ground::new(&scenario, present.map(outline).collect());
        for (side, (wishes, _)) in Side::BOTH.into_iter().zip(wishes) {
            for (block, wish) in wishes {
                let pose = ground.settle(&block, beside(&block, &staying).unwrap_or(wish));
                let at = pose.at() - block.middle.turned(pose.facing());
                let usual =
                    read(&doc.at(&block.path[..4])["facing"]).unwrap_or(scenario.sides[side.index()].facing);
                let is_usual = Pose::new(at, usual).facing() == pose.facing();
                doc.set(
                    &block.path,
                    "at",
                    neat(Point::new(at.x.clamp(0.0, table.width), at.y.clamp(0.0, table.depth))),
                );
                doc.set(&block.path, "facing", if is_usual { Value::Null } else { json!(pose.facing()) });
            }
        }
        // A leader who has no piece at this scale may have one at another.
        let unplaced =
            paths.iter().rev().filter(|path| role(path) == Some(Role::Leader) && !pieces.contains_key(*path));
        unplaced.for_each(|leader| put_behind_his_men(doc, &scenario, leader));
        let crowded = || {
            "There is not room for all these troops: use a larger table, or a scale with fewer pieces."
                .to_owned()
        };
        Ok((ground.crowded > 0).then(crowded).or(remark))
    }
}
