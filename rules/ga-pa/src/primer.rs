//! How the game works, on one screen.

use crate::book::rule;
use linstock_core::contract::{About, Lesson};

pub static ABOUT: About = About {
    id: "ga-pa",
    title: "Gå På",
    credit: "After Gå På, 2nd edition, by Thomas Årnfelt. This version is unofficial, and most of its dice tables are \
             house rules of our own: the sample that we had gives the troop types, their states, the turn and two \
             cavalry tables, but no dice table at all. Players' reports supplied the outline of command and of the \
             quality check. Do not take a number marked \"house\" for the book's.",
    primer: &[
        Lesson {
            title: "One check, and low is good",
            text: "Nearly everything is 2D6 on the row for a unit's quality. Advantages move it up a row, and \
                   disorder (D) moves it down.",
            rule: rule::tq_table.0,
        },
        Lesson {
            title: "Four tries a general",
            text: "The sides take turns to use one commander. He has four order executions (OE), and each buys a \
                   ride or a try at an order. Drag troops to order them; he must be close by.",
            rule: rule::cmd_actions.0,
        },
        Lesson {
            title: "Move whole lines",
            text: "Up to eight neighbours take one order. Drag them together; or move one, and the rest of its \
                   group may follow for nothing. Going forward is easy, and anything else is harder.",
            rule: rule::cmd_group.0,
        },
        Lesson {
            title: "The rest please themselves",
            text: "Troops that get no order roll for what they do. Swedes go forward, raw troops hang back, and \
                   now and then a unit is left free (F) for you to move.",
            rule: rule::unc_table.0,
        },
        Lesson {
            title: "Smoke cuts generals off",
            text: "The more units fire, the less anybody sees. A general who cannot see his chief (C) must spend \
                   OE on getting into command before he can give an order.",
            rule: rule::cmd_sight.0,
        },
        Lesson {
            title: "Fire, then close",
            text: "Everybody fires at the nearest enemy ahead. Cavalry charge on an order. Foot must first come \
                   within 50 paces, and go in after the volleys. Disorder the enemy before you try.",
            rule: rule::close_check.0,
        },
        Lesson {
            title: "Keep a second line",
            text: "Beaten troops flee (R), and rally best behind steady friends. A command that has lost a third \
                   of its units may break, and an army that has lost half does.",
            rule: rule::army_command.0,
        },
        Lesson {
            title: "Winning",
            text: "You score for the harm that you do, for key features and for breaking the enemy. It takes a \
                   lead of a tenth of an army's points to win.",
            rule: rule::post_score.0,
        },
    ],
};
