//! Changes of formation and posture, each of which is half a move.

use super::movement::check_sense;
use super::{Look, Referee};
use crate::book::rule;
use crate::cover::{COVERT, IMPASSABLE, ROUGH};
use crate::guns::Class;
use crate::troops::{Arm, Formation, Troops};
use linstock_core::action::{Leg, Move};
use linstock_core::measure::HAIR;
use linstock_core::terrain::{Terrain, Terrains};
use linstock_core::{Asked, Inches, Pose, Refusal, RuleId, UnitId, refuse, say};

/// How far a unit may shift to find room for a new formation.
const SHUFFLE: Inches = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Form(Formation),
    /// With half its bases, or as near as may be, in the second rank.
    CloseUp,
    Prone(bool),
    /// It is to roll only one die. This and the next cost nothing.
    Half,
    /// It has no more to do this turn, unless its orders bind it.
    Stay,
}

impl Change {
    const WORDS: [(&str, Change); 12] = [
        ("line", Change::Form(Formation::Line)),
        ("column", Change::Form(Formation::Column)),
        ("skirmish", Change::Form(Formation::Skirmish)),
        ("close-up", Change::CloseUp),
        ("prone", Change::Prone(true)),
        ("rise", Change::Prone(false)),
        ("half", Change::Half),
        ("stay", Change::Stay),
        ("unlimber", Change::Form(Formation::Line)),
        ("limber", Change::Form(Formation::Column)),
        ("mount", Change::Form(Formation::Line)),
        ("dismount", Change::Form(Formation::Skirmish)),
    ];

    pub fn of(leg: &Leg) -> Result<Change, Refusal> {
        let Leg::Change { to } = leg else {
            return refuse!(rule::turn_sequence, "Nothing marches before the battle begins");
        };
        let counted = to
            .strip_prefix("close-up:")
            .and_then(|bases| bases.parse().ok())
            .map(|bases| Change::Form(Formation::ClosedUp(bases)));
        Change::WORDS.into_iter().find(|word| word.0 == to).map(|word| word.1).or(counted).ok_or_else(|| {
            Refusal::malformed(format!(
                "A change is one of: {}, or close-up:BASES",
                Change::WORDS.map(|word| word.0).join(", ")
            ))
        })
    }

    pub fn leg(self) -> Leg {
        match (self, Change::WORDS.into_iter().find(|word| word.1 == self)) {
            (Change::Form(Formation::ClosedUp(bases)), _) => {
                Leg::Change { to: format!("close-up:{bases}").into() }
            }
            (_, word) => Leg::change(word.map_or("stay", |word| word.0)),
        }
    }

    pub fn apply(self, troops: &Troops) -> Troops {
        match self {
            Change::Form(formation) => Troops { formation, ..*troops },
            Change::CloseUp => Troops { formation: Formation::ClosedUp(troops.bases() / 2), ..*troops },
            Change::Prone(prone) => Troops { prone, ..*troops },
            Change::Half | Change::Stay => *troops,
        }
    }

    /// What these troops are told, what they are said to do, and the rule.
    pub fn words(self, troops: &Troops) -> (&'static str, &'static str, RuleId) {
        match (self, troops.arm.is_guns()) {
            (Change::Form(Formation::Line), true) => ("Unlimber", "{} unlimbers", rule::move_manoeuvre),
            (Change::Form(Formation::Column), true) => ("Limber", "{} limbers", rule::form_column),
            (Change::Form(Formation::Line), _) if troops.is_dismounted() => {
                ("Mount", "{} mounts", rule::form_line)
            }
            (Change::Form(Formation::Line), _) => ("Form line", "{} forms line", rule::form_line),
            (Change::Form(Formation::Column), _) => ("Form column", "{} forms column", rule::form_column),
            (Change::Form(Formation::Skirmish), _) if troops.arm == Arm::Cavalry => {
                ("Dismount", "{} dismounts", rule::unit_dismounted)
            }
            (Change::Form(Formation::Skirmish), _) => {
                ("Skirmish", "{} spreads out to skirmish", rule::form_skirmish)
            }
            (Change::Form(Formation::ClosedUp(bases @ 1..=3)), _) => {
                let labels = ["Draw back one base", "Draw back two bases", "Draw back three bases"];
                (labels[usize::from(bases) - 1], "{} closes up", rule::form_close_up)
            }
            (Change::Form(Formation::ClosedUp(_)) | Change::CloseUp, _) => {
                ("Close up", "{} closes up", rule::form_close_up)
            }
            (Change::Prone(true), _) => ("Lie down", "{} lies down", rule::form_prone),
            (Change::Prone(false), _) => ("Get up", "{} gets up", rule::form_prone),
            (Change::Half, _) => ("Half a move only", "", rule::move_dice),
            (Change::Stay, _) => ("Stay", "", rule::move_dice),
        }
    }
}

impl Look<'_> {
    /// Checks that the ground that a unit is on suits these troops.
    fn suits(&self, unit: UnitId, troops: &Troops) -> Asked<()> {
        let (heavy, kinds) = (
            troops.is_unlimbered() && troops.battery.class(self.book()) == Class::HeavyField,
            self.armies.scenario.kinds,
        );
        let indoors = !troops.is_on_foot() && self.ground.measures();
        if !((heavy || indoors) && kinds.meets(ROUGH.with(Terrain::Building))) {
            return Ok(());
        }
        match self.ground.standing_in(unit)?.iter().map(|patch| patch.kind).collect::<Terrains>() {
            ground if heavy && ground.meets(ROUGH) => {
                refuse!(rule::gun_mobility, "{} needs good ground to unlimber on", unit)
            }
            ground if indoors && ground.has(Terrain::Building) => {
                refuse!(rule::ground_move, "A building holds only troops on foot, and not {}", unit)
            }
            _ => Ok(()),
        }
    }

    /// Checks a piece's place before the battle.
    pub fn may_start(&self, unit: UnitId) -> Asked<()> {
        self.suits(unit, &self.bare(unit))?;
        if self.roster[unit].is_hidden() && !self.ground.footing(unit, unit)?.cover.meets(COVERT) {
            return refuse!(rule::bush_place, "{} must hide in woods, a building, a fort or a trench", unit);
        }
        Ok(())
    }

    /// Its pose as these troops, with the middle of its front where it is.
    pub fn pose_as(&self, unit: UnitId, troops: &Troops) -> Pose {
        let (pose, depth) =
            (self.ground.pose(unit), |troops: &Troops| troops.shape(self.book()).outline().depth);
        pose.moved_to(pose.at() + pose.ahead() * ((depth(&self.bare(unit)) - depth(troops)) / 2.0))
    }
}

impl Referee<'_, '_> {
    /// Formations cost nothing before the battle.
    pub(super) fn draw_up(&mut self, moves: &[Move]) -> Asked<()> {
        check_sense(moves)?;
        for Move { unit, legs } in moves {
            if !self.armies.free_deployment || self.roster[*unit].is_hidden() {
                return refuse!(rule::turn_sequence, "{} starts as the scenario has it", *unit);
            }
            legs.iter().try_for_each(|leg| self.change(*unit, Change::of(leg)?))?;
            (self.roster[*unit].now, self.roster[*unit].private) = Default::default();
        }
        Ok(())
    }

    pub(super) fn change(&mut self, unit: UnitId, change: Change) -> Asked<()> {
        self.look().may_move(unit)?;
        let (was, book, private) = (self.look().bare(unit), self.book(), &mut self.roster[unit].private);
        match change {
            Change::Half => private.cautious = !private.cautious,
            Change::Stay => private.stays = true,
            _ => {
                let troops = change.apply(&was);
                let (_, words, rule) = change.words(&was);
                troops.may_be()?;
                match troops.formation {
                    _ if troops == was => return refuse!(rule, "{} is so already", unit),
                    _ if was.prone && troops.prone => {
                        return refuse!(rule::move_manoeuvre, "{} must get up first", unit);
                    }
                    Formation::ClosedUp(bases)
                        if troops.formation != was.formation
                            && (was.formation != Formation::Line || bases > was.bases() / 2) =>
                    {
                        return refuse!(rule, "Only a line closes up, and by no more than half its bases");
                    }
                    _ if troops.is_limbered() && troops.battery.class(book) == Class::Siege => {
                        return refuse!(rule::gun_mobility, "{} has Siege guns, which never move", unit);
                    }
                    _ => self.show_itself(unit),
                }
                let path = self.reform(unit, &troops)?;
                let (halves, now) = (u8::from(self.roster.turn > 0), &mut self.roster[unit].now);
                (now.halves, now.moved, now.lay) = (now.halves + halves, true, now.lay || troops.prone);
                self.play.log.cite(rule::form_order);
                self.tell_move(rule, unit, path, || say!(words, unit));
                self.bring_along(unit);
            }
        }
        Ok(())
    }

    /// Puts a unit in a new formation where it stands, or a little aside.
    fn reform(&mut self, unit: UnitId, troops: &Troops) -> Asked<Vec<Pose>> {
        let (look, shape, berth) =
            (self.look(), troops.shape(self.book()), self.book().move_manoeuvre.berth - 2.0 * HAIR);
        let (from, kept, enemies) = (look.ground.pose(unit), look.pose_as(unit, troops), look.enemies(unit));
        let crowd = |look: Look| {
            if look.ground.measures() {
                look.ground.near(unit, berth, &enemies).map(|near| near.len())
            } else {
                Ok(0)
            }
        };
        let before = crowd(look)?;
        let to = match look.ground.room(unit, kept, shape, IMPASSABLE) {
            Ok(()) => kept,
            Err(crowded) => {
                let aside = look
                    .ground
                    .room_near(unit, kept, shape, IMPASSABLE)
                    .filter(|to| to.at().distance(kept.at()) <= SHUFFLE);
                aside.ok_or_else(|| look.crowded(unit, crowded))?
            }
        };
        let old = look.shape(unit);
        self.ground.place(unit, to, shape);
        let suited = match crowd(self.look())? > before {
            true => refuse!(rule::move_manoeuvre, "In that formation {} would be too near the enemy", unit),
            false => self.look().suits(unit, troops),
        };
        suited.inspect_err(|_| self.ground.place(unit, from, old))?;
        (self.roster[unit].formation, self.roster[unit].prone) = (troops.formation, troops.prone);
        Ok(if to == kept { Vec::new() } else { vec![from, to] })
    }

    /// The same when the rules leave it no choice, however far it must shift.
    pub(super) fn force_form(&mut self, unit: UnitId, formation: Formation) {
        let troops = Troops { formation, ..self.look().bare(unit) };
        let kept = self.look().pose_as(unit, &troops);
        self.roster[unit].formation = formation;
        self.ground.halt(unit, vec![kept], troops.shape(self.book()), IMPASSABLE);
    }
}
