//! Runs a [`Player`] over the bot protocol.

use arena_games::battleship::{InputParser, Request};
use arena_games::{Purpose, Rng};
use arena_text::push_line;

use super::player::Player;
use crate::local_player::LocalPlayer;

pub fn local_player(mut player: Box<dyn Player>) -> LocalPlayer {
    let mut parser = InputParser::default();
    let mut rng = Rng::new(0, Purpose::Player);
    LocalPlayer::new(move |line, answer| {
        match parser.read_line(line)? {
            None => {}
            Some(Request::Hello) => *answer += "ready keep brief\n",
            Some(Request::Place(view)) => {
                rng = view.rng();
                match player.place(view, &mut rng) {
                    Some(layout) => push_line!(answer, "{layout}"),
                    None => *answer += "random\n",
                }
            }
            Some(Request::Fire(view, count)) => {
                let chosen = player.fire(view, count, &mut rng);
                if let Some(heat) = chosen.heat {
                    push_line!(answer, "heat {heat}");
                }
                push_line!(answer, "{}", chosen.volley);
            }
            Some(Request::End(view)) => player.learn(view),
        }
        Ok(())
    })
}
