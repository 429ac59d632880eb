//! All that a browser is ever sent of a room. A board's secrets leave only through [`board`].

use arena_games::battleship::{
    Board, Cell, Elimination, Map, Rule, Shape, Shot, ShotResult, Touching,
};
use arena_games::{QuestionKind, Seat};
use arena_render::battleship::{board_view_data, cell_numbers, heat_data, scaled_bot_heat};
use serde_json::{Value, json};
use web_time::Instant;

use crate::chair::Chair;
use crate::config::RoomConfig;
use crate::game::{RoomGame, Side};
use crate::member::Member;
use crate::state::{DEFAULT_BOT, Room};

/// The shots of this many turns are sent. Turns that one seat has in a row count as one.
const LATEST_TURNS: usize = 6;

impl Room {
    /// Sends each member what they may see, if that has changed.
    pub fn broadcast(&mut self) {
        self.end_stale_looks();
        self.start_clocks();
        if !self.is_unattended() {
            self.last_action = Instant::now();
        }
        for index in 0..self.members.len() {
            let snapshot = snapshot(self, &self.members[index]).to_string();
            self.members[index].show(snapshot);
        }
    }
}

impl RoomGame {
    /// As much of a finished game as the page of the member with this `token` needs for its record.
    pub(crate) fn outcome(&self, id: &str, token: &str, config: &RoomConfig) -> Value {
        let side = |Side { name, chair, .. }: &Side| {
            json!({
                "name": name,
                "level": chair.level(config),
                "is_own": chair.belongs_to(token),
                "is_bot": matches!(chair, Chair::Bot(_)),
            })
        };
        json!({
            "number": self.number,
            "id": id,
            "viewer": self.seats_of(token).next().map(Seat::index),
            "winner": self.state().result().and_then(|result| result.winner).map(Seat::index),
            "sides": Vec::from_iter(self.sides.iter().map(side)),
        })
    }
}

fn snapshot(room: &Room, member: &Member) -> Value {
    let chair = |chair: &Chair| {
        let bot = if let Chair::Bot(index) = chair { Some(index) } else { None };
        json!({"name": chair.name(&room.config), "bot": bot, "is_own": chair.belongs_to(&member.token), "is_away": is_away(room, chair)})
    };
    let is_hosts =
        |chair: &Chair| room.members.first().is_some_and(|host| chair.belongs_to(&host.token));
    // A newcomer waits in the lobby while the others look at their result.
    let game = room.game.as_ref().filter(|game| game.number > member.games_missed);
    json!({
        "type": "room",
        "name": room.name,
        "mode": room.mode,
        "is_host": room.check_host(&member.token).is_ok(),
        "chairs": Vec::from_iter(room.chairs.iter().map(chair)),
        "host_chair": room.chairs.iter().position(is_hosts),
        "default_bot": DEFAULT_BOT,
        "map_name": room.settings.map,
        "has_sheep": room.settings.has_sheep(),
        "habits": room.options,
        "map": map(room.generator.map()),
        "game": game.map(|game| game_data(room, game, member)),
        "last_outcome": member.last_outcome,
        "last_log": room.last_log.as_ref().filter(|_| room.games_started > member.games_missed),
    })
}

fn is_away(room: &Room, chair: &Chair) -> bool {
    room.members.iter().any(|member| chair.belongs_to(&member.token) && member.absence().is_some())
}

fn map(map: &Map) -> Value {
    let turn = |shape: &Shape| {
        Vec::from_iter(shape.cells().iter().map(|cell| [cell.row(), cell.column()]))
    };
    let fleet = map.fleet.ships().iter().map(|ship| {
        let turns = Vec::from_iter(ship.shape.rotations().iter().map(turn));
        json!({"name": ship.name, "length": ship.shape.length(), "shape": ship.shape.to_string(), "turns": turns})
    });
    let rule = |rule: Rule| {
        rule.to_string().split_once(' ').map(|(name, value)| (name.to_owned(), json!(value)))
    };
    json!({
        "rows": map.size.rows(),
        "columns": map.size.columns(),
        "land": cell_numbers(map.size, map.land),
        "fleet": Vec::from_iter(fleet),
        "rules": serde_json::Map::from_iter(map.rules.all().into_iter().filter_map(rule)),
        "halo": halo(map.rules.touching),
    })
}

/// The steps from a ship's cell to those that it keeps other ships out of, so that the page can
/// show an illegal spot without knowing the rule.
fn halo(touching: Touching) -> Vec<[isize; 2]> {
    let middle = Cell::new(1, 1);
    let zone = touching.zone(&middle.into_iter().collect());
    zone.iter().map(|cell| [cell.row() as isize - 1, cell.column() as isize - 1]).collect()
}

fn game_data(room: &Room, game: &RoomGame, member: &Member) -> Value {
    let state = game.state();
    let viewer = viewer(game, member);
    // With nobody to keep them from, there are no secrets.
    let is_open =
        game.is_over() || game.sides.iter().all(|side| matches!(side.chair, Chair::Bot(_)));
    let side = |seat: Seat| {
        let side = &game.sides[seat];
        let hits = game.shots.iter().filter(|shot| shot.shooter == seat && shot.outcome.is_hit());
        let left = |deadline: Instant| (deadline - Instant::now()).as_secs_f64().ceil();
        json!({
            "name": side.name,
            "level": side.chair.level(&room.config),
            "is_own": side.chair.belongs_to(&member.token),
            "is_bot": matches!(side.chair, Chair::Bot(_)),
            "is_away": is_away(room, &side.chair),
            "has_left": side.has_left,
            "asked": side.asked.map(|asked| if asked.kind == QuestionKind::Move { "fire" } else { "place" }),
            "seconds": side.asked.and_then(|asked| asked.deadline).map(left),
            "out": state.elimination(seat).map(|exit| if exit == Elimination::Sunk { "sunk" } else { "forfeited" }),
            "lapses": side.timeouts,
            "fault": side.fault.as_ref().filter(|_| matches!(state.elimination(seat), Some(Elimination::Forfeit(_)))),
            "rank": state.rank(seat),
            "shots": state.fired(seat),
            "hits": hits.count(),
            "note": side.note.as_ref().filter(|_| is_open),
            "board": board(game, seat, is_open || viewer == Some(seat), is_open),
        })
    };
    let turns = game.shots.chunk_by(|one, next| one.shooter == next.shooter);
    let skipped = game.shots.len() - turns.rev().take(LATEST_TURNS).map(<[_]>::len).sum::<usize>();
    let latest = game.shots[skipped..]
        .iter()
        .map(|fired| shot(game, fired, is_open || viewer == Some(fired.target)));
    json!({
        "number": game.number,
        "viewer": viewer.map(Seat::index),
        "sides": Vec::from_iter(state.seats().map(side)),
        "turn": state.turn().map(|turn| json!({"seat": turn.seat.index(), "shots": turn.shots})),
        "fired": game.shots.len(),
        "latest": Vec::from_iter(latest),
        "winner": state.result().and_then(|result| result.winner).map(Seat::index),
        "id": game.ending.as_ref().and_then(|ending| ending.as_ref().ok()),
        "failure": game.ending.as_ref().and_then(|ending| ending.as_ref().err()),
    })
}

/// The seat whose secrets a member may see. At a shared screen that is the one that has asked to,
/// and only until another there has something to do.
fn viewer(game: &RoomGame, member: &Member) -> Option<Seat> {
    match Vec::from_iter(game.seats_of(&member.token))[..] {
        [only] => Some(only),
        _ => member.looks_at.filter(|&seat| game.sides[seat].asked.is_some()),
    }
}

fn board(game: &RoomGame, seat: Seat, shows_ships: bool, shows_thinking: bool) -> Value {
    let (map, side) = (game.generator.map(), &game.sides[seat]);
    let waiting = side.fleet.clone().map(|fleet| Board::new(map, fleet));
    let board = game.state().board(seat).or(waiting.as_ref());
    let thinking = side.bot_heat.as_ref().zip(board).filter(|_| shows_thinking);
    json!({
        "told": board_view_data(map, board, false),
        "truth": shows_ships.then(|| board_view_data(map, board, true)),
        "thinking": thinking.map(|(bot_heat, board)| heat_data(map.size, &scaled_bot_heat(map, board.opponent_view(), bot_heat), board.opponent_view().open())),
    })
}

fn shot(game: &RoomGame, shot: &Shot, is_told_all: bool) -> Value {
    let map = game.generator.map();
    let told = game
        .state()
        .board(shot.target)
        .and_then(|board| board.opponent_view().result_at(shot.cell));
    let seen = if is_told_all { Some(&shot.outcome) } else { told };
    let (outcome, ship) = seen.unwrap_or(&ShotResult::Miss).word_and_ship();
    json!({
        "seat": shot.shooter.index(),
        "target": shot.target.index(),
        "cell": map.size.index(shot.cell),
        "outcome": outcome,
        "ship": ship.map(|ship| &map.fleet[ship].name),
    })
}
