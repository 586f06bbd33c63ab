//! Setting pieces down by hand: free deployment, and overrides that set the rules aside.

use super::tokens::{gun_name, title};
use crate::battle::Field;
use crate::book::rule;
use crate::roster::{Choice, Doings, Whereabouts};
use crate::troops::{Arm, Recoil, Round, Troops};
use linstock_core::action::Placing;
use linstock_core::form::{Answers, Field as Entry, Filled, Form};
use linstock_core::log::{Event, EventKind};
use linstock_core::overrule::Overruling;
use linstock_core::{Asked, Play, Pose, Refusal, Side, UnitId, refuse, say};
use linstock_field::deploy::{Misplaced, zone};

const MARKERS: [&str; 4] = ["none", "prone", "withdraw", "retreat"];

fn officer_key(nth: usize) -> String {
    format!("officer-{}-wounds", nth + 1)
}

fn gun_key(nth: usize, what: &str) -> String {
    format!("gun-{}-{what}", nth + 1)
}

impl Field {
    pub fn deploy(&mut self, side: Side, places: &[Placing], play: &mut Play) -> Asked<()> {
        let (book, roster) = (&self.armies.book, &self.roster);
        let map = self.table.map.as_mut().filter(|_| !places.is_empty());
        let map = map.ok_or_else(|| Refusal::malformed("Give a place for one unit or more"))?;
        let placed =
            map.deploy(places, &zone(&self.armies.scenario, side), |unit| roster[unit].troops.barred(book));
        placed.map_err(|(unit, misplaced)| match misplaced {
            Misplaced::Crowded(crowded) => Refusal::new(rule::move_terrain, crowded.why(unit)),
            Misplaced::OutsideZone => {
                Refusal::new(rule::turn_sequence, say!("{} must deploy on the marked ground", unit))
            }
        })?;
        places.iter().for_each(|placing| {
            play.log.tell(None, || Event::new(EventKind::Move, say!("{} takes post", placing.unit)))
        });
        Ok(())
    }

    pub(super) fn mend_form(&self, unit: UnitId) -> Form {
        let (book, party, start) =
            (&self.armies.book, self.looking(|look| look.party(unit)), &self.armies.profile(unit).start);
        let (troops, falls) = (&party.troops, book.officer_three_wounds.wounds.get());
        let count = |name: &str, label: String, value: u8, most: u8| {
            Entry::whole(name, label, value.into(), 0, most.into())
        };
        let mut fields = Vec::new();
        // Guns that their crew has left have nothing of their own to mend.
        if troops.abandoned || self.roster[unit].whereabouts == Whereabouts::AtGuns {
            return Form::new(format!("Override {}", self.name(unit)), fields);
        }
        fields.push(Entry::flag("present", "On the table", self.roster[unit].is_present()));
        if troops.is_one_man() {
            fields.push(count("hits", "Wounds".to_owned(), troops.hits, troops.can_bear(book) - 1));
        } else if troops.is_regiment() {
            fields.push(count("pieces", "Pieces".to_owned(), troops.pieces, start.pieces));
            fields.push(count(
                "hits",
                "Hits carried".to_owned(),
                troops.hits,
                book.loss_infantry.hits.get() - 1,
            ));
        }
        for (nth, (gun, full)) in
            troops.guns.iter().zip(&start.guns).enumerate().filter(|(_, (_, full))| full.crew > 0)
        {
            let mut add = |what: &str, value, most| {
                fields.push(count(
                    &gun_key(nth, what),
                    format!("{}: {what}", gun_name(start, nth)),
                    value,
                    most,
                ))
            };
            add("crew", gun.crew, full.crew);
            add("hits", gun.hits, book.loss_crew.hits.get() - 1);
            Round::ALL
                .into_iter()
                .for_each(|round| add(round.id(), gun.rounds[round as usize], full.rounds[round as usize]));
            fields.push(Entry::flag(
                &gun_key(nth, "smoke"),
                format!("{}: in smoke", gun_name(start, nth)),
                gun.in_smoke(book, self.roster.turn),
            ));
        }
        for nth in (0..3).filter(|&nth| start.officers[nth].is_some()) {
            let label = format!("{}: wounds ({falls} if fallen)", title(party.officer(nth)));
            fields.push(count(&officer_key(nth), label, troops.officers[nth].unwrap_or(falls), falls));
        }
        if !troops.is_one_man() {
            let marker = troops
                .marker
                .or(troops.prone.then_some(Recoil::Prone))
                .map_or(0, |marker| marker as usize + 1);
            // A section that ran would be two pieces, which only the rules can make of it.
            let markers = if troops.arm == Arm::Section { &MARKERS[..2] } else { &MARKERS[..] };
            fields.push(Entry::word("marker", "Marker", markers).or(MARKERS[marker]));
            fields.push(Entry::flag("panic", "In panic (yellow marker)", troops.panic));
            fields.push(Entry::flag("red", "Red marker", troops.red.is_some()));
        }
        fields.push(Entry::flag("fresh", "Forget what it has done this turn", false));
        Form::new(format!("Override {}", self.name(unit)), fields)
    }

    fn mended(&self, mut troops: Troops, given: &Filled) -> Result<Troops, Refusal> {
        let (book, turn) = (&self.armies.book, self.roster.turn);
        let set = |value: &mut u8, key: &str| *value = given.get(key).unwrap_or(*value);
        troops.pieces = if troops.is_one_man() { 1 } else { given.get("pieces").unwrap_or(0) };
        set(&mut troops.hits, "hits");
        for (nth, gun) in troops.guns.iter_mut().enumerate() {
            set(&mut gun.crew, &gun_key(nth, "crew"));
            set(&mut gun.hits, &gun_key(nth, "hits"));
            Round::ALL
                .into_iter()
                .for_each(|round| set(&mut gun.rounds[round as usize], &gun_key(nth, round.id())));
            if given.flag(&gun_key(nth, "smoke")) != gun.in_smoke(book, turn) {
                gun.fired = given.flag(&gun_key(nth, "smoke")).then_some(turn);
            }
        }
        let standing = |wounds: &u8| *wounds < book.officer_three_wounds.wounds.get();
        troops.officers = [0, 1, 2].map(|nth| given.get(&officer_key(nth)).filter(standing));
        (troops.marker, troops.panic) = (given.get("marker"), given.flag("panic"));
        troops.prone = troops.marker == Some(Recoil::Prone);
        troops.red = given.flag("red").then(|| troops.red.unwrap_or(turn));
        match troops.marker {
            None if troops.panic => refuse!(rule::panic_test, "A unit in panic needs a marker as well"),
            Some(_) if troops.arm == Arm::Section && !troops.panic => {
                refuse!(rule::panic_faces, "Gunners lie down only in panic")
            }
            _ => Ok(troops),
        }
    }

    pub fn mend(&mut self, unit: UnitId, to: Option<Pose>, values: &Answers, play: &mut Play) -> Asked<()> {
        let before = self.roster[unit];
        if !matches!(self.roster.choice(), Some(Choice::Deploy(_) | Choice::Orders)) {
            return refuse!(
                rule::turn_sequence,
                "An override must wait until a side is deploying or giving orders"
            );
        }
        if before.whereabouts == Whereabouts::AtGuns {
            return refuse!(rule::panic_faces, "{} is no piece of its own now: override its section", unit);
        }
        let overruling = Overruling::read(&self.mend_form(unit), values, to)?;
        let given = &overruling.given;
        let troops = if before.troops.abandoned { before.troops } else { self.mended(before.troops, given)? };
        let wanted = given.get("present").unwrap_or(true);
        if wanted && !before.is_present() && troops.strength() == 0 {
            return refuse!(rule::force_build, "Give {} some pieces to bring it back", unit);
        }
        let (present, book) = (wanted && troops.strength() > 0, &self.armies.book);
        let crowded =
            |unit, why: linstock_core::ground::Crowded| Refusal::new(rule::move_terrain, why.why(unit));
        let mut path = Vec::new();
        if present {
            path = self.table.set_down(unit, to, troops.shape(book)).map_err(|why| crowded(unit, why))?;
            if let Some(guns) = self.armies.profile(unit).partner.filter(|_| troops.arm == Arm::Crew) {
                self.roster[guns].troops.guns = troops.guns;
                self.table
                    .set_down(guns, None, self.roster[guns].troops.shape(book))
                    .map_err(|why| crowded(guns, why))?;
            }
        }
        let piece = &mut self.roster[unit];
        piece.troops = troops;
        piece.now = if given.flag("fresh") { Doings::default() } else { before.now };
        piece.rallied &= troops.red.is_some();
        piece.whereabouts = if present { Whereabouts::Present } else { before.whereabouts };
        overruling.tell(unit, path, play.log);
        self.refereeing(play, |referee| match present {
            true => referee.keep_company(unit),
            false if before.is_present() => {
                referee.write_off(unit);
                Ok(())
            }
            false => Ok(()),
        })
    }
}
