//! Draws one board as rows of characters.

use arena_games::battleship::{
    Board, Cell, CellSet, CellValues, Map, Mark, Observation, ShipId, ShotResult, Size,
};

use super::chance::percent;
use crate::picture::{Row, TextStyle};

/// Indexed by a bit for each neighbour in the same ship: 1 above, 2 below, 4 left and 8 right.
const HULL: [char; 16] =
    ['●', '▼', '▲', '┃', '►', '┛', '┓', '┫', '◄', '┗', '┏', '┣', '━', '┻', '┳', '╋'];

/// Marks the likeliest cells.
pub const STAR: char = '★';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridFormat {
    /// The columns for one cell, 1 to 3.
    pub cell_width: usize,
    /// Whether to use the protocol's characters instead of Unicode ones.
    pub is_ascii: bool,
}

impl GridFormat {
    /// For a file, or for a terminal of any kind.
    pub const PLAIN: Self = Self { cell_width: 3, is_ascii: true };
}

/// What somebody can see of a board.
pub struct BoardGrid {
    pub size: Size,
    pub observation: Observation,
    /// The ships whose places are known.
    pub hulls: Vec<(ShipId, CellSet)>,
    /// The cells that were just fired at.
    pub marked: CellSet,
    /// From 0 to 1, for the open cells.
    pub heat: Option<CellValues>,
}

impl BoardGrid {
    /// `board` as its owner sees it, or else as its opponents do. `None` gives an empty grid.
    pub fn new(map: &Map, board: Option<&Board>, is_owner: bool) -> Self {
        let (observation, hulls) = match board {
            None => (Observation::new(map), Vec::new()),
            Some(board) if is_owner => (
                board.owner_view().clone(),
                board.layout().hulls().iter().copied().enumerate().collect(),
            ),
            Some(board) => {
                let sunk =
                    board.opponent_view().shots().iter().filter_map(|(_, result)| match result {
                        ShotResult::Sunk(ship, Some(cells)) => Some((*ship, **cells)),
                        _ => None,
                    });
                (board.opponent_view().clone(), sunk.collect())
            }
        };
        Self { size: map.size, observation, hulls, marked: CellSet::EMPTY, heat: None }
    }

    /// The open cells with the most heat, if any has some.
    pub fn likeliest(&self) -> CellSet {
        self.heat.as_ref().map(|heat| likeliest(heat, self.observation.open())).unwrap_or_default()
    }

    pub fn rows(&self, format: GridFormat) -> Vec<Row> {
        let likeliest = self.likeliest();
        let heat = self.heat.as_ref().map(|heat| (heat, heat.max_on(self.observation.open())));
        table(self.size, format.cell_width, |cell| {
            let mark = self.observation.grid().get(cell);
            let is_open = self.observation.open().contains(cell);
            let hull = self.hulls.iter().find(|(_, cells)| cells.contains(cell));
            let mut chars = CellChars::of(mark, cell, hull.map(|(_, cells)| cells), format);
            let mut style = style_of(mark, hull.map_or(0, |&(ship, _)| ship));
            if let Some((heat, max)) = heat
                && is_open
            {
                let share = if max > 0.0 { heat[cell] / max } else { 0.0 };
                chars.show_heat(heat[cell], share, likeliest.contains(cell), format);
                // A ship keeps its colour, or it would be lost in the heat.
                style = if mark == Mark::Ship { style } else { TextStyle::Heat(share) };
            }
            if self.marked.contains(cell) {
                chars.mark(format);
                style = if is_open { TextStyle::Aimed } else { style };
            }
            (chars.text(format), style)
        })
    }
}

/// The `open` cells with the most `heat`. None if they are all alike, as that says nothing.
pub fn likeliest(heat: &CellValues, open: &CellSet) -> CellSet {
    let nearly_max = heat.max_on(open) * (1.0 - 1e-9);
    let cells: CellSet = open.iter().filter(|&cell| heat[cell] >= nearly_max).collect();
    if cells.len() > 1 && cells == *open { CellSet::EMPTY } else { cells }
}

/// The characters of a cell. A narrow one drops the left, and then the right.
struct CellChars {
    left: char,
    middle: char,
    right: char,
    is_ship: bool,
    is_number: bool,
}

impl CellChars {
    fn of(mark: Mark, cell: Cell, hull: Option<&CellSet>, format: GridFormat) -> Self {
        let hull = if format.is_ascii { None } else { hull };
        let joins = |rows, columns| {
            cell.offset(rows, columns).zip(hull).is_some_and(|(next, hull)| hull.contains(next))
        };
        let sides = [joins(-1, 0), joins(1, 0), joins(0, -1), joins(0, 1)];
        let middle = match mark {
            Mark::Ship if hull.is_some() => {
                HULL[sides.iter().rev().fold(0, |bits, &side| 2 * bits + usize::from(side))]
            }
            Mark::Water if !format.is_ascii => '·',
            _ => mark.symbol().chars().next().unwrap_or(' '),
        };
        let [left, right] = [sides[2], sides[3]].map(|is_joined| if is_joined { '━' } else { ' ' });
        Self { left, middle, right, is_ship: mark == Mark::Ship, is_number: false }
    }

    /// The percentage where there is room for it, and otherwise a shade.
    fn show_heat(&mut self, chance: f64, share: f64, is_likeliest: bool, format: GridFormat) {
        if format.cell_width >= 3 {
            let mut digits = percent(chance).chars().rev().collect::<Vec<_>>().into_iter();
            let hull = if self.right == '━' { '━' } else { '▪' };
            (self.middle, self.left) = (digits.next().unwrap_or(' '), digits.next().unwrap_or(' '));
            (self.right, self.is_number) = (if self.is_ship { hull } else { ' ' }, true);
        } else if !self.is_ship {
            self.middle = [' ', '·', ':', '+', '#'][((share * 4.0).ceil() as usize).min(4)];
        }
        if is_likeliest {
            *(if format.cell_width > 1 { &mut self.right } else { &mut self.middle }) =
                if format.is_ascii { '*' } else { STAR };
        }
    }

    fn mark(&mut self, format: GridFormat) {
        match format.cell_width {
            3.. if !self.is_number => (self.left, self.right) = ('[', ']'),
            2.. => self.right = '<',
            _ if self.middle.is_ascii_lowercase() => self.middle.make_ascii_uppercase(),
            _ => self.middle = '@',
        }
    }

    fn text(&self, format: GridFormat) -> String {
        match format.cell_width {
            3.. => String::from_iter([self.left, self.middle, self.right]),
            2 => String::from_iter([self.middle, self.right]),
            _ => self.middle.into(),
        }
    }
}

/// The cells of a board, under the columns' numbers and after the rows' letters.
pub fn table(
    size: Size,
    cell_width: usize,
    cell: impl Fn(Cell) -> (String, TextStyle),
) -> Vec<Row> {
    let ruler = |label: &dyn Fn(usize) -> String| {
        let labels = (1..=size.columns()).map(|number| format!("{:<cell_width$}", label(number)));
        Row::faint(format!("  {}", labels.collect::<String>()))
    };
    let mut rows = Vec::new();
    if cell_width >= 3 {
        rows.push(ruler(&|number| format!("{number:>2}")));
    } else {
        let tens =
            |number: usize| if number < 10 { String::new() } else { (number / 10).to_string() };
        rows.extend((size.columns() > 10).then(|| ruler(&tens)));
        rows.push(ruler(&|number| (number % 10).to_string()));
    }
    for (letter, row) in ('A'..).zip(0..size.rows()) {
        let label = Row::faint(format!("{letter} "));
        rows.push(size.row(row).map(&cell).fold(label, |row, (text, style)| row.then(text, style)));
    }
    rows
}

fn style_of(mark: Mark, ship: ShipId) -> TextStyle {
    match mark {
        Mark::Water => TextStyle::Water,
        Mark::Miss => TextStyle::Miss,
        Mark::Hit => TextStyle::Hit,
        Mark::Sunk => TextStyle::Sunk,
        Mark::Ship => TextStyle::Ship(ship),
        Mark::Land => TextStyle::Land,
    }
}
