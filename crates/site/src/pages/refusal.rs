//! A refusal, for a browser.

use arena_competition::publish;
use axum::http::StatusCode;
use maud::html;

use super::frame::Frame;
use crate::refusal::Refusal;

pub fn refusal(frame: Frame<'_>, Refusal { status, message, .. }: &Refusal) -> String {
    let (title, address, label) = match *status {
        StatusCode::NOT_FOUND => ("Not found", "./", "Go to the standings"),
        StatusCode::UNAUTHORIZED => ("Not signed in", "me", "Sign in"),
        _ => ("That did not work", "me", "Go to your entry"),
    };
    let main = html! {
        section.narrow {
            p role="alert" { (publish::message(message)) }
            p { a.button href={ (frame.root) (address) } { (label) } }
        }
    };
    frame.page("", title, html! {}, main)
}
