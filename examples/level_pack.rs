//! A pack of sliding levels from start to end: check a draft, then generate a rising series.
//!
//! `cargo run --release --features generate --example level_pack [FOLDER]` also saves each level as
//! text and its solution as SVG.

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use mazeroll::formats::Drawing;
use mazeroll::generate::{IceOrder, Order};
use mazeroll::level::Kind;
use mazeroll::{Grid, Minimize, Outlook, Query, Roll, audit};

const SEED: u64 = 7;

fn main() -> Result<(), Box<dyn Error>> {
    review(&Grid::from_lines(["....#.G", "...#..#", ".....#.", "..#..#.", "....S.."])?)?;

    let folder = std::env::args_os().nth(1).map(PathBuf::from);
    for (world, moves) in (1..).zip([4..=6, 8..=10, 12..=14]) {
        let order = IceOrder::new(8, 10).moves(moves).unique(true).no_traps(true);
        for (stage, level) in (1..).zip(order.levels(SEED, 2)) {
            let (name, grid) = (format!("{world}-{stage}"), level?.grid);
            let report = audit(order.rule(), &grid, &Query::new())?;
            let solution = report.branches().ok_or("generated levels are solvable")?.route();
            let title = format!("Level {name}: {} moves", solution.cost());
            let drawing = Drawing::new(&grid).route(solution).title(&title);
            println!("{}", drawing.to_text()?);

            if let Some(folder) = &folder {
                fs::create_dir_all(folder)?;
                fs::write(
                    folder.join(format!("{name}.txt")),
                    Kind::Ice.level(grid.clone())?.to_text()?,
                )?;
                fs::write(folder.join(format!("{name}.svg")), drawing.to_svg()?)?;
            }
        }
    }
    Ok(())
}

/// What a designer wants to know about a draft.
fn review(draft: &Grid) -> Result<(), Box<dyn Error>> {
    let report = audit(Roll::new().minimize(Minimize::Moves), draft, &Query::new())?;
    let best = report.branches().ok_or("the draft cannot be solved")?;
    let drawing = Drawing::new(draft).route(best.route()).traps(report.traps().copied());
    println!("{}", drawing.title("The draft").to_text()?);
    println!("Solutions in {} moves: {}", best.route().cost(), best.route_count());

    for decision in best.decisions() {
        for choice in decision.choices() {
            let (at, via) = (decision.state(), choice.via());
            match choice.outlook() {
                Outlook::Extra(moves) => println!("At {at}, {via} wastes {moves} moves."),
                Outlook::Fatal => println!("At {at}, {via} loses the game."),
                _ => {}
            }
        }
    }
    if let Some(&trap) = report.traps().next()
        && let Some(route) = report.route_to(trap)?
    {
        println!("The quickest way to get stuck is {route}.");
    }
    println!("Cells that play never touches: {}", report.untouched_cells().count());
    println!("Walls that could go: {:?}\n", report.spare_walls()?);
    Ok(())
}
