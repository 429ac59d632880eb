//! Changes to a map as people type them, on a command line or in a browser.

use arena_text::printable;
use arena_text::syntax::{line_end, parse_line};

use super::cell::Size;
use super::fleet::Fleet;
use super::rules::Rule;
use super::shape::Shape;

/// `9` or `8x12`.
pub fn parse_size(text: &str) -> Result<Size, &'static str> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok();
    let size = side(rows).zip(side(columns)).and_then(|(rows, columns)| Size::new(rows, columns));
    size.ok_or("expected N or ROWSxCOLUMNS, each from 1 to 26, such as 9 or 8x12")
}

/// `5,4,3` or `SS/S.,3`.
pub fn parse_fleet(text: &str) -> Result<Fleet, String> {
    let shape = |ship: &str| {
        ship.parse::<Shape>().map_err(|error| format!("at `{}`: {error}", printable(ship, 32)))
    };
    let shapes: Vec<Shape> = text.split(',').map(str::trim).map(shape).collect::<Result<_, _>>()?;
    Fleet::of_shapes(shapes).map_err(|error| error.to_string())
}

/// `touching=no`.
pub fn parse_rule(text: &str) -> Result<Rule, String> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, such as touching=no")?;
    let rule = parse_line(&format!("{name} {value}"), (Rule::parse, line_end));
    rule.map(|(rule, _)| rule).map_err(|error| error.to_string())
}
