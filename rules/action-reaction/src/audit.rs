//! States that the rules should have made impossible, whether in play or in a save.

use crate::army::Armies;
use crate::battle::Field;
use crate::roster::{Choice, Roster, Task, Whereabouts};
use crate::troops::Arm;
use linstock_core::UnitId;
use linstock_core::action::Leg;
use linstock_core::measure::TABLE_LIMIT;

impl Roster {
    /// Why it cannot be this battle's roster, if it cannot.
    pub fn misfit(&self, armies: &Armies) -> Option<&'static str> {
        let cards = armies.cards.len();
        if self.pieces.len() != armies.profiles.len() || self.held.len() != armies.scenario.objectives.len() {
            return Some("it lists other units or objectives than its scenario");
        }
        if self.turn > armies.scenario.turns || (self.tasks.is_empty() && self.verdict.is_none()) {
            return Some("its turn cannot go on");
        }
        let drawn = |card: u8| usize::from(card) < cards && self.deck >> card & 1 == 0;
        let needs_card =
            self.tasks.iter().any(|task| matches!(task, Task::Orders | Task::Decide(Choice::Orders)));
        if u64::from(self.dealt) >> cards != 0
            || self.deck & !self.dealt != 0
            || !self.card.map_or(!needs_card, drawn)
        {
            return Some("its cards are not the deck's");
        }
        let known = |units: &[UnitId]| armies.scenario.knows(units).is_ok();
        let sane = |legs: &[Leg]| legs.iter().all(|leg| leg.is_sane() && known(leg.target().as_slice()));
        let sound = |task: &Task| match task {
            Task::Stir(unit) | Task::FireAtWill(unit) | Task::Replace(unit) | Task::Rally(unit) => {
                known(&[*unit])
            }
            Task::March(one) => known(&[one.unit]) && sane(&one.legs),
            Task::Fire(shot, _) | Task::Decide(Choice::Estimate(shot)) => known(&[shot.firer, shot.target]),
            Task::React { unit, firer: other, .. } | Task::Reply { unit, at: other } => {
                known(&[*unit, *other])
            }
            Task::Decide(Choice::Override(provoked)) => known(&[provoked.unit, provoked.by]),
            _ => true,
        };
        let charge = self.charge.as_ref().is_none_or(|it| known(&[it.charger, it.target]) && sane(&it.legs));
        if !charge || !self.tasks.iter().all(sound) {
            return Some("it has orders for units that do not exist");
        }
        armies.all().find_map(|unit| self.misfit_piece(armies, unit))
    }

    fn misfit_piece(&self, armies: &Armies, unit: UnitId) -> Option<&'static str> {
        let (piece, profile) = (&self[unit], armies.profile(unit));
        let (now, start) = (&piece.troops, &profile.start);
        let swollen = now.guns.iter().zip(&start.guns).any(|(gun, full)| {
            gun.crew > full.crew || gun.rounds.iter().zip(full.rounds).any(|(&left, full)| left > full)
        });
        let paired = |other: UnitId| {
            self.pieces.get(other.index()).is_some_and(|with| {
                let one_leads = (with.troops.arm == Arm::Leader) != (now.arm == Arm::Leader);
                with.with == Some(unit) && one_leads && piece.is_present()
            })
        };
        let crew_away =
            profile.partner.is_some_and(|crew| now.arm == Arm::Section && self[crew].is_present());
        Some(match () {
            _ if (now.arm, now.side) != (start.arm, start.side) => {
                "a unit is of another kind than in its scenario"
            }
            _ if now.pieces > start.pieces || swollen => "a unit has more than it began with",
            _ if piece.is_present() && now.strength() == 0 => "a unit with no men is on the table",
            _ if !piece.with.is_none_or(paired) => "an officer is with a unit that is not with him",
            _ if crew_away != (now.abandoned && piece.is_present()) => "a crew is both at its guns and away",
            _ if piece.whereabouts == Whereabouts::AtGuns && now.arm != Arm::Crew => {
                "a unit is at guns that are not its own"
            }
            _ if piece.now.spent.abs() > 10.0 * TABLE_LIMIT => "a unit has made an impossible move",
            _ => return None,
        })
    }
}

impl Field {
    pub fn faults(&self) -> Vec<String> {
        let mut faults = Vec::from_iter(self.roster.misfit(&self.armies).map(str::to_owned));
        let Some(map) = &self.table.map else { return faults };
        let book = &self.armies.book;
        for unit in self.armies.all() {
            let (piece, troops) = (&self.roster[unit], &self.roster[unit].troops);
            let dead = |wounds: &u8| *wounds >= book.officer_three_wounds.wounds.get();
            let fault = match () {
                _ if map.has(unit) != piece.is_present() => "is on only one of the map and the roster",
                _ if !piece.is_present() => continue,
                _ if map.shape(unit) != troops.shape(book) => "has the wrong footprint",
                _ if troops.officers.iter().flatten().any(dead) => "has an officer who should have fallen",
                _ if troops.panic && troops.marker.is_none() => "is in panic with no marker",
                _ if troops.prone && troops.is_retreating() => "is retreating on its face",
                _ if !troops.is_one_man()
                    && map.land().under(map.rect(unit), troops.barred(book)).is_some() =>
                {
                    "stands on forbidden ground"
                }
                _ => continue,
            };
            faults.push(format!("{} {fault}", self.name(unit)));
        }
        faults.extend(map.clashes().map(|(unit, clash)| self.words(&clash.why(unit))));
        faults
    }
}
