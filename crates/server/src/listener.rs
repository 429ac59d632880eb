//! Listens for browsers, and serves them until it is cancelled.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use arena_runner::{Failure, Result, bad_input};
use arena_text::cause;
use axum::serve::ListenerExt;
use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::Runtime;

use crate::config::ServerConfig;
use crate::origin::Origins;
use crate::rooms::Rooms;
use crate::routes;

pub struct Server {
    listener: TcpListener,
    runtime: Runtime,
    pub address: SocketAddr,
}

impl Server {
    /// If it `may_move`, it takes another port when that of `address` is in use.
    pub fn bind(address: SocketAddr, may_move: bool) -> Result<Self> {
        let runtime = Runtime::new().context("cannot start the server's threads")?;
        let bound = runtime.block_on(async {
            match listen(address) {
                Err(error) if may_move && error.kind() == io::ErrorKind::AddrInUse => {
                    listen(SocketAddr::new(address.ip(), 0))
                }
                bound => bound,
            }
        });
        let (address, listener) = bound.map_err(|error| {
            let cause = cause(&error);
            bad_input!("cannot listen on {address}: {cause}; try another --port or --host")
        })?;
        Ok(Self { listener, runtime, address })
    }

    /// `origins` are the addresses at which proxies serve the page.
    pub fn run(self, config: ServerConfig, origins: &[String]) -> Result<()> {
        let rooms = Arc::new(Rooms::new(config));
        let router = routes::router(rooms.clone(), Origins::new(self.address.ip(), origins));
        // A move is a small message that somebody is waiting for.
        let listener = self.listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        self.runtime.spawn(axum::serve(listener, router).into_future());
        while !rooms.server.run.cancel.is_cancelled() {
            rooms.close_idle();
            std::thread::sleep(Duration::from_millis(200));
        }
        self.runtime.shutdown_background();
        Err(Failure::Cancelled)
    }
}

fn listen(address: SocketAddr) -> io::Result<(SocketAddr, TcpListener)> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    // A whole class may come at once.
    Ok((socket.local_addr()?, socket.listen(1024)?))
}
