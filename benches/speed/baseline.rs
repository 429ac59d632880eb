//! The baseline, a bare exchange: for each question one write, one poll and one read, of bytes that
//! the referee once sent to the same bots. No rules, no clock, no standard error.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, mem};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{read, write};

/// Replays the set in `transcripts` this many times, and returns the moves a second. Starting
/// and ending the bots is not timed, though the referee's figure includes that.
pub fn run(transcripts: &Path, sets: u64) -> f64 {
    let questions = questions(transcripts);
    let moves = questions.iter().filter(|(_, text)| text.ends_with("fire 1\n")).count();
    let mut elapsed = Duration::ZERO;
    for _ in 0..sets {
        let bots = [start_bot(), start_bot()];
        let started = Instant::now();
        questions.iter().for_each(|(bot, text)| exchange(&bots[*bot], text));
        elapsed += started.elapsed();
        for mut bot in bots {
            bot.wait().unwrap();
        }
    }
    (moves as u64 * sets) as f64 / elapsed.as_secs_f64()
}

fn start_bot() -> Child {
    let mut command = Command::new(env::current_exe().unwrap());
    let bot = command.arg("as-bot").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    exchange(&bot, "hello battleship 1\n");
    bot
}

fn exchange(bot: &Child, text: &str) {
    let (input, output) = (bot.stdin.as_ref().unwrap(), bot.stdout.as_ref().unwrap());
    write(input, text.as_bytes()).unwrap();
    let limit = Timespec { tv_sec: 2, tv_nsec: 0 };
    assert_eq!(poll(&mut [PollFd::new(output, PollFlags::IN)], Some(&limit)), Ok(1));
    assert!(read(output, &mut [0; 64]).unwrap() > 0);
}

/// Each write of a set of 100 games, in order, with the bot that it went to.
fn questions(transcripts: &Path) -> Vec<(usize, String)> {
    let mut unsent = [String::new(), String::new()];
    let mut questions = Vec::new();
    for game in 0..100 {
        let mut turns = Vec::new();
        for seat in 0..2 {
            let bot = (game + seat) % 2;
            let file = transcripts.join(format!("game-{}.p{}.stdin", game + 1, seat + 1));
            let mut turn = 0;
            for line in fs::read_to_string(file).unwrap().split_inclusive('\n').skip(1) {
                unsent[bot] += line;
                if matches!(line, "place\n" | "fire 1\n") {
                    turns.push((turn, bot, mem::take(&mut unsent[bot])));
                    turn += 1;
                }
            }
        }
        turns.sort_by_key(|&(turn, ..)| turn);
        questions.extend(turns.into_iter().map(|(_, bot, text)| (bot, text)));
    }
    questions
}
