//! Keeps the pages of other sites from using the server through a visitor's browser.

use std::net::IpAddr;

use axum::http::HeaderMap;
use axum::http::header::{HOST, ORIGIN};

pub struct Origins {
    is_private: bool,
    /// Those of proxies, as `https://games.example`.
    trusted: Vec<String>,
}

impl Origins {
    pub fn new(listening_on: IpAddr, trusted: &[String]) -> Self {
        let trusted = trusted.iter().map(|origin| origin.trim_end_matches('/').to_lowercase());
        Self { is_private: listening_on.is_loopback(), trusted: trusted.collect() }
    }

    pub fn admit(&self, headers: &HeaderMap) -> bool {
        let header =
            |name| headers.get(name).map(|value| value.to_str().unwrap_or("?").to_lowercase());
        let host = header(HOST).unwrap_or_default();
        // Any site can make its own name lead to loopback, and so be its own origin there.
        let is_known_host = !self.is_private
            || is_local(&host)
            || self.trusted.iter().any(|origin| authority(origin) == host);
        // Only browsers send an origin, and only they act for others.
        is_known_host
            && header(ORIGIN)
                .is_none_or(|origin| authority(&origin) == host || self.trusted.contains(&origin))
    }
}

fn authority(origin: &str) -> &str {
    origin.split_once("://").map_or(origin, |(_, authority)| authority)
}

fn is_local(host: &str) -> bool {
    let with_port = host.rsplit_once(':').filter(|(_, port)| !port.ends_with(']'));
    let name = with_port.map_or(host, |(name, _)| name);
    name == "localhost" || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
}
