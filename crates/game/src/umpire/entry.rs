//! Takes a line, or an action, as the answer to the prompt.

use super::fill::{describe, fill, next_words};
use super::orders::{Orders, Unread, spell};
use super::recall::showing;
use super::said::{Said, among};
use super::wire::{Completion, Entering, Reading};
use super::words::{Tags, Term, Words, is_number};
use crate::denial::Denial;
use crate::game::Game;
use crate::wait::Ask;
use crate::wire::Holder;
use linstock_core::action::Action;
use linstock_core::contract::Scope;
use linstock_core::dice::Seeded;
use linstock_core::form::{Answers, FieldKind, Form};
use linstock_core::halt::DiceWanted;
use linstock_core::view::Decision;
use linstock_core::{Side, UnitId};

const LONGEST_LINE: usize = 2000;
/// More questions in a row than the largest armies would raise.
const MOST_QUESTIONS: usize = 20_000;

/// Words that are a whole line.
const COMMANDS: [(&str, &str); 7] = [
    ("done", "End the phase"),
    ("rest", "As shown, and every question after it"),
    ("undo", "Take back the last entry"),
    ("stop", "Stop for a verdict"),
    ("auto", "Roll every die for me"),
    ("manual", "Ask me for the dice"),
    ("discard", "Drop the entries that wait after a mend"),
];

/// What is wanted now.
pub enum Wanted {
    Orders(Side, Decision),
    /// A player's choice.
    Choice(Side, Decision, Form),
    /// About the table.
    Question(Form),
    Dice(DiceWanted),
    /// Something of others, who are named in this sentence.
    Elsewhere(String),
    Nothing,
}

impl Wanted {
    pub fn decided(side: Side, decision: Decision) -> Wanted {
        match decision.form.clone() {
            Some(form) => Wanted::Choice(side, decision, form),
            None => Wanted::Orders(side, decision),
        }
    }
}

impl Game {
    pub(super) fn wanted(&self) -> Wanted {
        let owing = || Side::BOTH.into_iter().find(|&side| self.is_owed_by(side));
        let decided = |side| Some(Wanted::decided(side, self.battle().decision(&Scope::whole(side))?));
        match self.wait.as_ref().map(|wait| wait.ask.clone()) {
            Some(Ask::Question(form)) => Wanted::Question(form),
            Some(Ask::Dice(wanted)) => Wanted::Dice(wanted),
            None => owing().and_then(decided).unwrap_or(Wanted::Nothing),
        }
    }

    pub fn check_umpired(&self) -> Result<(), Denial> {
        let denial = || Denial::Forbidden("This game is played on the map, and has no umpire.".to_owned());
        self.is_umpired().then_some(()).ok_or_else(denial)
    }

    pub fn umpire(&mut self, by: Holder, entering: &Entering) -> Result<(), Denial> {
        self.check_entry(by, entering)?;
        match entering.seq {
            None => return Err(Denial::Malformed("An entry needs the game's `seq`.".to_owned())),
            Some(seq) if seq != self.desk_seq(by) => {
                return Err(Denial::Stale(
                    "The game has moved on since that was typed; look at it again.".to_owned(),
                ));
            }
            Some(_) => {}
        }
        let mut next = self.clone();
        match (by, entering.mend) {
            (Holder::Seat(seat), _) => next.take_from_phone(seat, entering)?,
            (_, Some(earlier)) => next.mend(earlier, entering)?,
            (_, None) => next.carry_on(entering)?,
        }
        next.settle(by.seat());
        *self = next;
        Ok(())
    }

    fn carry_on(&mut self, entering: &Entering) -> Result<(), Denial> {
        match command(entering).as_deref() {
            Some("undo") => return self.take_back(),
            Some("discard") => self.discard()?,
            Some("stop") => {
                let unfinished = self.wait.as_ref().map(|wait| wait.pending.said.clone()).unwrap_or_default();
                self.say(Said::Stop { unfinished })?
            }
            Some(mode @ ("auto" | "manual")) => self.ledger.chairs[0].typed_dice = mode == "manual",
            Some("rest") if matches!(self.wanted(), Wanted::Question(_)) => {
                for _ in 0..MOST_QUESTIONS {
                    let Wanted::Question(form) = self.wanted() else { break };
                    self.answer(&form, Answers::new(), None, false)?;
                    self.catch_up(false);
                }
            }
            _ => drop(self.take(Holder::Umpire, entering, None)?),
        }
        self.catch_up(false);
        Ok(())
    }

    /// What a line would come to. Nothing is changed, and no die is rolled.
    pub fn read_line(&self, by: Holder, entering: &Entering) -> Result<Reading, Denial> {
        self.check_speaker(by, entering)?;
        let (mut game, line) = (self.rehearsal(by), entering.line.as_deref().unwrap_or_default());
        let old = entering.mend.map(|earlier| game.reopen(earlier)).transpose()?.map(|reopened| reopened.old);
        let (mut all, mut before) = words_of(entering)?;
        let mut completions = game.completions(by, line, &mut before);
        // A number from the pad has no space after it.
        if completions.is_empty() && is_number(last_word(line)) {
            completions = game.completions(by, &format!("{line} "), &mut all);
        }
        let known = command(entering).and_then(|word| commands_of(by).skip(1).find(|known| known.0 == word));
        let outcome = match (known, game.wanted_of(by)) {
            (Some((_, label)), _) if old.is_none() => Ok(label.to_owned()),
            (_, Wanted::Dice(_)) if is_blank(line) => Ok("Linstock rolls them".to_owned()),
            (_, Wanted::Orders(..)) if line.trim().is_empty() => {
                return Ok(Reading { completions, ..Reading::default() });
            }
            _ => self
                .check_entry(by, entering)
                .and_then(|()| game.take(by, entering, old.as_ref()))
                .map(|said| said.iter().map(|it| it.part().said).collect::<Vec<_>>().join(" · ")),
        };
        Ok(Reading {
            problem: outcome.as_ref().err().map(Denial::to_string),
            says: outcome.ok(),
            completions,
        })
    }

    /// Answers the prompt, and gives what was said. `old` is what is being mended. An error may leave it half done.
    pub(super) fn take(
        &mut self,
        by: Holder,
        entering: &Entering,
        old: Option<&Said>,
    ) -> Result<Vec<Said>, Denial> {
        let (mut words, _) = words_of(entering)?;
        let scenario = self.start.battle.clone();
        let tags = Tags::new(scenario.scenario());
        let given = |form: &Form, words: &mut Words| match &entering.action {
            Some(Action::Answer { values }) => Ok(values.clone()),
            Some(_) => Err(Denial::refused(format!("Answer first: {}", form.title))),
            None => fill(form, &tags, words).map_err(Denial::refused),
        };
        let said = match self.wanted_of(by) {
            Wanted::Elsewhere(why) => return Err(Denial::refused(why)),
            Wanted::Nothing if by != Holder::Umpire => return Err(Denial::refused("The battle is over.")),
            Wanted::Nothing => {
                return Err(Denial::refused("The battle is over. Type `undo` to go on with it."));
            }
            Wanted::Question(form) => {
                let (values, ordering) = (given(&form, &mut words)?, self.is_ordering() && old.is_none());
                self.answer(&form, values, old, false).map_err(|denial| match denial {
                    Denial::Refused { why, rule } if ordering => Denial::Refused {
                        why: format!("{why}. Answer otherwise, or `undo` the order."),
                        rule,
                    },
                    other => other,
                })?
            }
            Wanted::Dice(wanted) if entering.action.is_some() => {
                return Err(Denial::refused(format!(
                    "Roll first: {}",
                    wanted.purpose.words(Some(self.scenario()))
                )));
            }
            Wanted::Dice(_) if is_blank(entering.line.as_deref().unwrap_or_default()) => self.roll(None)?,
            Wanted::Dice(wanted) => self.roll(Some(faces(&wanted, words.rest())?))?,
            Wanted::Choice(side, _, form) => {
                let mut values = match old {
                    Some(Said::Order { action: Action::Answer { values }, .. }) => values.clone(),
                    _ => Answers::new(),
                };
                values.extend(given(&form, &mut words)?);
                let words = describe(&form.fields, &form.fill(&values)?.into(), &tags);
                self.give(by, side, Some(form.title), Action::Answer { values }, words)?
            }
            Wanted::Orders(side, decision) => {
                let action = match &entering.action {
                    Some(action) => action.clone(),
                    None if words.rest().len() == 1 && words.take(&["done", "next", "end", "d"]) => {
                        Action::Done
                    }
                    None => {
                        Orders::new(self, &tags)
                            .read(&mut words, &[])
                            .map_err(|unread| Denial::refused(unread.slip))?
                            .0
                    }
                };
                let order = self.order_of(by, side, &decision, action, &tags)?;
                return Ok([vec![order], self.take_situation(by, &mut words, &tags)?].concat());
            }
        };
        Ok(vec![said])
    }

    /// The words after an order answer its first question that has a distance. Any before that are taken as shown.
    fn take_situation(&mut self, by: Holder, words: &mut Words, tags: &Tags) -> Result<Vec<Said>, Denial> {
        let mut said = Vec::new();
        while let Some(word) = words.peek() {
            let form = match self.wanted_of(by) {
                Wanted::Question(form) if self.is_ordering() => form,
                Wanted::Elsewhere(_) if self.is_ordering() => {
                    return Err(Denial::refused(format!(
                        "Somebody else has a part in that order. Enter it without `{word}`."
                    )));
                }
                _ => {
                    return Err(Denial::refused(format!(
                        "That order needs nothing more for now. Leave out `{word}`."
                    )));
                }
            };
            let alone = |slip| {
                Denial::refused(format!(
                    "{slip} That is for “{}”; enter the order alone to be asked.",
                    form.title
                ))
            };
            let values =
                if is_situation(&form) { fill(&form, tags, words).map_err(alone)? } else { Answers::new() };
            said.push(self.answer(&form, values, None, true)?);
        }
        Ok(said)
    }

    /// Whether the prompt belongs to an order, and not to a step after it.
    pub(super) fn is_ordering(&self) -> bool {
        self.wait.as_ref().is_some_and(|wait| wait.pending.deed.by_hand())
    }

    fn give(
        &mut self,
        by: Holder,
        side: Side,
        form: Option<String>,
        action: Action,
        words: String,
    ) -> Result<Said, Denial> {
        let said = Said::Order { clock: self.battle().clock(), side, seat: by.seat(), form, action, words };
        self.say(said.clone()).map(|()| said)
    }

    fn order_of(
        &mut self,
        by: Holder,
        owing: Side,
        decision: &Decision,
        action: Action,
        tags: &Tags,
    ) -> Result<Said, Denial> {
        self.check_sense(&action)?;
        if let Holder::Seat(seat) = by {
            self.check_order(seat, &action, tags)?;
        }
        let side = action.actors().first().map_or(owing, |&unit| self.scenario().unit(unit).side);
        let button = decision.buttons.iter().find(|button| button.action == action);
        let mut words = button
            .map_or_else(|| spell(&action, &|unit| tags.name(unit).to_owned(), ": "), |it| it.label.clone());
        if let Action::Override { unit, values, .. } = &action
            && let Some(mut form) = self.battle().inspect(*unit, None).mend
        {
            form.fields.retain(|field| values.get(&field.name).is_some_and(|value| *value != field.default));
            let changes = form.fields.iter().map(|field| match values[&field.name].as_bool() {
                Some(true) => field.name.clone(),
                Some(false) => format!("not {}", field.name),
                None => format!("{} {}", field.name, values[&field.name]).replace('"', ""),
            });
            words = format!("{words} {}", changes.collect::<Vec<_>>().join(", "));
        }
        self.give(by, side, None, action, words)
    }

    /// The form with the defaults that the umpire is shown.
    pub(super) fn shown(&self, form: &Form, old: Option<&Said>) -> Form {
        match old {
            Some(Said::Answer { values, .. } | Said::Order { action: Action::Answer { values }, .. }) => {
                showing(form, values)
            }
            _ => showing(form, &self.last_answers(form)),
        }
    }

    fn answer(
        &mut self,
        form: &Form,
        given: Answers,
        old: Option<&Said>,
        with_order: bool,
    ) -> Result<Said, Denial> {
        let mut values: Answers =
            self.shown(form, old).fields.into_iter().map(|field| (field.name, field.default)).collect();
        values.extend(given);
        let values: Answers = form.fill(&values)?.into();
        let words = describe(&form.fields, &values, &Tags::new(self.scenario()));
        let said =
            Said::Answer { question: form.title.clone(), among: among(form), values, words, with_order };
        self.say(said.clone()).map(|()| said)
    }

    /// With `None`, the program rolls.
    pub(super) fn roll(&mut self, typed: Option<Vec<u8>>) -> Result<Said, Denial> {
        let Some((wait, Ask::Dice(wanted))) = self.wait.as_ref().map(|wait| (wait, &wait.ask)) else {
            return Err(Denial::refused("No dice are wanted."));
        };
        let (mut fresh, rolled) = (Seeded::resume(self.seed(), self.ledger.dice_position), typed.is_none());
        let faces = typed.unwrap_or_else(|| {
            (0..wanted.count).map(|_| wanted.faces[fresh.below(wanted.faces.len())]).collect()
        });
        let said = Said::Dice { roll: self.roll_of(wait, wanted), faces, rolled };
        self.ledger.dice_position = fresh.position();
        self.say(said.clone()).map(|()| said)
    }

    /// `before` is the line without the word that is being typed.
    fn completions(&self, by: Holder, line: &str, before: &mut Words) -> Vec<Completion> {
        let (kept, start) = line.split_at(line.len() - last_word(line).len());
        let tags = Tags::new(self.scenario());
        let mut terms = match self.wanted_of(by) {
            Wanted::Question(form) | Wanted::Choice(.., form) => next_words(&form, &tags, before),
            Wanted::Orders(side, decision) => self.after_orders(by, side, &decision, &tags, before),
            Wanted::Dice(_) | Wanted::Elsewhere(_) | Wanted::Nothing => Vec::new(),
        };
        terms.retain(|term| by == Holder::Umpire || term.word != "set");
        if kept.trim().is_empty() && !start.is_empty() {
            terms.extend(
                commands_of(by).filter(|it| it.0.starts_with(start)).map(|it| Term::new(it.0, it.1, ())),
            );
        }
        let start = start.to_lowercase();
        terms.retain(|term| term.completes(&start));
        terms.sort_by_key(|term| !term.word.to_lowercase().starts_with(&start));
        let completion = |Term { word, label, unit, more, .. }| Completion {
            line: format!("{kept}{word} "),
            word,
            label,
            unit,
            more,
        };
        terms.into_iter().map(completion).collect()
    }

    fn after_orders(
        &self,
        by: Holder,
        side: Side,
        decision: &Decision,
        tags: &Tags,
        words: &mut Words,
    ) -> Vec<Term<()>> {
        let orders = Orders::new(self, tags);
        let targets = orders.targets(&mut words.clone());
        if !targets.is_empty() {
            return targets;
        }
        let scope = by.seat().map_or(Scope::whole(side), |seat| self.seats()[seat].scope.clone());
        let cards = self.battle().view(None).units.into_iter();
        let others = cards.filter(|card| scope.has(card.unit, self.scenario()) && card.presence.is_in_play());
        let others: Vec<UnitId> =
            others.map(|card| card.unit).filter(|unit| !decision.units.contains(unit)).collect();
        match orders.read(words, &[&decision.units[..], &others].concat()) {
            Err(Unread { next, .. }) | Ok((Action::Override { .. }, next)) => next,
            Ok((action, _)) => {
                let mut game = self.clone();
                let mut taken = game.order_of(by, side, decision, action, tags);
                while let (Ok(_), Wanted::Question(form), true) =
                    (taken, game.wanted_of(by), game.is_ordering())
                {
                    if is_situation(&form) {
                        return next_words(&form, tags, words);
                    }
                    taken = game.answer(&form, Answers::new(), None, true);
                }
                Vec::new()
            }
        }
    }
}

/// Not a list of pieces or a yes or no, for which a range could be mistaken.
fn is_situation(form: &Form) -> bool {
    among(form).is_empty() && !matches!(&form.fields[..], [only] if only.kind == FieldKind::Flag)
}

pub fn commands_of(by: Holder) -> impl Iterator<Item = (&'static str, &'static str)> {
    COMMANDS.into_iter().filter(move |(word, _)| by == Holder::Umpire || ["done", "undo"].contains(word))
}

pub fn command(entering: &Entering) -> Option<String> {
    entering.line.as_ref().map(|line| line.trim().to_lowercase())
}

fn is_blank(line: &str) -> bool {
    ["", "r", "roll"].contains(&&*line.trim().to_lowercase())
}

fn last_word(line: &str) -> &str {
    line.rsplit(|letter: char| letter.is_whitespace() || letter == ',').next().unwrap_or_default()
}

/// The words of the line, and the same without one that is still being typed.
fn words_of(entering: &Entering) -> Result<(Words, Words), Denial> {
    let (line, per_inch) = (entering.line.as_deref().unwrap_or_default(), entering.per_inch.unwrap_or(1.0));
    let why = match () {
        _ if entering.line.is_some() == entering.action.is_some() => {
            "Give a `line` or an `action`, and not both."
        }
        _ if line.chars().count() > LONGEST_LINE => {
            "The line is over the limit of 2,000 letters; shorten it."
        }
        _ if !(0.01..=10_000.0).contains(&per_inch) => "`per_inch` must be from 0.01 to 10,000.",
        _ => {
            return Ok([line, &line[..line.len() - last_word(line).len()]]
                .map(|line| Words::new(line, per_inch))
                .into());
        }
    };
    Err(Denial::Malformed(why.to_owned()))
}

/// The dice in "6 2 5", or in "625". A ten may be typed as the 0 that it shows. Fewer than are wanted will do.
fn faces(wanted: &DiceWanted, words: &[String]) -> Result<Vec<u8>, Denial> {
    let highest = wanted.faces.iter().copied().max().unwrap_or(0);
    let face = |word: &str| {
        let face = word
            .parse()
            .ok()
            .map(|face| if face == 0 && highest == 10 && !wanted.faces.contains(&0) { 10 } else { face });
        face.filter(|face| wanted.faces.contains(face))
    };
    let apart = |word: &String| match highest <= 10
        && face(word).is_none()
        && word.bytes().all(|it| it.is_ascii_digit())
    {
        true => word.chars().map(String::from).collect(),
        false => vec![word.clone()],
    };
    let typed: Vec<String> = words.iter().filter(|&word| word != ",").flat_map(apart).collect();
    let refused = |why| Denial::Refused { why, rule: Some(wanted.rule.as_str().to_owned()) };
    if let Some(word) = typed.iter().find(|word| word.starts_with(char::is_alphabetic)) {
        let cure = "Type the dice first, or press Enter to have them rolled, or `undo`.";
        return Err(Denial::refused(format!("`{word}` is not a die. {cure}")));
    }
    let faces = typed.iter().map(|word| {
        face(word).ok_or_else(|| {
            refused(format!("This die cannot show {word}: its faces are {}.", wanted.faces_in_words()))
        })
    });
    match faces.collect::<Result<Vec<u8>, _>>()? {
        faces if faces.is_empty() || faces.len() > wanted.count.into() => {
            Err(refused(format!("This roll is {}, not {}.", crate::wait::handful(wanted), faces.len())))
        }
        faces => Ok(faces),
    }
}
