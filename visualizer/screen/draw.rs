//! Puts a scene on a screen of any size, between a title and a status line.

use arena_render::{Row, Scene, ScreenSize, TextStyle};
use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::palette;
use super::playback::Playback;
use crate::log_index::LogIndex;

/// The title, the legend, the status and the keys.
const FRAME_ROWS: usize = 4;

pub fn draw(frame: &mut Frame<'_>, playback: &mut Playback, log: &LogIndex) {
    let ScreenSize { width, height } = screen_size(frame);
    let inside = ScreenSize { width, height: height.saturating_sub(FRAME_ROWS) };
    let scene = playback.game.replay.scene(playback.at(), playback.view, inside);
    let mut status = status(playback, &scene).wrapped(width, 0);
    status.truncate(3);
    let height = (inside.height + 1).saturating_sub(status.len());

    let Scene { title, boards, focus, legend, latest, earlier, .. } = scene;
    let mut body = boards.0;
    // Boards that are too high scroll by themselves, so that the last move stays in sight below.
    let pinned = if body.len() >= height { latest.len().min(2).min(height / 3) } else { 0 };
    let mut below = latest[..pinned].to_vec();
    if pinned == 0 {
        body.extend((body.len() + latest.len() + 2 < height).then(Row::default));
        body.extend(latest);
    }
    let height = height - pinned;
    let hidden = body.len().saturating_sub(height);
    if let Some(focus) = focus
        && std::mem::take(&mut playback.scrolls_to_move)
    {
        playback.scroll =
            playback.scroll.max((focus + 2).saturating_sub(height)).min(focus.saturating_sub(2));
    }
    playback.scroll = playback.scroll.min(hidden);
    let filling = earlier.into_iter().flatten().map(faded).chain(std::iter::repeat(Row::default()));

    let mut rows = vec![heading(playback, log).joined(title), legend];
    rows.extend(body.into_iter().skip(playback.scroll).chain(filling).take(height));
    rows.append(&mut below);
    rows.extend(status);
    rows.push(keys(playback, hidden > 0));
    paint(frame, rows);
}

/// The cells that rows can be painted on.
pub fn screen_size(frame: &Frame<'_>) -> ScreenSize {
    ScreenSize { width: area(frame).width.into(), height: area(frame).height.into() }
}

pub fn paint(frame: &mut Frame<'_>, rows: Vec<Row>) {
    let width = screen_size(frame).width;
    let line = |row: Row| {
        let spans = row.clipped(width).0.into_iter();
        Line::from_iter(spans.map(|span| Span::styled(span.text, palette::to_ratatui(span.style))))
    };
    frame.render_widget(Paragraph::new(Vec::from_iter(rows.into_iter().map(line))), area(frame));
}

fn area(frame: &Frame<'_>) -> Rect {
    frame.area().inner(Margin::new(1, 0))
}

fn faded(mut row: Row) -> Row {
    for span in row.0.iter_mut().filter(|span| span.style != TextStyle::Alarm) {
        span.style = TextStyle::Faint;
    }
    row
}

/// The game's number, and whose view is shown.
fn heading(playback: &Playback, log: &LogIndex) -> Row {
    let mut row = Row::default();
    let contents = log.contents();
    if let games @ 2.. = contents.games.len() {
        let more = if contents.outcome.is_none() { "+" } else { "" };
        row = row
            .then(format!("Game {} of {games}{more}  ", playback.game.index + 1), TextStyle::Plain);
    }
    match playback.view.seat {
        Some(seat) => row.then(format!("As {seat} sees it  "), TextStyle::Seat(seat)),
        None => row,
    }
}

/// The move number and the playback state, or at the end the result or the log's error.
fn status(playback: &Playback, scene: &Scene) -> Row {
    let game = &playback.game;
    let more = if game.is_live() { "+" } else { "" };
    let word = game.replay.game_info().move_word;
    let mut count = format!("{word} {} of {}{more}  ", playback.at(), playback.moves());
    count[..1].make_ascii_uppercase();
    let damage = if playback.is_at_end() { game.damage() } else { None };
    let (state, style) = match (&playback.notice, damage, &scene.summary) {
        (Some(notice), ..) => (notice.clone(), TextStyle::Strong),
        (_, Some(damage), _) => (damage.headline(), TextStyle::Alarm),
        (.., Some(summary)) => (summary.clone(), TextStyle::Strong),
        _ if playback.is_paused => ("paused".to_owned(), TextStyle::Faint),
        _ if playback.is_at_end() => ("waiting for the next move".to_owned(), TextStyle::Faint),
        _ => (format!("playing {} a second", playback.moves_a_second()), TextStyle::Faint),
    };
    Row::plain(count).then(state, style)
}

fn keys(playback: &Playback, can_scroll: bool) -> Row {
    let has_secrets = playback.game.replay.game_info().has_secrets;
    let keys = [
        ("?", "keys", true),
        ("q", "quit", true),
        ("↑↓", "scroll", can_scroll),
        ("space", "play", true),
        ("←→", "step", true),
        ("h", "heat", true),
        ("v", "view", has_secrets),
        ("a", "analysis", has_secrets && !can_scroll),
        ("g", "games", true),
    ];
    let offered = keys.into_iter().filter(|&(.., is_offered)| is_offered);
    offered.fold(Row::default(), |row, (key, does, _)| {
        row.then(key, TextStyle::Plain).then(format!(" {does}  "), TextStyle::Faint)
    })
}
