//! The server killed at random, and its disk full.

use crate::Desk;
use crate::served::{Bot, Served};
use linstock_core::dice::Seeded;
use std::time::Duration;

const DATABASE: &str = "games/games.sqlite";
const KILLS: usize = 100;
const TABLES: [(&str, &str); 5] = [
    ("cowpens", "regular"),
    ("little-round-top", "human"),
    ("garcia-hernandez", "human"),
    ("hoovers-gap", "regular"),
    ("fraustadt", "human"),
];

#[test]
fn killed_at_100_moments_it_loses_nothing_acknowledged_and_does_nothing_twice() {
    let (desk, mut whim) = (Desk::new(), Seeded::new(1781));
    let mut served = Served::start(&desk, "");
    let mut bots = TABLES.map(|(scenario, enemy)| Bot::begin(&served.client, scenario, enemy));
    let (mut made, mut unanswered, mut lost_replies) = (0, 0, 0);
    for kill in 0..KILLS {
        let (client, (begun, playing)) = (served.client.clone(), std::sync::mpsc::channel());
        std::thread::scope(|scope| {
            for bot in &mut bots {
                let (client, begun) = (&client, begun.clone());
                scope.spawn(move || {
                    while !bot.finished {
                        match bot.step(client) {
                            Ok(()) => _ = begun.send(()),
                            Err(reply) => return assert_eq!(reply, None),
                        }
                    }
                });
            }
            // However slow the machine, the kill comes during play.
            drop(begun);
            let _ = playing.iter().nth(whim.below(8));
            std::thread::sleep(Duration::from_micros(whim.below(250) as u64 * 100));
            drop(served);
        });

        served = Served::start(&desk, "");
        let database = desk.database(DATABASE);
        for (bot, (scenario, enemy)) in bots.iter_mut().zip(TABLES) {
            if bot.in_doubt.is_some() {
                // As a browser would, it sends the same again.
                let was_stored = bot.stored(&database).len() > bot.acknowledged.len();
                let again = bot.send(&served.client).map_err(|reply| reply.unwrap().0);
                assert_eq!(again, if was_stored { Err(409) } else { Ok(()) }, "kill {kill}, {scenario}");
                if was_stored {
                    bot.count_it();
                }
                (unanswered, lost_replies) = (unanswered + 1, lost_replies + usize::from(was_stored));
            }
            assert_eq!(bot.stored(&database), bot.acknowledged, "kill {kill}, {scenario}");
            if bot.finished {
                made +=
                    std::mem::replace(bot, Bot::begin(&served.client, scenario, enemy)).acknowledged.len();
            }
        }
    }
    made += bots.iter().map(|bot| bot.acknowledged.len()).sum::<usize>();
    println!(
        "{made} actions; {unanswered} were cut off by a kill, and {lost_replies} of those had been stored"
    );
    assert!(made >= KILLS && unanswered > 0);
}

/// A limit on the size of a file stands in for a small disk, which only root could make.
#[cfg(unix)]
#[test]
fn a_full_disk_gives_a_clear_error_and_loses_nothing_acknowledged() {
    let desk = Desk::new();
    let mut cramped = std::process::Command::new("sh");
    let script = format!("trap '' XFSZ; ulimit -f 2000; exec \"$0\" {} 2>&-", crate::served::SERVE);
    let served =
        Served::of(cramped.args(["-c", &script, env!("CARGO_BIN_EXE_linstock")]).current_dir(desk.0.path()));
    let mut bot = Bot::begin(&served.client, "brandywine", "human");
    let refusal = (0..2000).find_map(|_| bot.step(&served.client).err());
    let (status, said) = refusal.flatten().expect("the disk fills");
    assert!(status == 507 && said["error"].as_str().unwrap().contains("disk is full"), "{status}: {said}");
    assert!(bot.acknowledged.len() > 3);
    let (token, order) = bot.in_doubt.clone().unwrap();
    assert_eq!(served.client.json(&format!("/games/{}", bot.id), &token, None)["seq"], order["seq"]);

    drop(served);
    let served = Served::start(&desk, "");
    assert_eq!(bot.stored(&desk.database(DATABASE)), bot.acknowledged);
    bot.send(&served.client).unwrap();
}
