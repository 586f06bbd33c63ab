//! Many games at once on one server, beside a study: `cargo bench --bench hall -- [GAMES] [SECONDS]`.
//!
//! In each game a person plays `regular`, with a socket open. He sends one action a second, the one that `regular` would,
//! and fetches the history as the browser does. A game that ends is replaced.

use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use tungstenite::Message;
use ureq::Agent;

const SCENARIOS: [&str; 5] = ["cowpens", "cornfield", "maida", "mcphersons-ridge", "fraustadt"];
const SECOND: Duration = Duration::from_secs(1);

struct Client<'a> {
    url: &'a str,
    agent: Agent,
    /// How long each reply took, and whether it was to an action.
    replies: Vec<(Duration, bool)>,
}

impl Client<'_> {
    fn new(url: &str) -> Client<'_> {
        Client { url, agent: Agent::config_builder().proxy(None).build().new_agent(), replies: Vec::new() }
    }

    fn text(&mut self, path: &str, token: &str, body: Option<Value>) -> String {
        let (url, bearer, began) =
            (format!("{}/api/v1{path}", self.url), format!("Bearer {token}"), Instant::now());
        let reply = match body {
            Some(body) => self.agent.post(url).header("Authorization", bearer).send(body.to_string()),
            None => self.agent.get(url).header("Authorization", bearer).call(),
        };
        let text = reply.and_then(|mut reply| reply.body_mut().read_to_string());
        self.replies.push((began.elapsed(), path.ends_with("/actions")));
        text.unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    fn json(&mut self, path: &str, token: &str, body: Option<Value>) -> Value {
        serde_json::from_str(&self.text(path, token, body)).unwrap()
    }
}

/// Only what is needed is read, to leave the processors to the server.
#[derive(serde::Deserialize)]
struct State {
    seq: u64,
    version: u64,
    beats: u64,
    cuts: u64,
    decision: Option<serde::de::IgnoredAny>,
    result: Option<serde::de::IgnoredAny>,
}

#[derive(serde::Deserialize)]
struct News {
    state: Option<State>,
}

struct Seat {
    path: String,
    token: String,
    news: Receiver<State>,
    state: State,
    /// The beats and cuts that he has fetched.
    held: (u64, u64),
    plan: Vec<Value>,
}

impl Seat {
    fn take(client: &mut Client, scenario: &str, seed: usize) -> Seat {
        let terms = json!({"scenario": scenario, "players": ["human", "regular"], "seed": seed});
        let game = client.json("/games", "", Some(terms));
        let (path, token) =
            (format!("/games/{}", game["id"].as_str().unwrap()), game["seats"][0].as_str().unwrap());
        let site = client.url.trim_start_matches("http://");
        let live = format!("ws://{site}/api/v1{path}/live");
        let mut socket = tungstenite::client(live, TcpStream::connect(site).unwrap()).unwrap().0;
        socket.send(Message::text(json!({"type": "hello", "token": token}).to_string())).unwrap();
        let (tell, news) = channel();
        std::thread::spawn(move || {
            while let Ok(message) = socket.read() {
                let state =
                    serde_json::from_slice::<News>(&message.into_data()).ok().and_then(|news| news.state);
                if state.is_some_and(|state| state.result.is_some() | tell.send(state).is_err()) {
                    return;
                }
            }
        });
        Seat {
            state: news.recv().unwrap(),
            path,
            token: token.to_owned(),
            news,
            held: (0, 0),
            plan: Vec::new(),
        }
    }

    /// Waits for the computer. False if the game is over.
    fn is_wanted(&mut self) -> bool {
        loop {
            let idle = self.state.decision.is_none() && self.state.result.is_none();
            let Some(state) = (if idle { self.news.recv().ok() } else { self.news.try_recv().ok() }) else {
                return self.state.decision.is_some();
            };
            if state.version > self.state.version {
                self.state = state;
                self.plan.clear();
            }
        }
    }

    fn act(&mut self, client: &mut Client) {
        let (path, token, (from, cuts)) = (&self.path, &self.token, self.held);
        client.text(&format!("{path}/history?from={from}&cuts={cuts}"), token, None);
        self.held = (self.state.beats, self.state.cuts);
        if self.plan.is_empty() {
            let hint = client.json(&format!("{path}/hint?general=regular"), token, None);
            self.plan = hint["actions"].as_array().unwrap().iter().rev().cloned().collect();
        }
        let order = json!({"seq": self.state.seq, "action": self.plan.pop()});
        self.state =
            serde_json::from_str(&client.text(&format!("{path}/actions"), token, Some(order))).unwrap();
    }
}

fn play(url: &str, nth: usize, first: Instant, seconds: u32) -> Vec<(Duration, bool)> {
    let (mut client, scenario) = (Client::new(url), SCENARIOS[nth % SCENARIOS.len()]);
    let wait_for = |moment: Instant| std::thread::sleep(moment.saturating_duration_since(Instant::now()));
    // The games are made over the first ten seconds, which are not counted.
    wait_for(first + SECOND * (nth % 10) as u32);
    let mut seat = Seat::take(&mut client, scenario, nth);
    client.replies.clear();
    for second in 10..10 + seconds {
        wait_for(first + SECOND * second);
        while !seat.is_wanted() {
            seat = Seat::take(&mut client, scenario, nth + 1000 * second as usize);
        }
        seat.act(&mut client);
    }
    client.replies
}

fn spread(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let at = |share: f64| times[((times.len() - 1) as f64 * share) as usize].as_secs_f64() * 1000.0;
    let [median, high, most] = [0.5, 0.99, 1.0].map(at);
    println!("{} {what}: median {median:.1} ms, 99% within {high:.1} ms, slowest {most:.0} ms", times.len());
}

fn main() {
    let given: Vec<u32> = std::env::args().filter_map(|word| word.parse().ok()).collect();
    let (games, seconds) = (*given.first().unwrap_or(&200), *given.get(1).unwrap_or(&120));
    // Beside the build, since the usual temporary folder may be in memory, where a sync costs nothing.
    let data = tempfile::TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut serve = Command::new(env!("CARGO_BIN_EXE_linstock"));
    serve.args(["serve", "--json", "--no-open", "--port", "0", "--data"]).arg(data.path());
    let mut server = serve.stdout(Stdio::piped()).spawn().unwrap();
    let banner = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let url = &serde_json::from_str::<Value>(&banner).unwrap()["url"].as_str().unwrap().to_owned();

    let mut host = Client::new(url);
    let study =
        host.json("/studies", "", Some(json!({"scenario": "blenheim", "games": 10_000, "threads": 1})));
    let began = Instant::now();
    let played: Vec<_> = std::thread::scope(|scope| {
        let player =
            |nth| scope.spawn(move || play(url, nth as usize, began + SECOND * nth / games, seconds));
        (0..games).map(player).collect::<Vec<_>>().into_iter().map(|player| player.join()).collect()
    });
    let (took, status) = (began.elapsed(), std::fs::read_to_string(format!("/proc/{}/status", server.id())));
    let study = host.json(&format!("/studies/{}", study["id"].as_str().unwrap()), "", None);
    server.kill().and_then(|()| server.wait()).unwrap();

    let replies: Vec<_> = played.into_iter().flat_map(Result::unwrap).collect();
    println!("{games} games, with {seconds} seconds of play in {:.0}", took.as_secs_f64() - 10.0);
    spread("actions", replies.iter().filter(|reply| reply.1).map(|reply| reply.0).collect());
    spread("replies of every kind", replies.iter().map(|reply| reply.0).collect());
    let peak = status.iter().flat_map(|status| status.lines()).find_map(|line| line.strip_prefix("VmHWM:"));
    println!("The server's most memory: {}", peak.map_or("known only on Linux", str::trim));
    println!(
        "The study fought {} battles of Blenheim, and {}",
        study["done"],
        match study["headline"].is_null() {
            true => "was still running",
            false => "ended early",
        }
    );
}
