//! Fills any form from words, such as `7 woods flank`, and puts the answers back into words.
//!
//! A number goes to the form's first number or unit, or follows its field's name. Any other word is an option, a
//! switch or a piece. A list that is named at all is given whole.

use super::words::{Slip, Tags, Term, Words, is_number, listed};
use linstock_core::UnitId;
use linstock_core::form::{Answers, Field, FieldKind, Form};
use linstock_core::text::inches;
use serde_json::Value;

/// A field of the form, or of one of its rows.
#[derive(Clone, Copy)]
struct Slot<'a> {
    rows: Option<&'a Field>,
    field: &'a Field,
}

#[derive(Clone)]
enum Means<'a> {
    Named(Slot<'a>),
    Value(Slot<'a>, Value),
}

struct Filler<'a> {
    form: &'a Form,
    tags: &'a Tags<'a>,
    values: Answers,
    /// The list whose last row is still being given.
    open: Option<&'a Field>,
    /// The field that has been named for the pieces that follow.
    pieces: Option<Slot<'a>>,
    except: bool,
}

fn row_fields(rows: &Field) -> &[Field] {
    if let FieldKind::Rows { fields, .. } = &rows.kind { fields } else { &[] }
}

fn offers(field: &Field) -> Option<&[UnitId]> {
    match &field.kind {
        FieldKind::Unit { among, .. } | FieldKind::Units { among } => Some(among),
        _ => None,
    }
}

fn first_number(fields: &[Field]) -> Option<&Field> {
    fields.iter().find(|field| matches!(field.kind, FieldKind::Number { .. }))
}

impl<'a> Filler<'a> {
    /// The fields that can be given now: the open row's, then the form's, a list by its first.
    fn slots(&self) -> Vec<Slot<'a>> {
        let within = self.open.into_iter().flat_map(|rows| {
            row_fields(rows).iter().skip(1).map(move |field| Slot { rows: Some(rows), field })
        });
        let top = self.form.fields.iter().map(|field| match row_fields(field).first() {
            Some(first) => Slot { rows: Some(field), field: first },
            None => Slot { rows: None, field },
        });
        within.chain(top).collect()
    }

    fn terms(&self) -> Vec<Term<Means<'a>>> {
        let (mut terms, mut pieces) = (Vec::new(), Vec::new());
        for slot @ Slot { field, rows } in self.pieces.into_iter().chain(self.slots()) {
            let named = |field: &Field| Term::new(&field.name, &field.label, Means::Named(slot));
            match &field.kind {
                FieldKind::Flag => terms.push(named(field)),
                FieldKind::Number { .. } => terms.push(named(field).wanting_more()),
                FieldKind::Choice { options } | FieldKind::Several { options } => {
                    terms.extend(options.iter().map(|pick| {
                        Term::new(&pick.value, &pick.label, Means::Value(slot, pick.value.clone().into()))
                    }))
                }
                FieldKind::Unit { among, .. } | FieldKind::Units { among } => {
                    terms.extend(
                        rows.filter(|_| self.form.fields.len() > 1).map(|rows| named(rows).wanting_more()),
                    );
                    if pieces.is_empty() {
                        pieces.extend(
                            among.iter().map(|&unit| self.tags.term(unit, Means::Value(slot, unit.0.into()))),
                        );
                    }
                }
                FieldKind::Point | FieldKind::Rows { .. } => {}
            }
        }
        terms.into_iter().chain(pieces).collect()
    }

    fn list(&mut self, field: &Field) -> &mut Vec<Value> {
        let list = self.values.entry(field.name.clone()).or_insert_with(|| Value::Array(Vec::new()));
        list.as_array_mut().expect("a list is never given anything else")
    }

    fn is_given(&self, Slot { rows, field }: Slot) -> bool {
        match rows {
            Some(rows) => self
                .values
                .get(&rows.name)
                .and_then(|list| list.as_array()?.last()?.get(&field.name))
                .is_some(),
            None => self.values.contains_key(&field.name),
        }
    }

    fn set(&mut self, Slot { rows, field }: Slot<'a>, value: Value) {
        let except = self.except;
        match (rows, &field.kind) {
            (Some(rows), _) => {
                if std::ptr::eq(&row_fields(rows)[0], field) {
                    self.list(rows).push(Value::Object(Default::default()));
                    self.open = Some(rows);
                }
                self.list(rows).last_mut().into_iter().for_each(|row| row[&field.name] = value.clone());
            }
            (None, FieldKind::Units { .. } | FieldKind::Several { .. }) => {
                self.list(field).retain(|earlier| *earlier != value);
                self.list(field).extend((!except).then_some(value));
            }
            (None, _) => drop(self.values.insert(field.name.clone(), value)),
        }
    }

    fn set_number(&mut self, slot: Slot<'a>, words: &mut Words) -> Result<(), Slip> {
        let (Field { name, label, kind, .. }, typed) =
            (slot.field, words.peek().unwrap_or("nothing").to_owned());
        let number = if matches!(kind, FieldKind::Number { inches: true, .. }) {
            words.inches()
        } else {
            words.number()
        };
        let number = number.ok_or_else(|| format!("Give a number after `{name}`."))?;
        let accepted = slot.field.accept(&number.into());
        self.set(slot, accepted.map_err(|problem| format!("{label} cannot be {typed}: {}.", problem.cure))?);
        Ok(())
    }

    /// Where the next bare number or tag belongs.
    fn place_for(&self, word: &str) -> Option<Slot<'a>> {
        let leads = |slot: &Slot| {
            // In a row, only a number that is usually needed goes without its name.
            let first = first_number(slot.rows.map_or(&self.form.fields[..], row_fields));
            first.is_some_and(|first| {
                std::ptr::eq(first, slot.field) && (slot.rows.is_none() || first.default != 0.0)
            })
        };
        let takes = |slot: &Slot| match slot.field.kind {
            FieldKind::Number { .. } => is_number(word) && leads(slot) && !self.is_given(*slot),
            FieldKind::Unit { .. } => slot.rows.is_some() || !self.is_given(*slot),
            FieldKind::Units { .. } => true,
            _ => false,
        };
        let slots = self.slots().into_iter().filter(takes);
        let mut slots = slots
            .filter(|slot| self.pieces.is_none() || slot.rows.is_some_and(|_| offers(slot.field).is_none()));
        slots.next().or(self.pieces)
    }

    fn take_bare(&mut self, word: &str, words: &mut Words) -> Result<(), Slip> {
        let Some(slot) = self.place_for(word) else {
            return Err(format!("There is no place for `{word}` here. A second number follows its name."));
        };
        let Some(among) = offers(slot.field) else { return self.set_number(slot, words) };
        let mut units = self.tags.read(word).unwrap_or_else(|| Err(format!("There is no unit {word}.")))?;
        let first = units.first().copied();
        units.retain(|unit| among.contains(unit));
        if let Some(stray) = first.filter(|_| units.is_empty()) {
            let known: Vec<_> = among.iter().map(|&unit| self.tags.term(unit, ())).collect();
            return Err(format!(
                "{} cannot be named here. Choose from {}.",
                self.tags.name(stray),
                listed(&known)
            ));
        }
        words.skip();
        units.into_iter().for_each(|unit| self.set(slot, unit.0.into()));
        Ok(())
    }

    /// Words that any form understands. True if one was taken.
    fn take_common(&mut self, words: &mut Words) -> bool {
        let form = self.form;
        let lists = || form.fields.iter().filter(|field| field.default.is_array());
        let only = if let [only] = &form.fields[..] { Some(Slot { rows: None, field: only }) } else { None };
        if words.take(&[","]) {
            self.open = None;
        } else if let Some(FieldKind::Units { among }) = only.map(|slot| &slot.field.kind)
            && words.take(&["all", "a", "yes", "y"])
        {
            *self.list(&form.fields[0]) = among.iter().map(|unit| unit.0.into()).collect();
            self.except = words.take(&["but", "except"]);
        } else if let Some(slot) = only.filter(|slot| slot.field.kind == FieldKind::Flag)
            && words.take(&["no", "n"])
        {
            self.set(slot, false.into());
        } else if (words.rest().len() == 1 && words.take(&["no", "n"]))
            || words.take(&["none", "nothing", "open"])
        {
            lists().for_each(|field| self.list(field).clear());
            let optional = form
                .fields
                .iter()
                .filter(|field| matches!(field.kind, FieldKind::Unit { optional: true, .. }));
            self.values.extend(optional.map(|field| (field.name.clone(), Value::Null)));
        } else {
            return false;
        }
        true
    }

    fn take(&mut self, word: &str, words: &mut Words) -> Result<(), Slip> {
        let terms = self.terms();
        let known = terms.iter().any(|term| term.word == word && term.unit.is_none());
        if !known && (self.take_common(words) || words.take_filler()) {
            return Ok(());
        }
        if let ([Field { kind: FieldKind::Choice { .. }, .. }], Ok(nth @ 1..), false) =
            (&self.form.fields[..], word.parse::<usize>(), known)
            && let Some(Term { means: Means::Value(slot, value), .. }) = terms.get(nth - 1)
        {
            words.skip();
            self.set(*slot, value.clone());
            return Ok(());
        }
        if !known && (is_number(word) || self.tags.read(word).is_some()) {
            return self.take_bare(word, words);
        }
        let on = known || !words.take(&["no", "not"]);
        let typed = words.peek().unwrap_or(word).to_owned();
        match words.pick(&terms)?.map(|term| term.means.clone()) {
            Some(Means::Named(slot)) if slot.field.kind == FieldKind::Flag => self.set(slot, on.into()),
            Some(Means::Value(slot, value))
                if !on && slot.rows.is_none() && slot.field.default.is_array() =>
            {
                self.list(slot.field).retain(|earlier| *earlier != value)
            }
            Some(_) if !on => {
                return Err(format!("`{typed}` cannot be switched off. Say what is so instead."));
            }
            Some(Means::Named(slot)) if offers(slot.field).is_some() => self.pieces = Some(slot),
            Some(Means::Named(slot)) => self.set_number(slot, words)?,
            Some(Means::Value(slot, value)) => self.set(slot, value),
            None => return Err(format!("`{typed}` means nothing here. Try {}.", listed(&terms))),
        }
        Ok(())
    }
}

fn filler<'a>(form: &'a Form, tags: &'a Tags, words: &mut Words) -> Result<Filler<'a>, Slip> {
    let mut filler = Filler { form, tags, values: Answers::new(), open: None, pieces: None, except: false };
    while let Some(word) = words.peek().map(str::to_owned) {
        filler.take(&word, words)?;
    }
    Ok(filler)
}

/// The values that the words give, and no others.
pub fn fill(form: &Form, tags: &Tags, words: &mut Words) -> Result<Answers, Slip> {
    filler(form, tags, words).map(|filler| filler.values)
}

/// The words that could follow these.
pub fn next_words(form: &Form, tags: &Tags, words: &mut Words) -> Vec<Term<()>> {
    let Ok(filler) = filler(form, tags, words) else { return Vec::new() };
    filler.terms().iter().map(Term::bare).collect()
}

/// A whole answer in words. What is as the form has it goes unsaid, but for its first field.
pub fn describe(fields: &[Field], values: &Answers, tags: &Tags) -> String {
    let told = fields.iter().enumerate().filter_map(|(nth, field)| {
        let value = values.get(&field.name).unwrap_or(&field.default);
        let same =
            *value == field.default || value.as_f64().is_some_and(|it| Some(it) == field.default.as_f64());
        let leads = nth == 0 && (field.kind != FieldKind::Flag || fields.len() == 1);
        (leads || !same).then(|| in_words(field, value, fields.len() == 1, tags)).flatten()
    });
    let told: Vec<String> = told.collect();
    match (told.is_empty(), fields.first().and_then(offers)) {
        (true, Some(_)) => "none".to_owned(),
        (true, None) => "nothing".to_owned(),
        _ if fields.first().is_some_and(|first| {
            offers(first).is_some() && values.get(&first.name) == Some(&Value::Null)
        }) =>
        {
            "none".to_owned()
        }
        _ => told.join(" · "),
    }
}

fn in_words(field: &Field, value: &Value, alone: bool, tags: &Tags) -> Option<String> {
    let label: String =
        field.label.chars().take(1).flat_map(char::to_lowercase).chain(field.label.chars().skip(1)).collect();
    let piece = |value: &Value| Some(tags.name(UnitId(value.as_u64()?.try_into().ok()?)).to_owned());
    let each = |words: &dyn Fn(&Value) -> Option<String>, between: &str| {
        let all: Vec<String> = value.as_array()?.iter().filter_map(words).collect();
        (!all.is_empty()).then(|| all.join(between))
    };
    match &field.kind {
        FieldKind::Flag if alone => Some(if *value == true { "yes" } else { "no" }.to_owned()),
        FieldKind::Flag => Some(if *value == true { label } else { format!("not {label}") }),
        FieldKind::Number { inches: true, .. } => Some(format!("{label} {}", inches(value.as_f64()?))),
        FieldKind::Number { .. } => Some(format!("{label} {}", value.as_f64()?)),
        FieldKind::Choice { options } => {
            options.iter().find(|pick| *value == *pick.value).map(|pick| pick.label.clone())
        }
        FieldKind::Several { options } => each(
            &|value| options.iter().find(|pick| *value == *pick.value).map(|pick| pick.label.clone()),
            ", ",
        ),
        FieldKind::Unit { .. } => piece(value),
        FieldKind::Units { .. } => each(&piece, ", "),
        FieldKind::Rows { fields, .. } => {
            each(&|row| Some(describe(fields, &serde_json::from_value(row.clone()).ok()?, tags)), "; ")
        }
        FieldKind::Point => Some(value.to_string()),
    }
}
