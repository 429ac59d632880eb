//! The server behind `referee serve`.
//!
//! A [`Room`](room::Room) is plain state behind a lock. Each socket's task changes it and has every
//! member sent what they may see of it. Its games are played on a thread of its own, by the same
//! host and the same rules as any other.

mod archive;
mod game;
mod game_loop;
mod member;
mod message;
mod origin;
mod room;
mod rooms;
mod routes;
mod settings;
mod snapshot;
mod socket;

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use arena_games::lines::cause;
use axum::serve::ListenerExt;
use tokio::net::{TcpListener, TcpSocket};

use crate::bot::Bot;
use crate::failure::{Failure, Result, print};
use crate::host::RunConfig;
use crate::{console, interrupt};
use origin::Origins;
use rooms::Rooms;

/// What the server's owner has decided. No browser can change it.
pub struct ServerConfig {
    pub opponents: Vec<Opponent>,
    pub config: RunConfig,
    pub most_rooms: usize,
    pub idle: Duration,
}

/// A bot that can be given a seat.
pub struct Opponent {
    pub bot: Bot,
    /// How strong it is, if it is built in.
    pub level: Option<&'static str>,
}

/// Serves until Ctrl-C. If it `may_move`, it takes another port when that of `address` is in use.
pub fn run(
    server: ServerConfig,
    address: SocketAddr,
    may_move: bool,
    origins: &[String],
) -> Result<()> {
    let runtime = tokio::runtime::Runtime::new().context("cannot start the server's threads")?;
    let ending = runtime.block_on(async {
        let listener = match listen(address) {
            Err(error) if may_move && error.kind() == io::ErrorKind::AddrInUse => {
                listen(SocketAddr::new(address.ip(), 0))
            }
            listener => listener,
        };
        let (address, listener) = listener
            .and_then(|listener| Ok((listener.local_addr()?, listener)))
            .map_err(|error| {
                Failure::BadInput(anyhow!(
                    "cannot listen on {address}: {}; try another --port or --host",
                    cause(&error)
                ))
            })?;
        announce(address)?;
        let rooms = Arc::new(Rooms::new(server));
        let router = routes::router(rooms.clone(), Origins::new(address.ip(), origins));
        // A move is a small message that somebody is waiting for.
        let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        tokio::spawn(axum::serve(listener, router).into_future());
        loop {
            tokio::time::sleep(Duration::from_millis(200)).await;
            interrupt::check()?;
            rooms.tidy();
        }
    });
    runtime.shutdown_background();
    ending
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    // A whole class may come at once.
    socket.listen(1024)
}

fn announce(mut address: SocketAddr) -> Result<()> {
    if address.ip().is_loopback() {
        console::say(
            "Only this machine can join; `--host 0.0.0.0` lets others in. Ctrl-C stops.\n",
        );
    } else if address.ip().is_unspecified() {
        console::say(
            "Others open this machine's name or address, with the same port. Ctrl-C stops.\n",
        );
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    print(&format!("http://{address}/\n"))
}
