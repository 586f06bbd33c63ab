//! Whether officers keep hold of their men: control, panic, reactions and taking command.

use super::{Party, dice, die};
use crate::book::{Book, rule};
use crate::troops::Recoil;
use linstock_core::dice::Read;
use linstock_core::{Asked, Play, RuleId, say};
use serde::{Deserialize, Serialize};

/// Whether so many officers keep control.
pub fn control(book: &Book, party: &Party, officers: u8, play: &mut Play) -> Asked<bool> {
    if officers == 0 {
        play.log
            .note(rule::command_replace_detail, || say!("With no officer, {} is out of control", party.who));
        return Ok(false);
    }
    let draw = dice(u16::from(officers) + 1, book.control_roll.die, Read::BestAgainstLast, party.troops.side);
    let purpose = || {
        say!(
            "Control of {}: a die for each officer, then the red die, which must not beat them all",
            party.who
        )
    };
    Ok(play.roll(&draw, rule::control_roll, purpose)?.value == 1)
}

/// What it does in panic, if it panics.
pub fn panic_test(
    book: &Book,
    party: &Party,
    officers: u8,
    why: RuleId,
    play: &mut Play,
) -> Asked<Option<Recoil>> {
    let pattern = match () {
        _ if why == rule::panic_artillery => "A panic test, because {} was hit by artillery",
        _ if why == rule::panic_test => "A panic test for {}",
        _ => "A panic test, because {} has lost a piece",
    };
    play.log.note(why, || say!(pattern, party.who));
    let faces = &book.panic_faces;
    let tops = [faces.prone.into(), faces.withdraw.into()];
    let purpose = || {
        say!("The green die: Prone up to {}, Withdraw up to {}, then Retreat", faces.prone, faces.withdraw)
    };
    let green = play.roll(
        &dice(1, book.panic_test.die, Read::Band(&tops), party.troops.side),
        rule::panic_faces,
        purpose,
    )?;
    let result = [Recoil::Prone, Recoil::Withdraw, Recoil::Retreat][green.value as usize];
    Ok((!control(book, party, officers, play)?).then_some(result))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reaction {
    Nothing,
    Fire,
    Prone,
    Withdraw,
    Retreat,
}

impl Reaction {
    pub const ALL: [Reaction; 5] =
        [Reaction::Nothing, Reaction::Fire, Reaction::Prone, Reaction::Withdraw, Reaction::Retreat];

    pub fn recoil(self) -> Option<Recoil> {
        [None, None, Some(Recoil::Prone), Some(Recoil::Withdraw), Some(Recoil::Retreat)][self as usize]
    }

    /// As the die shows it.
    pub fn face(self) -> &'static str {
        ["Nothing", "Return fire", "Prone", "Withdraw", "Retreat"][self as usize]
    }

    pub fn words(self) -> &'static str {
        ["stands fast", "returns fire", "lies down", "withdraws", "retreats"][self as usize]
    }
}

/// Rolls the reaction die.
pub fn reaction(book: &Book, party: &Party, yell: bool, can_fire: bool, play: &mut Play) -> Asked<Reaction> {
    let (faces, sides) = (&book.react_faces, book.react_d12.die);
    let added = if yell { book.charge_procedure.yell } else { 0 };
    if yell {
        play.log.modifier(rule::charge_procedure, added.into(), || say!("The Rebel Yell"));
    }
    let face = die(sides, party.troops.side, rule::react_d12, play, || say!("Reaction of {}", party.who))?;
    let score = face.saturating_add(added).min(sides.get());
    let passed =
        [faces.nothing, faces.fire, faces.prone, faces.withdraw].into_iter().filter(|&top| score > top);
    let shown = Reaction::ALL[passed.count()];
    play.log.note(rule::react_faces, || say!("{} is {}", score, shown.face()));
    if shown == Reaction::Fire && !can_fire {
        play.log.note(rule::react_faces, || say!("It cannot fire, so it does nothing"));
        return Ok(Reaction::Nothing);
    }
    Ok(shown)
}

/// What a player wants of a reaction. Each makes sense whatever the die shows, so any can be a standing answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Will {
    /// Return fire if that is possible, and otherwise stand fast.
    Fire,
    Hold,
    Prone,
    Withdraw,
    /// Let the die stand.
    Accept,
}

impl Will {
    pub const ALL: [Will; 5] = [Will::Fire, Will::Hold, Will::Prone, Will::Withdraw, Will::Accept];

    pub fn id(self) -> &'static str {
        ["fire", "hold", "prone", "withdraw", "accept"][self as usize]
    }

    pub fn named(id: &str) -> Option<Will> {
        Will::ALL.into_iter().find(|will| will.id() == id)
    }

    /// Under a red marker only the die can move it, so an order to withdraw is one to defend itself.
    pub fn wants(self, shown: Reaction, can_fire: bool, red: bool) -> Reaction {
        match self {
            Will::Withdraw if red && shown != Reaction::Withdraw => Will::Fire.wants(shown, can_fire, red),
            Will::Fire if can_fire => Reaction::Fire,
            Will::Fire | Will::Hold => Reaction::Nothing,
            Will::Prone => Reaction::Prone,
            Will::Withdraw => Reaction::Withdraw,
            Will::Accept => shown,
        }
    }
}

/// What it does in the end, after a control roll if its officers want other than the die shows.
pub fn overrule(
    book: &Book,
    party: &Party,
    officers: u8,
    shown: Reaction,
    wanted: Reaction,
    play: &mut Play,
) -> Asked<Reaction> {
    if wanted == shown || officers == 0 {
        return Ok(shown);
    }
    play.log.note(rule::react_override, || {
        say!("Its officers try for {} in place of {}", wanted.face(), shown.face())
    });
    Ok(if control(book, party, officers, play)? { wanted } else { shown })
}

/// One of the two rolls to find a leaderless regiment an officer.
pub fn steps_up(book: &Book, party: &Party, officer: super::Who, play: &mut Play) -> Asked<bool> {
    let purpose = || say!("Does {} take command of {}? Even, and he does", officer, party.who);
    Ok(die(book.command_replace_detail.die, party.troops.side, rule::command_replace_detail, play, purpose)?
        % 2
        == 0)
}
