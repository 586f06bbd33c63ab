//! Overrides: a player sets the rules aside, and the log says so.

use crate::battle::Field;
use crate::book::rule;
use crate::roster::{Choice, Control, Doings, Stand, Whereabouts};
use crate::troops::{Arm, Disorder, Formation};
use linstock_core::form::{Answers, Field as Entry, Form};
use linstock_core::overrule::Overruling;
use linstock_core::{Asked, Play, Pose, UnitId, refuse};

impl Field {
    pub(super) fn mend_form(&self, unit: UnitId) -> Form {
        let (stand, troops) = (&self.roster[unit], self.armies.troops(unit, &self.roster[unit]));
        let mut fields = Vec::new();
        if troops.arm == Arm::Commander {
            fields.push(Entry::flag("present", "On the table", stand.is_present()));
        } else {
            let (disorder, most) = (["none", "yellow", "red"], self.full_strength(unit).into());
            fields.extend([
                Entry::whole("strength", "Strength points (0 removes it)", stand.strength.into(), 0, most),
                Entry::word("disorder", "Disorder marker", &disorder).or(disorder[stand.disorder as usize]),
                Entry::flag("routed", "Routed", stand.routed),
                Entry::flag("stationary", "Stationary", stand.stationary),
                Entry::flag("commanded", "In command", stand.control != Control::Out),
            ]);
        }
        if let Some(wear) = self.armies.profile(unit).brigade.map(|brigade| self.roster.brigades[brigade]) {
            fields.push(Entry::flag(
                "collapsed",
                "Its command has collapsed, and tests no more",
                wear.collapsed,
            ));
        }
        fields.push(Entry::flag("fresh", "Forget what it has done this turn", false));
        Form::new(format!("Override {}", self.name(unit)), fields)
    }

    pub fn mend(&mut self, unit: UnitId, to: Option<Pose>, values: &Answers, play: &mut Play) -> Asked<()> {
        if !matches!(self.roster.choice(), Some(Choice::Deploy(_) | Choice::Move | Choice::Combat)) {
            return refuse!(
                rule::turn_sequence,
                "Overrides wait until a side is deploying, moving or choosing its combats"
            );
        }
        let overruling = Overruling::read(&self.mend_form(unit), values, to)?;
        let given = &overruling.given;
        let before = self.roster[unit];
        let (strength, disorder) =
            (given.get("strength").unwrap_or(0), given.get("disorder").unwrap_or(Disorder::None));
        let present = strength > 0 || given.flag("present");
        let troops = self.armies.troops(unit, &before);
        let steady = (troops.arm == Arm::Infantry || troops.is_gun()) && troops.formation == Formation::Line;
        let after = Stand {
            strength,
            disorder,
            routed: given.flag("routed"),
            stationary: given.flag("stationary")
                && steady
                && disorder != Disorder::Yellow
                && !given.flag("routed"),
            control: match given.get("commanded") {
                Some(false) => Control::Out,
                _ if before.control == Control::Out => Control::Commanded,
                _ => before.control,
            },
            now: if given.flag("fresh") { Doings::default() } else { before.now },
            ..before
        };
        let mut path = Vec::new();
        if present && (to.is_some() || !before.is_present()) {
            let placed = self.table.set_down(unit, to, troops.shape(&self.armies.laws.book));
            path = placed.map_err(|crowded| self.looking(|look| look.crowded(unit, crowded)))?;
        }
        self.roster[unit] = after;
        if let Some((brigade, collapsed)) = self.armies.profile(unit).brigade.zip(given.get("collapsed")) {
            let wear = &mut self.roster.brigades[brigade];
            (wear.collapsed, wear.exhausted) = (collapsed, wear.exhausted || collapsed);
        }
        self.refereeing(play, |referee| {
            if !present {
                referee.lift(unit, Whereabouts::Lost);
            } else if to.is_some() || after.routed || !before.is_present() {
                referee.disengage(unit);
                let stand = &mut referee.roster[unit];
                (stand.whereabouts, stand.returns, stand.attached) = (Whereabouts::Present, None, None);
            }
            // Strength that is given back may bring its command out of exhaustion.
            if let Some(brigade) = referee.armies.profile(unit).brigade {
                let worn = referee.look().worn(brigade) >= referee.armies.brigades[brigade].limit;
                let wear = &mut referee.roster.brigades[brigade];
                wear.exhausted &= worn || wear.collapsed;
            }
            referee.part_company()
        })?;
        overruling.tell(unit, path, play.log);
        Ok(())
    }
}
