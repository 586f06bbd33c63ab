//! Movement dice: how far they go, and what they do to a unit's order.

use crate::book::{Book, rule};
use crate::troops::{Arm, Formation, Grade, Troops};
use linstock_core::dice::{Die, Draw, Read};
use linstock_core::log::Log;
use linstock_core::text::counted;
use linstock_core::{Asked, Degrees, Inches, Play, RuleId, say};
use smallvec::SmallVec;

/// Dice as they fell, and the distance that they give.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stride {
    pub inches: Inches,
    faces: SmallVec<[u8; 4]>,
}

/// The ground that a move was made over.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Going {
    pub rough: bool,
    pub road: bool,
}

impl Troops {
    pub fn move_die<'a>(&self, book: &'a Book) -> Die<'a> {
        if self.grade == Grade::Raw && !self.is_unlimbered() {
            Die::Sides(6)
        } else {
            Die::Marked(&book.move_dice.faces)
        }
    }

    /// The distance that one die gives.
    pub fn paces(&self, book: &Book, face: f64) -> Inches {
        let dice = &book.move_dice;
        match self.formation {
            _ if self.is_unlimbered() => face / 2.0,
            _ if self.is_mounted() => face + dice.mounted,
            _ if self.arm == Arm::HorseBattery => face + dice.horse_guns,
            Formation::Column | Formation::Skirmish => face + dice.column,
            Formation::Line | Formation::ClosedUp(_) => face + dice.line,
        }
    }

    /// The least, the mean and the most that one die gives.
    pub fn spread(&self, book: &Book) -> [Inches; 3] {
        let die = self.move_die(book);
        let add = |[least, sum, most]: [f64; 3], face: f64| [least.min(face), sum + face, most.max(face)];
        let [least, sum, most] = die.faces().map(f64::from).fold([f64::MAX, 0.0, 0.0], add);
        [least, sum / die.sides() as f64, most].map(|face| self.paces(book, face))
    }

    pub fn charge_bonus(&self, book: &Book) -> Inches {
        match self.formation {
            Formation::Line if self.is_mounted() => book.charge_steps.mounted,
            Formation::Line => book.charge_steps.foot,
            _ => 0.0,
        }
    }

    /// The farthest that a charge could go.
    pub fn charge_reach(&self, book: &Book) -> Inches {
        2.0 * self.spread(book)[2] + self.charge_bonus(book)
    }

    /// How far off its front it may charge, and the rule that says so.
    pub fn veer(&self, book: &Book) -> (Degrees, RuleId) {
        if self.is_mounted() {
            (book.charge_steps.angle, rule::charge_steps)
        } else {
            (book.charge_angle.foot, rule::charge_angle)
        }
    }

    /// The highest face that gives it a DP, or 0.
    pub fn poor_face(&self, book: &Book, going: Going) -> u8 {
        match self.formation {
            Formation::Skirmish => 0,
            Formation::Column if going.road || self.arm == Arm::Wagon => 0,
            _ if going.rough => book.move_dice.poor_in_rough,
            _ => book.move_dice.poor,
        }
    }

    /// The chance that one die gives it a DP.
    pub fn stumbles(&self, book: &Book, going: Going) -> f64 {
        let poor = Read::AtMost(self.poor_face(book, going).into());
        Draw { count: 1, die: self.move_die(book), read: poor, doubles: false, side: None }
            .chance()
            .unwrap_or(0.0)
    }

    pub fn stride(&self, book: &Book, dice: u8, play: &mut Play) -> Asked<Stride> {
        let mut stride = Stride::default();
        if self.arm == Arm::HorseBattery && self.is_limbered() {
            play.log.cite(rule::move_horse_guns);
        }
        let bonus = self.paces(book, 0.0);
        let purpose = || match bonus > 0.0 {
            _ if self.is_unlimbered() => say!("The move of {} by hand, halved", self.who),
            true => say!("The move of {}, plus {} a die", self.who, bonus),
            false => say!("The move of {}", self.who),
        };
        // Two dice are read as tens and units, so that each face is known.
        for count in (0..dice).step_by(2).map(|nth| (dice - nth).min(2)) {
            let draw = Draw { die: self.move_die(book), ..Draw::d6(count, Read::Digits, Some(self.side)) };
            let value = play.roll(&draw, rule::move_dice, purpose)?.value;
            stride.faces.extend(
                (count == 2).then_some(value / 10).into_iter().chain([value % 10]).map(|face| face as u8),
            );
        }
        stride.inches = stride.faces.iter().map(|&face| self.paces(book, face.into())).sum();
        Ok(stride)
    }

    /// The second half of a charge, or the whole move of a wave.
    pub fn dash(&self, book: &Book, dice: u8, play: &mut Play) -> Asked<Stride> {
        let (mut stride, bonus) = (self.stride(book, dice, play)?, self.charge_bonus(book));
        play.log.cite(rule::charge_dice);
        match bonus > 0.0 {
            true => play.log.note(rule::charge_steps, || say!("The charge bonus adds {}", bonus)),
            false => play.log.note(rule::charge_line, || say!("Only a line has the charge bonus")),
        }
        stride.inches += bonus;
        Ok(stride)
    }

    /// The DPs from a tactical march.
    pub fn straggles(&self, book: &Book, play: &mut Play) -> Asked<u8> {
        let poor = book.move_tactical_limits.poor;
        let draw = Draw {
            count: 1,
            die: self.move_die(book),
            read: Read::AtLeast(i32::from(poor) + 1),
            doubles: false,
            side: Some(self.side),
        };
        let purpose = || say!("Tactical march: a DP for {} on {} or less", self.who, poor);
        Ok(1 - play.roll(&draw, rule::move_tactical_limits, purpose)?.value as u8)
    }
}

impl Stride {
    pub fn dps(&self, book: &Book, troops: &Troops, going: Going, log: &mut Log) -> u8 {
        let poor = troops.poor_face(book, going);
        let dps = self.faces.iter().filter(|&&face| face <= poor).count() as u8;
        if dps > 0 {
            log.cite(rule::dp_moving);
            log.note(rule::move_dice, || say!("{} for dice of {} or less", counted(dps, "DP"), poor));
        }
        dps
    }
}
