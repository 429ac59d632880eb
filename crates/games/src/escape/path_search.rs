//! Breadth-first search for a piece's moves, on every shape of board and in every pattern.
//!
//! It works on a flat copy of the cells within a piece's range, with a border round them, so that
//! a step is an addition and one look-up.

use super::grid::{Area, Direction, Pattern, Point};
use super::map::{Conflict, Map, Piece, Terrain};

/// Bit flags for what the moving piece may still do on a cell. Most look-ups find 0.
type Access = u8;
const CROSS: Access = 1;
const END: Access = 2;
const JUMP_OVER: Access = 4;

/// Buffers that are reused from search to search.
#[derive(Default)]
pub struct PathSearch {
    /// The cell at index 0.
    corner: Point,
    stride: usize,
    access: Vec<Access>,
    /// For each cell that has been reached, the one that it was reached from.
    came_from: Vec<u32>,
    /// The cells to expand at this step, and at the next.
    frontiers: [Vec<u32>; 2],
    ends: Vec<u32>,
}

/// No move comes from index 0, which is in the border.
const UNREACHED: u32 = 0;

impl PathSearch {
    /// Every cell where `piece` can end a move, each once.
    pub fn ends(
        &mut self,
        map: &Map,
        pieces: &[Piece],
        piece: Piece,
    ) -> impl Iterator<Item = Point> {
        let kind = &map.kinds[piece.kind];
        self.fill_grid(map, pieces, piece);
        let directions = map.shape.directions(kind.pattern);
        let start = self.index(piece.at) as u32;
        self.came_from[start as usize] = start;
        self.ends.clear();
        // A linear piece keeps its direction, so each direction has its own search.
        for directions in
            directions.chunks(if kind.pattern == Pattern::Linear { 1 } else { directions.len() })
        {
            self.breadth_first(start, directions, kind.range);
        }
        self.ends.iter().map(|&index| self.point(index))
    }

    /// The cells that the piece of the last search steps on, on its way `to` one of its ends.
    pub fn path(&self, to: Point) -> Vec<Point> {
        let before =
            |&index: &u32| Some(self.came_from[index as usize]).filter(|&before| before != index);
        let mut path: Vec<Point> = std::iter::successors(Some(self.index(to) as u32), before)
            .map(|index| self.point(index))
            .collect();
        path.reverse();
        path
    }

    fn fill_grid(&mut self, map: &Map, pieces: &[Piece], piece: Piece) {
        let kind = &map.kinds[piece.kind];
        let area = Area::bounding([piece.at]).widened(kind.range as i32).intersection(map.area());
        let (rows, columns) = area.size();
        // The corner is even, and the stride odd: then an index is even if its cell is.
        self.corner = area.widened(1).first;
        self.corner.y -= i32::from(!self.corner.is_even());
        self.stride = (columns + 3) | 1;
        self.access.clear();
        self.access.resize((rows + 2) * self.stride, 0);
        self.came_from.clear();
        self.came_from.resize(self.access.len(), UNREACHED);
        for x in area.first.x..=area.last.x {
            let first = self.index(Point { x, y: area.first.y });
            self.access[first..first + columns].fill(CROSS | END);
        }
        let when = |flag: bool, access: Access| if flag { access } else { 0 };
        let terrain =
            map.terrain.range(area.first..=area.last).map(|(&at, terrain)| match terrain {
                Terrain::Block => (at, when(kind.unblocks, CROSS)),
                Terrain::Exit => (at, END),
            });
        let may_take = |other: &Piece| other.seat != piece.seat && map.conflict != Conflict::None;
        let jumps = kind.jumps && !kind.flies;
        let others = pieces
            .iter()
            .map(|other| (other.at, when(may_take(other), END) | when(jumps, JUMP_OVER)));
        for (at, access) in terrain.chain(others).filter(|&(at, _)| area.contains(at)) {
            let index = self.index(at);
            self.access[index] = access | when(kind.flies, CROSS);
        }
    }

    /// Reaches each cell by its fewest steps. A jump counts as two steps.
    fn breadth_first(&mut self, start: u32, directions: &[Direction], range: u32) {
        let Self { stride, access, came_from, frontiers, ends, .. } = self;
        let (access, came_from) = (access.as_mut_slice(), came_from.as_mut_slice());
        let offsets: Vec<[u32; 2]> = directions
            .iter()
            .map(|direction| direction.map(|(x, y)| (x * *stride as i32 + y) as u32))
            .collect();
        let step = |from: u32, offsets: &[u32; 2]| from.wrapping_add(offsets[from as usize % 2]);
        // Two lines of triangles can share their first cell, so a line leaves it open to cross.
        let spent = if directions.len() == 1 { END } else { END | CROSS };
        let mut jumps: Vec<(u32, u32)> = Vec::new();
        let [frontier, next] = frontiers;
        frontier.clear();
        frontier.push(start);
        for _ in 0..range {
            let mut arrive = |from: u32, to: u32, allowed: &mut Access| {
                if came_from[to as usize] == UNREACHED {
                    came_from[to as usize] = from;
                }
                if *allowed & END != 0 {
                    ends.push(to);
                }
                if *allowed & CROSS != 0 {
                    next.push(to);
                }
                *allowed &= !spent;
            };
            jumps.drain(..).for_each(|(from, to)| arrive(from, to, &mut access[to as usize]));
            for &from in frontier.iter() {
                for offsets in &offsets {
                    let to = step(from, offsets);
                    let allowed = &mut access[to as usize];
                    if *allowed != 0 {
                        arrive(from, to, allowed);
                        jumps.extend((*allowed == JUMP_OVER).then(|| (from, step(to, offsets))));
                    }
                }
            }
            std::mem::swap(frontier, next);
            next.clear();
            if frontier.is_empty() && jumps.is_empty() {
                break;
            }
        }
    }

    fn index(&self, Point { x, y }: Point) -> usize {
        (x - self.corner.x) as usize * self.stride + (y - self.corner.y) as usize
    }

    fn point(&self, index: u32) -> Point {
        let stride = self.stride as u32;
        Point {
            x: self.corner.x + (index / stride) as i32,
            y: self.corner.y + (index % stride) as i32,
        }
    }
}
