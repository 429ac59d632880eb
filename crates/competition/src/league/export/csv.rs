//! The standings for a spreadsheet, with the results against each baseline for grading.

use std::path::Path;

use arena_runner::Result;

use crate::league::standings::{Row, Standings};
use crate::publish::{csv_file, csv_number, csv_text, inert, write_file};

const COLUMNS: &str = "rank,name,version,status,elo,error,games,wins,draws,losses,faults";
const FOR_A_BASELINE: [&str; 5] = ["games", "wins", "draws", "losses", "score"];

pub fn write_to(path: &Path, standings: &Standings, rows: &[&Row]) -> Result<()> {
    write_file(path, &csv_file(&write(standings, rows)))
}

pub fn write(standings: &Standings, rows: &[&Row]) -> String {
    let against = standings.baselines().flat_map(|baseline| {
        FOR_A_BASELINE.map(|column| inert(&format!("vs_{}_{column}", baseline.version.name)))
    });
    let header = COLUMNS.split(',').map(str::to_owned).chain(against).chain(["reason".into()]);
    csv_text(header, rows.iter().map(|row| cells(standings, row)))
}

fn cells(standings: &Standings, row: &Row) -> Vec<String> {
    let Row { version, rank, rating, results, .. } = row;
    let mut cells = vec![
        rank.map(|rank| rank.to_string()).unwrap_or_default(),
        inert(&version.name),
        version.number.to_string(),
        version.status.to_string(),
        csv_number(rating.map(|rating| rating.elo), 1),
        csv_number(rating.map(|rating| rating.error), 1),
    ];
    cells.extend(results.counts().map(|count| count.to_string()));
    cells.push(results.faults().to_string());
    for results in standings.baselines().map(|baseline| standings.between(row, baseline)) {
        cells.extend(results.counts().map(|count| count.to_string()));
        cells.push(csv_number(results.share(), 3));
    }
    cells.push(version.rejection.as_ref().map(|it| inert(&it.reason)).unwrap_or_default());
    cells
}
