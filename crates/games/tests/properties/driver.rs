//! Plays games in a `Session`, with functions for bots.

use arena_games::battleship::{
    Battleship, BattleshipReplay, Header, InputParser, LayoutGenerator, Request, SeatView, Volley,
};
use arena_games::{
    Game, GameNumber, GameSetup, Limits, LogReader, OnFault, Participant, Presence, QuestionKind,
    Reply, ReplyOutcome, Rng, Seat,
};
use arena_text::FileError;

/// A question, with all that is known when it is put.
pub struct Asked<'a> {
    pub seat: Seat,
    pub kind: QuestionKind,
    /// `None` before its briefing.
    pub view: Option<&'a SeatView>,
    /// The number after the last `fire`.
    pub shots: usize,
    pub sent: &'a str,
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
    pub sent: Vec<String>,
}

pub fn play(
    generator: &LayoutGenerator,
    (seats, on_fault, seed): (usize, OnFault, u64),
    mut bot: impl FnMut(&Asked<'_>) -> Answer,
) -> Record {
    let game = Battleship(generator.clone());
    let mut session = game.start(&GameSetup {
        serial: 1,
        seed,
        number: GameNumber::ONLY,
        limits: Limits { on_fault, ..Limits::default() },
        participants: vec![
            Participant { name: "a bot", command: "bot", presence: Presence::New };
            seats
        ],
        is_logged: true,
    });
    let mut parsers: Vec<_> = (0..seats).map(|_| InputParser::default()).collect();
    let mut sent = vec![String::new(); seats];
    'game: while let Some(question) = session.next_question() {
        let (seat, kind) = (question.seat, question.kind);
        let news = std::mem::take(session.outbox(seat));
        let mut shots = 0;
        for line in news.lines() {
            if let Some(Request::Fire(_, count)) = parsers[seat].read_line(line).unwrap() {
                shots = count;
            }
        }
        sent[seat] += &news;
        loop {
            let (view, sent, log) = (parsers[seat].view(), &sent[seat], &*session.log());
            let answer = bot(&Asked { seat, kind, view, shots, sent, log });
            let reply = match &answer {
                Answer::Line(bytes) => Reply::Line(bytes),
                Answer::Timeout => Reply::Timeout,
                Answer::Exit => Reply::Ended,
                Answer::Stop => break 'game,
            };
            if matches!(session.receive(seat, reply), ReplyOutcome::Answer | ReplyOutcome::Fault(_))
            {
                break;
            }
        }
    }
    Seat::all(seats).for_each(|seat| sent[seat] += session.outbox(seat));
    Record { log: session.log().clone(), sent }
}

/// A legal answer, with shots at any living opponent.
pub fn legal(asked: &Asked<'_>, rng: &mut Rng) -> Answer {
    match (asked.kind, asked.view) {
        (QuestionKind::Move, Some(view)) => {
            let target = *rng.pick(&view.opponents).unwrap();
            let mut cells: Vec<_> = view.observations[target].open().iter().collect();
            rng.shuffle(&mut cells);
            cells.truncate(asked.shots);
            let is_named = target != view.opponents[0] || rng.below(2) == 0;
            Answer::line(Volley { target: is_named.then_some(target), cells })
        }
        (QuestionKind::Greeting, _) => Answer::line("ready"),
        _ => Answer::line("random"),
    }
}

/// Mostly legal answers, among notes, heat and every kind of fault.
pub fn erratic(asked: &Asked<'_>, rng: &mut Rng) -> Answer {
    let area = asked.view.map_or(1, |view| view.map.size.area());
    match rng.below(100) {
        0 => Answer::Timeout,
        1 => Answer::Exit,
        2..=4 => Answer::line(rng.pick(&["what?", "A1", "Z9", "p1: A1", "p3: B2"]).unwrap()),
        5..=9 => Answer::line("# hm\u{1b}"),
        10..=14 => Answer::line(format!("heat{}", " 0.5".repeat(area))),
        _ => legal(asked, rng),
    }
}

/// The first game of `log` as far as it is legal, and whether that is to its end.
pub fn replay(log: &[u8]) -> Result<(BattleshipReplay, Result<(), FileError>), FileError> {
    let mut stream = LogReader::new(log);
    let title = stream.seek_game(1)?;
    let mut game = BattleshipReplay::new(&Header::read(&mut stream, &title)?);
    let ending = std::iter::from_fn(|| stream.next_entry(&mut game).transpose())
        .try_for_each(|e| e.map(drop));
    Ok((game, ending))
}
