//! Reads the entrants' names from a CSV file, as a spreadsheet saves it.

use std::collections::BTreeMap;
use std::io::Read;

use arena_games::clean_name;
use arena_text::{FileError, Line, Lines, one_of, printable};
use unicode_normalization::UnicodeNormalization;

pub const MAX_ENTRANTS: usize = 1000;

const MAX_BYTES: usize = 1 << 20;
const MAX_TITLE_ROWS: usize = 10;

/// The columns that give a name, the best first. Headings are compared by their letters alone.
const NAME_COLUMNS: &[&[&str]] = &[
    &["fullname"],
    &["firstname", "lastname"],
    &["firstname", "surname"],
    &["givenname", "familyname"],
    &["name", "surname"],
    &["firstname", "name"],
    &["name"],
    &["names"],
    &["teamname"],
    &["studentname"],
    &["team"],
    &["teams"],
    &["entrant"],
    &["entrants"],
    &["participant"],
    &["participants"],
    &["student"],
    &["students"],
    &["username"],
    &["login"],
];

struct Row {
    line: Line,
    cells: Vec<String>,
}

/// The names are in the `column` with that heading, or else in one that is plainly theirs. A file
/// with one column needs no heading.
pub fn read(source: impl Read, column: Option<&str>) -> Result<Vec<String>, FileError> {
    let text = Lines::new(source).into_text(MAX_BYTES)?;
    let text = text.ok_or_else(|| FileError::of_file("a roster can have at most 1 MiB"))?;
    if text.starts_with("PK\u{3}\u{4}") || text.contains('\0') {
        return Err(FileError::of_file("it is not text; save it as \"CSV UTF-8\""));
    }
    let tables = [b',', b';', b'\t', b'|'].map(|delimiter| rows(&text, delimiter));
    let headed = tables.iter().filter_map(|rows| below_heading(rows, column));
    // Split at the wrong delimiter, a heading has fewer cells. Of equals, the first is taken.
    let (rows, columns) = match headed.min_by_key(|(heading, ..)| usize::MAX - heading.cells.len())
    {
        Some((heading, rows, columns)) => {
            // A name such as `Heron, Ann` would be cut in two.
            let is_wider = |row: &&Row| heading.cells.len() == 1 && row.cells.len() > 1;
            if let Some(row) = rows.iter().find(is_wider) {
                let cure = "put the name in quotes, or give each column a heading";
                return Err(row
                    .line
                    .error(format!("this row has more cells than its heading; {cure}")));
            }
            (rows, columns)
        }
        None => {
            let mut wide = tables.iter().flatten().filter(|row| row.cells.len() > 1);
            match (column, wide.next()) {
                (None, None) => (&tables[0][..], vec![0]),
                (_, wide) => return Err(no_heading(column, wide.or(tables[0].first()))),
            }
        }
    };
    // A quote that is never closed makes one cell of all the rest.
    if let Some(Row { line, cells }) = rows.last()
        && cells.last().is_some_and(|cell| cell.contains('\n'))
        && !text.trim_end_matches(['\n', ',', ';', '\t']).ends_with('"')
    {
        return Err(line.error("a quote is opened here and not closed; close it"));
    }
    names(rows, &columns)
}

/// A name as the site has it. macOS writes a letter and its accent as two characters.
pub fn entrant_name(typed: &str) -> String {
    clean_name(&String::from_iter(typed.nfc()))
}

/// Those that are not empty, without the empty cells at their ends.
fn rows(text: &str, delimiter: u8) -> Vec<Row> {
    let lines = Vec::from_iter(text.lines());
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(delimiter).trim(csv::Trim::All);
    let row = |record: csv::StringRecord| {
        let used = record.as_byte_record().iter().rposition(|cell| !cell.is_empty())? + 1;
        let start = record.position()?;
        // A record's position is before the blank lines above it.
        let blank = text[start.byte() as usize..].bytes().take_while(|&byte| byte == b'\n').count();
        let number = start.line() + blank as u64;
        let line = Line { number, text: (*lines.get(number as usize - 1)?).to_owned() };
        Some(Row { line, cells: record.iter().take(used).map(str::to_owned).collect() })
    };
    reader.from_reader(text.as_bytes()).into_records().flatten().filter_map(row).collect()
}

/// The heading, which may have a title above it, the rows below it, and the columns of the names.
fn below_heading<'a>(
    rows: &'a [Row],
    column: Option<&str>,
) -> Option<(&'a Row, &'a [Row], Vec<usize>)> {
    let letters = |text: &str| {
        String::from_iter(text.to_lowercase().chars().filter(|it| it.is_alphanumeric()))
    };
    let chosen = column.map(|column| [column]);
    let choices = chosen.as_ref().map_or(NAME_COLUMNS.to_vec(), |chosen| vec![&chosen[..]]);
    let find = |choice: &[&str], index: usize| {
        let cells = &rows.get(index)?.cells;
        // In a bare list, `team` is more likely an entrant than a heading.
        let is_in_list = index > 0 && cells.len() == 1 && column.is_none() && choice != ["name"];
        let place = |wanted: &&str| cells.iter().position(|it| letters(it) == letters(wanted));
        let columns = choice.iter().map(place).collect::<Option<_>>().filter(|_| !is_in_list)?;
        Some((&rows[index], &rows[index + 1..], columns))
    };
    choices
        .into_iter()
        .find_map(|choice| (0..=MAX_TITLE_ROWS).find_map(|index| find(choice, index)))
}

fn no_heading(column: Option<&str>, row: Option<&Row>) -> FileError {
    let cells = row.iter().flat_map(|row| &row.cells).take(10);
    let cells = Vec::from_iter(cells.map(|cell| printable(cell, 40)));
    let message = format!(
        "no column has the heading `{}`; add that, or choose one such as {} with --column",
        printable(column.unwrap_or("name"), 40),
        one_of(&Vec::from_iter(cells.iter().map(String::as_str)))
    );
    row.map_or_else(|| FileError::of_file("it is empty"), |row| row.line.error(message))
}

fn names(rows: &[Row], columns: &[usize]) -> Result<Vec<String>, FileError> {
    let (mut names, mut lines) = (Vec::new(), BTreeMap::new());
    for Row { line, cells } in rows {
        let parts = columns.iter().filter_map(|&column| cells.get(column).map(String::as_str));
        let name = Vec::from_iter(parts).join(" ");
        if name.trim().is_empty() {
            return Err(line.error("this row has no name; give it one, or delete it"));
        }
        if name.contains(char::REPLACEMENT_CHARACTER) {
            return Err(line.error("this name is not in UTF-8; save the file as \"CSV UTF-8\""));
        }
        if name.contains('\n') {
            return Err(line.error("this name has several lines; put it on one"));
        }
        let name = entrant_name(&name);
        if let Some(first) = lines.insert(name.clone(), line.number) {
            return Err(line.error(format!("{name} is in line {first} too; make the names differ")));
        }
        names.push(name);
    }
    if names.is_empty() { Err(FileError::of_file("it has no names in it")) } else { Ok(names) }
}
