//! Gunners who leave their guns: running, walking back, and losing them meanwhile.

use super::Referee;
use super::march::March;
use crate::book::rule;
use crate::roster::{Doings, Piece, Whereabouts};
use crate::troops::{Arm, Troops};
use linstock_core::action::Leg;
use linstock_core::ground::Facing;
use linstock_core::log::EventKind;
use linstock_core::route::Route;
use linstock_core::{Asked, UnitId, say};

/// The bearings that a crew tries, to get round whatever is between it and its guns.
const DETOURS: [f64; 5] = [0.0, 40.0, -40.0, 80.0, -80.0];

impl Referee<'_, '_> {
    /// The crew becomes a piece of its own, and takes the section's state with it.
    pub(super) fn leave_guns(&mut self, section: UnitId) -> Option<UnitId> {
        let (crew, guns) = (self.armies.profile(section).partner?, self.roster[section]);
        let troops = Troops { arm: Arm::Crew, column: false, ..guns.troops };
        let shape = troops.shape(self.book);
        let Some(pose) =
            self.ground.room_near(crew, self.ground.pose(section), shape, troops.barred(self.book))
        else {
            self.destroy(section, rule::result_detail, "{} is cut off, and is lost");
            return None;
        };
        self.ground.place(crew, pose, shape);
        self.roster[crew] = Piece { now: guns.now, ..Piece::new(troops, Whereabouts::Present) };
        self.roster[section].troops = Troops {
            abandoned: true,
            panic: false,
            marker: None,
            red: None,
            officers: [None; 3],
            ..guns.troops
        };
        guns.with.into_iter().for_each(|captain| self.pair(captain, crew));
        self.play.log.effect(rule::panic_faces, || say!("{} is left by its crew", section));
        Some(crew)
    }

    pub(super) fn walk_back(&mut self, crew: UnitId) -> Asked<()> {
        let (piece, walk) = (self.roster[crew], self.book.panic_faces.walk);
        let free = piece.troops.is_steady() && piece.troops.red.is_none();
        let Some(section) = self.armies.profile(crew).partner.filter(|_| free) else { return Ok(()) };
        if !self.ground.near(crew, walk, &[section])?.is_empty() {
            return self.man_guns(crew, section);
        }
        let words = |inches, _| say!("{} walks {} back toward its guns", crew, inches);
        if !self.ground.measures() {
            self.tell(EventKind::Move, rule::panic_faces, || words(walk, false));
            return Ok(());
        }
        self.ground.face(crew, Facing::Toward(section), piece.troops.barred(self.book));
        let mut best: Option<(Route, March)> = None;
        for bearing in DETOURS {
            let route = self.look().survey(crew, &[Leg::Go { inches: walk, bearing }])?;
            let march = self.look().march(crew, &route, None, &mut |_| Ok(0.0))?;
            if best.as_ref().is_none_or(|(_, best)| best.inches < walk / 2.0 && march.inches > best.inches) {
                best = Some((route, march));
            }
        }
        best.map_or(Ok(()), |(route, march)| {
            self.advance(crew, &route, &march, rule::panic_faces, words).map(drop)
        })
    }

    /// Getting back is all that they do on this card.
    fn man_guns(&mut self, crew: UnitId, section: UnitId) -> Asked<()> {
        let (men, column) = (self.roster[crew], self.roster[section].troops.column);
        let path = vec![self.ground.pose(crew), self.ground.pose(section)];
        men.with.into_iter().for_each(|captain| self.pair(captain, section));
        self.ground.remove(crew);
        self.roster[crew].whereabouts = Whereabouts::AtGuns;
        let guns = &mut self.roster[section];
        guns.troops = Troops { arm: Arm::Section, column, ..men.troops };
        guns.now = Doings { moved: true, halted: true, ..men.now };
        self.tell_move(crew, path, rule::panic_faces, || say!("{} is back at its guns", crew));
        self.keep_company(section)
    }

    /// With nothing left to serve, the crew leaves the field.
    pub(super) fn capture(&mut self, guns: UnitId, by: UnitId) {
        self.lift(guns);
        self.play.log.effect(rule::loss_order, || say!("{} takes the guns of {}", by, guns));
    }
}
