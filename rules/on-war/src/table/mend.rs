//! Overrides: a player sets the rules aside, and the log says so.

use crate::battle::Field;
use crate::book::rule;
use crate::formation::Asking;
use crate::roster::{Choice, Doings, Piece, Whereabouts};
use crate::troops::Troops;
use crate::turn::Referee;
use linstock_core::form::{Answers, Field as Entry, Filled, Form};
use linstock_core::overrule::Overruling;
use linstock_core::{Asked, Play, Pose, UnitId, refuse, say};

const FORMATIONS: [&str; 7] = ["unchanged", "line", "two-ranks", "column", "square", "wedge", "loose"];

impl Field {
    pub(super) fn mend_form(&self, unit: UnitId) -> Form {
        let (piece, troops) = (&self.roster[unit], self.looking(|look| look.troops(unit)));
        let (full, class) = (self.armies.profile(unit).troops.stands, troops.class);
        let fields = [
            Some(Entry::whole("stands", "Stands (0 removes it)", piece.stands.into(), 0, full.into())),
            (!class.is_commander()).then(|| Entry::flag("pinned", "Pinned", troops.pinned)),
            (!class.is_guns()).then(|| Entry::flag("routing", "Routing", troops.routing)),
            (!class.is_commander() && !class.is_guns())
                .then(|| Entry::word("formation", "Formation", &FORMATIONS)),
            Some(Entry::flag("fresh", "Forget what it has done this turn", false)),
        ];
        Form::new(self.words(say!("Override {}", unit)), fields.into_iter().flatten().collect())
    }

    pub fn mend(&mut self, unit: UnitId, to: Option<Pose>, values: &Answers, play: &mut Play) -> Asked<()> {
        if !matches!(self.roster.choice(), Some(Choice::Move | Choice::Shoot | Choice::Assault)) {
            return refuse!(
                rule::turn_steps,
                "Overrides wait until a side is moving, shooting or choosing its assaults"
            );
        }
        let (before, parent) = (self.roster[unit], self.looking(|look| look.parent(unit)));
        if !before.is_present() && !before.is_lost() {
            return refuse!(rule::turn_steps, "{} is not in plain sight on the table", unit);
        }
        if let Some(parent) = parent.filter(|&parent| !self.roster[parent].is_present()) {
            return refuse!(rule::attach_tests, "{} cannot be brought back without {}", unit, parent);
        }
        let overruling = Overruling::read(&self.mend_form(unit), values, to)?;
        let (given, mut path) = (&overruling.given, Vec::new());
        let stands = given.number("stands") as u8;
        let asked = Asking::named(given.word("formation")).ok();
        if stands > 0 && (to.is_some() || stands != before.stands || asked.is_some()) {
            let (book, troops) =
                (&self.armies.book, Troops { stands, ..self.looking(|look| look.troops(unit)) });
            let formation =
                asked.map_or(Ok(before.formation.with(stands, book)), |it| it.formation(book, &troops))?;
            let after = Piece { stands, formation, whereabouts: Whereabouts::Present, ..before };
            let kept = self.looking(|look| look.pose_as(unit, &after));
            let to = to.or((stands < before.stands).then_some(kept));
            let placed = self.table.set_down(unit, to, self.armies.shape(unit, &after));
            path = placed.map_err(|crowded| self.looking(|look| look.crowded(unit, crowded)))?;
            self.roster[unit] = after;
        }
        let given = given.clone();
        overruling.tell(unit, path, play.log);
        self.refereeing(play, |referee| referee.overrule(unit, &given))
    }
}

impl Referee<'_, '_> {
    fn overrule(&mut self, unit: UnitId, given: &Filled) -> Asked<()> {
        let (head, troops) = (self.look().head(unit), self.look().troops(unit));
        if given.flag("fresh") {
            self.roster[unit].now = Doings::default();
        }
        let routing = given.get("routing").unwrap_or(troops.routing);
        (self.roster[head].morale.routing, self.roster[head].morale.pinned) =
            (routing, given.flag("pinned") && !routing);
        let look = self.look();
        let abandoned = look.attachments(head).filter(|&piece| routing && look.troops(piece).class.is_guns());
        let removed = (given.number("stands") == 0.0).then(|| look.attachments(unit).chain([unit]));
        for piece in abandoned.chain(removed.into_iter().flatten()).collect::<Vec<_>>() {
            self.lift(piece, Whereabouts::Lost);
        }
        self.search()?;
        self.mind_commanders();
        self.see_if_finished()
    }
}
