//! Files that are written, pipes, signals and memory.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Command;

use crate::support::{ROLLING, UNSOLVABLE, command, folder_of, run_in};

#[test]
fn files_are_written_whole_and_never_over_an_input() {
    let folder = folder_of(&[("level.svg", ROLLING)]);
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    run_in(&folder, "solve level.svg --picture ./level.svg").refuses("this is an input");
    run_in(&folder, "solve level.svg --picture absent/out.svg").refuses("absent/out.svg");
    assert_eq!(read("level.svg"), ROLLING.as_bytes());

    assert_eq!(run_in(&folder, "solve level.svg --picture out.svg").status, 0);
    assert_eq!(run_in(&folder, "audit level.svg --picture out.png").status, 0);
    assert!(read("out.svg").ends_with(b"</svg>\n") && read("out.png").starts_with(b"\x89PNG"));

    let made = run_in(&folder, "generate maze --rows 9 --cols 9 --seed 1 --count 3 --out pack");
    assert_eq!(made.out.lines().count(), 3);
    made.out
        .lines()
        .for_each(|file| assert_eq!(run_in(&folder, &format!("solve {file}")).status, 0));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 4, "no temporary file is left");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let endless = "generate maze --rows 51 --cols 51 --seed 1 --count 100000000";
    let mut child = command(Path::new("."), endless).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

/// The exit status of a command whose output nobody reads.
fn status_unread(folder: impl AsRef<Path>, args: &str) -> Option<i32> {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    command(folder.as_ref(), args).stdout(writer).output().unwrap().status.code()
}

#[test]
fn a_closed_pipe_changes_no_verdict() {
    let line =
        |reply| format!("{{\"rows\": [\"S.G\"], \"rule\": \"roll\", \"reply\": \"{reply}\"}}\n");
    let folder = folder_of(&[
        ("good.txt", ROLLING),
        ("stuck.txt", UNSOLVABLE),
        ("right.jsonl", &line("r").repeat(2000)),
        ("wrong.jsonl", &(line("r").repeat(2000) + &line("l"))),
        ("long.jsonl", &line("r").repeat(20_000)),
    ]);
    for (args, status) in [
        ("grade good.txt ldldrdr", 0),
        ("grade good.txt l", 1),
        ("grade good.txt l --json", 1),
        ("solve stuck.txt", 1),
        (&format!("audit {}stuck.txt --json", "good.txt ".repeat(300)), 1),
        ("grade right.jsonl", 0),
        ("grade wrong.jsonl", 1),
        ("grade long.jsonl", 141),
        ("generate maze --rows 9 --cols 9 --seed 1 --count 5 --out pack", 0),
    ] {
        assert_eq!(status_unread(&folder, args), Some(status), "{args}");
    }
    assert_eq!(fs::read_dir(folder.path().join("pack")).unwrap().count(), 5);
}

#[cfg(unix)]
#[test]
fn an_ignored_interrupt_stays_ignored_and_an_abort_stays_one() {
    use std::os::unix::process::ExitStatusExt;
    use std::process::Stdio;

    let script = "trap '' INT; ulimit -c 0; exec \"$0\" generate maze --rows 15 --cols 15 --seed 1 --count 100000000 --out .";
    let folder = folder_of(&[]);
    let mut shell = Command::new("sh");
    shell.current_dir(&folder).args(["-c", script, env!("CARGO_BIN_EXE_mazeroll")]);
    let mut child = shell.stdout(Stdio::piped()).spawn().unwrap();
    let mut names = BufReader::new(child.stdout.take().unwrap()).lines();
    let send = |signal| {
        Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status()
    };

    names.next().unwrap().unwrap();
    send("INT").unwrap();
    // More than a pipe holds, so some were made after the signal.
    assert_eq!(names.by_ref().take(5000).count(), 5000);
    send("ABRT").unwrap();
    names.for_each(drop);
    assert_eq!(child.wait().unwrap().signal(), Some(6));
}

#[cfg(unix)]
#[test]
fn writing_over_a_file_keeps_its_links_and_its_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = folder_of(&[("level.txt", ROLLING), ("real.svg", "old")]);
    let at = |name| folder.path().join(name);
    fs::set_permissions(at("real.svg"), fs::Permissions::from_mode(0o640)).unwrap();
    for (link, target) in
        [("link.svg", "real.svg"), ("early.svg", "new.svg"), ("loop.svg", "loop.svg")]
    {
        symlink(target, at(link)).unwrap();
    }
    for (link, target) in [("link.svg", "real.svg"), ("early.svg", "new.svg")] {
        assert_eq!(run_in(&folder, &format!("solve level.txt --picture {link}")).status, 0);
        assert!(at(link).is_symlink() && fs::read(at(target)).unwrap().starts_with(b"<svg"));
    }
    assert_eq!(fs::metadata(at("real.svg")).unwrap().permissions().mode() & 0o777, 0o640);
    run_in(&folder, "solve level.txt --picture loop.svg").refuses("too many symbolic links");
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_no_temporary_file() {
    use std::os::unix::process::ExitStatusExt;

    // Such small mazes spend most of their time being written.
    let endless = "generate maze --rows 15 --cols 15 --seed 1 --count 100000000 --out .";
    for _ in 0..20 {
        let folder = folder_of(&[]);
        let mut child = command(folder.path(), endless).spawn().unwrap();
        let mut names = BufReader::new(child.stdout.take().unwrap()).lines();
        names.next().unwrap().unwrap();
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        // A shell's background job ignores interrupts, and would fill the disk.
        if names.nth(50_000).is_some() {
            child.kill().unwrap();
        }
        assert_eq!(child.wait().unwrap().signal(), Some(2), "are interrupts ignored here?");
        for entry in fs::read_dir(&folder).unwrap().map(Result::unwrap) {
            assert!(entry.file_name().to_string_lossy().starts_with("maze-"), "{entry:?}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_memory_is_an_error() {
    // One corridor through every other row, so that each list of cells is long.
    let side = 601;
    let cell = |row: usize, col: usize| match (row % 4, col) {
        _ if (row, col) == (0, 0) => 'S',
        _ if (row, col) == (side - 1, side - 1) => 'G',
        (0 | 2, _) | (3, 0) => '.',
        (1, col) if col == side - 1 => '.',
        _ => '#',
    };
    let rows = (0..side).map(|row| String::from_iter((0..side).map(|col| cell(row, col))));
    let corridor = Vec::from_iter(rows).join("\n");
    let folder = folder_of(&[("corridor.txt", &corridor)]);

    let mut statuses = std::collections::BTreeSet::new();
    for megabytes in [30, 40, 50, 60, 80, 100, 130, 160, 200, 400] {
        let script = format!(
            "ulimit -v {megabytes}000 && exec \"$0\" audit corridor.txt --rule step --json"
        );
        let mut capped = Command::new("sh");
        capped.current_dir(&folder).env("RAYON_NUM_THREADS", "2").env("RUST_BACKTRACE", "0");
        let output = capped.args(["-c", &script, env!("CARGO_BIN_EXE_mazeroll")]).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        let is_refused = output.status.code() == Some(2) && message.contains("memory");
        assert!(output.status.success() || is_refused, "in {megabytes} MB: {message}");
        statuses.insert(output.status.code());
    }
    assert_eq!(statuses.len(), 2);
}
