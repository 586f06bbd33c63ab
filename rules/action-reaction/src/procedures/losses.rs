//! What hits do: pieces lost, officers wounded, and whether the rest panic.

use super::nerve::panic_test;
use super::{Party, Who, counted, die};
use crate::book::{Book, rule};
use crate::troops::Recoil;
use linstock_core::odds::{Flow, Procedure};
use linstock_core::{Asked, Play, RuleId, Side, say};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    SmallArms,
    Artillery,
    Melee,
}

/// The wounds that one officer takes when his unit is hit.
fn risk(book: &Book, officer: Who, side: Side, play: &mut Play) -> Asked<u8> {
    let (check, known, table) = (&book.officer_check, &book.officer_known_wounds, &book.officer_wound_table);
    if die(check.die, side, rule::officer_check, play, || say!("Risk to {}: struck if even", officer))? % 2
        == 1
    {
        return Ok(0);
    }
    let face =
        die(check.wound_die, side, rule::officer_check, play, || say!("How badly {} is hurt", officer))?;
    let (wounds, rule) = match face {
        _ if face == known.unhurt => (0, rule::officer_known_wounds),
        _ if face == known.wounded => (1, rule::officer_known_wounds),
        _ if face == book.officer_graze.unhurt => (0, rule::officer_graze),
        _ => {
            let passed = [table.none, table.one, table.two].into_iter().filter(|&top| face > top);
            (passed.count() as u8, rule::officer_wound_table)
        }
    };
    play.log.note(rule, || say!("That is {}", counted(wounds, "wound")));
    Ok(wounds)
}

#[derive(Clone, Debug)]
pub struct Losses<'a> {
    book: &'a Book,
    /// With its pieces already taken off.
    pub party: Party,
    pub lost: u8,
    hits: u8,
    /// The rule that calls for a panic test, if one does.
    pub test: Option<RuleId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Toll {
    stage: u8,
    /// The fresh wounds of each of [`Party::officers`].
    pub wounds: [u8; 4],
    pub fallen: u8,
    pub panic: Option<Recoil>,
}

impl<'a> Losses<'a> {
    pub fn new(book: &'a Book, mut party: Party, hits: u8, cause: Cause, nearest_gun: usize) -> Losses<'a> {
        let lost = party.troops.suffer(book, hits, nearest_gun);
        let troops = &party.troops;
        // Nothing that the green die shows could make a rout worse.
        let routed = troops.panic && troops.is_retreating();
        let test = match () {
            _ if hits == 0
                || cause == Cause::Melee
                || troops.is_one_man()
                || troops.strength() == 0
                || routed =>
            {
                None
            }
            _ if troops.is_gunners() => (lost > 0).then_some(rule::panic_crew_lost),
            _ if lost > 0 => Some(rule::panic_piece_lost),
            _ => (cause == Cause::Artillery).then_some(rule::panic_artillery),
        };
        Losses { book, party, lost, hits, test }
    }

    /// Rolls for the next officer. False if none is left to roll for.
    fn next_officer(&self, toll: &mut Toll, play: &mut Play) -> Asked<bool> {
        let officers = self.party.officers().into_iter().enumerate().skip(toll.stage.into());
        let wiped_out = self.party.troops.strength() == 0;
        // A unit's own officers go with its last piece.
        let mut at_risk = officers.filter(|&(nth, _)| self.hits > 0 && (!wiped_out || nth == super::LEADER));
        let Some((nth, had)) = at_risk.find_map(|(nth, had)| Some((nth, had?))) else { return Ok(false) };
        toll.wounds[nth] = risk(self.book, self.party.officer(nth), self.party.troops.side, play)?;
        let (fresh, fatal) = (toll.wounds[nth], self.book.officer_three_wounds.wounds.get());
        toll.fallen += u8::from(fresh > 0 && had.saturating_add(fresh) >= fatal);
        toll.stage = nth as u8 + 1;
        Ok(true)
    }

    /// Rolls for all of them, and leaves the panic test for later.
    pub fn officers(&self, play: &mut Play) -> Asked<Toll> {
        let mut toll = Toll::default();
        while self.next_officer(&mut toll, play)? {}
        Ok(toll)
    }

    pub fn officers_left(&self, toll: &Toll) -> u8 {
        self.party.officer_count() - toll.fallen
    }
}

impl Procedure for Losses<'_> {
    type State = Toll;

    fn start(&self) -> Toll {
        Toll::default()
    }

    fn stage(&self, toll: &mut Toll, play: &mut Play) -> Asked<Flow> {
        if self.next_officer(toll, play)? {
            return Ok(Flow::More);
        }
        if let Some(why) = self.test {
            toll.panic = panic_test(self.book, &self.party, self.officers_left(toll), why, play)?;
        }
        Ok(Flow::Done)
    }
}
