//! The commands, tested from outside. One test program links much faster than many.

mod admiral;
mod answers;
mod bad_maps;
mod bench;
mod check;
#[cfg(target_os = "linux")]
mod entries;
mod error_bars;
mod escape;
mod faults;
mod filler;
mod hints;
mod human;
mod improving;
#[cfg(target_os = "linux")]
mod league;
mod maps;
#[cfg(target_os = "linux")]
mod match_databases;
mod matches;
mod messages;
#[cfg(target_os = "linux")]
mod misbehaving_bots;
mod old_formats;
mod players;
mod protocol;
mod protocol_examples;
#[cfg(target_os = "linux")]
mod sandbox;
#[cfg(target_os = "linux")]
mod serve;
#[cfg(target_os = "linux")]
mod servers;
#[cfg(target_os = "linux")]
mod site;
mod sprt;
mod starter_kits;
mod support;
#[cfg(target_os = "linux")]
mod time_limits;
mod tournaments;
mod usage_errors;
mod verify;
mod visualizer;
mod visualizer_analysis;
mod visualizer_bots;
mod visualizer_html;
mod visualizer_tui;
mod visualizer_views;
mod what_happened;
