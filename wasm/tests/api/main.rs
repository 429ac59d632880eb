//! What the workers call, without a browser.

mod client;
mod logs;
mod rooms;
