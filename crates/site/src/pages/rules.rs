//! This contest's own rules, and all that an entrant needs in order to start.

use arena_entries::{LANGUAGES, Language};
use arena_files::on_path;
use arena_games::{Limits, OnFault};
use arena_text::{counted, joined, seconds};
use maud::{Markup, html};

use super::frame::{Frame, command};
use super::game_rules;
use crate::config::{Briefing, MAP_FILE, MAX_OWN_TOTAL, MAX_OWN_WAITING, SiteConfig, UploadLimits};

pub fn page(frame: Frame<'_>, SiteConfig { briefing, limits, .. }: &SiteConfig) -> String {
    let main = html! {
        section #kits { h2 { "Getting started" } (getting_started(briefing)) }
        section #game { h2 { "The game" } (game_rules::of(&frame.standings.game, &briefing.map_lines)) }
        section #limits { h2 { "What a bot may use" } (bot_limits(briefing)) }
        section #uploads { h2 { "Uploads" } (upload_limits(limits)) }
        section #ratings {
            h2 { "Ratings" }
            p {
                "A new version plays first, and goes on until its rating has settled. Then the games rest. "
                (frame.standings.zero()) " Your version that plays at the deadline is the one that counts."
            }
            p { "Anybody can see the table, and watch games with all their moves. Your source, build output, standard error and notes are shown only to you, and the host has them too." }
        }
    };
    frame.page(
        "rules",
        "Rules",
        html! { p { "How this contest is played, and how to enter it." } },
        main,
    )
}

fn is_installed(language: &Language) -> bool {
    on_path(language.tool).is_some()
}

fn getting_started(briefing: &Briefing) -> Markup {
    let kits =
        briefing.kits.iter().filter_map(|kit| Some((kit.file, Language::of_file(kit.file)?)));
    let options = shell_words::join(&briefing.options);
    html! {
        ol.guide {
            li {
                p { "Download a starter kit. It is one file, which plays legally as it is." }
                p.kits { @for (file, language) in kits.filter(|(_, language)| is_installed(language)) {
                    a.button href={ "kits/" (file) } download { (language.name) " " small { (file) } }
                } }
            }
            li { p { "Make it better where it says " code { "EDIT" } ". " a href="protocol" { "The protocol" } " has every line that it is sent." } }
            li {
                p {
                    "If you have " code { "referee" } ", try your bot under these rules."
                    @if briefing.map_file.is_some() { " That needs " a href=(MAP_FILE) download { (MAP_FILE) } "." }
                }
                (command(&format!("referee check --strict bot.py {options}")))
                p.note { "The sandbox needs Linux. Elsewhere, add " code { "--no-sandbox" } "." }
            }
            li { p { a href="me" { "Sign in" } " with the token from the host, and upload it." } }
        }
    }
}

fn bot_limits(Briefing { clocks, sandbox, .. }: &Briefing) -> Markup {
    let Limits { move_time, startup_time, budget, on_fault } = *clocks;
    let time = |limit: Option<_>| limit.map_or("No limit".to_owned(), seconds);
    html! {
        dl.facts {
            dt { "One answer" } dd { (time(move_time)) }
            dt { "All answers in a game" } dd { (time(budget)) }
            dt { "Starting" } dd { (time(startup_time)) }
            dt { "A fault" } dd { @match on_fault {
                OnFault::Forfeit => "Forfeits the game.",
                OnFault::Random => "The referee makes a random move in its place.",
                OnFault::Retry => { "The question is asked again. " (OnFault::TRIES) " faults in a row forfeit, as does a timeout or an exit." },
            } }
            dt { "Memory" } dd {
                (sandbox.memory) " MB in a process"
                @if let Some(total) = sandbox.total_memory { ", and " (total) " MB in all" }
            }
            dt { "Files" } dd {
                "It reads its own, and writes only in " code { "$TMPDIR" }
                @if let Some(space) = sandbox.temp_space { ", up to " (space) " MB" } "."
            }
            dt { "Network" } dd { "None, in its build or in a game." }
        }
    }
}

fn upload_limits(limits: &UploadLimits) -> Markup {
    let languages =
        Vec::from_iter(LANGUAGES.iter().filter(|it| is_installed(it)).map(|it| it.name));
    html! {
        dl.facts {
            dt { "What" } dd {
                "A " code { ".zip" } ", a " code { ".tar.gz" } " or one source file. "
                a href="packing" { "How it is unpacked and built" } "."
            }
            dt { "Languages here" } dd { (joined(&languages, ", ")) }
            dt { "Size" } dd { (limits.megabytes) " MB, and " (limits.unpacked_megabytes()) " MB unpacked. All your versions may take " (limits.total_megabytes()) " MB." }
            dt { "How often" } dd {
                (counted(limits.per_hour, "upload")) " an hour, " (MAX_OWN_WAITING) " in the queue, and "
                (MAX_OWN_TOTAL) " in all. Going back to a version counts as one."
            }
            dt { "The check" } dd {
                "It must build, and play up to five games without a fault, within " (seconds(limits.time)) " in all."
            }
        }
    }
}
