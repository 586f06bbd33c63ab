//! The databases in `tests/databases/` were written by earlier versions, and are never to be made again. Beside each
//! are the tokens that its players hold.

use crate::served::{Bot, Served};
use crate::{Desk, QUICK_MARCH, each, find};
use serde_json::{Value, json};
use std::path::Path;

fn serve_copy(desk: &Desk, database: &Path) -> Served {
    std::fs::create_dir(desk.0.path().join("games")).unwrap();
    std::fs::copy(database, desk.0.path().join("games/games.sqlite")).unwrap();
    Served::start(desk, "")
}

#[test]
fn a_database_of_every_version_opens_whole_and_its_games_go_on_with_their_old_links() {
    let (desk, folder) = (Desk::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/databases"));
    drop(Served::start(&desk, ""));
    let today: u32 =
        desk.database("games/games.sqlite").query_row("PRAGMA user_version", [], |row| row.get(0)).unwrap();
    for version in 1..=today {
        let (desk, name) = (Desk::new(), folder.join(format!("version-{version}")));
        let links: Value =
            serde_json::from_slice(&std::fs::read(name.with_extension("json")).unwrap()).unwrap();
        let served = serve_copy(&desk, &name.with_extension("sqlite"));
        let (client, path) =
            (&served.client, |game: &str| format!("/games/{}", links[game]["id"].as_str().unwrap()));
        let token = |game: &str| links[game]["tokens"][0].as_str().unwrap();

        let listed = client.json("/games", "", None);
        for (game, shared) in [("solo", false), ("friends", true), ("umpired", false)] {
            assert_eq!(
                find(&listed, "id", links[game]["id"].as_str().unwrap())["progress"]["shared"],
                shared
            );
        }
        if version >= 2 {
            assert_eq!(client.json("/house-rules", "", None)[0]["text"], QUICK_MARCH);
        }
        if version >= 3 {
            let chat = client.json(&(path("friends") + "/chat"), token("friends"), None);
            assert_eq!((&chat[0]["name"], &chat[0]["text"]), (&json!("Bock"), &json!("Good luck")));
        }
        for (game, made) in [("solo", 6), ("friends", 8)] {
            let history = client.json(&(path(game) + "/history"), token(game), None);
            let mut bot = Bot::join(&links[game]["id"], &links[game]["tokens"]);
            assert_eq!(bot.stored(&desk.database("games/games.sqlite")).len(), made);
            assert!(each(&history["beats"]).any(|beat| beat["by_hand"] == true));
            bot.finish(client);
        }
        let (route, umpire) = (path("umpired") + "/umpire", token("umpired"));
        let mut desk = client.json(&route, umpire, None);
        for line in ["stop", "rest"] {
            desk = client.json(&route, umpire, Some(&json!({"seq": desk["seq"], "line": line})));
        }
        assert!(desk["result"].is_object());
    }
}

#[test]
fn a_backup_made_during_play_is_whole_and_can_be_served() {
    let desk = Desk::new();
    desk.refuses("backup early.sqlite --data games", &["no database", "--data"]);
    let served = Served::start(&desk, "");
    let mut bot = Bot::begin(&served.client, "brandywine", "human");
    (0..5).for_each(|_| bot.step(&served.client).unwrap());
    std::thread::scope(|scope| {
        let copying = scope.spawn(|| desk.json("backup copy.sqlite --data games"));
        while !copying.is_finished() {
            bot.step(&served.client).unwrap();
        }
        assert_eq!(copying.join().unwrap()["games"], 1);
    });
    desk.refuses("backup copy.sqlite --data games", &["exists already"]);
    desk.refuses("backup nowhere/copy.sqlite --data games", &["cannot write the backup"]);

    let kept = bot.stored(&desk.database("copy.sqlite"));
    assert!(kept.len() >= 5 && bot.acknowledged.starts_with(&kept));
    let elsewhere = Desk::new();
    let restored = serve_copy(&elsewhere, &desk.0.path().join("copy.sqlite"));
    bot.step(&restored.client).unwrap();
}
