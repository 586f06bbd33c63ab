//! `linstock serve` and `linstock backup`.

use crate::SHELF;
use crate::files::House;
use crate::output::{Done, INTERRUPTED, Output, Stop, aside};
use clap::{Args, ValueEnum};
use linstock_core::Problem;
use linstock_server::{Options, Server, back_up};
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;
use serde_json::json;
use std::io::{IsTerminal, Write, stderr};
use std::path::PathBuf;
use std::sync::mpsc;
use tracing::Level;

#[derive(Args, Default, PartialEq)]
pub struct Serve {
    /// The port; 0 for any free one [default: 1781, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    #[command(flatten)]
    data: Data,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
    /// Let friends on this network join, with no internet
    #[arg(long)]
    lan: bool,
    /// The address at which a reverse proxy offers it, such as https://linstock.example.org
    #[arg(long, value_name = "URL")]
    public: Option<String>,
    /// What to log on stderr, a line of JSON each [default: warnings]
    #[arg(long, value_name = "WHAT")]
    log: Option<Logged>,
    #[command(flatten)]
    house: House,
}

#[derive(Args, Default, PartialEq)]
struct Data {
    /// Where games are kept [default: `linstock` in your data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

impl Data {
    fn folder(self) -> Result<PathBuf, Problem> {
        let folder = self.data.or_else(|| Some(dirs::data_local_dir()?.join("linstock")));
        folder.ok_or_else(|| Problem::new("you have no data folder", "name one with --data"))
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Logged {
    Warnings,
    Events,
    Requests,
}

impl Serve {
    pub fn run(self, out: Output) -> Done {
        let level = match self.log {
            None | Some(Logged::Warnings) => Level::WARN,
            Some(Logged::Events) => Level::INFO,
            Some(Logged::Requests) => Level::DEBUG,
        };
        let log = tracing_subscriber::fmt().json().flatten_event(true).with_target(false);
        // A log on a full disk must not stop the server.
        log.with_max_level(level).with_writer(stderr).log_internal_errors(false).init();

        let (stop, stopped) = mpsc::sync_channel(1);
        let mut asked = false;
        let _ = ctrlc::set_handler(move || match std::mem::replace(&mut asked, true) {
            false => _ = stop.send(()),
            true => std::process::exit(INTERRUPTED.into()),
        });

        let options = Options {
            port: self.port,
            data: self.data.folder()?,
            lan: self.lan,
            public: self.public,
            host_key: std::env::var("LINSTOCK_HOST_KEY").ok(),
            house: self.house.read()?,
        };
        let server = Server::start(SHELF, &options)?;
        let front_door = announce(&server, &options, out)?;
        if !self.no_open && open::that_detached(front_door).is_err() {
            aside("No browser would open; go to that address yourself.");
        }
        if stopped.recv().is_err() {
            // There is no handler, so a signal will end the process.
            loop {
                std::thread::park();
            }
        }
        Ok(())
    }
}

/// Returns the address for the host's own browser.
fn announce(server: &Server, options: &Options, out: Output) -> Result<String, Stop> {
    let (url, address) = (server.url(), server.addresses().first());
    let home = address.filter(|_| options.public.is_some()).unwrap_or(&url);
    let host_link = server.host_key().map(|key| format!("{home}/#host={key}"));
    // A key that lasts is kept out of logs.
    let shown = host_link.as_ref().filter(|_| options.host_key.is_none());
    let words = || {
        let mut lines = vec![format!("The table is at {url}")];
        lines.extend(address.map(|address| format!("Friends find it at {address}")));
        lines.extend(
            server.addresses().iter().skip(1).map(|other| format!("  or, on another network, at {other}")),
        );
        lines.extend(host_link.as_ref().map(|_| match shown {
            Some(link) => format!("Your link as host, to keep to yourself, is {link}"),
            None => format!("Your link as host is {home}/#host= followed by LINSTOCK_HOST_KEY"),
        }));
        lines
    };
    match out.show(&json!({ "url": url, "address": address, "host_link": shown }), words) {
        Ok(()) | Err(Stop::PipeClosed) => {}
        Err(stop) => return Err(stop),
    }
    if !out.json {
        match address.filter(|_| options.lan) {
            Some(address) => show_code(address),
            None if options.lan => {
                aside("This machine is on no network. Join one, or make a hotspot, and start again.")
            }
            None => {}
        }
        aside(&format!(
            "Games are kept in {}. Press Ctrl-C to stop; nothing is lost.",
            options.data.display()
        ));
    }
    Ok(host_link.unwrap_or(url))
}

fn show_code(address: &str) {
    let Ok(code) = QrCode::new(address) else { return };
    aside(&format!("This code is the friends' address, {address}:"));
    // Black on white, whatever the terminal's own colours: some phones cannot read a code in negative.
    let (ink, plain) = if stderr().is_terminal() { ("\x1b[30;107m", "\x1b[0m") } else { ("", "") };
    for row in code.render::<Dense1x2>().build().lines() {
        let _ = writeln!(anstream::AutoStream::always(stderr()), "{ink}{row}{plain}");
    }
}

#[derive(Args)]
pub struct Backup {
    /// The copy to make. To restore it, put it in an empty data folder as `games.sqlite`
    file: PathBuf,
    #[command(flatten)]
    data: Data,
}

impl Backup {
    pub fn run(self, out: Output) -> Done {
        let (games, file) = (back_up(&self.data.folder()?, &self.file)?, self.file.display().to_string());
        let count = if games == 1 { "1 game".to_owned() } else { format!("{games} games") };
        out.show(&json!({ "file": file, "games": games }), || vec![format!("{file} holds {count}.")])
    }
}
