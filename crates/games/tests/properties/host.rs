//! Plays games on a `Table`, with functions for bots.

use arena_games::battleship::{Battleship, Cue, Dealer, Header, Listener, Replay, View, Volley};
use arena_games::chance::Chance;
use arena_games::fault::OnFault;
use arena_games::lines::FileError;
use arena_games::log::Stream;
use arena_games::seat::Seat;
use arena_games::table::{Entrant, Game, GameNumber, Heard, QuestionKind, Reply, Setup, Terms};

/// A question, with all that is known when it is put.
pub struct Asked<'a> {
    pub seat: Seat,
    pub kind: QuestionKind,
    /// `None` before its briefing.
    pub view: Option<&'a View>,
    /// The number after the last `fire`.
    pub shots: usize,
    pub mail: &'a str,
    pub log: &'a str,
}

pub enum Answer {
    Line(Vec<u8>),
    Timeout,
    Exit,
    /// Leave the game unfinished.
    Stop,
}

impl Answer {
    pub fn line(text: impl ToString) -> Self {
        Self::Line(text.to_string().into_bytes())
    }
}

pub struct Record {
    pub log: String,
    /// For each seat, all that it was sent.
    pub mail: Vec<String>,
}

pub fn play(
    dealer: &Dealer,
    (seats, on_fault, seed): (usize, OnFault, u64),
    mut bot: impl FnMut(&Asked<'_>) -> Answer,
) -> Record {
    let game = Battleship::new(dealer.clone());
    let mut table = game.open(&Setup {
        serial: 1,
        seed,
        number: GameNumber::ONLY,
        terms: Terms { on_fault, ..Terms::default() },
        entrants: vec![Entrant { name: "a bot", command: "bot", greeted: None }; seats],
        logged: true,
    });
    let mut listeners: Vec<_> = (0..seats).map(|_| Listener::default()).collect();
    let mut mail = vec![String::new(); seats];
    'game: while let Some(question) = table.next_question() {
        let (seat, kind) = (question.seat, question.kind);
        let news = std::mem::take(table.mail(seat));
        let mut shots = 0;
        for line in news.lines() {
            if let Some(Cue::Fire(_, count)) = listeners[seat].hear(line).unwrap() {
                shots = count;
            }
        }
        mail[seat] += &news;
        loop {
            let (view, mail, log) = (listeners[seat].view(), &mail[seat], &*table.log());
            let answer = bot(&Asked { seat, kind, view, shots, mail, log });
            let reply = match &answer {
                Answer::Line(bytes) => Reply::Line(bytes),
                Answer::Timeout => Reply::Timeout,
                Answer::Exit => Reply::Ended,
                Answer::Stop => break 'game,
            };
            if matches!(table.hear(seat, reply), Heard::Answer | Heard::Fault(_)) {
                break;
            }
        }
    }
    Seat::all(seats).for_each(|seat| mail[seat] += table.mail(seat));
    Record { log: table.log().clone(), mail }
}

/// A legal answer, with shots at any living opponent.
pub fn legal(asked: &Asked<'_>, chance: &mut Chance) -> Answer {
    match (asked.kind, asked.view) {
        (QuestionKind::Move, Some(view)) => {
            let target = *chance.pick(&view.opponents).unwrap();
            let mut cells: Vec<_> = view.charts[target].open().iter().collect();
            chance.shuffle(&mut cells);
            cells.truncate(asked.shots);
            let is_named = target != view.opponents[0] || chance.below(2) == 0;
            Answer::line(Volley { target: is_named.then_some(target), cells })
        }
        (QuestionKind::Greeting, _) => Answer::line("ready"),
        _ => Answer::line("random"),
    }
}

/// Mostly legal answers, among notes, heat and every kind of fault.
pub fn erratic(asked: &Asked<'_>, chance: &mut Chance) -> Answer {
    let area = asked.view.map_or(1, |view| view.map.size.area());
    match chance.below(100) {
        0 => Answer::Timeout,
        1 => Answer::Exit,
        2..=4 => Answer::line(chance.pick(&["what?", "A1", "Z9", "p1: A1", "p3: B2"]).unwrap()),
        5..=9 => Answer::line("# hm\u{1b}"),
        10..=14 => Answer::line(format!("heat{}", " 0.5".repeat(area))),
        _ => legal(asked, chance),
    }
}

/// The first game of `log` as far as it is legal, and whether that is to its end.
pub fn replay(log: &[u8]) -> Result<(Replay, Result<(), FileError>), FileError> {
    let mut stream = Stream::new(log);
    let title = stream.seek_game(1)?;
    let mut game = Replay::new(&Header::read(&mut stream, &title)?);
    let ending = std::iter::from_fn(|| stream.next_entry(&mut game).transpose())
        .try_for_each(|e| e.map(drop));
    Ok((game, ending))
}
