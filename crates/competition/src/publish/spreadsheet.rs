//! Tables as CSV.

/// Text from users must be made [`inert`] first.
pub fn csv_text(
    header: impl IntoIterator<Item: AsRef<[u8]>>,
    rows: impl IntoIterator<Item: IntoIterator<Item = String>>,
) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let written = writer.write_record(header);
    let written = written.and(rows.into_iter().try_for_each(|row| writer.write_record(row)));
    written.expect("every row has all the columns");
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes any write")).into_owned()
}

/// Without a byte-order mark, Excel takes a file in UTF-8 for one in the local code page.
pub(crate) fn csv_file(text: &str) -> String {
    format!("\u{feff}{text}")
}

pub(crate) fn csv_number(value: Option<f64>, decimals: usize) -> String {
    value.map(|value| format!("{value:.decimals$}")).unwrap_or_default()
}

/// Puts an apostrophe wherever a cell could start with a formula. That includes the place after a
/// semicolon, at which spreadsheets split in much of the world.
pub fn inert(text: &str) -> String {
    let defused = |part: &str| {
        let start = part
            .trim_start_matches(|character: char| character.is_whitespace() || character == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    text.split_inclusive(';').map(defused).collect()
}
