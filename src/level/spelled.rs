//! The moves that can be written and read.

use std::fmt::Display;

use crate::answer::{PieceMove, Reply};
use crate::error::Result;
use crate::formats::{ReplyReader, read_moves, read_piece_moves};
use crate::grid::{Compass, Direction, Grid};
use crate::memory;
use crate::rules::Pieces;

pub(super) trait Spelled: Display + Ord + Sized {
    /// As `read` takes them back.
    fn write(moves: &[Self]) -> Result<String> {
        memory::text(|out| {
            for (index, via) in moves.iter().enumerate() {
                let space = if index > 0 { " " } else { "" };
                write!(out, "{space}{via}")?;
            }
            Ok(())
        })
    }

    /// `None` for a diagonal.
    fn direction(&self) -> Option<Direction>;

    fn read(answer: &[u8], grid: &Grid) -> Result<Vec<Self>>;

    fn read_reply(reader: &ReplyReader, reply: &[u8], grid: &Grid) -> Result<Reply<Self>>;
}

impl Spelled for Direction {
    fn direction(&self) -> Option<Direction> {
        Some(*self)
    }

    fn write(moves: &[Self]) -> Result<String> {
        let letters = memory::collect(moves.iter().map(|direction| direction.letter()))?;
        Ok(String::from_utf8(letters).expect("the letters are ASCII"))
    }

    fn read(answer: &[u8], _: &Grid) -> Result<Vec<Self>> {
        read_moves(answer)
    }

    fn read_reply(reader: &ReplyReader, reply: &[u8], _: &Grid) -> Result<Reply<Self>> {
        Ok(reader.read(reply))
    }
}

impl Spelled for Compass {
    fn direction(&self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&it| Self::from(it) == *self)
    }

    fn read(answer: &[u8], _: &Grid) -> Result<Vec<Self>> {
        read_moves(answer)
    }

    fn read_reply(reader: &ReplyReader, reply: &[u8], _: &Grid) -> Result<Reply<Self>> {
        Ok(reader.read(reply))
    }
}

impl Spelled for PieceMove {
    fn direction(&self) -> Option<Direction> {
        Some(Self::direction(*self))
    }

    fn read(answer: &[u8], grid: &Grid) -> Result<Vec<Self>> {
        read_piece_moves(answer, Pieces::marked(grid)?.names())
    }

    fn read_reply(reader: &ReplyReader, reply: &[u8], grid: &Grid) -> Result<Reply<Self>> {
        Ok(reader.read_piece_moves(reply, Pieces::marked(grid)?.names()))
    }
}
