//! The whole table at a glance: stands, markers, smoke, morale and the score.

use crate::battle::Field;
use crate::book::rule;
use crate::kinds::Arm;
use crate::roster::{Choice, Mark, Phase};
use crate::terms::Engagement;
use crate::troops::Formation;
use crate::turn::Look;
use linstock_core::contract::{Battle, Scope};
use linstock_core::terms::points;
use linstock_core::text::counted;
use linstock_core::view::{Arrow, Badge, Meter, Remark, Standing, Symbol, Token, Tone, View, Zone, ZoneKind};
use linstock_core::{Side, UnitId, say};
use linstock_field::Rect;

/// How deep a bank of smoke is drawn for each action level, in paces; and how far from the muzzles.
const BANKS: [u16; 4] = [5, 10, 20, 35];
const MUZZLES: u16 = 25;

impl Field {
    pub fn show(&self, scope: Option<&Scope>) -> View {
        let begun = self.roster.phase != Phase::SetUp;
        self.looking(|look| View {
            clock: self.clock(),
            phases: Phase::NAMES[usize::from(begun)..].iter().map(|name| name.to_string()).collect(),
            conditions: self.conditions(look),
            tokens: self.tokens(),
            units: UnitId::all(self.roster.pieces.len()).map(|unit| self.card(look, unit, scope)).collect(),
            meters: self.meters(look),
            cards: Vec::new(),
            zones: self.deployment_zone().into_iter().chain(self.smoke(look)).collect(),
            arrows: self.lines_of_fire(look),
            standing: self.standing(look),
        })
    }

    fn conditions(&self, look: Look) -> Vec<Remark> {
        let (level, poor) = (self.roster.level, self.roster.poor_weather);
        let weather = if poor { ", in poor weather" } else { "" };
        let tone = if look.visibility() <= look.book().inches(look.book().vis_range.medium) {
            Tone::Warning
        } else {
            Tone::Plain
        };
        let sight = say!("{}{}: one can see {}", level.words(), weather, look.visibility());
        let aides =
            Side::BOTH.into_iter().map(|side| (side, self.roster.staff(side).aides)).filter(|it| it.1 > 0);
        let aides = aides.map(|(side, left)| {
            self.remark(Tone::Plain, rule::cmd_aide, say!("{} have {}", side, counted(left, "aide")))
        });
        [self.remark(tone, rule::vis_levels, sight)].into_iter().chain(aides).collect()
    }

    fn deployment_zone(&self) -> Option<Zone> {
        let Some(Choice::Deploy(side)) = self.roster.choice() else { return None };
        Some(Zone {
            kind: ZoneKind::Deployment,
            label: self.words(say!("{} set up here", side)),
            outline: self.armies.zone(side),
        })
    }

    /// A bank where each unit last fired. The heavier the action, the deeper it is and the longer it hangs.
    fn smoke(&self, look: Look) -> Vec<Zone> {
        let (level, book) = (self.roster.level as u16, look.book());
        let bank = |unit: UnitId| {
            let (pose, turn) = self.roster[unit].smoke.filter(|_| self.table.map.is_some())?;
            let (rect, half_depth) =
                (Rect::new(pose, look.shape(unit).outline()), book.inches(BANKS[usize::from(level)]) / 2.0);
            let centre = rect.world(0.0, rect.half_depth + book.inches(MUZZLES) + half_depth);
            let outline =
                Rect { centre, half_depth, half_width: rect.half_width * 0.8, ..rect }.corners().into();
            (self.roster.turn.saturating_sub(turn) <= level.max(1)).then(|| Zone {
                kind: ZoneKind::Smoke,
                label: "Smoke".to_owned(),
                outline,
            })
        };
        UnitId::all(self.roster.pieces.len()).filter_map(bank).collect()
    }

    /// Where the guns are laid.
    fn lines_of_fire(&self, look: Look) -> Vec<Arrow> {
        let arrow = |unit| {
            let (map, target) = (self.table.map.as_ref()?, self.roster[unit].with?);
            let (from, side) = (map.rect(unit).front(), self.armies.side(unit));
            Some(Arrow { from, to: map.rect(target).nearest(from), side, label: "Fire".to_owned() })
        };
        look.all_units().filter_map(arrow).collect()
    }

    pub fn token(&self, unit: UnitId) -> Option<Token> {
        let map = self.table.map.as_ref().filter(|map| map.has(unit))?;
        let troops = self.armies.troops(unit, self.roster[unit].state);
        let loose = troops.state.formation == Formation::Skirmish || troops.state.is_fleeing();
        let symbol = match (troops.arm(), troops.state.formation.travels()) {
            _ if self.armies.is_commander(unit) => Symbol::Commander,
            (Arm::Guns, true) => Symbol::LimberedGuns,
            (Arm::Guns, false) => Symbol::Guns,
            (Arm::Horse, _) if loose => Symbol::CavalrySkirmishers,
            (Arm::Horse, true) => Symbol::CavalryColumn,
            (Arm::Horse, false) => Symbol::Cavalry,
            (Arm::Foot, _) if loose => Symbol::Skirmishers,
            (Arm::Foot, true) => Symbol::InfantryColumn,
            (Arm::Foot, false) => Symbol::Infantry,
        };
        let (strength, full_strength) = self.steps_shown(unit);
        let badges = self.badges(Look { armies: &self.armies, roster: &self.roster, ground: map }, unit);
        Some(Token {
            strength,
            full_strength,
            badges,
            ..Token::new(&self.armies.scenario, unit, map.pose(unit), map.shape(unit), symbol)
        })
    }

    pub fn badges(&self, look: Look, unit: UnitId) -> Vec<Badge> {
        let (piece, ordering) = (&self.roster[unit], self.roster.phase == Phase::Orders);
        let badge = |applies: bool, mark: &str, label: &str, tone, rule| {
            applies.then(|| Badge::new(mark, label, tone, rule))
        };
        if self.armies.is_commander(unit) {
            let (active, left) = (self.roster.active == Some(unit), look.executions_left(unit));
            let cut_off = ordering && (active || look.is_fresh(unit)) && look.in_command(unit) == Ok(false);
            let left = active
                .then(|| Badge::new(left.to_string(), format!("{left} OE left"), Tone::Good, rule::cmd_oe));
            return badge(cut_off, "C", "out of command", Tone::Warning, rule::cmd_sight)
                .into_iter()
                .chain(left)
                .collect();
        }
        let wild =
            piece.last.has(Mark::Pursued) || piece.now.has(Mark::Pursued) || piece.now.has(Mark::Attacks);
        let badges = [
            badge(piece.state.is_fleeing(), "R", "fleeing", Tone::Bad, rule::status_fleeing),
            badge(piece.state.is_disordered(), "D", "disordered", Tone::Warning, rule::status_disordered),
            badge(
                piece.stands() && look.is_broken(unit),
                "B",
                "its command is broken",
                Tone::Bad,
                rule::army_command,
            ),
            badge(piece.stands() && wild, "!", "out of hand", Tone::Warning, rule::unc_principle),
            badge(ordering && look.is_free(unit), "F", "free to move", Tone::Good, rule::unc_actions),
        ];
        badges.into_iter().flatten().collect()
    }

    fn meters(&self, look: Look) -> Vec<Meter> {
        let (book, mut meters) = (look.book(), Vec::new());
        for side in Side::BOTH {
            let (count, note) =
                (look.army_count(side), self.roster.staff(side).broken.then(|| "broken".to_owned()));
            let (group, label) = ("Armies: loss, toward breaking".to_owned(), self.words(say!("{}", side)));
            let (value, limit) = (count.loss as u16, count.limit(book.army_break.share) as u16);
            meters.push(Meter {
                group,
                label,
                side,
                value,
                limit,
                note,
                rule: rule::army_break.0.to_owned(),
            });
        }
        for (side, &command) in Side::BOTH
            .into_iter()
            .flat_map(|side| self.armies.host(side).commands.iter().map(move |it| (side, it)))
        {
            let (count, broken) = (look.count(command), self.roster.commands[command.index()].broken);
            let note = if broken {
                Some("broken")
            } else {
                count.reaches(book.army_command.shaken).then_some("wavering")
            };
            meters.extend((count.worth > 0).then(|| Meter {
                group: "Commands: loss, toward checking".to_owned(),
                label: self.words(say!("{}", command)),
                side,
                value: count.loss as u16,
                limit: count.limit(book.army_command.shaken) as u16,
                note: note.map(str::to_owned),
                rule: rule::army_command.0.to_owned(),
            }));
        }
        meters
    }

    fn standing(&self, look: Look) -> Standing {
        let (scenario, terms, book) = (&self.armies.scenario, &self.armies.terms, look.book());
        let share = |share: f64| points(terms.points * share);
        let headline = match (&self.roster.verdict, look.victor()) {
            (Some(verdict), _) => say!("{}", verdict.reason.clone()),
            (None, Some((side, size))) => say!("As things stand, a {} victory for {}", size, side),
            (None, None) => say!("As things stand, a draw"),
        };
        let scoring = "After turn {}, or when an army breaks, it takes a lead of {} to win. Each enemy lost scores his cost, \
                       and a unit that is reduced or fleeing a part of it. Breaking the enemy scores {}";
        let mut texts = vec![
            headline,
            say!(scoring, scenario.turns, share(book.post_score.marginal), share(book.post_score.broken)),
        ];
        texts.extend(scenario.stakes(&self.roster.objectives, self.armies.key_points()));
        let mut remarks: Vec<Remark> =
            texts.into_iter().map(|text| self.remark(Tone::Plain, rule::post_score, text)).collect();
        if terms.engagement == Some(Engagement::Rearguard) {
            let text = say!(
                "{} score {} for not breaking",
                terms.attacker.enemy(),
                share(book.pre_set_up.rearguard_bonus)
            );
            remarks.push(self.remark(Tone::Plain, rule::pre_set_up, text));
        }
        if let Some(engagement) = terms.engagement {
            let year = terms.year.map(|year| format!(" of {year}")).unwrap_or_default();
            let text = say!("In this {}{}, {} attack", engagement.words(), year, terms.attacker);
            remarks.push(self.remark(Tone::Plain, rule::pre_tactical, text));
        }
        Standing { scores: look.scores(), objectives: self.roster.objectives.clone(), remarks }
    }
}
