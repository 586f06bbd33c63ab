//! One piece's card: what it is, and how it stands.

use crate::army::Cause;
use crate::battle::Field;
use crate::book::rule;
use crate::guns::{Ammo, Gun};
use crate::roster::Whereabouts;
use crate::tasks::Choice;
use crate::troops::{Arm, Mounts, Troops};
use crate::turn::Look;
use linstock_core::contract::Scope;
use linstock_core::text::{counted, inches};
use linstock_core::view::{Fact, Presence, Track, UnitCard};
use linstock_core::{RuleId, UnitId, say};

/// A line of a card, if it has a value.
type Line = (&'static str, Option<String>, RuleId);

fn has(label: &'static str, has: bool, rule: RuleId) -> Line {
    (label, has.then(String::new), rule)
}

impl Field {
    /// Whether this copy of the battle has forgotten where a hidden piece is.
    pub(super) fn is_veiled(&self, unit: UnitId) -> bool {
        let unknown = self.roster[self.armies.brigade(unit)].sealed.order.is_none();
        unknown && self.roster[unit].is_hidden()
    }

    pub(super) fn card(&self, look: Look, unit: UnitId, scope: Option<&Scope>) -> UnitCard {
        let (piece, scenario) = (&self.roster[unit], &self.armies.scenario);
        let presence = match piece.whereabouts {
            _ if self.is_veiled(unit) => Presence::Hidden,
            Whereabouts::Present | Whereabouts::Hidden => Presence::Present,
            Whereabouts::Awaited => Presence::Awaited,
            Whereabouts::Lost | Whereabouts::Unused => Presence::Lost,
        };
        let (figures, began) = self.figures_shown(unit);
        let mut card = UnitCard::new(scenario, unit, presence, figures, began);
        let troops = look.bare(unit);
        let lines = match troops.arm {
            Arm::Brigadier | Arm::General => self.of_general(look, unit),
            Arm::Wagon => Vec::new(),
            _ => [self.of_troops(look, unit, &troops), weapons(look, &troops)].concat(),
        };
        card.facts = lines
            .into_iter()
            .filter_map(|(label, value, rule)| Some(Fact::new(label, value?, rule)))
            .collect();
        card.summary = self.summary(look, unit, &troops);
        if presence != Presence::Lost {
            card.tracks = self.tracks(look, unit, &troops);
        }
        if let Some((scope, owed)) =
            scope.filter(|_| piece.is_placed()).and_then(|scope| Some((scope, self.owed(scope.side).ok()?)))
        {
            card.actions = self.choices(look, unit, scope, owed);
            card.movable = self.table.map.is_some()
                && scope.has(unit, scenario)
                && self.is_movable(look, unit, scope, owed);
        }
        card
    }

    fn tracks(&self, look: Look, unit: UnitId, troops: &Troops) -> Vec<Track> {
        let track = |group: &str, label: &str, value: u8, limit: u8, rule: RuleId| Track {
            group: group.to_owned(),
            label: label.to_owned(),
            value: value.into(),
            limit: limit.into(),
            colour: None,
            rule: rule.as_str().to_owned(),
        };
        let (book, loads) = (look.book(), self.roster[unit].loads);
        match troops.arm {
            Arm::Wagon => {
                vec![track("Ammunition", "Refills", loads, book.fire_wagon.loads, rule::fire_wagon)]
            }
            arm if arm.is_unit() => vec![
                track("Disruption", "DPs", troops.dps, book.dp_hits.most, rule::dp_hits),
                track("Ammunition", "Low", troops.low.into(), 1, rule::fire_low_ammo),
            ],
            _ => Vec::new(),
        }
    }

    fn is_movable(&self, look: Look, unit: UnitId, scope: &Scope, owed: Choice) -> bool {
        match owed {
            Choice::Setup if self.armies.free_deployment => true,
            Choice::Setup | Choice::Orders => {
                look.post(unit).is_some_and(|post| !self.givers(look, post, scope).is_empty())
            }
            Choice::Charges => look.has_quarry(unit),
            Choice::Moves => look.may_march(unit).is_ok(),
            _ => false,
        }
    }

    fn summary(&self, look: Look, unit: UnitId, troops: &Troops) -> String {
        let piece = &self.roster[unit];
        let kind = match troops.arm {
            Arm::Wagon => troops.arm.words().to_owned(),
            arm if arm.is_general() => format!("{} {}", piece.quality.words(), arm.words()),
            arm => format!("{} {}", troops.grade.words(), arm.words()),
        };
        let awaited =
            self.armies.scenario.unit(unit).arrives.filter(|_| piece.whereabouts == Whereabouts::Awaited);
        let parts = [
            Some(kind),
            (troops.arm.is_unit() && piece.is_placed()).then(|| troops.stance().to_owned()),
            troops.prone.then(|| "prone".to_owned()),
            piece.is_hidden().then(|| "hidden".to_owned()),
            look.post(unit).map(|post| self.words(say!("leads {}", post))),
            piece.with.map(|host| self.words(say!("with {}", host))),
            awaited.map(|turn| format!("arrives on turn {turn}")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    fn of_general(&self, look: Look, unit: UnitId) -> Vec<Line> {
        let (side, post) =
            (self.armies.side(unit), look.post(unit).filter(|&post| self.armies.takes_orders(post)));
        let sealed = post.map(|post| self.roster[post].sealed);
        let order = sealed.map(|sealed| {
            sealed.order.map_or("not known".to_owned(), |order| order.words(&self.armies.scenario))
        });
        let chief = self.roster.chiefs[side.index()] == Some(unit);
        let aides = self.armies.of(side).filter(|&aide| {
            self.armies.arm(aide).is_general() && self.roster[aide].whereabouts == Whereabouts::Unused
        });
        vec![
            ("Order", order, rule::cmd_orders),
            ("Radius", Some(inches(look.radius(unit))), rule::cmd_radius),
            ("Move", Some(inches(look.book().cmd_generals.ride)), rule::cmd_generals),
            has("Commands the army", chief, rule::cmd_succession),
            ("ADCs left", chief.then(|| aides.count().to_string()), rule::cmd_adc),
            has(
                "Very Happy: takes no new order",
                sealed.is_some_and(|sealed| sealed.stubborn),
                rule::cmd_happy,
            ),
            has(
                "Next move is a tactical march",
                sealed.is_some_and(|sealed| sealed.tactical),
                rule::move_tactical,
            ),
        ]
    }

    fn of_troops(&self, look: Look, unit: UnitId, troops: &Troops) -> Vec<Line> {
        let (book, piece, profile) = (look.book(), &self.roster[unit], self.armies.profile(unit));
        let ([least, _, most], dice) = (troops.spread(book), if troops.is_unlimbered() { 1.0 } else { 2.0 });
        let men = u32::from(troops.figures) * u32::from(book.scale_ratio.men.get());
        let (held, shed) = (troops.held_back(book), look.would_shed(unit));
        let yells = self.armies.host(troops.side).cause == Cause::Confederate && troops.arm == Arm::Infantry;
        vec![
            (
                "Strength",
                (troops.arm.is_unit() && !troops.arm.is_guns())
                    .then(|| format!("{}, {men} men", counted(troops.figures, "figure"))),
                rule::scale_ratio,
            ),
            ("Order", look.order_of(unit).map(|order| order.words(&self.armies.scenario)), rule::cmd_orders),
            ("Move", Some(format!("{} to {}", inches(least * dice), inches(most * dice))), rule::move_dice),
            (
                "Charge",
                troops.is_formed().then(|| format!("up to {}", inches(troops.charge_reach(book)))),
                rule::charge_steps,
            ),
            (
                "Holding horses",
                troops.is_dismounted().then(|| counted(held, "figure")),
                rule::unit_dismounted,
            ),
            (
                "Rally base",
                (held > 0 && !troops.is_dismounted()).then(|| counted(held, "figure")),
                rule::form_skirmish,
            ),
            ("If it rests, sheds", (shed > 0).then(|| counted(shed, "DP")), rule::dp_rates),
            (
                "Rebel Yell",
                yells.then(|| if piece.memory.yelled > 0 { "used" } else { "unused" }.to_owned()),
                rule::yell_declare,
            ),
            has("Limbers behind the guns", profile.limbers, rule::base_limber),
            has("Bushwhackers", profile.bushwhacks, rule::bush_volley),
            has("Does as it likes this turn", piece.private.unbidden, rule::bush_orders),
            has("Half a move only", piece.private.cautious, rule::move_dice),
            has("Numbers unconfirmed", self.armies.scenario.unit(unit).unconfirmed, rule::scale_ratio),
        ]
    }
}

fn weapons(look: Look, troops: &Troops) -> Vec<Line> {
    let (book, battery) = (look.book(), troops.battery);
    if !troops.arm.is_guns() {
        let (range, rule) = troops.arms.range(book);
        return vec![
            (
                "Arms",
                Some(troops.arms.words() + if troops.revolvers { " and revolvers" } else { "" }),
                rule::fire_weapon_mods,
            ),
            (
                "Range",
                Some(format!("{}, effective to {}", inches(range.most), inches(range.effective))),
                rule,
            ),
            has("May pour on fire", troops.pours().is_some(), troops.pours().unwrap_or(rule::fire_pour)),
            has("Lances", troops.lances, rule::melee_score),
            has("Good horses", troops.mounts == Mounts::Good, rule::melee_score),
            has("Poor horses", troops.mounts == Mounts::Poor, rule::melee_score),
        ];
    }
    let mut guns: Vec<_> = battery.guns().collect();
    guns.sort_unstable();
    let describe = |like: &[Gun]| {
        let (gun, count) = (like[0], like.len() as u16 * u16::from(book.scale_ratio.guns.get()));
        let (pattern, ranges) = (gun.pattern(book), gun.ranges(book));
        let kinds: Vec<_> =
            Ammo::ALL.into_iter().filter(|&ammo| battery.carries(book, gun, ammo)).map(Ammo::word).collect();
        let bore = if pattern.rifled { "rifled" } else { "smoothbore" };
        [
            (
                "Guns",
                Some(format!("{count} × {} ({}, {bore})", gun.words(), pattern.class.words())),
                rule::gun_classes,
            ),
            (
                "Ranges",
                Some([ranges.canister, ranges.effective, ranges.long].map(inches).join(", ")),
                rule::gun_bands,
            ),
            ("Ammunition", Some(kinds.join(", ")), rule::gun_types),
        ]
    };
    guns.chunk_by(|a, b| a == b).flat_map(describe).collect()
}
