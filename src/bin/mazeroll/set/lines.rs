//! The lines of a set, a few at a time.

use std::io::{self, BufRead, BufReader, Read};

use mazeroll::limits::MAX_INPUT_BYTES;

/// The most that a batch holds beyond its first line.
const BUFFER_BYTES: usize = 1 << 18;

pub struct Line {
    /// From 1. Blank lines count, but are left out.
    pub number: u64,
    pub bytes: Vec<u8>,
}

pub struct Lines {
    reader: BufReader<Box<dyn Read + Send>>,
    number: u64,
}

impl Lines {
    pub fn new(stream: impl Read + Send + 'static) -> Self {
        Self { reader: BufReader::with_capacity(BUFFER_BYTES, Box::new(stream)), number: 0 }
    }

    /// It waits for the first line only, so a program can write a line and then read its result.
    /// It is empty at the end of the input.
    pub fn next_batch(&mut self, most: usize) -> io::Result<Vec<Line>> {
        let mut batch = Vec::new();
        while batch.is_empty() || batch.len() < most && self.reader.buffer().contains(&b'\n') {
            let mut bytes = Vec::new();
            let mut limited = (&mut self.reader).take(MAX_INPUT_BYTES as u64);
            if limited.read_until(b'\n', &mut bytes)? == 0 {
                break;
            }
            if limited.limit() == 0 {
                let number = self.number + 1;
                return Err(io::Error::other(format!(
                    "line {number} is past the limit of {MAX_INPUT_BYTES} bytes"
                )));
            }
            // JSON holds no bare CR, so any but the last ends a line too.
            for line in bytes.trim_ascii_end().split(|&byte| byte == b'\r') {
                self.number += 1;
                if !line.trim_ascii().is_empty() {
                    batch.push(Line { number: self.number, bytes: line.to_vec() });
                }
            }
        }
        Ok(batch)
    }
}
