//! Who a request is from. The API takes only a token, and the pages only a cookie.

use std::sync::Arc;

use axum::http::header::{AUTHORIZATION, COOKIE, ORIGIN};
use axum::http::{HeaderMap, StatusCode};

use crate::refusal::Refusal;
use crate::site::Site;
use crate::store::SESSION_SECONDS;
use crate::token::Token;

/// The entrant whose token is in the `Authorization` header.
pub async fn bearer(site: &Arc<Site>, headers: &HeaderMap) -> Result<String, Refusal> {
    let header = headers.get(AUTHORIZATION).and_then(|it| it.to_str().ok()?.split_once(' '));
    let token = match header {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => Token::presented(token),
        _ => return Err(Refusal::unauthorized()),
    };
    let owner = site.blocking(move |site| Ok(site.store.lock().owner_of_token(&token)?)).await?;
    owner.ok_or_else(Refusal::unauthorized)
}

/// The entrant who is signed in, if anybody is.
pub async fn visitor(site: &Arc<Site>, headers: &HeaderMap) -> Result<Option<String>, Refusal> {
    let Some(session) = of_cookie(site, headers) else { return Ok(None) };
    site.blocking(move |site| Ok(site.store.lock().owner_of_session(&session)?)).await
}

/// The entrant who has sent a form of ours.
pub async fn sender(site: &Arc<Site>, headers: &HeaderMap) -> Result<String, Refusal> {
    require_origin(headers)?;
    visitor(site, headers).await?.ok_or_else(Refusal::unauthorized)
}

/// Other origins were refused before. A form that names none could come from anywhere.
pub fn require_origin(headers: &HeaderMap) -> Result<(), Refusal> {
    let message = "The browser did not say which page this came from. Send it from the site's own.";
    headers.get(ORIGIN).map(drop).ok_or_else(|| Refusal::new(StatusCode::FORBIDDEN, message))
}

pub fn of_cookie(site: &Site, headers: &HeaderMap) -> Option<Token> {
    let lists = headers.get_all(COOKIE).iter().map(|it| String::from_utf8_lossy(it.as_bytes()));
    let start = format!("{}=", site.cookie_name);
    lists.into_iter().find_map(|list| {
        list.split(';').find_map(|cookie| cookie.trim().strip_prefix(&start)).map(Token::presented)
    })
}

/// The cookie for a `session`, or with none, the one that ends it. It has no `Path`, so the browser
/// keeps it to the folder of the form's address, which is the site's.
pub fn cookie(site: &Site, headers: &HeaderMap, session: Option<&Token>) -> String {
    let (value, age) = session.map_or(("", 0), |session| (session.reveal(), SESSION_SECONDS));
    let has_tls = headers.get(ORIGIN).is_some_and(|it| it.as_bytes().starts_with(b"https:"));
    let secure = if has_tls { "; Secure" } else { "" };
    format!("{}={value}; Max-Age={age}; HttpOnly; SameSite=Lax{secure}", site.cookie_name)
}
