//! The command line, through the built program.

mod bad_input;
mod commands;
mod crashes;
mod databases;
mod enlist;
mod lab;
mod manual;
mod muster;
mod print;
mod saves;
mod serve;
mod served;

use serde_json::Value;
use std::process::{Command, Output};
use tempfile::TempDir;

const RULESET: &str = "volley-bayonet";
const QUICK_MARCH: &str = "ruleset = 'volley-bayonet'\n\n['vb.inf.speed']\nfast = 20.0\n";

/// The example in the manual, which is also quick to fight.
fn example() -> String {
    let manual = include_str!("../../../../docs/scenarios.md");
    manual.split("```toml").nth(1).and_then(|rest| rest.split("```").next()).unwrap().trim().to_owned()
}

/// A folder to run the program in, holding the example as `ford.toml`.
struct Desk(TempDir);

impl Desk {
    fn new() -> Desk {
        let desk = Desk(TempDir::new().unwrap());
        desk.write("ford.toml", example());
        desk
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Desk {
        std::fs::write(self.0.path().join(name), contents).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// `line` is split at its spaces.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_linstock"));
        command.current_dir(self.0.path()).env("NO_COLOR", "1").args(line.split_whitespace());
        command
    }

    #[track_caller]
    fn run(&self, line: &str, code: i32) -> [String; 2] {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        let said = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(status.code(), Some(code), "linstock {line}\n{}", said[1]);
        said
    }

    #[track_caller]
    fn words(&self, line: &str) -> String {
        let [stdout, _] = self.run(line, 0);
        stdout
    }

    /// All of stdout must be the one value.
    #[track_caller]
    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.words(&format!("{line} --json"))).unwrap()
    }

    /// It must exit 2 with nothing on stdout, and with each of these in its message.
    #[track_caller]
    fn refuses(&self, line: &str, says: &[&str]) {
        let [stdout, message] = self.run(line, 2);
        assert_eq!(stdout, "");
        for words in says {
            assert!(message.contains(words), "linstock {line} does not say `{words}`:\n{message}");
        }
    }
}

fn each(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().expect("a list").iter()
}

fn find<'a>(list: &'a Value, key: &str, value: &str) -> &'a Value {
    each(list).find(|item| item[key] == value).unwrap_or_else(|| panic!("no {key} is {value}"))
}
