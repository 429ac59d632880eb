//! A game as one seat knows it, built from the lines that it was sent.

use std::sync::Arc;

use arena_text::syntax::parse_line;

use super::board::Board;
use super::layout::Layout;
use super::map::{Map, MapDraft};
use super::message::Message;
use super::observation::Observation;
use super::placements::Placements;
use crate::rng::{Purpose, Rng};
use crate::seat::Seat;
use crate::setup::GameNumber;

/// All that one seat knows of a game.
#[derive(Debug)]
pub struct SeatView {
    /// The game's position in a set against the same opponents.
    pub number: GameNumber,
    pub seat: Seat,
    pub seed: u64,
    pub map: Map,
    /// Every way to place each ship on the map.
    pub placements: Arc<Placements>,
    /// Its own board, once its fleet has been accepted.
    pub own: Option<Board>,
    /// What it was told of each seat's board.
    pub observations: Vec<Observation>,
    /// The opponents that are still in the game, in turn order. The first is the default target.
    pub opponents: Vec<Seat>,
    /// The opponents' fleets, after the game.
    pub revealed: Vec<(Seat, Layout)>,
}

/// A line that a bot must act on.
#[derive(Clone, Copy, Debug)]
pub enum Request<'a> {
    Hello,
    Place(&'a SeatView),
    /// Fire this many shots.
    Fire(&'a SeatView, usize),
    End(&'a SeatView),
}

/// Parses the referee's lines for a bot.
#[derive(Debug, Default)]
pub struct InputParser {
    header: GameHeader,
    view: Option<SeatView>,
}

/// The lines of a game before `place`.
#[derive(Debug, Default)]
struct GameHeader {
    number: Option<GameNumber>,
    seat: Option<(Seat, usize)>,
    seed: u64,
    map: MapDraft,
}

impl SeatView {
    /// The player's random numbers, from its seed.
    pub fn rng(&self) -> Rng {
        Rng::new(self.seed, Purpose::Player)
    }
}

impl InputParser {
    pub fn read_line(&mut self, line: &str) -> Result<Option<Request<'_>>, String> {
        let fleet = &self.header.map.fleet;
        let message = parse_line(line, |input| Message::parse_if_known(fleet, input));
        let Some(message) = message.map_err(|error| error.message)? else { return Ok(None) };
        match message {
            Message::Hello => return Ok(Some(Request::Hello)),
            Message::Game(number) => {
                self.header = GameHeader { number: Some(number), ..GameHeader::default() };
            }
            Message::Seat(seat, count) => self.header.seat = Some((seat, count)),
            Message::Seed(seed) => self.header.seed = seed,
            Message::Map(line) => self.header.map.add(line).map_err(|error| error.to_string())?,
            Message::Place => return Ok(Some(Request::Place(self.start()?))),
            Message::Fire(count) => {
                let view = self.view.as_ref().ok_or("`fire` comes before `place`")?;
                return Ok(Some(Request::Fire(view, count)));
            }
            Message::End => return Ok(self.view.as_ref().map(Request::End)),
            event => {
                if let Some(view) = &mut self.view {
                    record(view, event)?;
                }
            }
        }
        Ok(None)
    }

    /// `None` until the first `place`.
    pub fn view(&self) -> Option<&SeatView> {
        self.view.as_ref()
    }

    fn start(&mut self) -> Result<&SeatView, String> {
        let GameHeader { number, seat, seed, map } = &self.header;
        let (seat, seats) = seat.filter(|(seat, seats)| seat.index() < *seats).ok_or("no seat")?;
        let map = map.clone().finish().map_err(|error| error.to_string())?;
        let placements = match self.view.take() {
            Some(last) if last.map == map => last.placements,
            _ => Arc::new(Placements::new(&map)),
        };
        Ok(self.view.insert(SeatView {
            number: number.unwrap_or(GameNumber::ONLY),
            seat,
            seed: *seed,
            placements,
            own: None,
            observations: vec![Observation::new(&map); seats],
            opponents: seat.others(seats).collect(),
            revealed: Vec::new(),
            map,
        }))
    }
}

fn record(view: &mut SeatView, event: Message) -> Result<(), String> {
    let layout = |hulls: &[_]| Layout::new(&view.map, hulls).map_err(|error| error.to_string());
    match event {
        Message::Placed(hulls) => view.own = Some(Board::new(&view.map, layout(&hulls)?)),
        Message::Reveal(seat, hulls) => view.revealed.push((seat, layout(&hulls)?)),
        Message::Out(seat) => view.opponents.retain(|&opponent| opponent != seat),
        Message::Shot(target, cell, result) => {
            view.observations.get_mut(target.index()).ok_or("no such seat")?.record(cell, result);
        }
        Message::Incoming(cell) => {
            view.own.as_mut().ok_or("`incoming` comes before `placed`")?.take_shot(cell);
        }
        _ => {}
    }
    Ok(())
}
