//! Changes of formation and state that a stand can make as part of its move.

use super::{List, Look, Referee};
use crate::book::rule;
use crate::roster::{Control, Phase, Stand, Whereabouts};
use crate::troops::{Arm, Disorder, Formation};
use linstock_core::terrain::Terrain;
use linstock_core::{Asked, RuleId, UnitId, Units, refuse, say};

/// The share of a move that most changes cost.
pub const HALF: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Recover,
    Limber,
    Unlimber,
    Column,
    Line,
    Mount,
    Dismount,
    Sabot,
    Unsabot,
    Split,
    Form,
    Hurry,
}

/// Each change with its id, its button and how the log tells it.
const CHANGES: [(Change, &str, &str, &str); 12] = [
    (Change::Recover, "recover", "Recover order", "{} recovers its order"),
    (Change::Limber, "limber", "Limber", "{} limbers"),
    (Change::Unlimber, "unlimber", "Unlimber", "{} unlimbers"),
    (Change::Column, "column", "Form column", "{} forms march column"),
    (Change::Line, "line", "Form line", "{} forms line"),
    (Change::Mount, "mount", "Mount", "{} mounts"),
    (Change::Dismount, "dismount", "Dismount", "{} dismounts"),
    (Change::Sabot, "skirmish-order", "Take skirmish order", "{} takes skirmish order"),
    (Change::Unsabot, "close-up", "Close up", "{} closes up"),
    (Change::Split, "split", "Split into skirmishers", "{} splits into skirmishers"),
    (Change::Form, "form", "Form up", "{} forms up"),
    (
        Change::Hurry,
        "hurry",
        "Hurry",
        "{} hurries: it will take disorder sooner than pay for a turn or a bridge",
    ),
];

impl Change {
    pub fn all() -> impl Iterator<Item = Change> {
        CHANGES.iter().map(|row| row.0)
    }

    pub fn named(id: &str) -> Option<Change> {
        Change::all().find(|change| change.id() == id)
    }

    pub fn id(self) -> &'static str {
        CHANGES[self as usize].1
    }

    pub fn label(self) -> &'static str {
        CHANGES[self as usize].2
    }

    pub fn told(self) -> &'static str {
        CHANGES[self as usize].3
    }
}

/// What a change comes to.
pub struct Changed {
    pub rule: RuleId,
    /// As a share of the stand's move.
    pub cost: f64,
    /// Skirmishers who join the stand.
    pub gathered: Units,
}

impl Look<'_> {
    /// Whether a stand in this state is the kind to make a change, whatever may prevent it just now.
    pub fn offers(&self, unit: UnitId, stand: &Stand, change: Change) -> bool {
        let (profile, troops) = (self.armies.profile(unit), self.armies.troops(unit, stand));
        let in_line = stand.formation == Formation::Line;
        match change {
            Change::Recover => stand.disorder == Disorder::Yellow,
            Change::Limber => troops.is_unlimbered(),
            Change::Unlimber => troops.is_gun() && !in_line,
            Change::Column => troops.is_linear() && in_line,
            Change::Line => troops.is_linear() && !in_line,
            Change::Mount => !stand.mounted && (profile.troops.is_mounted() || profile.unhorsed),
            Change::Dismount => stand.mounted,
            Change::Sabot => {
                stand.formation == Formation::Bare || (stand.mounted && in_line && troops.began_with == 1)
            }
            Change::Unsabot => stand.formation == Formation::Sabot,
            Change::Split => profile.can_skirmish && troops.arm == Arm::Infantry && in_line,
            Change::Form => profile.can_skirmish && troops.arm == Arm::Skirmishers,
            Change::Hurry => {
                // Those who turn for nothing have only a bridge to hurry over.
                let bridged = || self.armies.scenario.terrain.iter().any(|it| it.kind == Terrain::Bridge);
                !stand.now.hurrying && troops.arm != Arm::Commander && (!troops.is_loose() || bridged())
            }
        }
    }

    /// Makes a change to a copy of the stand, without charging for it.
    pub fn change(&self, unit: UnitId, stand: &mut Stand, change: Change) -> Asked<Changed> {
        let (book, profile, troops) =
            (self.book(), self.armies.profile(unit), self.armies.troops(unit, stand));
        if !self.offers(unit, stand, change) {
            return match change {
                Change::Recover => refuse!(rule::move_recover, "{} has no yellow marker to shed", unit),
                Change::Limber | Change::Unlimber => {
                    refuse!(rule::move_limber, "{} cannot {}", unit, change.id())
                }
                Change::Column | Change::Line => {
                    refuse!(rule::move_column, "{} cannot form {}", unit, change.id())
                }
                _ => refuse!(rule::move_loose, "{} is not able to do that: {}", unit, change.label()),
            };
        }
        let horse_rule = if profile.troops.arm == Arm::LightHorse {
            rule::cav_light_horse
        } else {
            rule::cav_mounted_infantry
        };
        let mut changed = Changed { rule: rule::move_loose, cost: HALF, gathered: Units::new() };
        match change {
            Change::Recover => {
                self.may_recover(unit, stand)?;
                (stand.disorder, stand.now.halted, changed.rule) =
                    (Disorder::None, stand.now.moved, rule::move_recover);
            }
            Change::Limber | Change::Unlimber => {
                self.may_limber(unit, stand, change)?;
                (changed.cost, changed.rule) = troops.limbering(book);
                stand.formation = if change == Change::Limber { Formation::Column } else { Formation::Line };
                stand.now.limbered = true;
            }
            Change::Column => (stand.formation, changed.rule) = (Formation::Column, rule::move_column),
            Change::Line => (stand.formation, changed.rule) = (Formation::Line, rule::move_column),
            Change::Mount | Change::Dismount if profile.unhorsed || troops.arm == Arm::Cavalry => {
                return refuse!(
                    rule::cav_no_dismount,
                    "{} is regular cavalry, and stays as it began the battle",
                    unit
                );
            }
            Change::Dismount => {
                let loose = troops.arm == Arm::LightHorse || troops.rifles;
                (stand.mounted, changed.rule) = (false, horse_rule);
                stand.formation = if loose { Formation::Sabot } else { Formation::Line };
            }
            Change::Mount | Change::Form => {
                changed.gathered = self.gather(unit, stand)?;
                (stand.mounted, stand.formation) = (change == Change::Mount, Formation::Line);
                match change {
                    Change::Mount => changed.rule = horse_rule,
                    _ if troops.native && book.opt_native.on => {
                        (changed.cost, changed.rule, stand.now.massed) = (0.0, rule::opt_native, true)
                    }
                    _ if stand.strength < 2 && !troops.native => {
                        return refuse!(
                            rule::move_loose,
                            "{} needs others of its unit within {} to form up",
                            unit,
                            book.move_loose.gather
                        );
                    }
                    _ => {}
                }
            }
            Change::Sabot | Change::Split => {
                (stand.formation, stand.dedicated_guns) = (Formation::Sabot, false)
            }
            Change::Unsabot => {
                stand.formation = if stand.mounted { Formation::Line } else { Formation::Bare }
            }
            Change::Hurry => {
                (stand.now.hurrying, changed.cost, changed.rule) = (true, 0.0, rule::move_facing)
            }
        }
        stand.stationary &= change == Change::Hurry;
        Ok(changed)
    }

    /// Any ground under the stand whose entry in its chart passes a test.
    fn hampered(
        &self,
        unit: UnitId,
        stand: &Stand,
        test: fn(crate::charts::Going) -> bool,
    ) -> Asked<Option<(Terrain, RuleId)>> {
        let (chart, rule) = self.armies.troops(unit, stand).chart(self.book());
        if !Terrain::ALL.into_iter().any(|kind| test(chart.of(kind))) {
            return Ok(None);
        }
        let patches = self.ground.standing_in(unit)?;
        Ok(patches
            .iter()
            .find(|&&patch| self.known(patch).is_some_and(|kind| test(chart.of(kind))))
            .map(|patch| (patch.kind, rule)))
    }

    pub fn may_recover(&self, unit: UnitId, stand: &Stand) -> Asked<()> {
        match () {
            _ if stand.control == Control::Out => {
                refuse!(rule::cmd_out, "{} is out of command, and cannot recover", unit)
            }
            _ if self.is_night() => refuse!(rule::opt_night, "Nobody recovers at night"),
            _ if self.roster.in_contact(unit) => {
                refuse!(rule::move_recover, "{} is in contact, and cannot recover", unit)
            }
            _ => match self.hampered(unit, stand, |going| going.no_recovery)? {
                Some((kind, rule)) => refuse!(rule, "{} cannot recover in {}", unit, kind.words()),
                None => Ok(()),
            },
        }
    }

    fn may_limber(&self, unit: UnitId, stand: &Stand, change: Change) -> Asked<()> {
        if stand.control == Control::Out && self.roster.phase == Phase::Movement {
            return refuse!(rule::cmd_out, "{} is out of command, and cannot {}", unit, change.id());
        }
        if stand.now.manhandled {
            return refuse!(
                rule::move_limber,
                "{} has been moved by hand, and cannot limber in the same phase",
                unit
            );
        }
        let bogged = if change == Change::Unlimber {
            self.hampered(unit, stand, |going| going.no_unlimbering)?
        } else {
            None
        };
        bogged.map_or(Ok(()), |(kind, rule)| refuse!(rule, "Guns cannot unlimber in {}", kind.words()))
    }

    /// Adds to a stand the skirmishers of its family that are near enough, and have half a move left.
    fn gather(&self, unit: UnitId, stand: &mut Stand) -> Asked<Units> {
        let free = |&other: &UnitId| {
            let them = &self.roster[other];
            let idle =
                !them.routed && !self.roster.in_contact(other) && them.now.paid + them.now.marched <= HALF;
            other != unit && them.is_present() && idle && self.troops(other).arm == Arm::Skirmishers
        };
        let family: List = self.armies.profile(unit).family.clone().map(UnitId).filter(free).collect();
        let gathered = self.ground.near(unit, self.book().move_loose.gather, &family)?;
        for them in gathered.iter().map(|&other| &self.roster[other]) {
            stand.strength = stand.strength.saturating_add(them.strength);
            stand.disorder = stand.disorder.max(them.disorder);
            stand.now.marched = stand.now.marched.max(them.now.paid + them.now.marched - stand.now.paid);
        }
        Ok(gathered)
    }
}

impl Referee<'_, '_> {
    /// Shares a stand of infantry skirmishers out, one SP to a stand.
    pub(super) fn scatter(&mut self, unit: UnitId) {
        while self.roster[unit].strength > 1 && self.look().troops(unit).arm == Arm::Skirmishers {
            let unused = self
                .armies
                .profile(unit)
                .family
                .clone()
                .map(UnitId)
                .filter(|&other| !self.roster[other].is_present());
            let Some(spare) = unused.min_by_key(|&other| self.roster[other].whereabouts == Whereabouts::Lost)
            else {
                break;
            };
            let before = self.roster[spare];
            self.roster[spare] = Stand { strength: 1, ..self.roster[unit] };
            if self.set_beside(spare, unit).is_none() {
                self.roster[spare] = before;
                break;
            }
            self.roster[unit].strength -= 1;
            self.play.log.effect(rule::move_loose, || say!("{} spreads out from {}", spare, unit));
        }
    }
}
