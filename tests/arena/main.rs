//! The commands, tested from outside. One test program links much faster than many.
//!
//! A module is for Unix alone if it needs `sh`, tmux or Chromium, and for Linux alone if it needs the
//! sandbox, `/proc` or GNU's tools.

#![cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux uses every helper"))]

#[cfg(target_os = "linux")]
mod across_systems;
mod admiral;
mod answers;
mod bad_maps;
#[cfg(unix)]
mod bench;
mod check;
mod docs;
#[cfg(target_os = "linux")]
mod entries;
#[cfg(unix)]
mod error_bars;
mod escape;
mod every_command;
mod faults;
mod filler;
#[cfg(unix)]
mod hints;
#[cfg(unix)]
mod human;
#[cfg(unix)]
mod improving;
#[cfg(target_os = "linux")]
mod league;
mod manuals;
mod maps;
#[cfg(target_os = "linux")]
mod match_databases;
#[cfg(unix)]
mod matches;
#[cfg(unix)]
mod messages;
mod misbehaving_bots;
mod old_formats;
#[cfg(target_os = "linux")]
mod other_browsers;
mod players;
mod protocol;
#[cfg(unix)]
mod protocol_examples;
#[cfg(target_os = "linux")]
mod sandbox;
mod serve;
#[cfg(target_os = "linux")]
mod servers;
#[cfg(target_os = "linux")]
mod site;
#[cfg(unix)]
mod sprt;
#[cfg(unix)]
mod starter_kits;
#[cfg(unix)]
mod static_site;
mod support;
#[cfg(target_os = "linux")]
mod time_limits;
mod tournaments;
#[cfg(unix)]
mod usage_errors;
mod verify;
mod visualizer;
#[cfg(unix)]
mod visualizer_analysis;
#[cfg(unix)]
mod visualizer_bots;
#[cfg(unix)]
mod visualizer_html;
#[cfg(unix)]
mod visualizer_tui;
#[cfg(unix)]
mod visualizer_views;
#[cfg(unix)]
mod what_happened;
#[cfg(windows)]
mod windows;
