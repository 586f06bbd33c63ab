//! Bad input exits 2, naming its place and its cure.

use crate::{Desk, example};

#[test]
fn a_broken_scenario() {
    let desk = Desk::new();
    for (sound, broken, fault, cure) in [
        ("[setup]", "[setup", "not valid TOML", "brackets"),
        ("turns = 6", "turns = 501", "`turns`", "1 to 500"),
        ("width = 48", "width = -48", "`width`", "to 1200"),
        ("\"volley-bayonet\"", "\"volley-bayonets\"", "unknown rule set", "`volley-bayonet`"),
        ("\"wing\"", "\"wings\"", "unknown scale", "`wing`"),
        ("\"stream\"", "\"steam\"", "`steam`", "`stream`"),
        ("men = 240", "men = 240, moral = 5", "unknown key `moral`", "`morale`"),
        ("men = 240", "mn = 240", "unknown key `mn`", "`men`"),
        ("men = 240", "men = 'many'", "`men`", "a number"),
        ("men = 240", "strength = [9]", "vb.stand.limits", "2 to 4"),
        ("men = 240", "men = 900000", "limit of 2,000 units", "larger scale"),
        ("at = [24, 8]", "at = [24, 80]", "off the table", "from 0 to 48"),
        ("at = [24, 8]", "at = [nan, 8]", "NaN", "correct"),
        ("at = [24, 5]", "at = [24, 8]", "Webster overlaps 33rd Foot", "change its `at`"),
        ("held-by = \"Americans\"", "held-by = \"American\"", "unknown side", "`Americans`"),
    ] {
        let line = example().lines().position(|line| line.contains(sound)).expect(sound) + 1;
        desk.write("broken.toml", example().replacen(sound, broken, 1));
        for command in ["check broken.toml", "battle broken.toml --json", "simulate broken.toml --games 1"] {
            desk.refuses(command, &[&format!("broken.toml, line {line}:"), fault, cure]);
        }
    }
}

#[test]
fn a_ford_on_dry_land() {
    let desk = Desk::new();
    desk.write("dry.toml", example() + "\n[[terrain]]\nkind = 'ford'\nat = [2, 2]");
    let line = format!("line {}:", desk.read("dry.toml").lines().count());
    desk.refuses("check dry.toml", &[&line, "crosses no water", "on a river or stream"]);
}

#[test]
fn with_no_command_the_options_are_those_of_serve() {
    let desk = Desk::new();
    desk.refuses("--no-open --data games --house missing.toml", &["missing.toml"]);
    desk.refuses("--port 1 scenarios", &["before the command"]);
}

#[test]
fn a_broken_house_rule_file() {
    let desk = Desk::new();
    let commands =
        ["rules volley-bayonet", "battle ford.toml", "odds volley-bayonet", "resolve volley-bayonet fire"];
    for (rules, line, fault, cure) in [
        ("['vb.inf.sped']\nfast = 20", 2, "unknown rule", "`vb.inf.speed`"),
        ("[vb.opt.night]\non = false", 2, "unknown rule", "in quotes"),
        ("['vb.inf.speed']\nfats = 20", 3, "unknown key", "`fast`"),
        ("['vb.inf.speed']\nfast = -1", 3, "cannot be -1", "from 0"),
        ("['vb.opt.night']\non = 1", 3, "`on`", "true"),
        ("['vb.scale.wing']\nmen = 0", 3, "`men`", "above zero"),
        ("['vb.terrain.cavalry']\nchart = { woods = 'x3' }", 3, "x3", "x2, half"),
    ] {
        desk.write("house.toml", format!("ruleset = 'volley-bayonet'\n{rules}"));
        let says = [&format!("house.toml, line {line}:"), fault, cure];
        desk.refuses("check house.toml", &says);
        commands.iter().for_each(|command| desk.refuses(&format!("{command} --house house.toml"), &says));
    }
}

#[test]
fn a_broken_save() {
    let desk = Desk::new();
    desk.words("battle ford.toml --seed 1 --generals hold,hold --save game.json");
    let save = desk.read("game.json");
    for (broken, fault, cure) in [
        (save[..save.floor_char_boundary(save.len() / 2)].to_owned(), "cut short", "another copy"),
        (save.replacen("\"format\": ", "\"format\": 99", 1), "format 99", "newer Linstock"),
        (save.replacen("\"strength\":3", "\"strength\":30", 1), "strength", "another copy"),
        (save.replacen("\"ledger\"", "\"leger\"", 1), "`leger`", "another copy"),
        ("{}".to_owned(), "not a Linstock save", "--save"),
    ] {
        desk.write("broken.json", broken);
        for command in ["check broken.json", "replay broken.json"] {
            desk.refuses(command, &["broken.json, line ", fault, cure]);
        }
    }
}

#[test]
fn a_file_that_is_missing_empty_or_of_another_kind() {
    let desk = Desk::new();
    desk.write("empty.toml", "").write("game.json", "{}").write("picture.toml", b"\x89PNG\r\n\x1a\n\xff\x00");
    desk.write("house.toml", crate::QUICK_MARCH);
    desk.refuses("check nowhere.toml", &["cannot read nowhere.toml"]);
    desk.refuses("check empty.toml", &["empty.toml is empty"]);
    desk.refuses("check picture.toml", &["picture.toml", "UTF-8"]);
    desk.refuses("battle game.json", &["game.json looks like a save", "`replay`"]);
    desk.refuses("battle house.toml", &["looks like a house-rule file", "--house"]);
    desk.refuses("replay ford.toml", &["looks like a scenario", "`battle`"]);
    desk.refuses("rules volley-bayonet --house ford.toml", &["looks like a scenario"]);
    desk.refuses(
        "battle ford.toml --generals hold,hold --save no/such/folder.json",
        &["cannot write", "--save"],
    );
}

#[test]
fn too_few_too_many_or_impossible_dice() {
    let desk = Desk::new();
    let fire = |dice: &str| format!("resolve volley-bayonet fire cover=woods --dice {dice}");
    desk.refuses(&fire("6"), &["too few", "die 2", "Fire of", "add 1 more"]);
    desk.refuses(&fire("6,6"), &["too few", "die 3", "woods", "add 2 more"]);
    desk.refuses(&fire("1,2,3,4"), &["too many", "surplus is `3,4`", "leave out the last 2"]);
    desk.refuses(&fire("6,7"), &["die 2 cannot show 7", "1 to 6"]);
    desk.refuses(&fire("0,1"), &["die 1 cannot show 0"]);
    desk.refuses(&fire("6,six"), &["die 2 cannot show `six`", "--dice 6,2,5"]);
    desk.refuses(&fire("1,2 --seed 1"), &["--seed"]);
}

#[test]
fn a_wrong_name_key_or_value() {
    let desk = Desk::new();
    for (line, says) in [
        ("rules volley", ["unknown rule set", "volley-bayonet"]),
        ("scenarios --export cowpen", ["unknown scenario", "`cowpens`"]),
        ("battle cowpen", ["unknown scenario", "`cowpens`"]),
        ("battle cowpens --generals regular,rash", ["unknown general", "`rush`"]),
        ("battle cowpens --generals regular", ["--generals", "one for each side"]),
        ("simulate cowpens --games 0", ["--games", "1..="]),
        ("odds volley-bayonet fier", ["unknown procedure", "`fire`"]),
        ("odds volley-bayonet fire rnge=2", ["unknown key `rnge`", "`range`"]),
        ("odds volley-bayonet fire range", ["has no value", "range=VALUE"]),
        ("odds volley-bayonet fire range=1 range=2", ["given twice", "once"]),
        ("odds volley-bayonet fire range=NaN", ["`range` cannot be", "0 to 1200"]),
        ("resolve volley-bayonet fire firer=pikes", ["`firer` cannot be", "infantry"]),
        ("resolve volley-bayonet fire range=9", ["vb.fire.known", "reaches 8″"]),
    ] {
        desk.refuses(line, &says);
    }
}

#[test]
fn a_users_text_cannot_command_the_terminal() {
    let desk = Desk::new();
    desk.write("date.toml", format!("date = \"\\u001b[2J\"\n{}", example()));
    desk.write("key.toml", format!("\"\\u001b[2J\" = 1\n{}", example()));
    let said = [desk.run("battle date.toml --generals hold,hold", 0), desk.run("check key.toml", 2)]
        .concat()
        .concat();
    assert!(said.matches("[2J").count() >= 2 && !said.contains('\u{1b}'));
}
