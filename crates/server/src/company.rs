//! The people at a table: their links and names, who is there, and what they say.

use crate::allowance::too_many;
use crate::failure::{Failure, Outcome};
use crate::hall::{Hall, lock};
use crate::keys::Key;
use crate::request::{Guest, malformed};
use crate::table::{Notice, Table};
use crate::wire::{Companion, Company, Hearers, Message, Saying};
use linstock_core::contract::General;
use linstock_core::{Point, Side};
use linstock_game::{Denial, Holder};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::SystemTime;

const LONGEST_NAME: usize = 40;
const LONGEST_MESSAGE: usize = 500;
const SOCKETS_A_SEAT: usize = 16;
const MOST_SPECTATORS: usize = 200;

impl Table {
    pub fn company(&self) -> Company {
        let sockets = |holder| self.place_of(holder).map_or(0, |place| place.sockets.load(Relaxed));
        let companion = |seat| Companion { name: self.name_of(seat), connected: sockets(seat) > 0 };
        Company {
            seats: (0..self.game().seats().len()).map(Holder::Seat).map(companion).collect(),
            watchers: sockets(Holder::Watcher),
            umpire: sockets(Holder::Umpire) > 0,
        }
    }

    fn name_of(&self, holder: Holder) -> Option<String> {
        lock(&self.place_of(holder)?.name).clone()
    }

    /// For a sentence about somebody.
    pub fn title_of(&self, holder: Holder) -> String {
        match (holder, self.name_of(holder)) {
            (Holder::Seat(seat), Some(name)) => format!("{name}, {}", self.game().seat_title(seat)),
            (Holder::Seat(seat), None) => self.game().seat_title(seat),
            (Holder::Watcher, _) => "the spectators".to_owned(),
            (Holder::Umpire, _) => "the umpire".to_owned(),
        }
    }
}

impl Hall {
    /// Replaces a holder's link. Everybody is told, so that the host cannot quietly take an enemy's seat.
    pub fn reissue(&self, table: &Table, holder: Holder) -> Outcome<String> {
        let nobody =
            || malformed("This game has no such holder; give a person's seat, or \"watcher\".".to_owned());
        table.place_of(holder).ok_or_else(nobody)?;
        let (key, token) = Key::cut(holder)?;
        let note = note(format!("The host has replaced the link of {}.", table.title_of(holder)));
        let _writing = lock(&table.writing);
        let nth = self.store.replace_keys(&table.id, key, &note)?;
        let mut keys = lock(&table.keys);
        keys.retain(|old| old.holder != holder);
        keys.push(key);
        table.announce(Notice::Revoked);
        table.announce(Notice::Said(nth, Arc::new(note)));
        tracing::info!(game = table.id, holder = %serde_json::json!(holder), "link replaced");
        Ok(token)
    }

    /// Has `regular` lead the commands of a player who is not there, until he takes them back. Everybody is told.
    pub fn stand_in(self: &Arc<Hall>, table: &Arc<Table>, seat: usize) -> Outcome<()> {
        let nobody = || malformed("This game has no such player; give a person's seat.".to_owned());
        let (place, title) = (table.place_of(seat.into()).ok_or_else(nobody)?, table.title_of(seat.into()));
        if place.sockets.load(Relaxed) > 0 {
            return Err(Denial::Stale(format!("{title} is here, and can hand over from the roster.")).into());
        }
        self.change(table, |game| {
            let commands = game.seats()[seat].commands(game.scenario());
            game.delegate(seat, &commands, Some(General::Regular))
        })?;
        let text =
            format!("The host has put a general in for {title}, who can take the troops back in the roster.");
        // The general stays even if the note cannot be kept.
        let _ = self.post(table, note(text));
        Ok(())
    }

    pub fn post(&self, table: &Table, message: Message) -> Outcome<()> {
        let _writing = lock(&table.writing);
        table.announce(Notice::Said(self.store.add_message(&table.id, &message)?, Arc::new(message)));
        Ok(())
    }
}

/// A message from Linstock to all.
pub fn note(text: String) -> Message {
    let at = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs());
    Message { from: None, name: None, side: None, text, at }
}

impl Guest {
    pub fn side(&self) -> Option<Side> {
        self.table.game().side_of(self.holder())
    }

    pub fn may_hear(&self, only: Option<Side>) -> bool {
        only.is_none() || only == self.side()
    }

    pub fn rename(&self, name: &str) -> Outcome<()> {
        let seat = self.holder().seat().ok_or_else(|| Failure::forbidden("Only a player has a name."))?;
        let (name, place) = (one_line(name, "A name", LONGEST_NAME)?, self.table.place(self.holder()));
        place.allowance.talk()?;
        let _writing = lock(&self.table.writing);
        self.hall.store.set_name(&self.table.id, seat, &name)?;
        *lock(&place.name) = Some(name);
        self.table.announce(Notice::Company);
        Ok(())
    }

    pub fn say(&self, Saying { text, to }: Saying) -> Outcome<()> {
        let (from, side) = (self.holder(), self.addressing(to)?);
        let text = one_line(&text, "A message", LONGEST_MESSAGE)?;
        self.table.place(from).allowance.talk()?;
        self.hall.post(
            &self.table,
            Message { from: Some(from), name: self.table.name_of(from), side, ..note(text) },
        )
    }

    pub fn ping(&self, at: Point, to: Hearers) -> Outcome<()> {
        let (from, side, table) = (self.holder(), self.addressing(to)?, self.table.game().scenario().table);
        if !(0.0..=table.width).contains(&at.x) || !(0.0..=table.depth).contains(&at.y) {
            return Err(malformed("That point is off the table.".to_owned()));
        }
        self.table.place(from).allowance.ping()?;
        self.table.announce(Notice::Ping { from, at, side });
        Ok(())
    }

    /// The only side that is to hear.
    fn addressing(&self, to: Hearers) -> Outcome<Option<Side>> {
        match (self.holder(), to) {
            (Holder::Watcher, _) => Err(Failure::forbidden("A spectator can only watch.")),
            (Holder::Umpire, Hearers::Side) => {
                Err(malformed("The umpire has no side; speak to all.".to_owned()))
            }
            (_, Hearers::Side) => Ok(self.side()),
            (_, Hearers::All) => Ok(None),
        }
    }

    /// Counts him as there until this is dropped.
    pub fn arrive(&self) -> Outcome<Presence> {
        let most = if self.holder() == Holder::Watcher { MOST_SPECTATORS } else { SOCKETS_A_SEAT };
        let sockets = &self.table.place(self.holder()).sockets;
        let one_more = |open| (open < most).then_some(open + 1);
        sockets
            .fetch_update(Relaxed, Relaxed, one_more)
            .map_err(|_| too_many("windows open on this link"))?;
        self.table.announce(Notice::Company);
        Ok(Presence(self.clone()))
    }
}

pub struct Presence(Guest);

impl Drop for Presence {
    fn drop(&mut self) {
        self.0.table.place(self.0.holder()).sockets.fetch_sub(1, Relaxed);
        self.0.table.announce(Notice::Company);
    }
}

fn one_line(text: &str, what: &str, longest: usize) -> Outcome<String> {
    let words: Vec<_> = text.split(|letter: char| letter.is_whitespace() || letter.is_control()).collect();
    let line = words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    match line.chars().count() {
        length if (1..=longest).contains(&length) => Ok(line),
        length => Err(malformed(format!("{what} takes 1 to {longest} letters, and that has {length}."))),
    }
}
