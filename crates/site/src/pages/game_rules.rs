//! A contest's map and rules, for people.

use arena_games::battleship::{
    self, Again, Announce, Cell, CellSet, Map, Rules, Shots, Size, Touching, read_map,
};
use arena_text::{counted, joined};
use maud::{Markup, html};

/// The side of a cell in a picture.
const CELL: usize = 16;

/// `lines` are the map and the rules of that `game`, as a log has them.
pub fn of(game: &str, lines: &str) -> Markup {
    let map = read_map(lines.as_bytes()).ok().and_then(|draft| draft.finish().ok());
    match map {
        Some(map) if game == battleship::NAME => of_battleship(&map),
        _ => html! {
            p { "The game is " (game) ", for two players. " a href="protocol" { "The protocol" } " has its rules, and this is the map:" }
            pre { (lines) }
        },
    }
}

fn of_battleship(Map { size, land, fleet, rules }: &Map) -> Markup {
    let Rules { touching, shots, again, announce } = *rules;
    html! {
        p { "Two bots each hide a fleet, and take turns to fire. The first to sink the other's whole fleet wins." }
        dl.facts {
            dt { "Board" } dd {
                (counted(size.rows(), "row")) " and " (counted(size.columns(), "column"))
                @if !land.is_empty() { ", with land at " (joined(*land, ", ")) (picture(*size, land, "board")) }
            }
            dt { "Fleet" } dd { ul.fleet { @for ship in fleet.ships() {
                li {
                    @if let Some((cells, size)) = ship.shape.cells().normalized() { (picture(size, &cells, "ship")) }
                    span { (ship.name) " " small { (counted(ship.shape.length(), "cell")) } }
                }
            } } }
            dt { "Touching" } dd { @match touching {
                Touching::Yes => "Ships may touch.",
                Touching::Corners => "Ships may touch only at their corners.",
                Touching::No => "Ships may not touch, even at a corner.",
            } }
            dt { "A turn" } dd {
                @match shots {
                    Shots::Fixed(count) => { (counted(count, "shot")) "." },
                    Shots::Salvo => "One shot for each of your ships afloat.",
                }
                @if again == Again::Yes { " A hit earns another turn." }
            }
            dt { "You are told" } dd { "Whether a shot hits" @match announce {
                Announce::None => ", and no more.",
                Announce::Sunk => ", and the name of a ship that sinks.",
                Announce::Cells => ", and the name and the cells of a ship that sinks.",
                Announce::Hit => ", which ship it hits, and the cells of a ship that sinks.",
            } }
        }
    }
}

/// The words beside it say the same.
fn picture(size: Size, filled: &CellSet, class: &str) -> Markup {
    let (width, height) = (CELL * size.columns(), CELL * size.rows());
    let square = |cell: Cell| {
        html! {
            rect.filled[filled.contains(cell)] x=(CELL * cell.column()) y=(CELL * cell.row())
                width=(CELL - 1) height=(CELL - 1) rx="2" {}
        }
    };
    html! {
        svg class=(class) width=(width) viewBox={ "0 0 " (width) " " (height) } aria-hidden="true" {
            @for cell in size.cells() { (square(cell)) }
        }
    }
}
