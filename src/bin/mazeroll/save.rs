//! Writing a file so that it is whole or untouched.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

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

/// Ctrl-C ends the program at once, except while a temporary file exists.
struct Interrupts {
    act_at_once: Arc<AtomicBool>,
    /// The signal that had to wait, or 0.
    held: Arc<AtomicUsize>,
}

static INTERRUPTS: LazyLock<Interrupts> = LazyLock::new(|| {
    let interrupts = Interrupts { act_at_once: Arc::new(true.into()), held: Arc::default() };
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_default(signal, Arc::clone(&interrupts.act_at_once))
            .and_then(|_| {
                flag::register_usize(signal, Arc::clone(&interrupts.held), signal as usize)
            })
            .expect("these two signals can be handled on every system");
    }
    interrupts
});

fn uninterrupted(work: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    INTERRUPTS.act_at_once.store(false, Ordering::SeqCst);
    let outcome = work();
    INTERRUPTS.act_at_once.store(true, Ordering::SeqCst);
    match INTERRUPTS.held.load(Ordering::SeqCst) {
        0 => outcome,
        signal => low_level::emulate_default_handler(signal as i32),
    }
}
