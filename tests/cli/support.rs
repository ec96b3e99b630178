//! Running the binary.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const ROLLING: &str = "rule: roll\n\n..#.S\n.....\n...#.\n##.##\n....G\n";
pub const TRAPPED: &str = "rule: roll\n\n.S.\n.G.\n";
pub const UNSOLVABLE: &str = "rule: roll\n\nS.G.\n";

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Checks the status, and these keys of the only object.
    #[track_caller]
    pub fn has(&self, status: i32, expected: Value) {
        let [object] = &self.objects()[..] else { panic!("{}{}", self.out, self.err) };
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(object.get(key), Some(value), "{key} in {object}");
        }
        assert_eq!(self.status, status);
    }

    #[track_caller]
    pub fn refuses(&self, words: &str) {
        assert!(self.status == 2 && self.err.contains(words), "{}: {}", self.status, self.err);
    }
}

pub fn command(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mazeroll"));
    command.current_dir(folder).args(args.split(' '));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn finish(command: &mut Command, input: &str) -> Run {
    let mut child = command.spawn().unwrap();
    // A command that refuses its arguments ends without reading.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, err }
}

pub fn run_in(folder: impl AsRef<Path>, args: &str) -> Run {
    finish(&mut command(folder.as_ref(), args), "")
}

pub fn run(args: &str, input: &str) -> Run {
    finish(&mut command(Path::new("."), args), input)
}

pub fn folder_of(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}
