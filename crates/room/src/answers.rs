//! The answers that people give in a game, and those that are given for them.

use anyhow::{Context, anyhow, ensure};
use arena_games::battleship::{Cell, CellSet, Layout, Volley};
use arena_games::{PersonAnswer, QuestionKind, Seat};
use web_time::Instant;

use crate::draft::Draft;
use crate::game::RoomGame;
use crate::message::{FleetChoice, ShotChoice};

impl RoomGame {
    pub(crate) fn place(&mut self, token: &str, choice: &FleetChoice) -> anyhow::Result<()> {
        let seat = self.asked_seat(token, choice.seat, QuestionKind::Opening)?;
        let layout = Layout::new(self.generator.map(), &self.hulls(&choice.ships)?)?;
        self.give_fleet(seat, layout);
        Ok(())
    }

    pub(crate) fn fire(&mut self, token: &str, choice: &ShotChoice) -> anyhow::Result<()> {
        let seat = self.asked_seat(token, choice.seat, QuestionKind::Move)?;
        let target = self.seat(choice.target)?;
        ensure!(!self.sides[target].has_left, "{} has left.", self.sides[target].name);
        let volley = Volley { target: Some(target), cells: self.cells(&choice.cells)? };
        volley.check(self.state()).map_err(|refusal| anyhow!(refusal.problem))?;
        self.give(seat, PersonAnswer::Line(volley.to_string()));
        Ok(())
    }

    pub(crate) fn draft_fleet(&mut self, token: &str, choice: &FleetChoice) -> anyhow::Result<()> {
        let seat = self.own_seat(token, choice.seat)?;
        self.sides[seat].draft.ships = self.hulls(&choice.ships)?;
        Ok(())
    }

    /// The target holds for later turns too, as it does on the page.
    pub(crate) fn aim(&mut self, token: &str, choice: &ShotChoice) -> anyhow::Result<()> {
        let seat = self.own_seat(token, choice.seat)?;
        let (target, cells) = (Some(self.seat(choice.target)?), self.cells(&choice.cells)?);
        self.sides[seat].draft = Draft { ships: Vec::new(), target, cells };
        Ok(())
    }

    /// Answers for those who have left or are out of time, and says whether there were any.
    pub(crate) fn answer_overdue(&mut self) -> bool {
        let is_deserted = self.sides.iter().filter(|side| !side.has_left).count() < 2;
        let mut has_answered = false;
        for seat in self.state().seats() {
            let Some(asked) = self.sides[seat].asked else { continue };
            if self.sides[seat].has_left {
                self.give(seat, PersonAnswer::Quit);
            } else if is_deserted && asked.kind == QuestionKind::Opening {
                // No forfeit counts until all have placed, and the winner should not have to.
                self.complete_draft(seat);
            } else if asked.deadline.is_some_and(|deadline| deadline <= Instant::now()) {
                self.sides[seat].timeouts += 1;
                self.complete_draft(seat);
            } else {
                continue;
            }
            has_answered = true;
        }
        has_answered
    }

    /// The seat's answer. While it has none, an opponent who has left is reported instead.
    pub(crate) fn take_answer(&mut self, seat: Seat) -> Option<PersonAnswer> {
        self.sides[seat].answer.take().or_else(|| {
            self.state().turn()?;
            let leaver = self.state().opponents(seat).find(|&other| self.sides[other].has_left);
            leaver.map(PersonAnswer::OtherQuit)
        })
    }

    fn complete_draft(&mut self, seat: Seat) {
        let draft = &self.sides[seat].draft;
        if let Some(volley) = draft.complete_volley(self.state()) {
            self.give(seat, PersonAnswer::Line(volley.to_string()));
        } else if let Some(layout) = draft.complete_fleet(&self.generator) {
            self.give_fleet(seat, layout);
        } else {
            self.give(seat, PersonAnswer::Line("random".to_owned()));
        }
    }

    fn give_fleet(&mut self, seat: Seat, layout: Layout) {
        self.give(seat, PersonAnswer::Line(layout.to_string()));
        self.sides[seat].fleet = Some(layout);
    }

    fn give(&mut self, seat: Seat, answer: PersonAnswer) {
        let side = &mut self.sides[seat];
        (side.asked, side.answer) = (None, Some(answer));
        side.draft = Draft { target: side.draft.target, ..Draft::default() };
    }

    fn asked_seat(&self, token: &str, index: usize, kind: QuestionKind) -> anyhow::Result<Seat> {
        let seat = self.own_seat(token, index)?;
        let is_asked = self.sides[seat].asked.is_some_and(|asked| asked.kind == kind);
        ensure!(is_asked, "It is not your turn.");
        Ok(seat)
    }

    fn hulls(&self, ships: &[Vec<usize>]) -> anyhow::Result<Vec<CellSet>> {
        ships.iter().map(|cells| Ok(CellSet::from_iter(self.cells(cells)?))).collect()
    }

    fn cells(&self, indices: &[usize]) -> anyhow::Result<Vec<Cell>> {
        let size = self.generator.map().size;
        let cell = |&index| size.cells().nth(index).context("That is off the board.");
        indices.iter().map(cell).collect()
    }
}
