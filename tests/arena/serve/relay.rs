//! A proxy between a browser and the server, which delays what passes or cuts it off.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;

use parking_lot::{Condvar, Mutex};

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    ToServer,
    ToBrowser,
}

#[derive(Default)]
struct Link {
    /// The server's address, or `None` while the link is cut.
    server: Option<String>,
    delayed: Option<Direction>,
    streams: Vec<TcpStream>,
}

#[derive(Clone)]
pub struct Relay {
    pub url: String,
    shared: Arc<(Mutex<Link>, Condvar)>,
}

impl Relay {
    pub fn to(server: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/", listener.local_addr().unwrap());
        let relay = Self { url, shared: Arc::default() };
        relay.connect(server);
        let own = relay.clone();
        thread::spawn(move || listener.incoming().flatten().for_each(|stream| own.accept(stream)));
        relay
    }

    /// Nothing passes that way until [`Self::release`].
    pub fn delay(&self, direction: Direction) {
        self.change(|link| link.delayed = Some(direction));
    }

    pub fn release(&self) {
        self.change(|link| link.delayed = None);
    }

    /// Closes every connection, and loses what was delayed. New ones are closed until [`Self::connect`].
    pub fn cut(&self) {
        self.change(|link| {
            link.streams.iter().for_each(|stream| _ = stream.shutdown(Shutdown::Both));
            *link = Link::default();
        });
    }

    pub fn connect(&self, server: &str) {
        self.change(|link| link.server = Some(server.to_owned()));
    }

    fn change(&self, change: impl FnOnce(&mut Link)) {
        let (link, changed) = &*self.shared;
        change(&mut link.lock());
        changed.notify_all();
    }

    fn accept(&self, browser: TcpStream) {
        self.change(|link| {
            let Some(Ok(server)) = link.server.as_ref().map(TcpStream::connect) else { return };
            for (from, to, direction) in [
                (&browser, &server, Direction::ToServer),
                (&server, &browser, Direction::ToBrowser),
            ] {
                let (relay, ends) = (self.clone(), [from, to].map(|end| end.try_clone().unwrap()));
                thread::spawn(move || relay.pass(ends, direction));
            }
            link.streams.extend([browser, server]);
        });
    }

    fn pass(&self, [mut from, mut to]: [TcpStream; 2], direction: Direction) {
        let (link, changed) = &*self.shared;
        let mut buffer = [0; 8192];
        _ = to.set_nodelay(true);
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            changed.wait_while(&mut link.lock(), |link| link.delayed == Some(direction));
            if to.write_all(&buffer[..length]).is_err() {
                break;
            }
        }
        _ = to.shutdown(Shutdown::Write);
    }
}
