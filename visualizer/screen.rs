//! The replay on a terminal's whole screen.
//!
//! Threads read the log, the keys and the signals, and work out heat. One loop alone draws.

mod draw;
mod game_list;
mod help;
mod palette;
mod playback;
mod projector;
mod student;
mod terminal;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{io, thread};

use arena_games::lines::cause;
use ratatui::crossterm::event::{self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;

use crate::Failure;
use crate::cli::Cli;
use crate::input::{Ending, Input};
use crate::shelf::Shelf;
use game_list::GameList;
use playback::Playback;
use projector::Projector;
use student::Student;
use terminal::FullScreen;

pub use terminal::is_possible;

/// How often the shelf is looked at, for as long as the stream goes on.
const GLANCE: Duration = Duration::from_millis(40);

enum Event {
    Key(KeyEvent),
    /// The picture is out of date.
    Changed,
    Signal(i32),
}

/// What covers the replay.
enum Cover {
    Help,
    Games(GameList),
}

pub fn show(input: Input, cli: &Cli) -> Ending {
    let is_recorded = input.is_recorded();
    let shelf = Shelf::fill(input, cli.game())?;
    // The screen is left alone until there is a game, so that an error of the referee's is seen.
    let projector = Projector::wait_for(shelf.clone(), cli.game() - 1)?;
    let (sender, events) = mpsc::channel();
    let mut session =
        Session { shelf, playback: Playback::new(projector, cli.at, cli.view()), cover: None };
    let signal = session
        .run(&events, sender)
        .map_err(|error| Failure::Work(format!("cannot use the terminal: {}", cause(&error))))?;
    if let Some(signal) = signal {
        return Err(Failure::Interrupted(signal));
    }
    let Session { shelf, playback: Playback { projector, .. }, .. } = session;
    while is_recorded && !projector.is_live() && shelf.catalogue().ending.is_none() {
        if let Ok(Event::Signal(signal)) = events.recv_timeout(GLANCE) {
            return Err(Failure::Interrupted(signal));
        }
    }
    shelf.catalogue().ending.take().unwrap_or(Ok(()))?;
    projector.verdict()?;
    let is_as_asked = projector.index + 1 == cli.game() && !projector.is_live();
    if is_as_asked { cli.check(&*projector.replay) } else { Ok(()) }
}

struct Session {
    shelf: Arc<Shelf>,
    playback: Playback,
    cover: Option<Cover>,
}

impl Session {
    /// Shows the games until the user quits, or until the signal that it returns.
    fn run(&mut self, events: &Receiver<Event>, sender: Sender<Event>) -> io::Result<Option<i32>> {
        forward_signals(sender.clone())?;
        let student = Student::start(sender.clone());
        let mut screen = FullScreen::enter()?;
        forward_keys(sender);
        let mut is_streaming = true;
        loop {
            if is_streaming && self.shelf.catalogue().ending.is_some() {
                is_streaming = false;
                // Whatever wrote the log has had its last word on this terminal.
                screen.repaint()?;
            }
            self.playback.update(self.cover.is_none());
            student.assign(&self.playback);
            screen.draw(|frame| match &mut self.cover {
                None => draw::draw(frame, &mut self.playback, &self.shelf),
                Some(Cover::Help) => help::draw(frame, self.playback.projector.replay.genre()),
                Some(Cover::Games(list)) => list.draw(frame, &self.shelf.catalogue()),
            })?;
            let step = self.playback.time_to_next_step().filter(|_| self.cover.is_none());
            let glance = (is_streaming || self.playback.projector.is_live()).then_some(GLANCE);
            let first = match step.into_iter().chain(glance).min() {
                Some(time) => events.recv_timeout(time),
                None => events.recv().map_err(RecvTimeoutError::from),
            };
            for event in first.into_iter().chain(events.try_iter()) {
                match event {
                    Event::Signal(SIGTSTP) => screen.suspend()?,
                    Event::Signal(signal) => return Ok(Some(signal)),
                    Event::Key(key) if is_ctrl(key, 'c') => return Ok(Some(SIGINT)),
                    Event::Key(key) if is_ctrl(key, 'z') => terminal::stop_job(),
                    Event::Key(key) if is_ctrl(key, 'l') => screen.repaint()?,
                    Event::Key(key) if key.code == KeyCode::Char('q') => return Ok(None),
                    Event::Key(key) if key.code == KeyCode::Esc && self.cover.is_none() => {
                        return Ok(None);
                    }
                    Event::Key(key) => self.press(key.code),
                    Event::Changed => {}
                }
            }
        }
    }

    fn press(&mut self, key: KeyCode) {
        match (&mut self.cover, key) {
            (Some(Cover::Help), _) | (Some(_), KeyCode::Esc | KeyCode::Char('g')) => {
                self.cover = None
            }
            (Some(Cover::Games(list)), KeyCode::Enter) => {
                self.playback.open(list.cursor);
                self.cover = None;
            }
            (_, KeyCode::Char('?')) => self.cover = Some(Cover::Help),
            (Some(Cover::Games(list)), _) => list.press(key, &self.shelf.catalogue().games),
            (None, KeyCode::Char('g')) => {
                self.cover = Some(Cover::Games(GameList::at(self.playback.projector.index)))
            }
            (None, _) => self.playback.press(key),
        }
    }
}

fn is_ctrl(key: KeyEvent, letter: char) -> bool {
    key.code == KeyCode::Char(letter) && key.modifiers.contains(KeyModifiers::CONTROL)
}

fn forward_signals(sender: Sender<Event>) -> io::Result<()> {
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP])?;
    thread::spawn(move || {
        signals.forever().try_for_each(|signal| sender.send(Event::Signal(signal))).ok()
    });
    Ok(())
}

/// The keys come from the terminal itself, as standard input may be the log.
fn forward_keys(sender: Sender<Event>) {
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
