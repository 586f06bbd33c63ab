//! What a line says, whether it is of a list or a table.

use crate::count::{Bare, Count};
use crate::kind::{self, SMALL_ARMS};
use crate::limits::NAME_LIMIT;
use crate::notes::{Remark, assumed, doubt, figure, quoted};
use crate::words::{self, NATIONS, fold, words};
use linstock_core::head_count::{HeadCount, Service};

/// More than these in one unit is likelier a slip than a fact.
const MANY_MEN: u32 = 20_000;
const MANY_GUNS: u32 = 99;

pub const BARE_HEADING: &str = "a name with no number is a heading, not a unit";
pub const OWN_OFFICER: &str = "an officer beside a unit is its own and not its command's, and is left out";

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Sort {
    #[default]
    Unit,
    /// A side or a command, over the lines that are deeper than it.
    Heading,
    /// The same, over lines as deep as itself, until another takes its place.
    FlatHeading,
    Total,
    /// The leader of the heading before it.
    Officer,
}

#[derive(Clone, Default)]
pub struct Item {
    pub line: u32,
    pub sort: Sort,
    pub depth: usize,
    /// A heading or a total uses only its name, leader and numbers.
    pub head: HeadCount,
    /// The commands that a table's columns put it under.
    pub commands: Vec<String>,
    /// Its guns are stated, if only as none.
    pub has_guns: bool,
    pub in_squadrons: bool,
    /// In a list, an officer on a unit's line is the unit's own.
    pub keeps_officer: bool,
    pub remarks: Vec<Remark>,
}

impl Item {
    pub fn is_heading(&self) -> bool {
        matches!(self.sort, Sort::Heading | Sort::FlatHeading)
    }

    pub fn counts(&self) -> bool {
        self.head.men.is_some() || self.head.guns > 0
    }

    pub fn take_count(&mut self, count: Count) {
        let head = &mut self.head;
        for (old, new, what) in
            [(head.men, count.men, "men"), (self.has_guns.then_some(head.guns), count.guns, "guns")]
        {
            if let Some((old, new)) = old.zip(new).filter(|(old, new)| old != new) {
                self.remarks.push(match (old, new) {
                    (..=12, 100..) => assumed("a small number before the men counts battalions or squadrons"),
                    _ => doubt(format!("both {old} and {new} could be its {what}; {new} is taken")),
                });
            }
        }
        head.estimate |= count.estimate && count.men.is_some();
        head.men = count.men.or(head.men);
        head.guns = count.guns.unwrap_or(head.guns);
        head.weapon = head.weapon.take().or(count.weapon);
        head.pounds = head.pounds.or(count.pounds);
        self.has_guns |= count.guns.is_some();
        self.remarks.extend(count.remarks);
    }

    /// Takes whatever some words say of its type, quality, nation and arms.
    pub fn describe(&mut self, text: &str) {
        let (head, said) = (&mut self.head, words(text));
        let spelt = |list: &words::Words| {
            let own: Vec<&str> = text.split([' ', ',']).filter(|word| list.has(&fold(word))).collect();
            (!own.is_empty()).then(|| own.join(" "))
        };
        let service = kind::service(&said);
        if head.service.is_some() && service == Some(Service::Riflemen) {
            head.weapon.get_or_insert_with(|| text.to_owned());
        }
        head.service = head.service.or(service);
        head.quality = head.quality.or_else(|| said.iter().find_map(|word| kind::quality(word)));
        head.nation = head.nation.take().or_else(|| spelt(&NATIONS));
        head.weapon = head.weapon.take().or_else(|| spelt(&SMALL_ARMS));
    }

    /// Fills in what a unit's name and side imply, and doubts what is unlikely.
    pub fn complete(&mut self) {
        let (head, remarks) = (&mut self.head, &mut self.remarks);
        if head.service.is_none() {
            let named = kind::service(&words(&head.name));
            let unmanned = head.guns > 0 && head.men.is_none();
            head.service = if unmanned { named.filter(|kind| kind.is_artillery()) } else { named };
            if head.service.is_some() {
                remarks.push(assumed("no type is given, so it is taken from the name"));
            } else if self.in_squadrons {
                head.service = Some(Service::Cavalry);
                remarks.push(assumed("no type is given, so a unit of squadrons is cavalry"));
            } else if head.guns > 0 && head.men.unwrap_or(0) <= head.guns * 40 {
                head.service = Some(Service::Artillery);
                remarks.push(assumed("no type is given, so a unit with guns is artillery"));
            }
        }
        let artillery = head.service.is_some_and(Service::is_artillery);
        if artillery {
            let named = Count::read(&head.name, Bare::Men);
            if !self.has_guns
                && let Some(guns) = named.guns
            {
                head.guns = guns;
                remarks.push(assumed("the guns are counted from the name"));
            }
            if head.weapon.is_none() && head.pounds.is_none() {
                (head.weapon, head.pounds) = (named.weapon, named.pounds);
            }
        }
        if head.nation.is_none() {
            head.nation = words::nation_of(&head.side);
            remarks.extend(head.nation.as_ref().map(|_| assumed("no nation is given, so it is the side's")));
        }
        match head.men {
            None if head.guns == 0 => remarks.push(doubt("no men or guns are given")),
            Some(0) if head.guns == 0 => remarks.push(doubt("it has no men")),
            Some(men) if men > MANY_MEN => {
                remarks.push(doubt(format!("{} men is a great many for one unit", figure(men.into()))));
            }
            Some(_) if artillery && head.guns == 0 => {
                remarks.push(doubt("it is artillery, but no guns are given"))
            }
            _ => {}
        }
        if head.guns > MANY_GUNS {
            remarks.push(doubt(format!("{} guns is a great many for one unit", figure(head.guns.into()))));
        }
    }
}

/// A name that a scenario will take.
pub fn shortened(name: &str, remarks: &mut Vec<Remark>) -> String {
    let start: String = name.chars().take(NAME_LIMIT).collect();
    if start.len() < name.len() {
        remarks.push(doubt(format!("{} is cut to the limit of {NAME_LIMIT} letters", quoted(name))));
    }
    start.trim_end().to_owned()
}
