//! What to tell people of an error bar, where the sets have widened it or cannot vouch for it.

use arena_stats::{MIN_SETS, Spread};

/// For a figure with this `spread`, from so many `games` between the same bots, in sets of `set`.
/// Its lines are short enough for a terminal.
pub fn advice(spread: Spread, games: u64, set: u64) -> Option<String> {
    // An even size gives each bot each seat equally often.
    let cure = match games / MIN_SETS / 2 * 2 {
        0 => "Play more games, in more sets.".to_owned(),
        set => format!("A smaller set, such as `--set {set}`, would settle it sooner."),
    };
    if spread.is_unknown() {
        Some(format!(
            "Too few sets to tell. The error takes the games as independent,\n\
             so it is too small if a bot keeps anything from game to game.\n{cure}"
        ))
    } else if spread.is_dependent() && games <= set {
        Some(format!(
            "The pairings fit the ratings badly, and the errors allow for that.\n\
             One set a pairing is too few to tell whether that is luck.\n{cure}"
        ))
    } else if spread.is_dependent() {
        Some(format!(
            "The games of a set depend on each other: sets vary {:.0} times as much\n\
             as by chance, and the error allows for that. A smaller set, such as\n\
             `--set 2`, would settle it sooner, but leaves bots less to learn from.",
            spread.ratio
        ))
    } else if spread.has_too_few_sets() {
        Some(format!("Too few sets to tell how much they vary, so the error may be wide.\n{cure}"))
    } else {
        None
    }
}
