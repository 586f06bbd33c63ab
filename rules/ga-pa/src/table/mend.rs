//! Overrides: a player sets the rules aside, and the log says so.

use crate::battle::Field;
use crate::book::rule;
use crate::roster::{Choice, Marks, Whereabouts};
use crate::troops::{Formation, State, Status};
use linstock_core::form::{Answers, Field as Entry, Form};
use linstock_core::overrule::Overruling;
use linstock_core::{Asked, Play, Pose, Refusal, UnitId, refuse, say};

const LEVELS: [&str; 4] = ["quiet", "light", "medium", "heavy"];
const STATUSES: [&str; 3] = ["sound", "disordered", "fleeing"];

impl Field {
    pub(super) fn mend_form(&self, unit: UnitId) -> Form {
        let (state, troops) = (self.roster[unit].state, &self.armies.profile(unit).troops);
        let mut fields = vec![Entry::whole(
            "steps",
            "Steps (0 removes it)",
            state.steps.into(),
            0,
            troops.values.steps.into(),
        )];
        if !self.armies.is_commander(unit) {
            let open: Vec<_> = Formation::ALL
                .into_iter()
                .filter(|it| it.suits(troops.kind).is_ok())
                .map(Formation::id)
                .collect();
            fields.push(Entry::word("status", "Status", &STATUSES).or(STATUSES[state.status as usize]));
            fields.push(Entry::word("formation", "Formation", &open).or(state.formation.id()));
        }
        let broken = self.roster.commands[self.armies.command(unit).index()].broken;
        fields.push(Entry::flag("broken", "Its command is broken", broken));
        if self.armies.is_commander(unit) {
            fields.push(
                Entry::word("smoke", "Action level, for the whole table", &LEVELS)
                    .or(LEVELS[self.roster.level as usize]),
            );
        }
        fields.push(Entry::flag("fresh", "Forget what it has done this turn", false));
        Form::new(self.words(say!("Override {}", unit)), fields)
    }

    pub fn mend(&mut self, unit: UnitId, to: Option<Pose>, values: &Answers, play: &mut Play) -> Asked<()> {
        let before = self.roster[unit];
        if matches!(self.roster.choice(), None | Some(Choice::Deploy(_) | Choice::React(_))) {
            return refuse!(
                rule::seq_turn,
                "Overrides wait until a side is giving orders, firing or closing"
            );
        } else if before.whereabouts == Whereabouts::Awaited {
            return refuse!(rule::pre_set_up, "{} has yet to come onto the table", unit);
        }
        let overruling = Overruling::read(&self.mend_form(unit), values, to)?;
        let given = &overruling.given;
        let (status, formation) = (given.get("status").unwrap_or(Status::Sound), given.get("formation"));
        let state = State {
            steps: given.number("steps") as u8,
            status,
            formation: formation.unwrap_or(before.state.formation),
            ..before.state
        };
        if (status, state.formation) == (Status::Disordered, Formation::Skirmish) {
            return refuse!(rule::status_skirmishing, "Skirmishers are never disordered");
        } else if state.is_fleeing() && self.armies.troops(unit, state).is_unlimbered() {
            return refuse!(rule::flee_move, "Unlimbered guns cannot flee: limber them, or remove them");
        }
        let shifts = state.steps > 0
            && (to.is_some() || before.is_lost() || state.formation != before.state.formation);
        let path = if shifts {
            self.table.set_down(unit, to, self.armies.shape(unit, state))
        } else {
            Ok(Vec::new())
        };
        let path = path.map_err(|crowded| Refusal::new(rule::move_through, crowded.why(unit)))?;
        let piece = &mut self.roster[unit];
        (piece.state, piece.whereabouts, piece.with) =
            (state, Whereabouts::Present, piece.with.filter(|_| !shifts));
        if given.flag("fresh") {
            (piece.now, piece.spent) = (Marks::default(), 0);
        }
        self.roster.commands[self.armies.command(unit).index()].broken = given.flag("broken");
        self.roster.level = given.get("smoke").unwrap_or(self.roster.level);
        if shifts || state.is_fleeing() {
            self.roster.contacts.retain(|contact| contact.by != unit && contact.on != unit);
        }
        overruling.tell(unit, path, play.log);
        self.refereeing(play, |referee| {
            if state.steps == 0 {
                referee.lift(unit)
            } else if shifts {
                referee.bring_escorts(unit)
            }
            referee.review();
        });
        Ok(())
    }
}
