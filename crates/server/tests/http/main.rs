//! The routes, over real HTTP to a server of the toy rule set.

mod access;
mod errors;
mod hosting;
mod import;
mod lab;
mod live;
mod pack;
mod play;
mod socket;
mod storage;
mod study;
mod umpire;

use linstock_server::{Options, Server};
use linstock_toy::SHELF;
use serde_json::{Value, json};
use tempfile::TempDir;
use ureq::http::Request;

struct Host {
    server: Server,
    data: TempDir,
}

#[derive(Debug)]
struct Reply {
    status: u16,
    kind: String,
    headers: ureq::http::HeaderMap,
    text: String,
}

#[derive(Clone)]
struct Seat {
    id: String,
    token: String,
}

fn options(data: &TempDir) -> Options {
    Options { port: Some(0), data: data.path().to_owned(), ..Options::default() }
}

impl Host {
    fn new() -> Host {
        Host::on(TempDir::new().unwrap())
    }

    fn on(data: TempDir) -> Host {
        Host { server: Server::start(SHELF, &options(&data)).unwrap(), data }
    }

    /// As behind a proxy, where the host has a key.
    fn public() -> Host {
        let data = TempDir::new().unwrap();
        let options = Options { public: Some(PUBLIC.to_owned()), ..options(&data) };
        Host { server: Server::start(SHELF, &options).unwrap(), data }
    }

    fn restart(self) -> Host {
        drop(self.server);
        Host::on(self.data)
    }

    fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.data.path().join("games.sqlite")).unwrap()
    }

    /// `route` is a method and a path from the root.
    fn raw(&self, route: &str, headers: &[(&str, &str)], body: &[u8]) -> Reply {
        let (method, path) = route.split_once(' ').unwrap();
        let request = Request::builder().method(method).uri(self.server.url() + path);
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().new_agent();
        let sent = if method == "POST" {
            agent.run(request.body(body).unwrap())
        } else {
            agent.run(request.body(()).unwrap())
        };
        let mut response = sent.unwrap();
        let kind =
            response.headers().get("content-type").map_or("", |kind| kind.to_str().unwrap()).to_owned();
        Reply {
            status: response.status().as_u16(),
            kind,
            headers: response.headers().clone(),
            text: response.body_mut().read_to_string().unwrap(),
        }
    }

    /// As the host. `route` is a method and a path from `/api/v1`.
    fn call(&self, route: &str, body: Value) -> Reply {
        self.bearing(self.server.host_key(), route, body)
    }

    fn bearing(&self, token: Option<&str>, route: &str, body: Value) -> Reply {
        let bearer = token.map(|token| format!("Bearer {token}"));
        let headers: Vec<_> = bearer.iter().map(|bearer| ("authorization", bearer.as_str())).collect();
        self.raw(&route.replacen(' ', " /api/v1", 1), &headers, body.to_string().as_bytes())
    }

    fn get(&self, path: &str) -> Value {
        self.call(&format!("GET {path}"), Value::Null).ok()
    }

    /// `route` is a method and a path from the seat's game.
    fn seated(&self, seat: &Seat, route: &str, body: Value) -> Reply {
        self.bearing(Some(&seat.token), &route.replacen(' ', &format!(" /games/{}", seat.id), 1), body)
    }

    /// A game of the nursery, whose seed gives the Reds the first card.
    fn seating(&self, mut terms: Value) -> Value {
        (terms["scenario"], terms["seed"]) = (json!("nursery"), json!(SEED));
        self.call("POST /games", terms).ok()
    }

    fn create(&self, terms: Value) -> Vec<Seat> {
        seats(&self.seating(terms))
    }

    /// Two Red allies, a Blue and a spectator, in the Reds' first action phase.
    fn friends(&self) -> [Seat; 4] {
        let allies = json!([{"player": "human", "commands": ["Red left"]}, {"player": "human"}]);
        let seating = self.seating(json!({"players": [allies, "human"]}));
        let [left, right, blue]: [Seat; 3] = seats(&seating).try_into().ok().unwrap();
        self.act(&left, orders()).ok();
        self.act(&blue, orders()).ok();
        [left, right, blue, holder(&seating, "watcher")]
    }

    fn state(&self, seat: &Seat) -> Value {
        self.seated(seat, "GET ", Value::Null).ok()
    }

    /// Waits until the seat has a decision or the game is over.
    fn turn(&self, seat: &Seat) -> Value {
        let mut state = self.state(seat);
        while state["decision"].is_null() && state["result"].is_null() {
            let later = self.seated(seat, &format!("GET ?after={}", state["version"]), Value::Null).ok();
            assert_ne!(later["version"], state["version"], "the game stands still, with {}", later["seats"]);
            state = later;
        }
        state
    }

    fn act(&self, seat: &Seat, action: Value) -> Reply {
        self.seated(seat, "POST /actions", json!({"seq": self.turn(seat)["seq"], "action": action}))
    }

    /// The Reds' seat, in their first action phase against the computer.
    fn solo(&self) -> Seat {
        let seat = self.create(json!({"players": ["human", "regular"]})).remove(0);
        self.act(&seat, orders()).ok();
        assert_eq!(self.turn(&seat)["view"]["clock"]["side"], 0);
        seat
    }

    fn finish(&self, seat: &Seat) -> Value {
        loop {
            let state = self.turn(seat);
            if !state["result"].is_null() {
                return state;
            }
            self.act(seat, state["decision"]["suggestions"][0].clone()).ok();
        }
    }
}

const SEED: u64 = 2;
const PUBLIC: &str = "https://club.example";

impl Reply {
    #[track_caller]
    fn ok(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text);
        serde_json::from_str(&self.text).unwrap()
    }

    /// Checks the shape that every error has, and returns its rule.
    #[track_caller]
    fn fails(&self, status: u16, words: &str) -> Value {
        assert_eq!((self.status, self.kind.as_str()), (status, "application/json"), "{}", self.text);
        let body: Value = serde_json::from_str(&self.text).unwrap();
        assert!(body["error"].as_str().unwrap().contains(words), "{body}");
        body.get("rule").unwrap().clone()
    }
}

/// The human ones.
fn seats(seating: &Value) -> Vec<Seat> {
    let tokens = seating["seats"].as_array().unwrap().iter().filter_map(Value::as_str);
    tokens
        .map(|token| Seat { id: seating["id"].as_str().unwrap().to_owned(), token: token.to_owned() })
        .collect()
}

fn holder(seating: &Value, key: &str) -> Seat {
    let [id, token] = ["id", key].map(|key| seating[key].as_str().unwrap().to_owned());
    Seat { id, token }
}

fn orders() -> Value {
    json!({"type": "answer", "values": {}})
}

fn march(unit: u16, inches: f64) -> Value {
    json!({"type": "move", "moves": [{"unit": unit, "legs": [{"leg": "go", "inches": inches}]}]})
}
