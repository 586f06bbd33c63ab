//! What volleys and assaults are worth to a general.

use crate::formation::Formation;
use crate::procedures::assault::expect::Mean;
use crate::procedures::assault::{Assault, Onset, Upshot};
use crate::procedures::fire::Volley;
use crate::troops::{Arms, Class, Motivation, Skill, Troops};
use crate::turn::Look;
use linstock_core::UnitId;
use linstock_core::terrain::Terrains;
use linstock_general::Memo;
use linstock_general::doctrine::Wager;

/// A victory point, in the shared general's measure.
pub const POINT: f64 = 1.3;
/// What might is worth for the fighting still to come, beside the point for its unit.
const MIGHT: f64 = 0.45;
/// The share of its stands that a unit seldom lives to lose.
const SPARE: f64 = 0.3;
/// As shares of a unit: being pinned, and routing.
const PINNED: f64 = 0.12;
const ROUTED: f64 = 0.65;

/// All that bears on an assault's odds, of one side's troops.
type Kind = (Class, Arms, Skill, Motivation, Formation, u8, [bool; 3]);
type Key = ([Kind; 2], [u16; 6], [Terrains; 2]);

/// For the attacker, then the defender: the stands that he may expect to lose, and his chances of being
/// removed, routed and pinned.
pub type Wagers = Memo<Key, Mean>;

fn key(onset: &Onset) -> Key {
    let kind = |it: &Troops| {
        (
            it.class,
            it.arms,
            it.skill,
            it.motivation,
            it.formation,
            it.stands,
            [it.pinned, it.routing, it.inspired],
        )
    };
    let Onset { strength, helpers, behind, tries_square, .. } = *onset;
    let numbers = [
        strength.stands,
        strength.began,
        helpers[0].into(),
        helpers[1].into(),
        behind.into(),
        tries_square.into(),
    ];
    ([kind(&onset.attacker), kind(&onset.defender)], numbers, onset.cover)
}

impl Troops {
    /// What it counts for in a fight.
    pub fn might(&self) -> f64 {
        let each = match self.class {
            Class::Infantry(_) => 0.55,
            Class::Cavalry(_) => 0.75,
            Class::Guns(_) => 1.2,
            Class::Commander(_) => 0.0,
        };
        each * f64::from(self.stands) * [0.75, 1.0, 1.35][self.skill as usize]
    }
}

impl Look<'_> {
    /// What it is worth to be rid of a unit, and of one stand of it.
    fn price_of(&self, unit: UnitId) -> (f64, f64) {
        let (head, stands) = (self.head(unit), f64::from(self.roster[unit].stands));
        let (strength, troops) = (self.strength(head), self.troops(head));
        let fighting = if troops.routing { 0.0 } else { MIGHT * troops.might() };
        let escape = self.armies.host(troops.side).exit.filter(|_| self.has_exit(head)).unwrap_or(0.0);
        let whole = POINT * (self.book().victory_points.unit + escape) + fighting;
        let each = whole / (f64::from(strength.stands) - SPARE * f64::from(strength.began)).max(1.0);
        (if head == unit { whole } else { (each * stands).min(whole) }, each)
    }

    /// `taken` is the hits that the target has had already in this step.
    pub(super) fn volley_worth(&self, volley: &Volley, target: UnitId, taken: u16) -> f64 {
        let ((hits, lost), (whole, each)) = (volley.expected(), self.price_of(target));
        let morale = self.roster[self.head(target)].morale;
        let short = f64::from(self.book().fire_pin.hits) - f64::from(taken);
        // Hits spread about two either side of their mean.
        let pins =
            if morale.pinned || morale.routing { 0.0 } else { (0.6 + (hits - short) / 4.0).clamp(0.0, 1.0) };
        (lost * each + pins * PINNED * whole).min(whole)
    }

    fn harms(&self, onset: &Onset) -> Mean {
        Assault::new(self.book(), onset).expect(|left, upshot| {
            let (mut harms, began) = (Mean::default(), [onset.attacker.stands, onset.defender.stands]);
            let (who, fate) = match upshot {
                Upshot::DefenderRouts if !onset.defender.class.is_guns() => (1, 2),
                Upshot::Overrun | Upshot::DefenderDestroyed | Upshot::DefenderRouts => (1, 1),
                Upshot::ShotDown | Upshot::AttackerDestroyed => (0, 1),
                Upshot::AttackerRouts => (0, 2),
                Upshot::Stopped => (0, 3),
                Upshot::Balks => return harms,
            };
            harms[4 * who + fate] = 1.0;
            for nth in (0..2).filter(|&nth| nth != who || fate == 3) {
                harms[4 * nth] = f64::from(began[nth] - left[nth]);
            }
            harms
        })
    }

    /// For the attacker. `units` are he and his target.
    pub(super) fn wager(&self, units: [UnitId; 2], onset: &Onset) -> Wager {
        let harms = match onset.supports.is_empty() {
            true => self.armies.wagers.recall(key(onset), || self.harms(onset)),
            false => self.harms(onset),
        };
        let [loss, gain] = [0, 1].map(|nth| {
            let ((whole, each), [lost, removed, routed, pinned]) =
                (self.price_of(units[nth]), [0, 1, 2, 3].map(|part| harms[4 * nth + part]));
            (lost * each + whole * (removed + routed * ROUTED + pinned * PINNED)).min(whole)
        });
        Wager { gain, loss }
    }

    /// The same, with the defender trying for square if that is the better for him.
    pub(super) fn wager_against_best(&self, units: [UnitId; 2], onset: Onset) -> Wager {
        let squares = onset.defender.may_square(self.book(), &onset.attacker);
        let stood = self.wager(units, &Onset { tries_square: false, ..onset.clone() });
        let squared = squares.then(|| self.wager(units, &Onset { tries_square: true, ..onset }));
        squared.filter(|squared| squared.net(1.0) < stood.net(1.0)).unwrap_or(stood)
    }
}
