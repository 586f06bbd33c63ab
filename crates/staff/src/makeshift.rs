//! The least change that gets a rule set past a fault. It is made to a copy, and never shown as the user's.

use crate::Staff;
use crate::doc::{Role, keys, neat, read, role, side_of, to_side};
use crate::wire::Doc;
use linstock_core::form::{Answers, answers};
use linstock_core::head_count::Service;
use linstock_core::margin::Step;
use linstock_core::recruit::{Post, Recruiter, Recruits, SideWords};
use linstock_core::{Point, Side};
use serde_json::{Value, json};

pub const STAND_IN: &str = "(a stand-in)";

pub struct Makeshift<'a> {
    pub staff: Staff<'a>,
    pub doc: &'a mut Doc,
}

impl Makeshift<'_> {
    /// False if there is no way round.
    pub fn get_round(&mut self, path: &[Step]) -> bool {
        let Ok(recruiter) = self.staff.recruiter(self.doc) else { return false };
        let is_table = self.doc.at(path).is_object();
        match (role(path), side_of(path), path) {
            (_, _, []) => self.doc.fill(path, keys(&crate::enlist::outline(self.doc.ruleset()).0)),
            (Some(Role::Setup), ..) if is_table => self.doc.fill(path, recruiter.setup()),
            (Some(Role::Side), Some(side), _) => self.side(&*recruiter, side),
            (Some(Role::Command), Some(side), _) => {
                self.command(&*recruiter, side, path) || self.remove(path)
            }
            (.., [Step::Key(key)]) if key == "sides" || key == "ruleset" => false,
            (.., [.., Step::Key(key)]) if key == "at" && self.onto_table(path) => true,
            _ => self.remove(path),
        }
    }

    fn remove(&mut self, path: &[Step]) -> bool {
        let found = !self.doc.at(path).is_null();
        match path.split_last() {
            Some((Step::Key(key), table)) => self.doc.set(table, key, Value::Null),
            _ => self.doc.at_mut(path).into_iter().for_each(|item| *item = Value::Null),
        }
        found
    }

    /// So that it can be seen, and dragged back.
    fn onto_table(&mut self, path: &[Step]) -> bool {
        let Some((at, table)) = read::<Point>(self.doc.at(path)).zip(self.doc.table()) else { return false };
        let on = Point::new(at.x.min(table.width).max(0.0), at.y.min(table.depth).max(0.0));
        self.doc.set(&path[..path.len() - 1], "at", json!([on.x, on.y]));
        on != at
    }

    /// It comes on last of all, so as to be in nobody's way.
    fn stand_in(&self, own: Answers) -> Value {
        let at = self.doc.table().map(|table| neat(Point::new(table.width, table.depth) * 0.5));
        let keys =
            answers([("name", STAND_IN.into()), ("at", at.into()), ("arrives", self.doc.0["turns"].clone())]);
        keys.into_iter().chain(own).collect()
    }

    fn command(&mut self, recruiter: &dyn Recruiter, side: Side, path: &[Step]) -> bool {
        let name = answers([("name", format!("Command {path:?}").into())]);
        let post = Post { is_army: true, is_senior: true, units: &[], side: &self.doc.side_keys(side) };
        let leader = recruiter.leader(&post).map(|leader| answers([("leader", self.stand_in(leader))]));
        self.doc.fill(path, name) || self.doc.fill(path, leader.unwrap_or_default())
    }

    fn side(&mut self, recruiter: &dyn Recruiter, side: Side) -> bool {
        let (path, words) =
            (to_side(side), SideWords { name: crate::enlist::UNNAMED[side.index()], nation: None });
        let mut own = recruiter.side(&words, &self.doc.side_keys(side.enemy()), &mut Vec::new());
        own.insert("name".to_owned(), words.name.into());
        own.remove("colour");
        if !self.doc.at(&path).is_object() {
            return false;
        } else if self.doc.fill(&path, own) {
            return true;
        }
        let commands = self.doc.commands(side);
        if commands.first().is_some_and(|first| self.command(recruiter, side, first)) {
            return true;
        } else if commands.iter().any(|command| self.doc.name(command) == STAND_IN) {
            return false;
        }
        let foot = Recruits {
            service: Service::Infantry,
            count: 600,
            quality: None,
            nation: None,
            weapon: None,
            pounds: None,
        };
        let units = recruiter.unit(&foot, &self.doc.side_keys(side), &mut Vec::new());
        // Two, since some armies take their infantry by the brigade.
        let units: Vec<Value> = units.iter().chain(&units).map(|unit| self.stand_in(unit.clone())).collect();
        let command = self.doc.push(&path, "commands", json!({ "name": STAND_IN, "units": units }));
        self.command(recruiter, side, &command);
        true
    }
}
