//! How the game works, on one screen.

use crate::book::rule;
use linstock_core::contract::{About, Lesson};

pub static ABOUT: About = About {
    id: "action-reaction",
    title: "Action and Reaction: American Civil War",
    credit: "Action and Reaction, later called Chaos, Confusion, and Casualties, is by John Michael Priest. This \
             version is unofficial. His posts give the dice, the officers and the panic, but we did not find his \
             charts, so moves, most deductions, most faces of the special dice, melee and victory are our own \
             defaults, marked \"house\".",
    primer: &[
        Lesson {
            title: "The cards say who acts",
            text: "Each brigade has a card, and all of a side's guns share the king. When yours is turned up, each \
                   of its units may move, or fire, or charge: one of the three.",
            rule: rule::turn_cards.0,
        },
        Lesson {
            title: "The ground rolls dice",
            text: "A line goes 9″ and a column 12″. Fences, woods and climbs each take an inch or two off, so a \
                   drag shows how far you are sure to get and how far you may.",
            rule: rule::move_terrain.0,
        },
        Lesson {
            title: "Get close to hit",
            text: "A regiment rolls a die for each piece, and needs 9 or less at 3″ but a 1 at 27″. Ten hits take \
                   off a piece.",
            rule: rule::fire_rifle_stick.0,
        },
        Lesson {
            title: "Every volley is answered",
            text: "A regiment that is hit rolls to see what it does, and its officers may try to overrule the die. \
                   Trying costs nothing. Choose \"always\" beside an answer and you will not be asked again.",
            rule: rule::react_override.0,
        },
        Lesson {
            title: "Officers are your nerve",
            text: "Every test is one die an officer against a red one, and every volley may wound them. A brigadier \
                   who joins a regiment adds a die, and shares the danger.",
            rule: rule::control_roll.0,
        },
        Lesson {
            title: "Yellow is panic, red is a halt",
            text: "Losing a piece, or any hit from a gun, risks panic. Troops in panic are helpless until they \
                   rally, and then stand still for a turn under a red marker.",
            rule: rule::panic_test.0,
        },
        Lesson {
            title: "Guns blind themselves",
            text: "Canister is deadly close in, case is the best beyond, and there is little of either. A gun that \
                   fired last turn is firing through its own smoke.",
            rule: rule::gun_smoke.0,
        },
        Lesson {
            title: "Charge the shaken",
            text: "A charge goes 9″ and a die, and usually meets a volley. But it sweeps away any unit that it \
                   catches in panic or retreat.",
            rule: rule::charge_procedure.0,
        },
        Lesson {
            title: "Winning",
            text: "An army breaks when half its infantry is lost or in panic. Otherwise losses and objectives are \
                   scored after the last turn, so be standing on them then.",
            rule: rule::victory_points.0,
        },
    ],
};
