//! The standings for a spreadsheet.

use crate::tournament::standings::{Row, Standings};

const HEADER: &str =
    "rank,name,points,games,wins,draws,losses,elo,error,faults,ms_per_move,withdrawn";

pub fn write(standings: &Standings<'_>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let mut lines = standings.rows.iter().map(cells);
    let written = writer.write_record(HEADER.split(','));
    let written = written.and(lines.try_for_each(|line| writer.write_record(line)));
    written.expect("every line has all the columns");
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes any write")).into_owned()
}

fn cells(row: &Row<'_>) -> [String; 12] {
    let number = |value: Option<f64>, decimals: usize| {
        value.map(|value| format!("{value:.decimals$}")).unwrap_or_default()
    };
    let reason = row.entry.withdrawal.as_ref().map(|withdrawal| withdrawal.reason.as_str());
    [
        row.rank.to_string(),
        inert(&row.entry.name),
        row.points.to_string(),
        row.score.games.to_string(),
        row.score.wins[0].to_string(),
        row.score.draws.to_string(),
        row.losses().to_string(),
        number(row.rating.map(|rating| rating.elo), 1),
        number(row.rating.map(|rating| rating.error), 1),
        row.faults().to_string(),
        number(row.record.times.mean_and_longest().map(|(mean, _)| mean), 3),
        inert(reason.unwrap_or_default()),
    ]
}

/// Puts an apostrophe wherever a cell could start with a formula. That includes the place after a
/// semicolon, at which spreadsheets split in much of the world.
fn inert(text: &str) -> String {
    let defused = |part: &str| {
        let start = part
            .trim_start_matches(|character: char| character.is_whitespace() || character == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    text.split_inclusive(';').map(defused).collect()
}
