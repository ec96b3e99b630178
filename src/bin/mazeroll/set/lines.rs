//! The lines of a set, a few at a time.

use std::io::{self, Read};

use mazeroll::level::{Record, SetReader};

pub struct Line {
    /// From 1. Blank lines count, but are left out.
    pub number: u64,
    /// For a message. An array may have many records on one line.
    pub place: String,
    pub bytes: Vec<u8>,
}

pub struct SetLines(SetReader<Box<dyn Read + Send>>);

impl SetLines {
    pub fn new(stream: impl Read + Send + 'static) -> Self {
        Self(SetReader::new(Box::new(stream)))
    }

    /// It waits for the first line only, so a program can write a line and then read its result.
    /// It is empty at the end of the input.
    pub fn next_batch(&mut self, most: usize) -> io::Result<Vec<Line>> {
        let line = |it: Record| Line { number: it.line, place: it.place(), bytes: it.json };
        let mut batch = Vec::new();
        let mut next = self.0.next().transpose()?;
        while let Some(record) = next {
            batch.push(line(record));
            next = if batch.len() < most { self.0.next_without_waiting()? } else { None };
        }
        Ok(batch)
    }
}
