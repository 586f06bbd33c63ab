//! The whole table at a glance: stands, markers, orders and the score.

use crate::army::Terms;
use crate::battle::Field;
use crate::book::rule;
use crate::cover::Redoubt;
use crate::roster::{Command, Whereabouts};
use crate::tasks::{Choice, Phase};
use crate::troops::{Arm, Flight, Formation, Troops};
use crate::turn::Look;
use linstock_core::contract::{Battle, Scope};
use linstock_core::scenario::Unit;
use linstock_core::terms::points;
use linstock_core::terrain::Figure;
use linstock_core::text::counted;
use linstock_core::view::{Arrow, Badge, Colour, Meter, Standing, Symbol, Token, Tone, View, Zone, ZoneKind};
use linstock_core::{Inches, Point, Side, UnitId, say};
use linstock_field::geometry::segments;

/// How far beyond its own width a line of works is drawn.
const RUBBLE: Inches = 0.6;

fn symbol(troops: &Troops) -> Symbol {
    match (troops.arm, troops.formation) {
        (Arm::Brigadier | Arm::General, _) => Symbol::Commander,
        (Arm::Wagon, _) => Symbol::Wagon,
        (Arm::Sniper, _) => Symbol::Marksman,
        (_, Formation::Skirmish) => Symbol::Skirmishers,
        (Arm::Cavalry, Formation::Column) => Symbol::CavalryColumn,
        (Arm::Cavalry, _) => Symbol::Cavalry,
        _ if troops.is_limbered() => Symbol::LimberedGuns,
        _ if troops.is_unlimbered() => Symbol::Guns,
        _ if troops.prone => Symbol::ProneInfantry,
        (_, Formation::Column) => Symbol::InfantryColumn,
        _ => Symbol::Infantry,
    }
}

impl Field {
    pub fn show(&self, scope: Option<&Scope>) -> View {
        let (begun, first) = (self.roster.turn > 0, self.roster.first);
        let deploys = |&side: &Side| self.armies.free_deployment && self.owed(side) == Ok(Choice::Setup);
        let zone = |side: Side| Zone {
            kind: ZoneKind::Deployment,
            label: self.words(say!("Deployment of {}", side)),
            outline: linstock_field::deploy::zone(&self.armies.scenario, side),
        };
        self.looking(|look| View {
            clock: self.clock(),
            phases: Phase::NAMES.iter().skip(begun.into()).map(|&name| name.to_owned()).collect(),
            conditions: Vec::from_iter(
                begun.then(|| self.remark(Tone::Plain, rule::turn_sequence, say!("Initiative: {}", first))),
            ),
            tokens: self.tokens(),
            units: self.known().map(|unit| self.card(look, unit, scope)).collect(),
            meters: self.meters(look),
            cards: Vec::new(),
            zones: Side::BOTH.into_iter().filter(deploys).map(zone).chain(self.ruins()).collect(),
            arrows: self.arrows(),
            standing: self.standing(look),
        })
    }

    /// The ground that levelled works stood on: a fort's outline, or each straight length of a section.
    fn ruins(&self) -> impl Iterator<Item = Zone> {
        let gone = self.armies.works.iter().zip(&self.roster.works).filter(|(_, left)| left.is_none());
        let outlines = gone.flat_map(|(&(id, _), _)| {
            let feature = &self.armies.scenario.terrain[usize::from(id)];
            let strip = |(a, b): (Point, Point)| {
                let aside = (b - a).unit().turned(90.0) * (feature.width / 2.0 + RUBBLE);
                vec![a + aside, b + aside, b - aside, a - aside]
            };
            match feature.figure {
                Figure::Line => segments(&feature.points).map(strip).collect(),
                _ => vec![feature.points.clone()],
            }
        });
        outlines.map(|outline| Zone { kind: ZoneKind::Levelled, label: "Levelled".to_owned(), outline })
    }

    /// Its figures, and those that it began with. Only units have a strength to show.
    pub(super) fn figures_shown(&self, unit: UnitId) -> (u16, u16) {
        let piece = &self.roster[unit];
        if self.armies.arm(unit).is_unit() { (piece.figures.into(), piece.began.into()) } else { (0, 0) }
    }

    pub fn token(&self, look: Look, unit: UnitId) -> Option<Token> {
        let map = self.table.map.as_ref().filter(|map| map.has(unit))?;
        let mut token = Token::new(
            &self.armies.scenario,
            unit,
            map.pose(unit),
            map.shape(unit),
            symbol(&look.bare(unit)),
        );
        (token.strength, token.full_strength) = self.figures_shown(unit);
        Some(Token { badges: self.badges(look, unit), hidden: self.roster[unit].is_hidden(), ..token })
    }

    pub fn badges(&self, look: Look, unit: UnitId) -> Vec<Badge> {
        let (piece, troops) = (&self.roster[unit], look.bare(unit));
        let general = troops.arm.is_general();
        let post = general.then(|| look.post(unit)).flatten().filter(|&post| self.armies.takes_orders(post));
        let order = post.and_then(|post| self.roster[post].sealed.order).map(|order| {
            Badge::new(
                &order.title()[..1],
                order.words(&self.armies.scenario),
                Tone::Plain,
                rule::cmd_brigade_order,
            )
            .coloured(Colour::Blue)
        });
        let tone = if troops.is_spent(look.book()) { Tone::Bad } else { Tone::Warning };
        let dps = (troops.dps > 0)
            .then(|| Badge::new(format!("D{}", troops.dps), counted(troops.dps, "DP"), tone, rule::dp_hits));
        let marks = [
            (troops.flight == Some(Flight::Retreat), "R", "retreating", Tone::Bad, rule::morale_flight),
            (troops.flight == Some(Flight::Rout), "RR", "routing", Tone::Bad, rule::morale_flight),
            (look.in_melee(unit), "X", "in melee", Tone::Warning, rule::melee_score),
            (piece.behind.is_some(), "W", "a following wave", Tone::Plain, rule::wave_declare),
            (piece.pursues.is_some(), "Pu", "will pursue", Tone::Warning, rule::melee_pursuit),
            (troops.low, "L", "low on ammunition", Tone::Warning, rule::fire_low_effect),
            (troops.prone && troops.arm.is_guns(), "P", "crew prone", Tone::Plain, rule::form_prone),
            (
                piece.memory.falters >= self.roster.turn.max(1),
                "F",
                "faltering",
                Tone::Warning,
                rule::morale_test,
            ),
            (piece.memory.absent >= self.roster.turn.max(1), "O", "out of action", Tone::Bad, rule::cmd_risk),
            (
                piece.is_present() && look.strayed_from(unit).is_ok_and(|it| it.is_some()),
                "C",
                "out of command",
                Tone::Warning,
                rule::cmd_outside,
            ),
        ];
        let marks = marks
            .into_iter()
            .filter(|it| it.0)
            .map(|(_, mark, label, tone, rule)| Badge::new(mark, label, tone, rule));
        order.into_iter().chain(dps).chain(marks).collect()
    }

    /// From each general to the goal of his order, where that is known.
    fn arrows(&self) -> Vec<Arrow> {
        let arrow = |command: &Command| {
            let (general, order) = (command.leader?, command.sealed.order?);
            let from = self.table.map.as_ref().filter(|map| map.has(general))?.pose(general).at();
            let shown = self.roster.phase != Phase::Fire
                && self.looking(|look| look.post(general)).is_some_and(|post| self.armies.takes_orders(post));
            Some(Arrow {
                from,
                to: order.goal().filter(|_| shown)?,
                side: self.armies.side(general),
                label: order.title().to_owned(),
            })
        };
        self.roster.commands.iter().filter_map(arrow).collect()
    }

    fn meters(&self, look: Look) -> Vec<Meter> {
        let (armies, book) = (&self.armies, look.book());
        let brigade = |brigade| {
            let (beaten, come) = look.beaten(brigade);
            // Until any of it comes, it is shown as it will be.
            let units = armies.command(brigade).pieces.iter().filter(|&&unit| {
                armies.arm(unit).is_unit() && self.roster[unit].whereabouts == Whereabouts::Awaited
            });
            let size = if come == 0 { units.count() as u16 } else { come };
            Meter {
                group: "Brigades: units fleeing or lost, toward a test".to_owned(),
                label: self.words(say!("{}", brigade)),
                side: armies.owner(brigade),
                value: beaten.min(come.div_ceil(2)),
                limit: size.div_ceil(2).max(1),
                note: if self.roster[brigade].broken {
                    Some("broken")
                } else {
                    (come == 0).then_some("to come")
                }
                .map(str::to_owned),
                rule: rule::morale_brigade.as_str().to_owned(),
            }
        };
        let works = armies.works.iter().zip(&self.roster.works).filter_map(|(&(id, began), &left)| {
            let feature = &armies.scenario.terrain[usize::from(id)];
            let distance = |unit: &&Unit| unit.pose.at().distance(feature.points[0]);
            let nearest = armies.scenario.units.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
            let full = left.map_or(began, |left| left.strength).rampart(book).points.get();
            (feature.name.is_some() || left != Some(Redoubt::new(book, began))).then(|| Meter {
                group: "Redoubts: defence points destroyed".to_owned(),
                label: feature.title(),
                side: nearest.side,
                value: full.saturating_sub(left.map_or(0, |left| left.points)).into(),
                limit: full.into(),
                note: Some(left.map_or("levelled", |left| left.strength.words()).to_owned()),
                rule: rule::works_reduce.as_str().to_owned(),
            })
        });
        Side::BOTH.into_iter().flat_map(|side| armies.brigades(side)).map(brigade).chain(works).collect()
    }

    fn standing(&self, look: Look) -> Standing {
        let (scenario, terms) = (&self.armies.scenario, &look.book().victory_end);
        let headline = self.roster.verdict.as_ref().map_or_else(
            || format!("As things stand: {}", self.words(look.standing().1)),
            |it| it.reason.clone(),
        );
        let scoring = "After turn {} a lead of {} wins. Each enemy unit lost or routing scores {}";
        let mut texts =
            vec![say!("{}", headline), say!(scoring, scenario.turns, points(terms.lead), points(terms.unit))];
        texts.extend(scenario.stakes(&self.roster.objectives, terms.objective));
        for side in Side::BOTH {
            texts.extend(match self.armies.host(side).terms {
                Terms::Points => None,
                Terms::AnyObjective => Some(say!("Any objective held at the end wins outright for {}", side)),
                Terms::ObjectiveOnly => {
                    Some(say!("For {} only an objective held at the end will do, whatever the points", side))
                }
            });
            let (gone, all) = look.brigades_gone(side);
            texts.push(say!(
                "{}: {} of {} broken or destroyed. More than half loses the battle",
                side,
                gone,
                counted(all, "brigade")
            ));
        }
        let remarks =
            texts.into_iter().map(|text| self.remark(Tone::Plain, rule::victory_end, text)).collect();
        Standing { scores: look.scores(), objectives: self.roster.objectives.clone(), remarks }
    }
}
