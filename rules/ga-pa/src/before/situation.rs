//! The strategic and tactical situations, which are all dice.

use super::Council;
use crate::book::rule;
use crate::terms::Engagement;
use linstock_core::dice::{Draw, Read};
use linstock_core::{Side, say};

impl Council<'_> {
    pub(super) fn situation(&mut self) {
        let (book, rule) = (self.book, rule::pre_situation);
        let invader = self.contest("to invade", |_, _| 0);
        let [own, other] = [invader, invader.enemy()].map(|side| self.plan.name(side));
        self.host.tell(rule, format!("The {own} invade the lands of the {other}"));

        let attacker = self.contest("to attack", |council, side| {
            let initiative = council.plan.army(side).chief.initiative.into();
            let invading = if side == invader { book.pre_situation.invader.into() } else { 0 };
            council.host.log.modifier(rule, initiative, || say!("Their chief's Initiative"));
            if invading != 0 {
                council.host.log.modifier(rule, invading, || say!("They are the invaders"));
            }
            initiative + invading
        });
        self.host.tell(rule, format!("The {} attack", self.plan.name(attacker)));

        let kind = self.plan.agreed.unwrap_or_else(|| {
            let roll = self.host.roll(&Draw::d6(2u8, Read::Sum, None), rule, "The kind of battle");
            let mut kinds = Engagement::ALL.into_iter().map(|it| it.0);
            kinds.find(|kind| roll <= kind.occasion(book).roll.into()).unwrap_or(Engagement::SetPiece)
        });
        let terms = kind.occasion(book);
        let reduced = match terms.defender {
            100.. => String::new(),
            share => format!(", and the {} field {share}% of the points", self.plan.name(attacker.enemy())),
        };
        let sentence =
            format!("It is to be {}, of {} turns{reduced}", with_article(kind.words()), terms.turns);
        self.host.tell(rule::pre_set_up, sentence);

        let poor = Draw::d6(1u8, Read::AtMost(book.pre_situation.poor.into()), None);
        let poor = self.host.roll(&poor, rule, "For poor weather") > 0;
        self.host.tell(rule, format!("The weather is {}", if poor { "poor" } else { "fair" }));
        let plan = &mut self.plan;
        (plan.invader, plan.attacker, plan.engagement, plan.poor_weather) = (invader, attacker, kind, poor);
    }

    /// The side with the higher die, rolled until there is one.
    fn contest(&mut self, prize: &str, bonus: impl Fn(&mut Self, Side) -> i32) -> Side {
        loop {
            let [first, second] = Side::BOTH.map(|side| {
                let purpose = format!("The {}, {prize}", self.plan.name(side));
                self.host.roll(&Draw::d6(1u8, Read::Sum, Some(side)), rule::pre_situation, &purpose)
                    + bonus(self, side)
            });
            if first != second {
                return if first > second { Side::FIRST } else { Side::SECOND };
            }
        }
    }
}

pub fn with_article(words: &str) -> String {
    format!("{} {words}", if words.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}
