//! What every route is given.

use std::sync::Arc;

use arena_http::Origins;

use crate::pages::Frame;
use crate::site::Site;

pub const HTML: &str = "text/html; charset=utf-8";

#[derive(Clone)]
pub struct Context {
    pub site: Arc<Site>,
    pub origins: Arc<Origins>,
    /// How many entrants may be sending a file at once.
    pub max_uploading: usize,
}

impl Context {
    /// Has `page` make one, from which `root` leads to the front page.
    pub fn frame<T>(&self, root: &str, page: impl FnOnce(Frame<'_>) -> T) -> T {
        let snapshot = self.site.snapshots.latest();
        page(Frame { standings: &snapshot.standings, deadline: self.site.deadline(), root })
    }
}
