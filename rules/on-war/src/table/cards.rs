//! One unit's card: what it is, and how it stands.

use crate::battle::Field;
use crate::book::rule;
use crate::roster::{Choice, Phase, Whereabouts};
use crate::troops::Class;
use crate::turn::Look;
use linstock_core::contract::Scope;
use linstock_core::text::{counted, inches};
use linstock_core::view::{Fact, Presence, Track, UnitCard};
use linstock_core::{UnitId, say};

impl Field {
    pub(super) fn card(&self, look: Look, unit: UnitId, scope: Option<&Scope>) -> UnitCard {
        let (piece, scenario) = (&self.roster[unit], &self.armies.scenario);
        let own = scope.filter(|scope| scope.has(unit, scenario) && piece.is_placed());
        let owed = own.and_then(|scope| self.owed(scope.side).ok());
        let presence = match piece.whereabouts {
            Whereabouts::Hidden if self.is_veiled(unit) => Presence::Hidden,
            Whereabouts::Present | Whereabouts::Hidden => Presence::Present,
            Whereabouts::Awaited => Presence::Awaited,
            Whereabouts::Departed => Presence::Departed,
            Whereabouts::Lost => Presence::Lost,
        };
        let (strength, full) = self.stands_shown(unit);
        UnitCard {
            summary: self.summary(look, unit, presence),
            facts: self.facts(look, unit),
            tracks: self.hits(look, unit).into_iter().collect(),
            actions: owed.map(|owed| self.choices(look, unit, owed)).unwrap_or_default(),
            movable: self.table.map.is_some() && owed.is_some_and(|owed| is_movable(look, unit, owed)),
            ..UnitCard::new(scenario, unit, presence, strength, full)
        }
    }

    /// Its stands, and those that it began with. A commander has no strength to show.
    pub(super) fn stands_shown(&self, unit: UnitId) -> (u16, u16) {
        let (now, full) = (self.roster[unit].stands, self.armies.profile(unit).troops.stands);
        if self.armies.is_commander(unit) { (0, 0) } else { (now.into(), full.into()) }
    }

    /// Whether this copy of the battle has forgotten where a hidden piece is.
    pub(super) fn is_veiled(&self, unit: UnitId) -> bool {
        self.roster[unit].is_hidden() && self.table.map.as_ref().is_some_and(|map| !map.has(unit))
    }

    fn summary(&self, look: Look, unit: UnitId, presence: Presence) -> String {
        let (piece, troops) = (&self.roster[unit], look.troops(unit));
        let mut parts = vec![troops.class.words().to_owned()];
        if presence == Presence::Present && !troops.class.is_commander() {
            parts.push(format!("in {}", piece.formation.words(piece.stands)));
        }
        parts.extend(look.parent(unit).map(|parent| self.words(say!("attached to {}", parent))));
        parts.extend(piece.with.map(|host| {
            let theirs = &self.roster[host];
            self.words(say!("with {}, in {}", host, theirs.formation.words(theirs.stands)))
        }));
        let arrives = self.armies.scenario.unit(unit).arrives.filter(|_| presence == Presence::Awaited);
        parts.extend(arrives.map(|turn| format!("arrives on turn {turn}")));
        parts.extend((piece.is_hidden() && self.roster.turn > 0).then(|| "hidden".to_owned()));
        parts.join(" · ")
    }

    fn facts(&self, look: Look, unit: UnitId) -> Vec<Fact> {
        let (book, troops, profile) = (look.book(), look.troops(unit), self.armies.profile(unit));
        let grade = |words: &str, needs: u8| format!("{words} ({needs}+)");
        let (skill, nerve) =
            (book.test_skill.needs.of(troops.skill), book.test_motivation.needs.of(troops.motivation));
        let ((allowance, speed), spent) = (look.allowance(unit), self.roster[unit].now.spent);
        let moving = spent > 0.0 && self.roster.phase == Phase::Movement && troops.side == self.roster.active;
        let moves =
            if moving { format!("{} left", inches(look.inches_left(unit))) } else { inches(allowance) };
        let weapon = |weapon: crate::book::Weapon| format!("{}, RoF {}", inches(weapon.range), weapon.rof);
        let (fights, mixed) = (!troops.class.is_commander(), self.is_mixed(unit));
        let size = match troops.class {
            Class::Guns(_) => {
                format!("{} guns", u16::from(troops.stands) * u16::from(book.org_stand.guns.get()))
            }
            Class::Cavalry(_) => counted(troops.stands, "squadron"),
            _ => counted(troops.stands, "platoon"),
        };
        let nation = || {
            profile
                .nation
                .chars()
                .take(1)
                .flat_map(char::to_uppercase)
                .chain(profile.nation.chars().skip(1))
                .collect()
        };
        let facts = [
            (fights.then_some(size), "Strength", rule::org_stand),
            (fights.then(|| grade(troops.skill.words(), skill)), "Skill", rule::test_skill),
            (Some(grade(troops.motivation.words(), nerve)), "Motivation", rule::test_motivation),
            (Some(moves), "Move", speed),
            (troops.armed(book).ok().map(weapon), "Range", rule::fire_weapons),
            (troops.canister(book).map(weapon), "Canister", rule::fire_weapons),
            (look.command_reach(unit).map(inches), "Command", rule::command_zone),
            (troops.class.is_guns().then(String::new), "Needs no commander", rule::command_artillery),
            (mixed.then(nation), "Nation", rule::command_nationality),
            (
                profile.obeys.as_ref().map(|nation| format!("{nation} Adjutants")),
                "Also obeys",
                rule::command_exceptions,
            ),
            (profile.colonel.clone(), "Colonel", rule::troop_commanders),
            (troops.inspired.then(String::new), "Led by the army's commander", rule::command_re_roll),
            (
                self.armies.scenario.unit(unit).unconfirmed.then(String::new),
                "Numbers unconfirmed",
                rule::org_build,
            ),
        ];
        facts.into_iter().filter_map(|(value, label, rule)| Some(Fact::new(label, value?, rule))).collect()
    }

    /// Whether its army is of several nations.
    fn is_mixed(&self, unit: UnitId) -> bool {
        let nation = |unit| &self.armies.profile(unit).nation;
        !nation(unit).is_empty()
            && self.armies.of(self.armies.side(unit)).any(|other| nation(other) != nation(unit))
    }

    fn hits(&self, look: Look, unit: UnitId) -> Option<Track> {
        let (hits, limit) = (self.roster[look.head(unit)].morale.hits, look.book().fire_pin.hits.into());
        (hits > 0).then(|| Track {
            group: "This Shooting step".to_owned(),
            label: "Hits toward a pin".to_owned(),
            value: hits.min(limit),
            limit,
            colour: None,
            rule: rule::fire_pin.as_str().to_owned(),
        })
    }
}

fn is_movable(look: Look, unit: UnitId, owed: Choice) -> bool {
    match owed {
        Choice::Deploy(_) => true,
        Choice::Forward(_) => look.is_scout(unit),
        Choice::Move => look.may_move(unit).is_ok(),
        Choice::Assault => look.quarry(unit).is_ok_and(|quarry| !quarry.is_empty()),
        Choice::Breakthrough(winner) => winner == unit,
        Choice::FirstTurn(_) | Choice::Shoot | Choice::Square(_) => false,
    }
}
