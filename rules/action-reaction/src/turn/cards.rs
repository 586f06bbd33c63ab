//! The deck: who acts next, and what they do before any order is given.

use super::{List, Look, Referee};
use crate::book::rule;
use crate::roster::{Choice, Doings, Task, Whereabouts};
use crate::troops::Arm;
use linstock_core::dice::{Die, Draw, Read};
use linstock_core::log::EventKind;
use linstock_core::{Asked, Refusal, UnitId, refuse, say};
use smallvec::SmallVec;

impl Look<'_> {
    fn is_due(self, unit: UnitId) -> bool {
        let arrives = self.armies.scenario.unit(unit).arrives;
        self.roster[unit].whereabouts == Whereabouts::Awaited
            && arrives.is_some_and(|turn| turn <= self.roster.turn)
    }

    /// The pieces on the table that the card in play calls.
    pub fn called(self) -> List {
        let units = self.roster.card.iter().flat_map(|&card| &self.armies.cards[usize::from(card)].units);
        units.copied().filter(|&unit| self.roster[unit].is_present()).collect()
    }

    /// Whether it is this piece's card, and it is in a state to heed an order.
    pub fn may_act(self, unit: UnitId) -> Result<(), Refusal> {
        let (card, troops) = (self.armies.profile(unit).card, self.troops(unit));
        match () {
            _ if !self.roster[unit].is_present() => refuse!(rule::turn_cards, "{} is not on the table", unit),
            _ if self.roster.card != Some(card) => {
                refuse!(
                    rule::turn_cards,
                    "{} acts on the {}",
                    unit,
                    self.armies.cards[usize::from(card)].face.clone()
                )
            }
            _ if troops.panic => refuse!(rule::panic_helpless, "{} is in panic until it is rallied", unit),
            _ if troops.is_retreating() => {
                refuse!(rule::result_detail, "{} is retreating until it is rallied", unit)
            }
            _ if troops.abandoned => refuse!(rule::panic_faces, "{} has been left by its crew", unit),
            _ if troops.arm == Arm::Crew => {
                refuse!(rule::panic_faces, "{} goes back to its guns by itself", unit)
            }
            _ => Ok(()),
        }
    }

    pub fn has_more_to_do(self, unit: UnitId) -> bool {
        self.may_move(unit).is_ok() || self.has_shot(unit)
    }
}

impl Referee<'_, '_> {
    pub(super) fn begin(&mut self) -> Asked<()> {
        if self.roster.turn == 0 {
            self.look()
                .all_those(|troops| troops.arm == Arm::Leader)
                .into_iter()
                .try_for_each(|leader| self.attach(leader))?;
        }
        self.roster.turn += 1;
        self.roster.pieces.iter_mut().for_each(|piece| piece.now = Doings::default());
        let look = self.look();
        let in_play = |unit: &UnitId| look.roster[*unit].is_present() || look.is_due(*unit);
        let cards = look.armies.cards.iter().enumerate().filter(|(_, card)| card.units.iter().any(in_play));
        let dealt = cards.fold(0, |deck, (nth, _)| deck | 1 << nth);
        (self.roster.dealt, self.roster.deck) = (dealt, dealt);
        self.roster.then([Task::Draw]);
        let turn = self.roster.turn;
        self.tell(EventKind::Turn, rule::turn_sequence, || say!("Turn {}", turn));
        Ok(())
    }

    pub(super) fn draw(&mut self) -> Asked<()> {
        let (armies, deck) = (self.armies, self.roster.deck);
        let mut left: SmallVec<[usize; 16]> =
            (0..armies.cards.len()).filter(|nth| deck >> nth & 1 == 1).collect();
        let opener = armies.scenario.first.filter(|_| self.roster.turn == 1 && deck == self.roster.dealt);
        if let Some(side) = opener.filter(|&side| left.iter().any(|&nth| armies.cards[nth].side == side)) {
            left.retain(|nth| armies.cards[*nth].side == side);
        }
        let drawn = match left[..] {
            [] => {
                self.roster.card = None;
                self.wind_up();
                return Ok(());
            }
            [last] => last,
            _ => {
                let draw = Draw { die: Die::Sides(left.len() as u8), ..Draw::d6(1u8, Read::Sum, None) };
                let purpose = || {
                    let faces = left
                        .iter()
                        .zip(1..)
                        .map(|(&card, nth)| format!("{nth} is {}", armies.cards[card].face));
                    say!("A card ({})", faces.collect::<Vec<_>>().join(", "))
                };
                left[self.play.roll(&draw, rule::turn_cards, purpose)?.value as usize - 1]
            }
        };
        (self.roster.deck, self.roster.card) = (deck & !(1 << drawn), Some(drawn as u8));
        let card = &armies.cards[drawn];
        self.tell(EventKind::Test, rule::turn_cards, || {
            say!("{}: {}", card.face.clone(), card.label.clone())
        });
        let look = self.look();
        let stirs = |&&unit: &&UnitId| {
            let troops = look.troops(unit);
            look.is_due(unit)
                || (look.roster[unit].is_present() && (troops.is_retreating() || troops.arm == Arm::Crew))
        };
        let mut stirring: List = card.units.iter().filter(stirs).copied().collect();
        // A leader who arrives finds his place once his troops have theirs.
        stirring.sort_by_key(|&unit| look.troops(unit).arm == Arm::Leader);
        self.roster.then(stirring.into_iter().map(Task::Stir).chain([Task::Orders, Task::Draw]));
        Ok(())
    }

    pub(super) fn stir(&mut self, unit: UnitId) -> Asked<()> {
        let piece = self.roster[unit];
        match piece.whereabouts {
            Whereabouts::Awaited => self.arrive(unit),
            Whereabouts::Present if piece.troops.is_retreating() => {
                self.run(unit, rule::result_keeps_retreating)
            }
            Whereabouts::Present if piece.troops.arm == Arm::Crew => self.walk_back(unit),
            _ => Ok(()),
        }
    }

    /// Coming on is its move, of which it has used what brings its middle so far onto the table.
    fn arrive(&mut self, unit: UnitId) -> Asked<()> {
        let troops = self.roster[unit].troops;
        let shape = troops.shape(self.book);
        if !self.ground.arrive(unit, shape, troops.barred(self.book)) {
            self.play
                .log
                .effect(rule::turn_one_action, || say!("There is no room yet for {} to come on", unit));
            return Ok(());
        }
        let piece = &mut self.roster[unit];
        piece.whereabouts = Whereabouts::Present;
        piece.now = Doings { entering: true, moved: true, spent: shape.outline().depth / 2.0, ..piece.now };
        self.tell(EventKind::Move, rule::turn_one_action, || say!("{} comes onto the table", unit));
        if troops.arm == Arm::Leader { self.attach(unit) } else { Ok(()) }
    }

    pub(super) fn call_for_orders(&mut self) -> Asked<()> {
        self.ground.begin_moves();
        let look = self.look();
        if look.called().into_iter().any(|unit| look.has_more_to_do(unit)) {
            self.roster.then([Task::Decide(Choice::Orders)]);
        }
        Ok(())
    }

    /// A move may be made a part at a time, but not after seeing how a volley or a charge turns out.
    pub(super) fn close_moves(&mut self) {
        for unit in self.look().called() {
            let now = &mut self.roster[unit].now;
            now.halted |= now.moved && !now.entering;
        }
    }
}
