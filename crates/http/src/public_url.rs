//! The address at which a proxy serves our pages.

use std::fmt;
use std::str::FromStr;

use axum::http::Uri;

#[derive(Clone, Debug)]
pub struct PublicUrl {
    /// As a browser sends it: in lower case, and without a default port.
    pub(crate) origin: String,
    pub(crate) host: String,
    /// Empty, or as `/contest`.
    pub(crate) path: String,
    /// Whether it was typed with `https://`.
    pub(crate) has_tls: bool,
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const CURE: &str =
            "expected the address that people open, such as https://example.org/arena";
        let text = text.trim();
        let has_scheme = text.contains("://");
        let whole = if has_scheme { text.to_owned() } else { format!("https://{text}") };
        let uri: Uri = whole.parse().map_err(|_| CURE)?;
        let (scheme, default_port) = match uri.scheme_str() {
            Some("http") => ("http", 80),
            Some("https") => ("https", 443),
            _ => return Err(CURE),
        };
        let host = uri.host().filter(|host| !host.is_empty()).ok_or(CURE)?.to_lowercase();
        let origin = match uri.port_u16() {
            Some(port) if port != default_port => format!("{scheme}://{host}:{port}"),
            _ => format!("{scheme}://{host}"),
        };
        let path = uri.path().trim_end_matches('/').to_owned();
        Ok(Self { origin, host, path, has_tls: has_scheme && scheme == "https" })
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}/", self.origin, self.path)
    }
}
