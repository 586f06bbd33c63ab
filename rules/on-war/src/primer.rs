//! How the game works, on one screen.

use crate::book::rule;
use linstock_core::contract::{About, Lesson};

pub static ABOUT: About = About {
    id: "on-war",
    title: "On War 1685-1845",
    credit: "On War 1685-1845 names no author, and the copy that we had breaks off after its rules for command. \
             This version is unofficial. Troops, formations, attachments, scouting, deployment and command are \
             the source's. The turn, moves, shooting, assaults, morale and victory are our own defaults, marked \
             \"house\"; some follow Flames of War, whose terms the source uses.",
    primer: &[
        Lesson {
            title: "Move, shoot, assault",
            text: "In your turn you rally, move, shoot and then assault, with as many units as you like. Then the \
                   enemy does the same.",
            rule: rule::turn_steps.0,
        },
        Lesson {
            title: "March in column, fight in line",
            text: "A column far from the enemy can go twice as fast, but it is easy to hit and only two stands \
                   shoot. Change formation before you move: it costs half the move.",
            rule: rule::form_change.0,
        },
        Lesson {
            title: "Fire pins",
            text: "A unit that stands still shoots twice the dice. Most hits are saved, but five in one step pin \
                   the target (P): it shoots weakly and cannot advance until it rallies.",
            rule: rule::fire_pin.0,
        },
        Lesson {
            title: "The bayonet decides",
            text: "A charge reaches 4″ and meets defensive fire, and a fresh line nearly always stops it. Pin the \
                   enemy first, or come from behind. To assault, a unit must hold its fire or shoot lightly.",
            rule: rule::assault_defensive_fire.0,
        },
        Lesson {
            title: "Squares and wedges",
            text: "Horse in a wedge will ride down a line, but seldom a square. Infantry who are charged may try to \
                   form one; if they fail, they do not even fire. Squares are easy meat for guns.",
            rule: rule::square_form.0,
        },
        Lesson {
            title: "Keep an officer near",
            text: "A unit cannot charge without an Adjutant of its own nation, or the army's commander, close by \
                   (C marks those without). An officer who touches a unit marches with it, and routs with it.",
            rule: rule::command_zone.0,
        },
        Lesson {
            title: "Scouts choose the ground",
            text: "With half as many scouts again, you deploy second, choose who starts, and may send light troops \
                   forward and hide them. Otherwise both armies deploy in secret.",
            rule: rule::scout_win.0,
        },
        Lesson {
            title: "Winning",
            text: "An army that has lost over half its units may break in any turn. Otherwise units removed and \
                   objectives held are scored after the last.",
            rule: rule::victory_points.0,
        },
    ],
};
