//! The socket, which tells a browser of each change as it comes. Actions go by POST, which acknowledges them.

use crate::door::{Peer, closes};
use crate::failure::{Failure, Outcome};
use crate::hall::Hall;
use crate::request::{Guest, malformed, read_json};
use crate::table::Notice;
use crate::wire::{Call, Company, News, Saying};
use axum::Extension;
use axum::extract::ws::{CloseFrame, Message, Utf8Bytes, WebSocket, WebSocketUpgrade, close_code};
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::Response;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;
use tokio::time::{Instant, interval_at, timeout};

const LONGEST_CALL: usize = 8 * 1024;
/// For `hello`, and for a slow reader to take a message.
const PATIENCE: Duration = Duration::from_secs(15);
/// Well inside the minute after which proxies drop a silent connection.
const PULSE: Duration = Duration::from_secs(15);

pub async fn connect(
    State(hall): State<Arc<Hall>>,
    Path(id): Path<String>,
    Extension(peer): Extension<Arc<Peer>>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let upgrade = upgrade.max_message_size(LONGEST_CALL).max_frame_size(LONGEST_CALL).read_buffer_size(1024);
    upgrade.on_upgrade(async move |socket| {
        let (mut line, mut closing) = (Line(socket), hall.closing.subscribe());
        let end = tokio::select! {
            Err(end) = line.attend(hall, id) => end,
            () = closes(&mut closing) => End::Again,
        };
        line.close(end).await;
        drop(peer);
    })
}

enum End {
    /// The other end has gone.
    Dropped,
    /// It may connect again, and will then be told everything afresh.
    Again,
    Refused(Failure),
}

impl From<Failure> for End {
    fn from(failure: Failure) -> End {
        End::Refused(failure)
    }
}

struct Line(WebSocket);

/// What a guest has been told, so that he is told nothing twice.
#[derive(Default)]
struct Told {
    version: Option<u64>,
    company: Option<Company>,
    message: i64,
}

impl Line {
    async fn attend(&mut self, hall: Arc<Hall>, id: String) -> Result<Infallible, End> {
        let guest = Guest::admit(hall, id, self.hello().await?).await?;
        let (mut changes, mut notices) = (guest.table.game.subscribe(), guest.table.notices.subscribe());
        let (_presence, mut told) = (guest.arrive()?, Told::default());
        self.tell_game(&guest, &mut told).await?;
        self.tell_company(&guest, &mut told).await?;
        let chat = guest.work(|guest| guest.hall.store.messages(&guest.table.id, guest.side())).await?;
        told.message = chat.last().map_or(0, |(nth, _)| *nth);
        self.tell(&News::Chat { messages: chat.into_iter().map(|(_, message)| message).collect() }).await?;

        let (mut pulse, mut heard) = (interval_at(Instant::now() + PULSE, PULSE), Instant::now());
        loop {
            tokio::select! {
                _ = changes.changed() => self.tell_game(&guest, &mut told).await?,
                notice = notices.recv() => self.pass_on(&guest, notice.map_err(|_| End::Again)?, &mut told).await?,
                call = self.hear() => {
                    heard = Instant::now();
                    self.answer(&guest, call?).await?;
                }
                _ = pulse.tick() => match heard.elapsed() < 3 * PULSE {
                    true => self.send(Message::Ping(Default::default())).await?,
                    false => return Err(End::Dropped),
                },
            }
        }
    }

    /// The token comes in a message because a browser cannot set a socket's headers, and addresses get logged.
    async fn hello(&mut self) -> Result<String, End> {
        match timeout(PATIENCE, self.hear()).await.map_err(|_| End::Again)?? {
            Some(Ok(Call::Hello { token })) => Ok(token),
            _ => {
                let why = "Begin with {\"type\": \"hello\", \"token\": TOKEN}.";
                Err(Failure::new(StatusCode::UNAUTHORIZED, why).into())
            }
        }
    }

    /// `None` for a mere sign of life.
    async fn hear(&mut self) -> Result<Option<Outcome<Call>>, End> {
        let unknown = |error| malformed(format!("That is not a message that the socket takes: {error}."));
        match self.0.recv().await {
            None | Some(Ok(Message::Close(_))) => Err(End::Dropped),
            Some(Err(_)) => {
                Err(Failure::new(StatusCode::PAYLOAD_TOO_LARGE, "A message is text of up to 8 KB.").into())
            }
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => Ok(None),
            Some(Ok(message)) => Ok(Some(read_json(&message.into_data()).map_err(unknown))),
        }
    }

    async fn answer(&mut self, guest: &Guest, call: Option<Outcome<Call>>) -> Result<(), End> {
        guest.table.place(guest.holder()).allowance.request().await?;
        guest.table.check(guest.key)?;
        let done = match call {
            None => Ok(()),
            Some(Err(failure)) => Err(failure),
            Some(Ok(Call::Hello { .. })) => Err(malformed("This socket has had its `hello`.".to_owned())),
            Some(Ok(Call::Say { text, to })) => guest.work(move |guest| guest.say(Saying { text, to })).await,
            Some(Ok(Call::Ping { at, to })) => guest.ping(at, to),
        };
        match done {
            Ok(()) => Ok(()),
            Err(failure) => self.complain(failure).await,
        }
    }

    async fn pass_on(&mut self, guest: &Guest, notice: Notice, told: &mut Told) -> Result<(), End> {
        guest.table.check(guest.key)?;
        match notice {
            Notice::Company => self.tell_company(guest, told).await,
            Notice::Said(nth, message) if nth > told.message && guest.may_hear(message.side) => {
                self.tell(&News::Said { message: (*message).clone() }).await
            }
            Notice::Ping { from, at, side } if guest.may_hear(side) => {
                self.tell(&News::Ping { from, at, side }).await
            }
            Notice::Cleared => {
                guest.work(|guest| guest.hall.store.keys(&guest.table.id)).await?;
                Err(End::Again)
            }
            Notice::Said(..) | Notice::Ping { .. } | Notice::Revoked => Ok(()),
        }
    }

    async fn tell_company(&mut self, guest: &Guest, told: &mut Told) -> Result<(), End> {
        let company = guest.table.company();
        if told.company.replace(company.clone()).as_ref() == Some(&company) {
            return Ok(());
        }
        self.tell(&News::Company { company }).await
    }

    async fn tell_game(&mut self, guest: &Guest, told: &mut Told) -> Result<(), End> {
        guest.table.check(guest.key)?;
        let (holder, game) = (guest.holder(), guest.table.game());
        let version = game.version_for(holder);
        if told.version.replace(version) == Some(version) {
            return Ok(());
        }
        if game.is_umpired() {
            return self.tell(&News::Desk { seq: game.desk_seq(holder), version }).await;
        }
        // `News::State`, round JSON that is made already.
        let state = guest.table.state_json(game, holder).await?;
        self.send(Message::text(format!(r#"{{"type":"state","state":{state}}}"#))).await
    }

    async fn complain(&mut self, failure: Failure) -> Result<(), End> {
        self.tell(&News::Error { status: failure.status.as_u16(), error: failure.body.error }).await
    }

    async fn tell(&mut self, news: &News) -> Result<(), End> {
        self.send(Message::text(serde_json::to_string(news).expect("news has only text for keys"))).await
    }

    async fn send(&mut self, message: Message) -> Result<(), End> {
        timeout(PATIENCE, self.0.send(message)).await.ok().and_then(Result::ok).ok_or(End::Dropped)
    }

    async fn close(mut self, end: End) {
        let code = match end {
            End::Dropped => close_code::NORMAL,
            End::Again => close_code::RESTART,
            End::Refused(failure) => {
                let code = 4000 + failure.status.as_u16();
                let _ = self.complain(failure).await;
                code
            }
        };
        let _ = self.send(Message::Close(Some(CloseFrame { code, reason: Utf8Bytes::default() }))).await;
        // Hanging up on unread messages resets the connection, and the other end may then never see the code.
        let _ =
            timeout(Duration::from_secs(1), async { while let Some(Ok(_)) = self.0.recv().await {} }).await;
    }
}
