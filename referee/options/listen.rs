//! The options that say where a server is reached.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};

use anyhow::{Context, anyhow};
use arena_http::{Listener, PublicUrl};
use arena_runner::Result;

use crate::console;

#[derive(Debug, clap::Args)]
pub struct ListenOptions {
    /// The port; 0 takes any free one [default: 8080, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address to listen on. 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = address)]
    host: IpAddr,
    /// The address at which a proxy serves the page, such as https://example.org/arena
    #[arg(long = "origin", value_name = "URL")]
    pub proxies: Vec<PublicUrl>,
}

impl ListenOptions {
    /// Listens for up to so many `connections`, and prints the address.
    pub fn listen(&self, connections: usize) -> Result<Listener> {
        let wanted = SocketAddr::new(self.host, self.port.unwrap_or(8080));
        let listener = Listener::bind(wanted, self.port.is_none(), connections)?;
        let mut address = listener.address;
        if let Some(proxy) = self.proxies.first() {
            console::say(&format!("Others open {proxy}, through your proxy. Ctrl-C stops.\n"));
        } else if address.ip().is_loopback() {
            console::say(
                "Only this machine can join; `--host 0.0.0.0` lets others in. Ctrl-C stops.\n",
            );
        } else if address.ip().is_unspecified() {
            console::say(
                "Others open this machine's name or address, with the same port. Ctrl-C stops.\n",
            );
        }
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        console::print(&format!("http://{address}/\n")).map(|()| listener)
    }
}

fn address(text: &str) -> anyhow::Result<IpAddr> {
    let found = (text.trim_matches(['[', ']']), 0).to_socket_addrs().ok();
    let mut found = found.context("expected an address of this machine, such as 0.0.0.0")?;
    found.next().map(|address| address.ip()).ok_or_else(|| anyhow!("that name has no address"))
}
