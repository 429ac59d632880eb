//! What both web servers must do: outlast silent connections, and work behind a proxy.

mod connections;
mod proxies;
