//! The whole table at a glance: stands, markers, exhaustion and the score.

use crate::battle::Field;
use crate::book::rule;
use crate::roster::{Choice, Control, Phase, Whereabouts};
use crate::troops::{Arm, Disorder};
use crate::turn::Look;
use linstock_core::contract::{Battle, Scope};
use linstock_core::terms::points;
use linstock_core::view::{Badge, Meter, Remark, Standing, Symbol, Token, Tone, View, Zone, ZoneKind};
use linstock_core::{Side, UnitId, say};

impl Field {
    pub fn show(&self, scope: Option<&Scope>) -> View {
        let known = UnitId::all(self.roster.stands.len())
            .filter(|&unit| self.roster[unit].whereabouts != Whereabouts::Spare);
        let deploying = self.roster.phase == Phase::Deployment;
        let zones = match self.roster.choice() {
            Some(&Choice::Deploy(side)) => {
                let outline = linstock_field::deploy::zone(&self.armies.scenario, side);
                vec![Zone {
                    kind: ZoneKind::Deployment,
                    label: self.words(&say!("{} deploy here", side)),
                    outline,
                }]
            }
            _ => Vec::new(),
        };
        let night = say!("Night: sight is {}, and nobody recovers", self.armies.by_night.limit);
        self.looking(|look| View {
            clock: self.clock(),
            phases: Phase::NAMES.iter().skip(usize::from(!deploying)).map(|&name| name.to_owned()).collect(),
            conditions: look
                .is_night()
                .then(|| self.remark(Tone::Warning, rule::opt_night, &night))
                .into_iter()
                .collect(),
            tokens: self.tokens(),
            units: known.map(|unit| self.card(look, unit, scope)).collect(),
            meters: (0..self.armies.brigades.len()).map(|brigade| self.meter(look, brigade)).collect(),
            cards: Vec::new(),
            zones,
            arrows: Vec::new(),
            standing: self.standing(look),
        })
    }

    pub fn name(&self, unit: UnitId) -> String {
        let name = &self.armies.scenario.unit(unit).name;
        if self.roster[unit].successor { format!("{name}'s successor") } else { name.clone() }
    }

    /// What its strength is counted out of: 1 for each stand of a unit that has split.
    pub fn full_strength(&self, unit: UnitId) -> u16 {
        let troops = self.armies.troops(unit, &self.roster[unit]);
        (if troops.arm == Arm::Skirmishers { troops.strength.max(1) } else { troops.began_with }).into()
    }

    pub fn token(&self, unit: UnitId) -> Option<Token> {
        let map = self.table.map.as_ref().filter(|map| map.has(unit))?;
        let troops = self.armies.troops(unit, &self.roster[unit]);
        let symbol = match troops.arm {
            Arm::Commander => Symbol::Commander,
            Arm::Skirmishers => Symbol::Skirmishers,
            Arm::Guns(..) if troops.is_marching() => Symbol::LimberedGuns,
            Arm::Guns(..) => Symbol::Guns,
            Arm::Infantry if troops.is_marching() => Symbol::InfantryColumn,
            Arm::Infantry => Symbol::Infantry,
            _ if troops.is_marching() => Symbol::CavalryColumn,
            _ if troops.is_skirmishing() => Symbol::CavalrySkirmishers,
            _ => Symbol::Cavalry,
        };
        Some(Token {
            name: self.name(unit),
            strength: troops.strength.into(),
            full_strength: self.full_strength(unit),
            badges: self.badges(unit),
            ..Token::new(&self.armies.scenario, unit, map.pose(unit), map.shape(unit), symbol)
        })
    }

    pub fn badges(&self, unit: UnitId) -> Vec<Badge> {
        let stand = &self.roster[unit];
        let exhausted = self.looking(|look| look.is_exhausted(unit));
        let red_rule =
            if self.armies.profile(unit).militia { rule::inf_militia } else { rule::rally_contact };
        // Command is judged afresh in a side's own turn, and matters only then.
        let astray =
            stand.control == Control::Out && !stand.routed && self.armies.side(unit) == self.roster.attacker;
        let badges = [
            (stand.routed, "R", "routed", Tone::Bad, rule::morale_retreat),
            (
                stand.disorder == Disorder::Red && !stand.routed,
                "P",
                "permanently disordered",
                Tone::Bad,
                red_rule,
            ),
            (
                stand.disorder == Disorder::Yellow && !stand.routed,
                "D",
                "disordered",
                Tone::Warning,
                rule::move_recover,
            ),
            (stand.stationary, "S", "stationary", Tone::Good, rule::move_stationary),
            (astray, "C", "out of command", Tone::Warning, rule::cmd_out),
            (exhausted, "E", "exhausted", Tone::Plain, rule::exhaust_level),
        ];
        let shown = badges.into_iter().filter(|badge| badge.0);
        shown.map(|(_, mark, label, tone, rule)| Badge::new(mark, label, tone, rule)).collect()
    }

    fn meter(&self, look: Look, nth: usize) -> Meter {
        let (brigade, wear) = (&self.armies.brigades[nth], self.roster.brigades[nth]);
        Meter {
            group: "Commands: losses toward exhaustion".to_owned(),
            label: self.words(&say!("{}", brigade.name.clone())),
            side: brigade.side,
            value: look.worn(nth),
            limit: brigade.limit,
            note: [(wear.collapsed, "collapsed"), (wear.exhausted, "exhausted")]
                .iter()
                .find(|it| it.0)
                .map(|it| it.1.to_owned()),
            rule: rule::exhaust_level.as_str().to_owned(),
        }
    }

    fn standing(&self, look: Look) -> Standing {
        let (scenario, scores, terms) = (&self.armies.scenario, look.scores(), &look.book().victory_end);
        let headline = match (&self.roster.verdict, scenario.leader(scores)) {
            (Some(verdict), _) => say!("{}", verdict.reason.clone()),
            (None, Some(side)) => say!("If it ended now, the {} would win", side),
            (None, None) => say!("If it ended now, it would be a draw"),
        };
        let scoring = say!(
            "After turn {}, the higher score wins: {} for each enemy SP lost ({} for militia), and the objectives held",
            scenario.turns,
            points(terms.strength),
            points(terms.strength * terms.militia)
        );
        let mut texts = vec![headline, scoring];
        texts.extend(scenario.stakes(&self.roster.objectives, terms.objective));
        for side in Side::BOTH {
            let share = (look.exhausted_share(side) * 100.0).round() as i32;
            texts.push(say!(
                "{}: {}% of the army is exhausted; over {}% and it breaks",
                side,
                share,
                terms.breaks
            ));
        }
        let remarks: Vec<Remark> =
            texts.iter().map(|text| self.remark(Tone::Plain, rule::victory_end, text)).collect();
        Standing { scores, objectives: self.roster.objectives.clone(), remarks }
    }
}
