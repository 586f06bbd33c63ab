//! The built program as a server, and a bot that plays on it.

use crate::Desk;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use ureq::Agent;

pub const SERVE: &str = "serve --json --no-open --port 0 --data games";

pub struct Served {
    pub program: Child,
    /// What it printed.
    pub banner: Value,
    pub client: Client,
}

#[derive(Clone)]
pub struct Client {
    pub url: String,
    agent: Agent,
}

impl Served {
    pub fn start(desk: &Desk, options: &str) -> Served {
        Served::of(desk.command(&format!("{SERVE} {options}")).stderr(Stdio::null()))
    }

    pub fn of(command: &mut Command) -> Served {
        let mut program = command.env_remove("LINSTOCK_HOST_KEY").stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(program.stdout.take().unwrap()).lines().next();
        let banner: Value = serde_json::from_str(&line.expect("it starts").unwrap()).unwrap();
        let agent = Agent::config_builder().proxy(None).http_status_as_error(false).build().new_agent();
        Served { program, client: Client { url: banner["url"].as_str().unwrap().to_owned(), agent }, banner }
    }
}

/// Outright, as a power cut would.
impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.program.kill();
        let _ = self.program.wait();
    }
}

impl Client {
    /// A GET, or with a body a POST. `None` if no whole reply came.
    pub fn ask(&self, path: &str, token: &str, body: Option<&Value>) -> Option<(u16, Value)> {
        let (url, bearer) = (format!("{}/api/v1{path}", self.url), format!("Bearer {token}"));
        let reply = match body {
            Some(body) => self.agent.post(url).header("Authorization", bearer).send(body.to_string()),
            None => self.agent.get(url).header("Authorization", bearer).call(),
        };
        let mut reply = reply.ok()?;
        let text = reply.body_mut().read_to_string().ok()?;
        Some((reply.status().as_u16(), serde_json::from_str(&text).unwrap_or_default()))
    }

    #[track_caller]
    pub fn json(&self, path: &str, token: &str, body: Option<&Value>) -> Value {
        let (status, reply) = self.ask(path, token, body).expect("a reply");
        assert_eq!(status, 200, "{path}: {reply}");
        reply
    }
}

/// Plays every human seat of a game, and keeps its own account of what was acknowledged.
pub struct Bot {
    pub id: String,
    tokens: Vec<String>,
    pub acknowledged: Vec<Value>,
    /// With its seat's token: a request that was sent, but not answered with success.
    pub in_doubt: Option<(String, Value)>,
    pub finished: bool,
}

impl Bot {
    pub fn join(id: &Value, tokens: &Value) -> Bot {
        let tokens = tokens.as_array().unwrap().iter().filter_map(Value::as_str).map(str::to_owned).collect();
        let id = id.as_str().unwrap().to_owned();
        Bot { id, tokens, acknowledged: Vec::new(), in_doubt: None, finished: false }
    }

    pub fn begin(client: &Client, scenario: &str, enemy: &str) -> Bot {
        let game =
            client.json("/games", "", Some(&json!({"scenario": scenario, "players": ["human", enemy]})));
        Bot::join(&game["id"], &game["seats"])
    }

    /// Makes one action, if any is wanted. An error is the reply, or `None` if none came.
    pub fn step(&mut self, client: &Client) -> Result<(), Option<(u16, Value)>> {
        for token in self.tokens.clone() {
            let (status, state) = client.ask(&format!("/games/{}", self.id), &token, None).ok_or(None)?;
            assert_eq!(status, 200, "{state}");
            self.finished = !state["result"].is_null();
            if let Some(offered) = state["decision"]["suggestions"].as_array() {
                let action = &offered[self.acknowledged.len() % offered.len()];
                self.in_doubt = Some((token, json!({"seq": state["seq"], "action": action})));
                return self.send(client);
            }
        }
        Ok(())
    }

    pub fn send(&mut self, client: &Client) -> Result<(), Option<(u16, Value)>> {
        let (token, order) = self.in_doubt.as_ref().unwrap();
        match client.ask(&format!("/games/{}/actions", self.id), token, Some(order)) {
            Some((200, _)) => self.count_it(),
            other => return Err(other),
        }
        Ok(())
    }

    pub fn count_it(&mut self) {
        self.acknowledged.push(self.in_doubt.take().unwrap().1["action"].take());
    }

    pub fn finish(&mut self, client: &Client) {
        while !self.finished {
            self.step(client).unwrap();
        }
    }

    /// The actions that people have made in this game, by the database's account.
    pub fn stored(&self, database: &rusqlite::Connection) -> Vec<Value> {
        let query = "SELECT record -> '$.deed.action' FROM records WHERE game = ? AND record ->> '$.deed.by_hand' ORDER BY nth";
        let mut query = database.prepare(query).unwrap();
        let actions = query.query_map([&self.id], |row| row.get::<_, String>(0)).unwrap();
        actions.map(|action| serde_json::from_str(&action.unwrap()).unwrap()).collect()
    }
}

impl Desk {
    /// Checked for damage.
    pub fn database(&self, name: &str) -> rusqlite::Connection {
        let database = rusqlite::Connection::open(self.0.path().join(name)).unwrap();
        assert_eq!(database.query_row("PRAGMA quick_check", [], |row| row.get(0)), Ok("ok".to_owned()));
        database
    }
}
