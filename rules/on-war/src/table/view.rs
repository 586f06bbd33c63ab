//! The whole table at a glance: stands, markers, deployment zones and the score.

use crate::army::Deployment;
use crate::battle::Field;
use crate::book::rule;
use crate::formation::Formation;
use crate::roster::{Choice, Phase};
use crate::troops::Class;
use crate::turn::Look;
use linstock_core::contract::{Battle, Scope};
use linstock_core::terms::points;
use linstock_core::view::{Badge, Meter, Remark, Standing, Symbol, Token, Tone, View, Zone, ZoneKind};
use linstock_core::{Side, UnitId, say};

impl Field {
    pub fn show(&self, scope: Option<&Scope>) -> View {
        let begun = self.roster.phase != Phase::Deployment;
        self.looking(|look| View {
            clock: self.clock(),
            phases: Phase::NAMES[usize::from(begun)..].iter().map(|name| name.to_string()).collect(),
            conditions: self.conditions(),
            tokens: self.tokens(),
            units: UnitId::all(self.roster.pieces.len()).map(|unit| self.card(look, unit, scope)).collect(),
            meters: Side::BOTH.map(|side| self.meter(look, side)).into(),
            cards: Vec::new(),
            zones: Side::BOTH.into_iter().flat_map(|side| self.deployment_zones(side)).collect(),
            arrows: Vec::new(),
            standing: self.standing(look),
        })
    }

    fn conditions(&self) -> Vec<Remark> {
        let factor = self.armies.book.scale_figures.factor.to_string();
        let large = say!("Larger figures: every distance in the rules is multiplied by {}", factor);
        let large = self.armies.large.then(|| self.remark(Tone::Plain, rule::scale_figures, large));
        let scouted = self.roster.scouted.filter(|_| self.roster.turn == 0);
        let scouted = scouted.map(|side| {
            self.remark(Tone::Plain, rule::scout_win, say!("{} have out-scouted {}", side, side.enemy()))
        });
        large.into_iter().chain(scouted).collect()
    }

    fn deployment_zones(&self, side: Side) -> Vec<Zone> {
        let (book, outlook) = (&self.armies.book, self.armies.outlook(side));
        let (depth, ends) = (book.deploy_zone.depth, book.deploy_zone.ends);
        let (words, outline) = match (self.owed(side), self.armies.deployment) {
            (Ok(Choice::Deploy(_)), Deployment::Scouted) => ("{} deploy here", outlook.strip(depth, ends)),
            (Ok(Choice::Deploy(_)), _) => {
                ("{} deploy here", linstock_field::deploy::zone(&self.armies.scenario, side))
            }
            (Ok(Choice::Forward(_)), _) => (
                "{} may send light troops this far, if unseen",
                outlook.strip(self.forward_limit(side), ends),
            ),
            _ => return Vec::new(),
        };
        let map = self.table.map.as_ref().filter(|_| self.roster.choice() == Some(Choice::Forward(side)));
        let dead = map.into_iter().flat_map(|map| self.dead_ground(map, side));
        let dead =
            dead.map(|outline| Zone { kind: ZoneKind::Reach, label: "Out of sight".to_owned(), outline });
        [Zone { kind: ZoneKind::Deployment, label: self.words(say!(words, side)), outline }]
            .into_iter()
            .chain(dead)
            .collect()
    }

    pub fn token(&self, look: Look, unit: UnitId) -> Option<Token> {
        let map = self.table.map.as_ref().filter(|map| map.has(unit))?;
        let troops = look.troops(unit);
        let symbol = match (troops.class, troops.formation) {
            (Class::Commander(_), _) => Symbol::Commander,
            (Class::Guns(_), _) => Symbol::Guns,
            (Class::Cavalry(_), Formation::Loose { .. }) => Symbol::CavalrySkirmishers,
            (Class::Cavalry(_), _) => Symbol::Cavalry,
            (_, Formation::Loose { .. }) => Symbol::Skirmishers,
            (_, Formation::Column) => Symbol::InfantryColumn,
            _ => Symbol::Infantry,
        };
        let (strength, full_strength) = self.stands_shown(unit);
        Some(Token {
            strength,
            full_strength,
            badges: self.badges(look, unit),
            hidden: self.roster[unit].is_hidden(),
            ..Token::new(&self.armies.scenario, unit, map.pose(unit), map.shape(unit), symbol)
        })
    }

    pub fn badges(&self, look: Look, unit: UnitId) -> Vec<Badge> {
        let (piece, troops) = (&self.roster[unit], look.troops(unit));
        // Command matters only in a side's own turn.
        let leading = self.roster.turn > 0 && troops.side == self.roster.active && look.able(unit).is_ok();
        let badges = [
            (troops.routing, "R", "routing", Tone::Bad, rule::morale_rout),
            (troops.pinned, "P", "pinned", Tone::Warning, rule::fire_pin),
            (troops.doubled, "D", "at the double", Tone::Warning, rule::move_double_risk),
            (
                leading && matches!(look.commanded(unit), Err(linstock_core::Halt::Refused(_))),
                "C",
                "out of command",
                Tone::Warning,
                rule::command_no_charge,
            ),
            (piece.lurks, "H", "hiding", Tone::Good, rule::deploy_hidden),
        ];
        badges
            .into_iter()
            .filter(|it| it.0)
            .map(|(_, mark, label, tone, rule)| Badge::new(mark, label, tone, rule))
            .collect()
    }

    fn meter(&self, look: Look, side: Side) -> Meter {
        let count = look.count(side);
        Meter {
            group: "Armies: units lost, toward testing morale".to_owned(),
            label: self.words(say!("{}", side)),
            side,
            value: count.removed,
            limit: (count.removed + count.remaining) / 2 + 1,
            note: count.is_below_half().then(|| "below half".to_owned()),
            rule: rule::morale_army_count.as_str().to_owned(),
        }
    }

    fn standing(&self, look: Look) -> Standing {
        let (scenario, terms, scores) = (&self.armies.scenario, &look.book().victory_points, look.scores());
        let headline = match (scenario.leader(scores), &self.roster.verdict) {
            (_, Some(verdict)) => say!("{}", verdict.reason.clone()),
            (Some(side), _) => say!("{} lead on points", side),
            (None, _) => say!("The points are level"),
        };
        let scoring = "After turn {} the higher score wins: {} for each enemy unit removed, and the objectives then held";
        let mut texts = vec![headline, say!(scoring, scenario.turns, points(terms.unit))];
        texts.extend(scenario.stakes(&self.roster.objectives, terms.objective));
        for side in Side::BOTH {
            let (exit, away) = (self.armies.host(side).exit, look.count(side).departed);
            let words = "{} score {} for each battalion that marches off their own edge: {} so far";
            texts.extend(exit.map(|worth| say!(words, side, points(worth), away)));
        }
        let remarks = texts.into_iter().map(|text| self.remark(Tone::Plain, rule::victory_points, text));
        let breaks = say!("An army that has lost over half its units tests each turn, and loses if it fails");
        let remarks = remarks.chain([self.remark(Tone::Plain, rule::morale_army, breaks)]).collect();
        Standing { scores, objectives: self.roster.objectives.clone(), remarks }
    }
}
