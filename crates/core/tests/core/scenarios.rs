use crate::assert_says;
use linstock_core::scenario::Draft;
use linstock_core::terrain::{Terrain, Terrains};
use linstock_core::{CommandId, Point, Pose, Problem, Side, Source};

const SCENARIO: &str = r#"title = "A test"
ruleset = "xx"
turns = 4
first = "South"
table = { width = 48, depth = 36 }
terrain = [{ kind = "woods", at = [10, 10], size = [4, 2] }]
[[sides]]
name = "North"
[[sides.commands]]
name = "Army"
leader = { name = "General", at = [5, 2] }
[[sides.commands]]
name = "Brigade"
under = "Army"
arrives = 2
units = [{ name = "Foot", at = [5, 5], facing = 90 }]
[[sides]]
name = "South"
[[sides.commands]]
name = "Band"
units = [{ name = "Horse", at = [5, 30] }]
"#;

fn read(from: &str, to: &str) -> Result<Draft, Problem> {
    assert!(SCENARIO.contains(from), "{from}");
    Draft::read(&Source::new("test.toml", &SCENARIO.replacen(from, to, 1)))
}

#[test]
fn units_take_what_they_leave_out_from_their_command_and_side() {
    let Draft { scenario, units, .. } = read("", "").unwrap();
    assert_eq!(scenario.first, Some(Side::SECOND));
    assert_eq!(scenario.chain(CommandId(1)).collect::<Vec<_>>(), [CommandId(1), CommandId(0)]);
    assert_eq!(scenario.terrain[0].points[2], Point::new(12.0, 11.0));
    let pose = |y, facing| Pose::new(Point::new(5.0, y), facing);
    assert_eq!(
        units.iter().map(|unit| (unit.leads, unit.pose, unit.arrives)).collect::<Vec<_>>(),
        [(true, pose(2.0, 0.0), None), (false, pose(5.0, 90.0), Some(2)), (false, pose(30.0, 180.0), None)]
    );
}

#[test]
fn ground_that_a_rule_set_has_no_rule_for_is_refused() {
    let problem =
        read("", "").unwrap().allow_terrain(Terrains::of(&[Terrain::Hill, Terrain::Wall])).unwrap_err();
    assert!(
        problem.to_string().contains("line 6: `xx` has no rule for `woods`; use one of: hill, wall"),
        "{problem}"
    );
}

#[test]
fn a_fault_is_told_its_line_and_cure() {
    for (from, to, words) in [
        ("\"A test\"", "“A test”", "use straight quotes"),
        ("turns =", "turns\u{a0}=", "this line has a no-break space"),
        ("title", "```toml\ntitle", "remove the ``` lines"),
        ("title", "titel", "test.toml, line 1: unknown key `titel`; did you mean `title`?"),
        ("turns = 4", "turns = \"4\"", "line 3: `turns` cannot be"),
        ("turns = 4", "turns = 4\nweather = 1", "line 4: unknown key `weather`"),
        ("first = \"South\"", "first = \"Suoth\"", "line 4: unknown side `Suoth`; did you mean `South`?"),
        ("width = 48", "width = nan", "line 5: `width` cannot be NaN"),
        ("width = 48", "width = -48", "line 5: `width` cannot be -48"),
        ("\"woods\"", "\"wood\"", "line 6: unknown kind `wood`; did you mean `woods`?"),
        ("size = [4, 2]", "size = [4, -2]", "line 6: a size must be above zero"),
        ("at = [10, 10], size = [4, 2]", "points = [[1, 1], [2, 2]]", "give at least 3 different points"),
        (
            "at = [10, 10], size = [4, 2]",
            "points = [[1, 1], [5, 5], [5, 1], [1, 5]]",
            "line 6: the outline crosses itself",
        ),
        ("under = \"Army\"", "under = \"Brigade\"", "line 14: unknown earlier command `Brigade`"),
        ("name = \"Brigade\"", "name = \"Army\"", "line 13: this side already has a command `Army`"),
        ("arrives = 2", "arrives = 5", "line 15: `arrives` cannot be 5; give a number from 1 to 4"),
        ("[5, 5]", "[5, 37]", "line 16: [5, 37] is off the table; keep x from 0 to 48 and y from 0 to 36"),
        ("[5, 5]", "[5]", "line 16: `at` is wrong: a point is two numbers"),
        ("\"Foot\"", "\"Foot\\u001b[2J\"", "line 16: `name` is not a usable name"),
        ("name = \"South\"", "name = \"North\"", "line 18: both sides have this name"),
        ("units = [{ name = \"Horse\", at = [5, 30] }]", "", "line 17: this side has no troops"),
        ("[[sides]]\nname = \"South\"", "", "a battle has two sides, not 1"),
    ] {
        assert_says(read(from, to), words);
    }
}

#[test]
fn a_limit_may_be_reached_but_not_passed() {
    let many = |one: &str, count: usize| vec![one; count].join(",");
    let (horse, wood) =
        ("{ name = \"Horse\", at = [5, 30] }", "{ kind = \"woods\", at = [10, 10], size = [4, 2] }");
    let road = |pairs| format!("{{ kind = \"road\", points = [{}] }}", many("[1, 1], [2, 2]", pairs));
    let nested = |depth: usize| format!("turns = 4\nsetup.x = {}{}", "[".repeat(depth), "]".repeat(depth));
    let padded = |bytes: usize| format!("#{}\ntitle", "x".repeat(bytes - SCENARIO.len() - 2));
    for (from, within, past, words) in [
        (horse, many(horse, 1998), many(horse, 1999), "limit of 2,000 units"),
        (wood, many(wood, 2000), many(wood, 2001), "limit of 2,000 features"),
        (wood, road(25_000), road(25_001), "limit of 50,000 vertices"),
        ("48", "1200".to_owned(), "1201".to_owned(), "to 1200, the limit"),
        ("turns = 4", "turns = 500".to_owned(), "turns = 501".to_owned(), "to 500, the limit"),
        ("turns = 4", nested(62), nested(65), "limit of 64 deep"),
        ("title", padded(10_000_000), padded(10_000_001), "limit of 10 MB"),
    ] {
        assert_eq!(read(from, &within).err().map(|problem| problem.to_string()), None);
        assert_says(read(from, &past), words);
    }
    assert_says(read("turns = 4", &nested(100_000)), "line 4");
}
