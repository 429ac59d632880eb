//! Keeps the pages of other sites from using the server through a visitor's browser.

use std::net::IpAddr;

use axum::http::header::{HOST, ORIGIN};
use axum::http::{HeaderMap, HeaderName};

use crate::public_url::PublicUrl;

#[derive(Clone)]
pub struct Origins {
    is_private: bool,
    pub(crate) proxies: Vec<PublicUrl>,
}

impl Origins {
    pub fn new(listening_on: IpAddr, proxies: &[PublicUrl]) -> Self {
        Self { is_private: listening_on.is_loopback(), proxies: proxies.to_vec() }
    }

    pub fn admit(&self, headers: &HeaderMap) -> bool {
        let host = header(headers, HOST).unwrap_or_default();
        // Any site can make its own name lead to loopback, and so be its own origin there.
        let is_known_host = !self.is_private || is_local(&host) || self.proxy_at(&host).is_some();
        let is_own = |origin: String| {
            let is_direct = origin.split_once("://").is_some_and(|(_, own)| own == host);
            // The name of a proxy that has TLS is another origin without it.
            let is_downgraded = self.proxy_at(&host).is_some_and(|proxy| {
                proxy.has_tls && origin == proxy.origin.replacen("https:", "http:", 1)
            });
            (is_direct && !is_downgraded) || self.proxies.iter().any(|it| it.origin == origin)
        };
        // Only browsers send an origin, and only they act for others.
        is_known_host && header(headers, ORIGIN).is_none_or(is_own)
    }

    /// The address of the front page, as the sender of a request knows it.
    pub fn front_page(&self, headers: &HeaderMap) -> String {
        let host = header(headers, HOST).unwrap_or_default();
        let proxy = self.proxy_at(&host).or(self.proxies.first());
        proxy.map_or_else(|| format!("http://{host}/"), ToString::to_string)
    }

    /// Proxies differ in whether they pass on the port.
    fn proxy_at(&self, host: &str) -> Option<&PublicUrl> {
        self.proxies.iter().find(|proxy| proxy.host == without_port(host))
    }
}

fn header(headers: &HeaderMap, name: HeaderName) -> Option<String> {
    headers.get(name).map(|value| value.to_str().unwrap_or("?").to_lowercase())
}

fn without_port(host: &str) -> &str {
    let with_port = host.rsplit_once(':').filter(|(_, port)| !port.ends_with(']'));
    with_port.map_or(host, |(name, _)| name)
}

fn is_local(host: &str) -> bool {
    let name = without_port(host);
    name == "localhost" || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
}
