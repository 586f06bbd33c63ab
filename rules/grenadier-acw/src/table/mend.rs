//! Overrides: a player sets the rules aside, and the log says so.

use crate::battle::Field;
use crate::book::rule;
use crate::order::Order;
use crate::roster::{Doings, Piece, Whereabouts};
use crate::tasks::Choice;
use crate::troops::Formation;
use linstock_core::form::{Answers, Field as Entry, Form};
use linstock_core::overrule::Overruling;
use linstock_core::{Asked, Play, Pose, UnitId, refuse, say};

impl Field {
    pub(super) fn mend_form(&self, unit: UnitId) -> Form {
        let (piece, arm) = (&self.roster[unit], self.armies.arm(unit));
        let flight = serde_json::json!(piece.flight).as_str().unwrap_or("steady").to_owned();
        let mut fields = vec![Entry::whole(
            "figures",
            "Figures (0 removes it)",
            piece.figures.into(),
            0,
            piece.began.into(),
        )];
        if arm.is_unit() {
            fields.extend([
                Entry::whole("dps", "DPs", piece.dps.into(), 0, self.armies.book.dp_hits.most.into()),
                Entry::flag("low", "Low on ammunition", piece.low),
                Entry::word("morale", "Morale", &["steady", "retreat", "rout"]).or(flight),
                Entry::word(
                    "formation",
                    "Formation (for guns, column is limbered)",
                    &["unchanged", "line", "column", "skirmish"],
                ),
                Entry::flag("prone", "Prone", piece.prone),
            ]);
        }
        if arm.is_general() {
            fields.push(Entry::word(
                "order",
                "His order (an Assault is on the nearest enemy)",
                &["unchanged", "assault", "engage", "hold", "retire"],
            ));
        }
        fields.push(Entry::flag("fresh", "Forget what it has done this turn", false));
        Form::new(self.words(say!("Override {}", unit)), fields)
    }

    pub fn mend(&mut self, unit: UnitId, to: Option<Pose>, values: &Answers, play: &mut Play) -> Asked<()> {
        if !matches!(
            self.roster.choice(),
            Some(Choice::Orders | Choice::Charges | Choice::Moves | Choice::Fire)
        ) {
            return refuse!(
                rule::turn_sequence,
                "An override waits until a side is giving orders, charging, moving or firing"
            );
        }
        let (was, armies) = (self.roster[unit], self.armies.clone());
        if !was.is_present() && (!was.is_lost() || armies.arm(unit).is_general()) {
            return refuse!(
                rule::turn_sequence,
                "{} is not a piece in plain sight, or a unit that has been lost",
                unit
            );
        }
        let overruling = Overruling::read(&self.mend_form(unit), values, to)?;
        let given = overruling.given.clone();
        let (figures, flight, full) =
            (given.number("figures") as u8, given.get("morale"), armies.profile(unit).troops.battery);
        let mut piece = Piece {
            figures,
            dps: given.get("dps").unwrap_or(was.dps),
            low: given.flag("low"),
            whereabouts: Whereabouts::Present,
            ..was
        };
        if flight.is_none() {
            let named =
                [("line", Formation::Line), ("column", Formation::Column), ("skirmish", Formation::Skirmish)];
            piece.formation =
                named.iter().find(|it| it.0 == given.word("formation")).map_or(was.formation, |it| it.1);
            piece.prone = given.get("prone").unwrap_or(was.prone);
            armies.troops(unit, &piece).may_be()?;
        }
        if armies.arm(unit).is_unit() && flight != was.flight {
            (piece.flight, piece.memory.fled, piece.prone) = (flight, self.roster.turn, false);
            piece.formation = if flight.is_some() && armies.arm(unit).is_guns() {
                Formation::Column
            } else {
                piece.formation
            };
        }
        if figures != was.figures {
            piece.serving = full.manned_by(&armies.book, figures).serving;
        }
        if given.flag("fresh") {
            (piece.now, piece.memory.fired) = (Doings::default(), 0);
        }
        let (troops, mut path) = (armies.troops(unit, &piece), Vec::new());
        if figures > 0 && troops.is_remnant(&armies.book) {
            return refuse!(
                rule::morale_flight,
                "With so few figures {} would be lost: give 0, or more",
                unit
            );
        }
        if figures > 0 {
            let kept = self.looking(|look| look.pose_as(unit, &troops));
            let placed = self.table.set_down(
                unit,
                to.or((figures < was.figures).then_some(kept)),
                troops.shape(&armies.book),
            );
            path = placed.map_err(|crowded| self.looking(|look| look.crowded(unit, crowded)))?;
            self.roster[unit] = piece;
        }
        overruling.tell(unit, path, play.log);
        self.refereeing(play, |referee| {
            let (look, post) = (referee.look(), referee.look().post(unit));
            let assault = (given.word("order") == "assault")
                .then(|| Order::Assault(look.enemy_before(unit).unwrap_or_default()).word());
            let order = Order::named(assault.as_deref().unwrap_or(given.word("order")), &armies.scenario)
                .transpose()?;
            post.zip(order).into_iter().for_each(|(post, order)| referee.set_order(post, order));
            match armies.arm(unit).is_general() {
                _ if figures == 0 => referee.lift(unit, Whereabouts::Lost),
                true if referee.ground.measures() => referee.attach(unit)?,
                false if to.is_some() || piece.flight.is_some() => {
                    referee.disengage(unit);
                    referee.bring_along(unit);
                }
                _ => {}
            }
            referee.search()
        })
    }
}
