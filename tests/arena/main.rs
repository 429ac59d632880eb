//! The commands, tested from outside. One test program links much faster than many.

mod admiral;
mod analysis;
mod answers;
mod bad_calls;
mod bad_maps;
mod browser;
mod check;
mod escape;
mod faults;
mod filler;
mod formats;
mod full_screen;
mod human;
mod kits;
mod many_games;
mod maps;
mod messages;
#[cfg(target_os = "linux")]
mod misbehaviour;
mod players;
#[cfg(target_os = "linux")]
mod processes;
mod protocol_page;
mod replay_page;
#[cfg(target_os = "linux")]
mod sandbox;
mod scripted;
#[cfg(target_os = "linux")]
mod serving;
mod socket;
mod sprt;
mod support;
mod terminal;
mod tournaments;
mod verify;
mod views;
mod visualizer;
mod wire;
