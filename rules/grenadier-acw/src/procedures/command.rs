//! The generals' rolls: initiative, orders, moods, wounds and successors.

use super::{ABOVE_AVERAGE, Sum, attempt, scores, total};
use crate::book::{Book, rule};
use crate::troops::{Quality, Troops};
use linstock_core::dice::{Draw, Read};
use linstock_core::log::Log;
use linstock_core::odds::{Flow, Procedure};
use linstock_core::text::Who;
use linstock_core::{Asked, Play, RuleId, Side, say};

/// The side that wins one throw for the initiative, unless it is tied.
pub fn initiative(book: &Book, chiefs: [Option<Quality>; 2], play: &mut Play) -> Asked<Option<Side>> {
    let mut scores = [0; 2];
    for side in Side::BOTH {
        let modifier = Sum::new(play.log).quality(book, chiefs[side.index()]).total;
        let purpose = || say!("Initiative for {}", side);
        scores[side.index()] =
            attempt((2, modifier), modifier + ABOVE_AVERAGE, side, rule::turn_sequence, play, purpose)?;
    }
    Ok((scores[0] != scores[1]).then(|| Side::BOTH[usize::from(scores[1] > scores[0])]))
}

/// The same, until somebody wins it.
pub struct Initiative<'a> {
    pub book: &'a Book,
    pub chiefs: [Option<Quality>; 2],
}

impl Procedure for Initiative<'_> {
    type State = Option<Side>;

    fn start(&self) -> Option<Side> {
        None
    }

    fn stage(&self, winner: &mut Option<Side>, play: &mut Play) -> Asked<Flow> {
        *winner = initiative(self.book, self.chiefs, play)?;
        Ok(if winner.is_some() { Flow::Done } else { Flow::More })
    }
}

/// How an order comes to a brigade.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Channel {
    /// With no roll.
    Free,
    /// `far` if beyond the sender's radius.
    Sent { from: Quality, to: Option<Quality>, far: bool },
    /// `sad` after that face of the Happy die.
    Initiative { quality: Quality, sad: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Heed {
    Changes,
    Stays,
    Holds,
}

impl Heed {
    pub fn words(self) -> &'static str {
        ["the order changes", "the old order stands", "it goes on Hold"][self as usize]
    }
}

impl Channel {
    pub fn modifier(self, book: &Book, log: &mut Log) -> i32 {
        if matches!(self, Channel::Sent { far: true, .. }) {
            log.cite(rule::cmd_radius);
        }
        let mut sum = Sum::new(log);
        match self {
            Channel::Free => &mut sum,
            Channel::Sent { from, to, far } => sum.quality(book, Some(from)).quality(book, to).add(
                far,
                rule::cmd_change,
                book.cmd_change.far,
                "Beyond the sender's radius",
            ),
            Channel::Initiative { quality, sad } => {
                sum.quality(book, Some(quality)).add(sad, rule::cmd_happy, book.cmd_happy.sad, "Very Sad")
            }
        }
        .total
    }

    pub fn roll(self, book: &Book, side: Side, play: &mut Play) -> Asked<Heed> {
        let (table, modifier) = (&book.cmd_change, self.modifier(book, play.log));
        let needs = match self {
            Channel::Free => return Ok(Heed::Changes),
            Channel::Sent { .. } => table.sent,
            Channel::Initiative { .. } => table.own,
        };
        let purpose = || say!("The order changes on {}+", needs);
        Ok(match attempt((2, modifier), needs, side, rule::cmd_change, play, purpose)? {
            score if score >= needs.into() => Heed::Changes,
            score if score <= table.timid.into() && matches!(self, Channel::Initiative { .. }) => Heed::Holds,
            _ => Heed::Stays,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mood {
    VeryHappy,
    MildHappy,
    MildSad,
    Indifferent,
    VerySad,
    Angry,
}

impl Mood {
    pub fn roll(side: Side, play: &mut Play) -> Asked<Mood> {
        let moods =
            [Mood::VeryHappy, Mood::MildHappy, Mood::MildSad, Mood::Indifferent, Mood::VerySad, Mood::Angry];
        Ok(moods[total(1, side, rule::cmd_happy, play, || say!("The Happy die"))? as usize - 1])
    }

    pub fn words(self) -> &'static str {
        [
            "Very Happy: keeps the order for good",
            "Mild Happy: obeys",
            "Mild Sad: obeys",
            "Indifferent: obeys",
            "Very Sad: may try his initiative",
            "Angry: must change the order",
        ][self as usize]
    }
}

/// The quality of an ADC who is called on.
pub fn aide(book: &Book, side: Side, play: &mut Play) -> Asked<Quality> {
    Ok(match total(1, side, rule::cmd_adc, play, || say!("The ADC's quality"))? {
        face if face >= book.cmd_adc.excellent.into() => Quality::Excellent,
        face if face >= book.cmd_adc.average.into() => Quality::Average,
        _ => Quality::Poor,
    })
}

/// One throw for the command of the army. Leaves those who rolled highest.
pub fn succession(rivals: &mut Vec<Who>, side: Side, play: &mut Play) -> Asked<()> {
    let mut faces = Vec::new();
    for &rival in rivals.iter() {
        faces.push(total(1, side, rule::cmd_succession, play, || say!("The claim of {}", rival))?);
    }
    let (best, mut faces) = (faces.iter().copied().max(), faces.into_iter());
    rivals.retain(|_| faces.next() == best);
    Ok(())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Unhurt,
    Absent,
    Lost,
}

impl Fate {
    pub fn roll(book: &Book, general: &Troops, skirmishers: bool, play: &mut Play) -> Asked<Fate> {
        let table = &book.cmd_risk;
        let modifier = Sum::new(play.log)
            .add(skirmishers, rule::cmd_risk, table.skirmishers, "From skirmishers or a sniper")
            .total;
        let (draw, safe) =
            (Draw::d6(2u8, Read::Sum, Some(general.side)), |total| modifier + total < table.absent.into());
        let purpose = || say!("Risk to {}, who is hit from {}", general.who, table.absent);
        Ok(match modifier + play.test(&draw, safe, rule::cmd_risk, purpose)?.value {
            score if score >= table.lost.into() => Fate::Lost,
            score if score >= table.absent.into() => Fate::Absent,
            _ => Fate::Unhurt,
        })
    }

    pub fn words(self) -> &'static str {
        ["unhurt", "out of action for a turn", "lost"][self as usize]
    }
}

/// The rolls by which a unit acts when its orders would not let it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Daring {
    /// To charge under Assault, from beyond the radius.
    Stray {
        cavalry: bool,
    },
    /// To charge under Hold, for an Average brigadier.
    Sally,
    Bushwhackers,
}

impl Daring {
    pub fn roll(self, book: &Book, side: Side, play: &mut Play) -> Asked<bool> {
        let (needs, rule, words) = self.terms(book);
        scores(needs, side, rule, play, || say!(words, needs))
    }

    /// The face that it needs, the rule, and a sentence with a place for that face.
    pub fn terms(self, book: &Book) -> (u8, RuleId, &'static str) {
        match self {
            Daring::Stray { cavalry } => {
                let needs =
                    if cavalry { book.charge_initiative.cavalry } else { book.charge_initiative.foot };
                (needs, rule::charge_initiative, "Out of command, it charges on a roll of {}+")
            }
            Daring::Sally => {
                (book.charge_hold.average, rule::charge_hold, "Under Hold, it is sent in on a roll of {}+")
            }
            Daring::Bushwhackers => {
                (book.bush_orders.acts, rule::bush_orders, "The bushwhackers do as they like on {}+")
            }
        }
    }
}
