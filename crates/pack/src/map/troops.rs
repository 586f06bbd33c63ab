//! Stands, objectives, arrivals and orders. The first side is dark and the second pale, whatever their coats.

use super::Sight;
use super::lettering::{Lettering, Style};
use super::pen::{Lens, bounds, fine, path, placed, slope};
use crate::army::Piece;
use crate::page::{coat, runs, shortened};
use crate::{Arm, Common};
use linstock_core::Point;
use linstock_core::view::Token;
use maud::{Markup, html};

const LEADER: f64 = 1.5;
const STAR: f64 = 2.6;
/// Troops that come on in the same turn and this near each other on paper share an arrow.
const TOGETHER: f64 = 22.0;

/// A stand centred on the origin, facing up the page.
fn emblem(arm: Arm, size: Point) -> Markup {
    let (x, y) = (fine(size.x / 2.0), fine(size.y / 2.0));
    let block = format!("M{} {}H{x}V{y}H{}Z", -x, -y, -x);
    let scale = format!("scale({})", fine(size.x.min(size.y)));
    let glyph = |symbol: &str| html! { use href={ "#" (symbol) } transform=(scale) {} };
    let men = (size.x / 1.2).clamp(1.0, 6.0) as u8;
    html! {
        @match arm {
            Arm::Foot => { path.coated d=(block) {} }
            Arm::Horse => { path.base d=(block) {} path.coated d=(format!("M{} {y}V{}H{x}Z", -x, -y)) {} }
            Arm::Skirmishers => {
                path.base d=(block) {}
                @for nth in 0..men {
                    @let across = size.x * (f64::from(nth) + 0.5) / f64::from(men) - x;
                    circle.coated cx=(fine(across)) r=(fine(y.min(x).min(0.8) * 0.55)) {}
                }
            }
            Arm::Guns => { path.coated d=(block) {} (glyph("gun")) }
            Arm::Wagons => { path.coated d=(block) {} (glyph("wagon")) }
            Arm::Leaders => { circle.coated r=(LEADER) {} use href="#flag" {} }
        }
    }
}

/// The small point at the front.
fn nose(front: f64) -> Markup {
    html! { path.nose d=(format!("M-.7 {}h1.4l-.7-.9z", fine(front))) {} }
}

pub fn sample(arm: Arm, room: Point) -> Markup {
    let size =
        if matches!(arm, Arm::Guns | Arm::Wagons) { Point::new(3.2, 3.6) } else { Point::new(7.0, 3.0) };
    html! {
        g transform=(placed(room * 0.5, 0.0)) { (emblem(arm, size)) @if arm != Arm::Leaders { (nose(-size.y / 2.0)) } }
    }
}

/// Half the width and depth of a piece, on paper.
fn reach(token: &Token, lens: Lens) -> Point {
    if Arm::of(token.symbol) == Arm::Leaders {
        return Point::new(LEADER, LEADER);
    }
    let (low, high) = bounds(token.stands.iter().copied().chain([Point::default()]));
    let ranks = high - low + Point::new(token.stand.width, token.stand.depth);
    token.outline.map_or(ranks, |size| Point::new(size.width, size.depth)) * (lens.scale / 2.0)
}

pub fn stands(common: &Common, sight: &Sight, lens: Lens, lettering: &mut Lettering) -> Markup {
    let is_leader = |token: &&&Token| Arm::of(token.symbol) == Arm::Leaders;
    let (leaders, troops): (Vec<&Token>, Vec<&Token>) = sight.tokens.iter().partition(is_leader);
    for token in &sight.tokens {
        lettering.cover(
            lens.draw(token.pose.at()),
            reach(token, lens) + Point::new(0.1, 0.3),
            token.pose.facing(),
        );
    }
    html! {
        @for token in troops.into_iter().chain(leaders) {
            @let (arm, half) = (Arm::of(token.symbol), reach(token, lens));
            // A little narrow, to show where one unit of a line ends.
            @let drawn = lens.scale * (1.0 - 0.3 / half.x).max(0.8);
            @let facing = if arm == Arm::Leaders { 0.0 } else { token.pose.facing() };
            g class=(coat(common.scenario, token.side)) transform=(placed(lens.draw(token.pose.at()), facing)) {
                @if token.hidden { ellipse.hidden rx=(fine(half.x * 1.3 + 1.0)) ry=(fine(half.y * 1.3 + 1.0)) {} }
                @for (nth, stand) in token.stands.iter().enumerate() {
                    @let turn = token.turns.get(nth).copied().unwrap_or(0.0);
                    g transform=(placed(Point::new(stand.x * drawn, -stand.y * lens.scale), turn)) {
                        (emblem(arm, Point::new(token.stand.width * drawn, token.stand.depth * lens.scale)))
                    }
                }
                @if arm != Arm::Leaders { (nose(-half.y)) }
            }
        }
    }
}

/// Units' numbers, behind them if there is room, and then leaders' names.
pub fn names(sight: &Sight, lens: Lens, lettering: &mut Lettering) {
    let mut shown: Vec<&&Token> = sight.tokens.iter().filter(|token| lens.shows(token.pose.at())).collect();
    shown.sort_by_key(|token| token.number.is_none());
    for token in shown {
        let (at, half) = (lens.draw(token.pose.at()), reach(token, lens));
        match token.number {
            Some(number) => {
                lettering.beside(&number.to_string(), Style::Number, at, half, token.pose.facing())
            }
            None => lettering.beside(&shortened(&token.name, 26), Style::Leader, at, half, 270.0),
        }
    }
}

pub fn star(at: Point, nth: usize) -> Markup {
    html! { g.objective transform=(placed(at, 0.0)) { use href="#star" {} text y="0.85" { (nth + 1) } } }
}

pub fn objectives(common: &Common, lens: Lens, lettering: &mut Lettering) -> Markup {
    html! {
        @for (nth, objective) in common.scenario.objectives.iter().enumerate().filter(|it| lens.shows(it.1.at)) {
            // A star that would hide a unit stands aside, with a line to its place.
            (star(lettering.make_room(lens.draw(objective.at), Point::new(STAR, STAR)), nth))
        }
    }
}

/// Where late troops come on, and where generals are ordered to go.
pub fn plans(sight: &Sight, lens: Lens, lettering: &mut Lettering) -> Markup {
    let place = |piece: &Piece| lens.draw(piece.token.pose.at());
    let mut parties: Vec<Vec<&Piece>> = Vec::new();
    for &piece in sight.late.iter().filter(|piece| lens.shows(piece.token.pose.at())) {
        let with =
            |first: &Piece| first.arrives == piece.arrives && place(first).distance(place(piece)) < TOGETHER;
        match parties.iter_mut().find(|party| with(party[0])) {
            Some(party) => party.push(piece),
            None => parties.push(vec![piece]),
        }
    }
    let half = Point::new(2.2, 2.6);
    let middle = |party: &[&Piece]| {
        party.iter().fold(Point::default(), |sum, piece| sum + place(piece)) * (1.0 / party.len() as f64)
    };
    let places: Vec<Point> = parties.iter().map(|party| lettering.within(middle(party), half.y)).collect();
    places.iter().for_each(|&at| lettering.cover(at, half, 0.0));
    for (party, &at) in parties.iter().zip(&places) {
        let numbers = runs(party.iter().filter_map(|piece| piece.card.number).collect());
        let who = if numbers.is_empty() { &party[0].card.name } else { &numbers };
        let words = format!("Turn {}: {}", party[0].arrives.unwrap_or(1), shortened(who, 24));
        lettering.beside(&words, Style::Number, at, half, party[0].token.pose.facing() + 180.0);
    }
    html! {
        @for arrow in sight.arrows {
            @let (from, to) = (lens.draw(arrow.from), lens.draw(arrow.to));
            path.order d=(path([from, to], false)) {}
            path.nose d="M0 0l-2.4-.9v1.8z" transform=(placed(to, slope(to - from))) {}
        }
        @for (party, &at) in parties.iter().zip(&places) {
            use href="#arrival" transform=(placed(at, party[0].token.pose.facing())) {}
        }
    }
}
