//! Reads an order, such as `12 fires 31` or `12-14 wheel 30 move 6`, in the words that the rules offer its unit.

use super::fill::{fill, next_words};
use super::recall::target_of;
use super::words::{Slip, Tags, Term, Words, listed};
use crate::game::Game;
use linstock_core::action::{Action, Hand, Leg, Move};
use linstock_core::contract::{Scope, Status};
use linstock_core::dice::Kindest;
use linstock_core::log::Log;
use linstock_core::text::inches;
use linstock_core::view::{Choice, Presence, UnitCard};
use linstock_core::{Halt, Play, UnitId};

const LEAST_MOVE: f64 = 0.1;
const OBLIQUE: f64 = 45.0;
const DIRECTIONS: [(&str, f64); 5] = [
    ("back", 180.0),
    ("left", -90.0),
    ("right", 90.0),
    ("oblique right", OBLIQUE),
    ("oblique left", -OBLIQUE),
];

#[derive(Clone)]
enum Verb {
    /// With the distance that it goes if none is given.
    Move(Option<f64>),
    Wheel,
    Turn,
    Set,
    /// The choices on a unit's card that differ only in their target.
    Offered(Vec<Choice>),
}

/// Why no order has been read, and the words that could go on from there.
pub struct Unread {
    pub slip: Slip,
    pub next: Vec<Term<()>>,
}

impl From<Slip> for Unread {
    fn from(slip: Slip) -> Unread {
        Unread { slip, next: Vec::new() }
    }
}

fn unread<T, U>(slip: impl Into<Slip>, next: &[Term<T>]) -> Result<U, Unread> {
    Err(Unread { slip: slip.into(), next: next.iter().map(Term::bare).collect() })
}

/// The word for an action, whoever its unit and target.
fn word_for(action: &Action) -> Option<String> {
    let Action::Move { moves } = action else {
        return if let Action::Order { order, .. } = action { Some(order.to_string()) } else { None };
    };
    let legs = &moves.first()?.legs;
    let changes = legs.iter().filter_map(|leg| if let Leg::Change { to } = leg { Some(&**to) } else { None });
    match &legs[..] {
        [Leg::Charge { .. }] => Some("charge".to_owned()),
        [Leg::About] => Some("about".to_owned()),
        _ => Some(changes.collect::<Vec<_>>().join("-")).filter(|word| !word.is_empty()),
    }
}

fn legs_of(action: &Action) -> &[Leg] {
    if let Action::Move { moves } = action { moves.first().map_or(&[], |one| &one.legs) } else { &[] }
}

fn plain(word: &'static str, label: &str, action: Action) -> Term<Verb> {
    let more = target_of(&action).is_some();
    Term { more, ..Term::new(word, label, Verb::Offered(vec![Choice::button(label, action)])) }
}

/// Any unit understands these, if only so that the rules can say why it may not.
fn common_verbs(unit: UnitId) -> [Term<Verb>; 6] {
    [
        Term::new("move", "Move", Verb::Move(None)).wanting_more(),
        Term::new("wheel", "Wheel, by degrees", Verb::Wheel).wanting_more(),
        Term::new("turn", "Turn on the spot, by degrees", Verb::Turn).wanting_more(),
        plain("about", "Face about", Action::march(unit, vec![Leg::About])),
        plain("fire", "Fire on", Action::order("fire", unit, Some(unit))),
        plain("charge", "Charge", Action::march(unit, vec![Leg::Charge { target: unit, bearing: 0.0 }])),
    ]
}

pub struct Orders<'a> {
    game: &'a Game,
    tags: &'a Tags<'a>,
    cards: Vec<UnitCard>,
}

impl<'a> Orders<'a> {
    pub fn new(game: &'a Game, tags: &'a Tags<'a>) -> Orders<'a> {
        Orders { game, tags, cards: game.battle().view(None).units }
    }

    fn pieces(&self) -> Vec<Term<UnitId>> {
        self.cards.iter().map(|card| self.tags.term(card.unit, card.unit)).collect()
    }

    fn in_play(&self, unit: UnitId) -> Result<(), Slip> {
        let why = match self.cards.iter().find(|card| card.unit == unit).map(|card| card.presence) {
            Some(Presence::Present | Presence::Hidden) => return Ok(()),
            Some(Presence::Lost) => "has been removed from play",
            Some(Presence::Awaited) => "has yet to arrive",
            Some(Presence::Departed) => "has marched off the table",
            None => "is not in play",
        };
        Err(format!("Unit {}, {}, {why}.", self.tags.of(unit), self.tags.name(unit)))
    }

    fn verbs(&self, unit: UnitId) -> Vec<Term<Verb>> {
        let (battle, listed) = (self.game.battle(), self.game.scenario().unit(unit));
        let scope = Scope { side: listed.side, commands: Some(vec![listed.command]) };
        let card = battle.view(Some(&scope)).units.into_iter().find(|card| card.unit == unit);
        let own = |choice: &Choice| choice.action.actors().iter().all(|&actor| actor == unit);
        let (mut verbs, mut usual) = (Vec::<Term<Verb>>::new(), None);
        for choice in card.into_iter().flat_map(|card| card.actions).filter(own) {
            if let [Leg::Go { inches, .. }] = legs_of(&choice.action) {
                usual = Some(*inches);
            }
            let Some(word) = word_for(&choice.action) else { continue };
            let target = target_of(&choice.action).or(choice.target);
            let label = target
                .map_or(choice.label.clone(), |target| choice.label.replace(self.tags.name(target), "…"));
            match verbs.iter_mut().find(|verb| verb.word == word) {
                Some(Term { means: Verb::Offered(choices), .. }) => choices.push(choice),
                _ => verbs.push(Term {
                    more: target_of(&choice.action).is_some(),
                    ..Term::new(word, label, Verb::Offered(vec![choice]))
                }),
            }
        }
        let allows = |leg: Leg| {
            let tried = battle.fork().act(
                listed.side,
                &Action::march(unit, vec![leg]),
                &mut Play::new(&mut Kindest, &mut Log::silent()),
            );
            !matches!(tried, Err(Halt::Refused(_)))
        };
        if battle.status() != Status::Running && allows(Leg::Go { inches: 0.5, bearing: 0.0 }) {
            let [go, turns @ .., _, _] = common_verbs(unit);
            verbs.insert(0, Term { means: Verb::Move(usual), more: usual.is_none(), ..go });
            verbs.extend(
                turns
                    .into_iter()
                    .filter(|turn| verbs.iter().all(|verb| verb.word != turn.word))
                    .collect::<Vec<_>>(),
            );
        }
        verbs.push(Term::new("set", "Overrule", Verb::Set).wanting_more());
        verbs
    }

    /// One piece or more, by their tags or by one name.
    fn actors(&self, words: &mut Words) -> Result<Vec<UnitId>, Slip> {
        let mut units = Vec::new();
        while let Some(read) = words.peek().and_then(|word| self.tags.read(word)) {
            let read = read?;
            // A run of numbers passes over those that are gone.
            units.extend(read.iter().filter(|&&unit| read.len() == 1 || self.in_play(unit).is_ok()));
            words.skip();
            words.take(&[",", "and"]);
        }
        let pieces = self.pieces();
        match words.peek().map(str::to_owned) {
            Some(word) if units.is_empty() => match words.pick(&pieces)? {
                Some(piece) => Ok(vec![piece.means]),
                None => {
                    Err(format!("No unit is called `{word}`. Begin with a unit's number, or type `done`."))
                }
            },
            _ => Ok(units),
        }
    }

    /// Leaves any words that describe the situation. `waiting` are the units to offer first.
    pub fn read(&self, words: &mut Words, waiting: &[UnitId]) -> Result<(Action, Vec<Term<()>>), Unread> {
        let units = self.actors(words)?;
        let Some(&unit) = units.first() else {
            let waiting: Vec<_> =
                waiting.iter().map(|&unit| self.tags.term(unit, ()).wanting_more()).collect();
            return unread("Begin with a unit's number, or type `done`.", &waiting);
        };
        let (verbs, common, mut legs) = (self.verbs(unit), common_verbs(unit), Vec::new());
        let legal = |verb: &&Term<Verb>| !matches!(&verb.means, Verb::Offered(ways) if ways.iter().all(|way| way.refusal.is_some()));
        let open: Vec<_> = verbs.iter().filter(legal).cloned().collect();
        let Some(typed) = words.peek().map(str::to_owned) else {
            self.in_play(unit).or_else(|slip| unread(slip, &open))?;
            return unread(format!("Say what {} does: {}.", self.tags.name(unit), listed(&open)), &open);
        };
        // "f" is "fire" even when it may not, sooner than "Form column".
        let spelled = |verbs: &[Term<Verb>]| verbs.iter().any(|verb| verb.begins(&typed));
        let offered = if spelled(&verbs) || !spelled(&common) { words.pick(&verbs)? } else { None };
        let mut verb = if offered.is_some() { offered } else { words.pick(&common)? };
        if !verb.is_some_and(|verb| matches!(verb.means, Verb::Set)) {
            units.iter().try_for_each(|&unit| self.in_play(unit))?;
        }
        if verb.is_none() {
            return Err(format!(
                "`{typed}` is no order for {} now. Try {}.",
                self.tags.name(unit),
                listed(&open)
            )
            .into());
        }
        while let Some(Term { means, word, .. }) = verb {
            match means {
                Verb::Set => return self.overrule(&units, words),
                Verb::Move(usual) => legs.push(straight(words, *usual)?),
                Verb::Wheel => legs.push(angle(words, word).map(|degrees| Leg::Wheel {
                    degrees,
                    on: if degrees < 0.0 { Hand::Left } else { Hand::Right },
                })?),
                Verb::Turn => legs.push(angle(words, word).map(|degrees| Leg::Pivot { degrees })?),
                Verb::Offered(choices) => match self.aimed(unit, choices, words)? {
                    Action::Order { order, units: actors, target } if legs.is_empty() => {
                        let units = if actors.is_empty() { actors } else { units };
                        return Ok((Action::Order { order, units, target }, Vec::new()));
                    }
                    action @ Action::Move { .. } => legs.extend_from_slice(legs_of(&action)),
                    _ => return Err(format!("`{word}` cannot be part of a move. Enter it by itself.").into()),
                },
            }
            // After the first, a verb must be whole, since words about the ground may follow.
            words.take(&["and", "then"]);
            let whole = |verb: &&Term<Verb>| {
                words
                    .peek()
                    .is_some_and(|word| word == verb.word || word.strip_suffix('s') == Some(&verb.word))
            };
            verb = verbs.iter().chain(&common).find(whole).filter(|verb| !matches!(verb.means, Verb::Set));
            verb.iter().for_each(|_| words.skip());
        }
        let moves = units.iter().map(|&unit| Move { unit, legs: legs.clone() }).collect();
        Ok((Action::Move { moves }, Vec::new()))
    }

    fn aimed(&self, unit: UnitId, choices: &[Choice], words: &mut Words) -> Result<Action, Unread> {
        words.take_filler();
        let (aimed, unaimed): (Vec<&Choice>, Vec<_>) =
            choices.iter().partition(|choice| target_of(&choice.action).is_some());
        let pieces = self.pieces();
        let Some(first) = aimed.first() else {
            // A melee names its enemy only for show.
            let shown: Vec<_> =
                choices.iter().filter_map(|choice| Some(self.tags.term(choice.target?, ()))).collect();
            words.pick(&shown)?;
            return Ok(choices[0].action.clone());
        };
        if let Some(Err(slip)) = words.peek().and_then(|word| self.tags.read(word)) {
            return Err(slip.into());
        }
        let legal = aimed
            .iter()
            .filter(|choice| choice.refusal.is_none())
            .filter_map(|choice| target_of(&choice.action));
        let last = self.game.last_target(unit).filter(|&last| self.in_play(last).is_ok());
        let mut offered: Vec<_> =
            legal.filter(|&target| target != unit).map(|target| self.tags.term(target, ())).collect();
        offered.sort_by_key(|term| term.unit != last);
        let target = match (words.pick(&pieces)?, unaimed.first(), words.peek()) {
            (Some(piece), ..) => piece.means,
            (None, Some(choice), _) => return Ok(choice.action.clone()),
            (None, _, Some(word)) => {
                return Err(format!("No unit is called `{word}`. Give the target's number.").into());
            }
            _ if first.action.actors().is_empty() => unit,
            _ => match last {
                Some(last) => last,
                None => return unread("Give the target's number.", &offered),
            },
        };
        self.in_play(target)?;
        let mut action = first.action.clone();
        match &mut action {
            Action::Order { target: aim, .. } => *aim = Some(target),
            Action::Move { moves } => moves.iter_mut().flat_map(|one| &mut one.legs).for_each(|leg| {
                if let Leg::Charge { target: aim, .. } = leg {
                    *aim = target;
                }
            }),
            _ => {}
        }
        Ok(action)
    }

    /// The targets that a line could go on to, if it ends with a verb that has them.
    pub fn targets(&self, words: &mut Words) -> Vec<Term<()>> {
        let Some(&unit) = self.actors(words).unwrap_or_default().first() else { return Vec::new() };
        let (verbs, last) = (self.verbs(unit), self.game.last_target(unit));
        let Ok(Some(Term { means: Verb::Offered(choices), .. })) = words.pick(&verbs) else {
            return Vec::new();
        };
        words.take_filler();
        let legal = choices.iter().filter(|choice| choice.refusal.is_none() && words.peek().is_none());
        let mut targets: Vec<_> = legal.filter_map(|choice| target_of(&choice.action)).collect();
        targets.sort_by_key(|&target| Some(target) != last);
        targets.into_iter().map(|target| self.tags.term(target, ())).collect()
    }

    fn overrule(&self, units: &[UnitId], words: &mut Words) -> Result<(Action, Vec<Term<()>>), Unread> {
        let (&[unit], Some(form)) = (units, self.game.battle().inspect(units[0], None).mend) else {
            return Err("Overrule one unit at a time, and one that is in play.".to_owned().into());
        };
        let next = next_words(&form, self.tags, &mut words.clone());
        match fill(&form, self.tags, words)? {
            values if values.is_empty() => unread(format!("Say what to change: {}.", listed(&next)), &next),
            values => Ok((Action::Override { unit, to: None, values }, next)),
        }
    }
}

fn straight(words: &mut Words, usual: Option<f64>) -> Result<Leg, Slip> {
    let direction = |words: &mut Words| {
        if words.take(&["oblique", "obliquely"]) {
            return Some(if is_left(words) { -OBLIQUE } else { OBLIQUE });
        }
        DIRECTIONS.into_iter().find(|way| words.take(&[way.0])).map(|way| way.1)
    };
    let before = direction(words);
    let inches = words.inches().or(usual).ok_or("Say how far, as in `12 moves 6`.")?;
    match inches {
        ..0.0 => Err("Give a distance above zero, and add `back` to go backward.".to_owned()),
        _ if inches > 0.0 && inches < LEAST_MOVE => Err(
            "That is next to no move. Help chooses the measure that you type in, and `2\"` is always inches."
                .to_owned(),
        ),
        _ => Ok(Leg::Go { inches, bearing: before.or_else(|| direction(words)).unwrap_or(0.0) }),
    }
}

fn is_left(words: &mut Words) -> bool {
    !words.take(&["right"]) && words.take(&["left"])
}

/// Degrees to the right.
fn angle(words: &mut Words, verb: &str) -> Result<f64, Slip> {
    let before = is_left(words);
    let degrees =
        words.number().ok_or_else(|| format!("Say by how many degrees, as in `12 {verb}s 45 left`."))?;
    Ok(if before || is_left(words) { -degrees } else { degrees })
}

/// An order as it could be typed, with each piece as `piece` gives it.
pub fn spell(action: &Action, piece: &dyn Fn(UnitId) -> String, between: &str) -> String {
    let side =
        |degrees: f64| format!("{}° {}", degrees.abs().round(), if degrees < 0.0 { "left" } else { "right" });
    let leg = |leg: &Leg| match leg {
        Leg::Go { inches: far, bearing } => {
            let way = DIRECTIONS.into_iter().find(|way| way.1 == *bearing).map(|way| format!(" {}", way.0));
            format!("move {}{}", inches(*far), way.unwrap_or_default())
        }
        Leg::Wheel { degrees, .. } => format!("wheel {}", side(*degrees)),
        Leg::Pivot { degrees } => format!("turn {}", side(*degrees)),
        Leg::About => "about".to_owned(),
        Leg::Change { to } => to.to_string(),
        Leg::Charge { .. } => "charge".to_owned(),
    };
    let verb = match word_for(action) {
        Some(word) if legs_of(action).len() < 2 || target_of(action).is_some() => word,
        _ => legs_of(action).iter().map(leg).collect::<Vec<_>>().join(" "),
    };
    match action {
        Action::Done => "done".to_owned(),
        Action::Override { unit, .. } => format!("{}{between}set", piece(*unit)),
        _ => {
            let actors: Vec<String> = action.actors().into_iter().map(piece).collect();
            let target = target_of(action).map(|target| format!(" {}", piece(target)));
            format!("{}{between}{verb}{}", actors.join(", "), target.unwrap_or_default())
        }
    }
}
