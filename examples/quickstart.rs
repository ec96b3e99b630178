//! The two headline calls, each with a drawing of its route.

use mazeroll::formats::Drawing;
use mazeroll::{Error, Grid, Query, Roll, Searcher, Step, branches, count_luck, roll_distance};

fn main() -> Result<(), Error> {
    rolling_ball()?;
    walk_in_a_forest()
}

fn rolling_ball() -> Result<(), Error> {
    let grid: Grid = "
        ..#.S
        .....
        ...#.
        ##.##
        ....G"
        .parse()?;
    let (start, dest) = ((0, 4), (4, 4));

    if let Some(cells) = roll_distance(&grid, start, dest)? {
        println!("The ball rolls {cells} cells to come to rest on G.");
    }
    if let Some(route) = Searcher::new(Roll::new()).route(&grid, start, dest)? {
        println!("Its moves are {route}:\n\n{}", Drawing::new(&grid).route(&route).to_text()?);
    }
    Ok(())
}

fn walk_in_a_forest() -> Result<(), Error> {
    let forest: Grid = "
        .X.X......X
        .X*.X.XXX.X
        .XX.X.XM...
        ......XXXX."
        .parse()?;

    if let Some(walk) = branches(Step::new(), &forest, &Query::new())? {
        let forks = walk.decisions().iter().map(|decision| *decision.state());
        let drawing = Drawing::new(&forest).route(walk.route()).decisions(forks);
        println!("The walk holds {} decisions, in brackets:\n", walk.decisions_min());
        println!("{}", drawing.to_text()?);
    }
    println!("A guess of 3: {}", count_luck(&forest, 3)?);
    Ok(())
}
