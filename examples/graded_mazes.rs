//! A maze benchmark from start to end: generate a set, label each maze, and grade answers to it.
//!
//! `cargo run --release --features generate --example graded_mazes`

use std::error::Error;

use mazeroll::formats::ReplyReader;
use mazeroll::generate::{Layout, MazeOrder, Order};
use mazeroll::{Grid, Query, Step, audit, grade_reply};

const SEED: u64 = 7;

fn main() -> Result<(), Box<dyn Error>> {
    for decisions in [2, 4, 6] {
        // Braiding makes loops, so a maze can have several optimal routes.
        let order = MazeOrder::new(9, 15).layout(Layout::Wilson).braid(50).decisions(decisions);
        for maze in order.levels(SEED, 2) {
            let maze = maze?;
            let report = audit(Step::new(), &maze.grid, &Query::new())?;
            let best = report.branches().ok_or("generated mazes are solvable")?;
            println!("{}", maze.grid);
            println!(
                "index {}, steps {}, decisions {}, optimal routes {}",
                maze.index,
                best.route().cost(),
                best.decisions_min(),
                best.route_count(),
            );

            // Stand-ins for the replies of whoever takes the test.
            let last_optimal = report.optimal_routes().last().ok_or("it has a route")??.to_string();
            let gave_up = &last_optimal[..last_optimal.len() / 2];
            let replies = [
                format!("The left way is a dead end.\n**Answer:** {last_optimal}"),
                format!("<answer>{gave_up}</answer>"),
                "1. Up\n2. Up".into(),
                "Follow the left wall.".into(),
            ];
            for reply in replies {
                println!("  {reply:?}: {}", judge(&maze.grid, &reply)?);
            }
            println!();
        }
    }
    Ok(())
}

fn judge(grid: &Grid, reply: &str) -> Result<String, mazeroll::Error> {
    let grade = grade_reply(Step::new(), grid, &Query::new(), &ReplyReader::new().read(reply))?;
    let to_go = grade.cost_to_go().map_or("no way on".into(), |steps| format!("{steps} to go"));
    Ok(format!("{}; {to_go}", grade.verdict()))
}
