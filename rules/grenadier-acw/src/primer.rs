//! How the game works, on one screen.

use crate::book::rule;
use linstock_core::contract::{About, Lesson};

pub static ABOUT: About = About {
    id: "grenadier-acw",
    title: "Grenadier ACW",
    credit: "Most of the dice tables in this game are house rules: those for moving, firing, melee, morale and \
             orders are our own, and will differ from the book's. The source is Morphing British Grenadier, an \
             unnamed club's list of changes to British Grenadier for the American Civil War. It gives the weapons, \
             guns, skirmishers, works and charges; we had neither the parent game nor the club's charts. This \
             version is unofficial.",
    primer: &[
        Lesson {
            title: "One phase at a time",
            text: "Each turn goes through orders, charges, moves, fire, melee and morale. Whoever wins the \
                   initiative goes first in each, and then the other side has its go.",
            rule: rule::turn_sequence.0,
        },
        Lesson {
            title: "Brigades obey orders",
            text: "The letter by a brigadier is his order, which the enemy cannot see. Assault must advance and may \
                   charge; Engage moves freely; Hold stays put. Pick a brigadier to change it: that takes a roll.",
            rule: rule::cmd_orders.0,
        },
        Lesson {
            title: "Marching disorders",
            text: "You say where a unit is going, and two dice say how far it gets: about 7″ in line. Low dice, \
                   fences and streams give disruption points (DPs). Each DP is -1 to fire, melee and morale.",
            rule: rule::move_dice.0,
        },
        Lesson {
            title: "DPs come before losses",
            text: "Hits are DPs until a unit has three, and only then remove figures. A unit that neither moves nor \
                   fires sheds DPs, faster with a general touching it. So rest a regiment before it bleeds.",
            rule: rule::dp_hits.0,
        },
        Lesson {
            title: "Weapons and doubles",
            text: "Rifles tell within 8″. Repeaters may pour on twice the fire. Guns choose shot, shell or canister. \
                   Doubles bring empty pouches, jams and burst guns, and a double 6 may fell a general.",
            rule: rule::fire_hits.0,
        },
        Lesson {
            title: "Charge the disrupted, in waves",
            text: "Charges come before other moves. A charger is fired on and must then pass a test, so fresh troops \
                   usually stop it. Disrupt them first, and put more lines close behind: each wave adds 1 to the test.",
            rule: rule::wave_declare.0,
        },
        Lesson {
            title: "Winning",
            text: "A brigade with half its units fleeing or lost may break, and an army loses with most of its \
                   brigades. Otherwise objectives and enemy units lost are scored at the end, and a lead of 2 wins.",
            rule: rule::victory_end.0,
        },
    ],
};
