//! Writing a file so that it is whole or untouched.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::failure::Failure;

/// Linux gives up on a chain of this many links too.
const MOST_LINKS: usize = 40;

pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let written = match fs::metadata(path) {
        // A pipe or a device is there to be written to, not replaced.
        Ok(existing) if !existing.is_file() => fs::write(path, bytes),
        _ => behind_links(path).and_then(|target| uninterrupted(|| replace(&target, bytes))),
    };
    written.map_err(|error| Failure::about(path, error))
}

/// The file that a symbolic link leads to, which need not exist yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("too many symbolic links"))
}

/// Writes beside the target, and renames.
fn replace(target: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = target.parent().unwrap_or(target);
    // Created as any new file is, and not private as temporary files are.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Ok(existing) = fs::metadata(target) {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.write_all(bytes)?;
    file.persist(target).map(drop).map_err(|error| error.error)
}

/// An interrupt waits until the work is done, and then does whatever the caller has set it to do.
#[cfg(unix)]
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    use nix::sys::signal::{SigSet, SigmaskHow, Signal};

    const VALID: &str = "only an unknown way of changing a mask can fail";
    let interrupts = SigSet::from_iter([Signal::SIGHUP, Signal::SIGINT, Signal::SIGTERM]);
    let before = interrupts.thread_swap_mask(SigmaskHow::SIG_BLOCK).expect(VALID);
    let outcome = work();
    before.thread_set_mask().expect(VALID);
    outcome
}

/// Elsewhere an interrupt may leave a temporary file, but never half of the target.
#[cfg(not(unix))]
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    work()
}
