//! Dividing an army into commands, and later taking units out of them.

use super::plan::{Army, Command};
use super::{Council, Went, ordinal};
use crate::book::{Book, rule};
use crate::kinds::Arm;
use crate::terms::Engagement;
use linstock_core::Side;
use linstock_core::form::{Field, Filled, Form};
use linstock_core::pre_battle::{Purse, Question, Review};
use linstock_core::text::counted;

fn key(unit: usize) -> String {
    format!("unit-{}", unit + 1)
}

fn place(command: &Command) -> String {
    format!("march-{}", command.number)
}

impl Council<'_> {
    pub(super) fn commands(&mut self, side: Side) -> Went {
        let (book, army) = (self.book, &mut self.plan.armies[side.index()]);
        let count = army.commands.len();
        let marching = army.commands.iter().map(|command| {
            let label = format!(
                "{} ({}/{})",
                command.title(),
                command.general.leadership,
                command.general.initiative
            );
            let places = (1..=count).map(|nth| (nth.to_string(), format!("Marches {}", ordinal(nth))));
            Field::choice(&place(command), label, places).or(command.number.to_string())
        });
        let generals = || army.commands.iter().map(|command| (command.number.to_string(), command.title()));
        let serving = army.units.iter().zip(deal(book, army)).enumerate().map(|(nth, (unit, command))| {
            Field::choice(&key(nth), &unit.name, generals()).or((command + 1).to_string())
        });
        let forms =
            vec![Form::new("Order of march", marching.collect()), Form::new("Units", serving.collect())];
        let prompt = "Give each unit to a general, whose Leadership and Initiative are in brackets. An order \
                      reaches units of one arm that stand together. Commands are placed, or arrive, in order of march.";
        let question = Question::new(Some(side), rule::pre_commands, "Commands", prompt.into(), forms);
        self.host.ask(question, |answer| divide(book, army, answer))?;
        let words = |command: &Command| {
            format!("the {} with {}", command.title(), counted(command.units.len() as u16, "unit"))
        };
        let order = army.commands.iter().map(words).collect::<Vec<_>>().join(", then ");
        self.host.tell(rule::pre_commands, format!("The {} march in this order: {order}", army.list.name));
        Ok(())
    }

    /// The defender sets units aside to fit his share of the points.
    pub(super) fn reduce(&mut self) -> Went {
        let (book, side, kind) = (self.book, self.plan.attacker.enemy(), self.plan.engagement);
        let share = self.plan.points * u32::from(kind.occasion(book).defender) / 100;
        let army = &mut self.plan.armies[side.index()];
        if army.cost(book) <= share {
            return Ok(());
        }
        let mut kept = army.chief.cost(book);
        let mut aside = Vec::new();
        // He keeps the head of each command, a unit at a time.
        for rank in 0..usize::from(book.pre_generals.most) {
            for (command, &unit) in army.commands.iter().filter_map(|it| Some((it, it.units.get(rank)?))) {
                let led = command.units[..rank].iter().any(|unit| !aside.contains(unit));
                let cost = army.units[unit].cost + if led { 0 } else { command.general.cost(book) };
                if kept + cost <= share || kept == army.chief.cost(book) {
                    kept += cost
                } else {
                    aside.push(unit)
                }
            }
        }
        let prompt = format!(
            "In this {} the {} may field only {share} points, commanders included. Mark the units to set aside. \
             A general with none left stays away too.",
            kind.words(),
            army.list.name,
        );
        let question =
            Question::new(Some(side), rule::pre_set_up, "A smaller army", prompt, roll_call(army, &aside));
        self.host.ask(question, |answer| {
            let mut review = marked(army, answer, &mut aside);
            army.withdraw(&aside);
            let spent = army.cost(book);
            review.purse = Some(Purse { spent, of: share });
            if spent > share && army.fielded().len() > 1 {
                review.fault(rule::pre_set_up, format!("Set aside {} more points", spent - share));
            }
            review
        })?;
        let sentence = format!(
            "The {} set aside {}, and field {} points",
            army.list.name,
            counted(aside.len() as u16, "unit"),
            army.cost(book)
        );
        self.host.tell(rule::pre_set_up, sentence);
        Ok(())
    }

    /// The attacker in a siege relief picks the troops that are shut up in the town.
    pub(super) fn garrison(&mut self) -> Went {
        let (book, side) = (self.book, self.plan.attacker);
        let share = (f64::from(self.plan.points) * book.pre_set_up.sally_share).round() as u32;
        let (army, most) = (&mut self.plan.armies[side.index()], usize::from(book.pre_generals.most));
        if self.plan.engagement != Engagement::SiegeRelief || army.units.len() < 2 {
            return Ok(());
        }
        let mut candidates = army.fielded();
        candidates.reverse();
        candidates.sort_by_key(|&unit| army.units[unit].recipe.kind.arm() as usize);
        candidates.pop();
        let mut inside = Vec::new();
        for unit in candidates {
            if inside.is_empty()
                || (inside.len() < most && army.cost_of(&inside) + army.units[unit].cost <= share)
            {
                inside.push(unit);
            }
        }
        let prompt = format!(
            "Mark up to {share} points of the {} as the garrison. They may sally behind the enemy from turn {}, \
             under a governor who costs nothing.",
            army.list.name, book.pre_set_up.sally_turn
        );
        let question =
            Question::new(Some(side), rule::pre_set_up, "The garrison", prompt, roll_call(army, &inside));
        self.host.ask(question, |answer| {
            let mut review = marked(army, answer, &mut inside);
            let spent = army.cost_of(&inside);
            review.purse = Some(Purse { spent, of: share });
            if !(1..=most).contains(&inside.len()) {
                review.fault(rule::pre_set_up, format!("A garrison has from 1 to {most} units"));
            } else if spent > share && inside.len() > 1 {
                review
                    .fault(rule::pre_set_up, format!("The garrison is {} points too strong", spent - share));
            }
            review
        })?;
        army.withdraw(&inside);
        let sentence =
            format!("The {} have {} in the town", army.list.name, counted(inside.len() as u16, "unit"));
        self.host.tell(rule::pre_set_up, sentence);
        let general = self.commander(side, "Governor");
        self.plan.armies[side.index()].commands.push(Command {
            number: 0,
            general,
            units: inside,
            garrison: true,
        });
        Ok(())
    }
}

/// The computer's command for each unit: horse apart from foot and guns, if the numbers allow.
fn deal(book: &Book, army: &Army) -> Vec<usize> {
    let (count, limits) = (army.commands.len(), &book.pre_generals);
    let is_horse = |unit: usize| army.units[unit].recipe.kind.arm() == Arm::Horse;
    let horse = (0..army.units.len()).filter(|&unit| is_horse(unit)).count();
    let fits = |units: usize, commands: usize| {
        (commands * usize::from(limits.fewest)..=commands * usize::from(limits.most)).contains(&units)
    };
    let foot = army.units.len() - horse;
    let wings = (1..count).filter(|&wings| fits(horse, wings) && fits(foot, count - wings));
    let wings = wings.min_by_key(|&wings| horse.div_ceil(wings).max(foot.div_ceil(count - wings)));
    let mut dealt = [0, 0];
    let command = |unit: usize| {
        let Some(wings) = wings else { return unit * count / army.units.len() };
        let nth = &mut dealt[usize::from(is_horse(unit))];
        *nth += 1;
        if is_horse(unit) { (*nth - 1) % wings } else { wings + (*nth - 1) % (count - wings) }
    };
    (0..army.units.len()).map(command).collect()
}

fn divide(book: &Book, army: &mut Army, answer: &Filled) -> Review {
    let (mut review, limits) = (Review::default(), &book.pre_generals);
    for (nth, unit) in army.units.iter().enumerate() {
        review.note(&key(nth), unit.words());
    }
    for command in &mut army.commands {
        let own = |&unit: &usize| answer.word(&key(unit)) == command.number.to_string();
        command.units = (0..army.units.len()).filter(own).collect();
        let units = counted(command.units.len() as u16, "unit");
        if !(limits.fewest.into()..=limits.most.into()).contains(&command.units.len()) {
            let (title, fewest, most) = (command.title(), limits.fewest, limits.most);
            review.fault(
                rule::pre_generals,
                format!("The {title} has {units}: give him from {fewest} to {most}"),
            );
        }
        review.note(&place(command), units);
    }
    let rank = |command: &Command| answer.word(&place(command)).parse::<usize>().unwrap_or_default();
    army.commands.sort_by_key(rank);
    if let Some([a, b]) = army.commands.windows(2).find(|pair| rank(&pair[0]) == rank(&pair[1])) {
        let fault = format!("The {} and the {} both march {}", a.title(), b.title(), ordinal(rank(a)));
        review.fault(rule::pre_commands, fault);
    }
    review
}

/// A switch for each unit, by command.
fn roll_call(army: &Army, on: &[usize]) -> Vec<Form> {
    let switch = |unit: &usize| Field::flag(&key(*unit), &army.units[*unit].name, on.contains(unit));
    let form = |command: &Command| Form::new(command.title(), command.units.iter().map(switch).collect());
    army.commands.iter().map(form).collect()
}

/// Reads a [`roll_call`] into `on`.
fn marked(army: &Army, answer: &Filled, on: &mut Vec<usize>) -> Review {
    let (mut review, all) = (Review::default(), army.fielded());
    for &unit in &all {
        review.note(&key(unit), format!("{} · {} points", army.units[unit].words(), army.units[unit].cost));
    }
    *on = all.iter().copied().filter(|&unit| answer.flag(&key(unit))).collect();
    if on.len() == all.len() {
        review.fault(rule::pre_set_up, "Leave at least one unit in the field".into());
    }
    review
}
