//! Serves the browser game until it is cancelled.

use std::sync::Arc;
use std::time::Duration;

use arena_http::{Listener, Origins, PublicUrl};
use arena_runner::{Failure, Result};

use crate::config::ServerConfig;
use crate::rooms::Rooms;
use crate::routes;

/// `proxies` are the other addresses at which the page is served.
pub fn serve(listener: Listener, config: ServerConfig, proxies: &[PublicUrl]) -> Result<()> {
    let rooms = Arc::new(Rooms::new(config));
    let origins = Origins::new(listener.address.ip(), proxies);
    let _serving = listener.serve(routes::router(rooms.clone(), origins));
    while !rooms.server.run.cancel.is_cancelled() {
        rooms.close_idle();
        std::thread::sleep(Duration::from_millis(200));
    }
    Err(Failure::Cancelled)
}
