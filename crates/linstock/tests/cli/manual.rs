//! The manual is true: its commands run, its links lead somewhere, and its count of origins is the program's.

use crate::served::Served;
use crate::{Desk, RULESET, each};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn read(path: impl AsRef<Path>) -> String {
    let path = root().join(path);
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn pages() -> Vec<PathBuf> {
    let docs = std::fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|it| it == "md"))
        .chain([root().join("README.md")])
        .collect()
}

/// The lines of a page's `sh` blocks and its spans of code, less their comments and leading variables.
fn code(page: &str) -> Vec<String> {
    let parts = page.split("```").enumerate().flat_map(|(nth, part)| match part.strip_prefix("sh\n") {
        _ if nth % 2 == 0 => part.split('`').skip(1).step_by(2).collect(),
        block => block.map_or(Vec::new(), |block| block.lines().collect()),
    });
    let bare = |line: &str| {
        let words = line.split_whitespace().take_while(|word| *word != "#");
        words.skip_while(|word| word.contains('=')).collect::<Vec<_>>().join(" ")
    };
    parts.map(bare).collect()
}

/// A folder with the files that the manual's examples take a reader to have.
fn readers_desk() -> Desk {
    let (desk, samples) = (Desk::new(), root().join("crates/oob/tests/samples"));
    let workbook = std::fs::read(samples.join("cowpens-5-workbook.xlsx")).unwrap();
    let ours = desk.read("ford.toml");
    desk.write("cowpens.xlsx", &workbook)
        .write("british.xlsx", &workbook)
        .write("americans.csv", "side,command,unit,type,men\nAmericans,Morgan,Continentals,infantry,300\n")
        .write("club.toml", read("docs/rules.md").split("```").nth(1).unwrap().trim_start_matches("toml"))
        .write("ours-with-more-guns.toml", &ours)
        .write("ours.toml", &ours);
    desk.words("battle ford.toml --seed 1 --save FILE");
    desk
}

/// As it is typed, but for its stand-ins, and for the size of a study.
fn made_quick(line: &str) -> String {
    let line = line
        .replace("RULESET", RULESET)
        .replace("COMMAND", "battle")
        .replace("battle --save", "battle waxhaws --save");
    let words: Vec<&str> = line.split(' ').collect();
    let word = |nth: usize| if nth > 0 && words[nth - 1] == "--games" { "2" } else { words[nth] };
    (0..words.len()).map(word).collect::<Vec<_>>().join(" ")
}

fn shell(desk: &Desk, line: &str) -> Command {
    let mut shell = Command::new("sh");
    let script = format!("linstock() {{ exec \"$0\" \"$@\"; }}; {line}");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_linstock")]).current_dir(desk.0.path());
    // The usual data folder must not be the tester's own.
    shell.env("HOME", desk.0.path()).env_remove("XDG_DATA_HOME");
    shell
}

fn serve(desk: &Desk, line: &str) {
    let line = format!("{} --no-open --json --port 0", line.replace(" --no-open", ""));
    let served = Served::of(shell(desk, &line).stderr(Stdio::null()));
    assert_eq!(served.client.ask("/health", "", None).map(|reply| reply.0), Some(200), "{line}");
}

#[test]
#[cfg(unix)]
fn every_linstock_command_runs() {
    let mut run = 0;
    for page in pages() {
        let desk = readers_desk();
        for line in code(&read(&page)) {
            let line = line.strip_prefix("./").unwrap_or(&line);
            let line = match line.split(' ').collect::<Vec<_>>()[..] {
                ["linstock"] | ["linstock", "serve", ..] => {
                    serve(&desk, line);
                    continue;
                }
                ["linstock", "backup", _] => {
                    serve(&desk, "linstock");
                    line.to_owned()
                }
                // A sentence may name a command, or an option of one, without giving all that it needs.
                ["linstock", name] | ["linstock", name, "--seed", _] if name != "--version" => {
                    format!("{line} --help")
                }
                ["linstock", ..] => made_quick(line),
                _ => continue,
            };
            let output = shell(&desk, &line).output().unwrap();
            let said = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.success(), "{}: {line}\n{said}", page.display());
            run += 1;
        }
    }
    assert!(run > 40, "only {run} commands were found");
}

#[test]
fn the_table_of_commands_has_every_command_and_only_options_that_exist() {
    let (desk, synopses) = (Desk::new(), code(&read("docs/commands.md")));
    let help = desk.words("--help");
    let listed = help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    for name in listed.filter_map(|line| line.split_whitespace().next()).filter(|&name| name != "help") {
        let help = desk.words(&format!("{name} --help"));
        let own: Vec<_> = synopses.iter().filter(|line| line.split(' ').next() == Some(name)).collect();
        assert!(!own.is_empty(), "docs/commands.md lacks {name}");
        let words = own.iter().flat_map(|line| line.split([' ', '[', ']', '(']));
        words
            .filter(|word| word.starts_with("--"))
            .for_each(|flag| assert!(help.contains(flag), "{name} {flag}"));
    }
}

/// A test cannot run the commands that run the tests, or a benchmark of minutes. It can see that they are there.
#[test]
fn every_developers_command_names_what_exists() {
    let folders =
        ["crates", "rules"].into_iter().flat_map(|group| std::fs::read_dir(root().join(group)).unwrap());
    let crates: Vec<PathBuf> = folders.map(|entry| entry.unwrap().path()).collect();
    let has = |kind: &str, name: &str| {
        crates
            .iter()
            .any(|it| it.join(kind).join(name).is_dir() || it.join(format!("{kind}/{name}.rs")).is_file())
    };
    for line in pages().into_iter().flat_map(|page| code(&read(page))) {
        let words: Vec<&str> = line.split(' ').collect();
        let sound = match words[..] {
            ["npm", "run", script, ..] => read("web/package.json").contains(&format!("\"{script}\":")),
            ["cargo", ..] => words.windows(2).all(|pair| match *pair {
                ["-p", name] => crates
                    .iter()
                    .any(|it| read(it.join("Cargo.toml")).contains(&format!("name = \"{name}\""))),
                ["--test", name] => has("tests", name),
                ["--bench", name] => has("benches", name),
                ["--path", folder] => root().join(folder).is_dir(),
                _ => true,
            }),
            [script, ..] if script.starts_with("scripts/") || script.starts_with(".ci/") => {
                root().join(script).exists()
            }
            _ => true,
        };
        assert!(sound, "{line}");
    }
}

#[test]
fn every_link_leads_somewhere_and_the_readme_lists_every_page() {
    let anchor = |heading: &str| {
        heading.to_lowercase().replace(' ', "-").replace(|it: char| !it.is_alphanumeric() && it != '-', "")
    };
    for page in pages() {
        let (text, name) = (read(&page), page.file_name().unwrap().to_str().unwrap());
        assert!(
            name == "README.md" || read("README.md").contains(&format!("(docs/{name})")),
            "README.md lacks {name}"
        );
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, part) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let heads =
                |line: &str| line.starts_with('#') && anchor(line.trim_start_matches(['#', ' '])) == part;
            assert!(
                target.exists() && (part.is_empty() || read(&target).lines().any(heads)),
                "{name}: {link}"
            );
        }
    }
}

#[test]
fn the_readme_counts_each_games_origins() {
    let (desk, readme) = (Desk::new(), read("README.md"));
    for game in each(&desk.json("rules")) {
        let id = game["id"].as_str().unwrap();
        let rules = desk.json(&format!("rules {id}"));
        let counts = ["source", "base", "house"]
            .map(|origin| each(&rules).filter(|rule| rule["origin"] == origin).count());
        let cells = format!("| {} |", counts.map(|count| count.to_string()).join(" | "));
        let told =
            readme.lines().any(|row| row.contains(&format!("(docs/{id}.md)")) && row.ends_with(&cells));
        assert!(told, "{id} should end with {cells}");
    }
}
