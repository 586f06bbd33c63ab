//! A game's socket, as a browser would hold it.

use crate::{Host, Seat};
use serde_json::{Value, json};
use std::net::TcpStream;
use std::time::Duration;
use tungstenite::{Message, WebSocket};

pub struct Socket(WebSocket<TcpStream>);

impl Socket {
    pub fn open(host: &Host, id: &str) -> Socket {
        let stream = TcpStream::connect(("127.0.0.1", host.server.port())).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        let address = format!("ws://127.0.0.1:{}/api/v1/games/{id}/live", host.server.port());
        Socket(tungstenite::client(address, stream).unwrap().0)
    }

    pub fn hello(host: &Host, seat: &Seat) -> Socket {
        let mut socket = Socket::open(host, &seat.id);
        socket.send(json!({"type": "hello", "token": seat.token}));
        socket
    }

    /// Having read all that comes on arrival.
    pub fn seated(host: &Host, seat: &Seat) -> Socket {
        let mut socket = Socket::hello(host, seat);
        socket.next("chat");
        socket
    }

    pub fn send(&mut self, call: Value) {
        self.0.send(Message::text(call.to_string())).unwrap();
    }

    /// A close is given as `{type: "closed", code}`.
    pub fn any(&mut self) -> Value {
        loop {
            match self.0.read().unwrap() {
                Message::Text(text) => return serde_json::from_str(&text).unwrap(),
                Message::Close(frame) => {
                    return json!({"type": "closed", "code": u16::from(frame.unwrap().code)});
                }
                _ => {}
            }
        }
    }

    /// The next news of any of these types, which are given with `|` between them.
    pub fn next(&mut self, types: &str) -> Value {
        std::iter::repeat_with(|| self.any())
            .find(|news| types.split('|').any(|one| news["type"] == one))
            .unwrap()
    }
}
