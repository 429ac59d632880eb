//! What wakes the drawing loop.

use std::sync::mpsc::Sender;
use std::{io, thread};

use ratatui::crossterm::event::{self, KeyEvent, KeyEventKind};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;

pub enum Event {
    Key(KeyEvent),
    /// The picture is out of date.
    Changed,
    Signal(i32),
}

pub fn forward_signals(sender: Sender<Event>) -> io::Result<()> {
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP])?;
    thread::spawn(move || {
        signals.forever().try_for_each(|signal| sender.send(Event::Signal(signal))).ok()
    });
    Ok(())
}

/// The keys come from the terminal itself, as standard input may be the log.
pub fn forward_keys(sender: Sender<Event>) {
    thread::spawn(move || {
        while let Ok(read) = event::read() {
            let event = match read {
                event::Event::Key(key) if key.kind != KeyEventKind::Release => Event::Key(key),
                event::Event::Resize(..) => Event::Changed,
                _ => continue,
            };
            if sender.send(event).is_err() {
                return;
            }
        }
        let _ = sender.send(Event::Signal(SIGHUP));
    });
}
