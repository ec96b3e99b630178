//! Playing a level a move at a time.

use mazeroll::{Level, Pos};

fn level(text: &str) -> Level {
    text.parse().unwrap()
}

#[test]
fn every_kind_of_level_is_won_by_its_solution_and_no_sooner() {
    for text in [
        "rule: roll\n\nS..#\n#...\n#..G",
        "rule: step8\n\nS..\n...\n#.G",
        "hex-layout: odd-r\n\nS..\n...\n#.G",
        "rule: step\nwrap: both\n\nS#.\n###\n.#G",
        "turn-cost: 5\nmin-run: 2\n\nS..\n...\n..G",
        "rule: pieces\n\nA.G.\n...B",
        "rule: roll\ncollect: all\n\nS..\n.#.\n...",
        "rule: step\nlegend: a=key\nlegend: A=door\n\na.SAG",
        "######\n#@$ .#\n######",
    ] {
        let (level, name) = (level(text), format!("{text:?}"));
        let best = level.solve().unwrap().expect(&name);
        let moves = match best.moves().len() == best.move_count() {
            true => Vec::from_iter(best.moves().chars().map(String::from)),
            false => Vec::from_iter(best.moves().split(' ').map(String::from)),
        };
        let mut game = level.game().unwrap();
        for via in moves {
            assert!(!game.is_won() && game.legal_moves().contains(&via), "{via} in {name}");
            game = game.after(&via).unwrap();
        }
        assert!(game.is_won() && game.legal_moves().is_empty(), "{name}");
        assert_eq!(game.route(), &best, "{name}");
    }
}

#[test]
fn the_grid_shows_what_has_moved() {
    let after = |text, moves| level(text).game().unwrap().after(moves).unwrap().grid().clone();
    assert_eq!(after("rule: roll\nlegend: $=crate\n\nS$.G.", "r").to_string(), "S..G$");
    assert_eq!(after("rule: pieces\n\nA.G.\n...B", "Bu Ad").to_string(), "..GB\nA...");
    let coins = after("rule: step\ncollect: marks\nlegend: c=mark\n\nSc.cG", "rr");
    assert_eq!(Vec::from_iter(coins.marked()), [Pos::new(0, 3)]);
}

#[test]
fn play_stops_at_an_illegal_move_and_says_why() {
    let start = level("rule: step\nlegend: a=key\nlegend: A=door\n\naS.AG").game().unwrap();
    let game = start.after("right, right, left").unwrap();
    assert_eq!(game.refusal(), Some("door A at (0, 3) is locked"));
    assert_eq!(game.route().moves(), "r");
    // The next call may spell its moves in another way.
    let game = game.after("W W").unwrap();
    assert_eq!((game.refusal(), game.route().moves()), (None, "rll"));
    assert!(start.after("sideways").is_err());
}

#[test]
fn each_move_has_its_own_cells() {
    let game = level("rule: pieces\n\nA.G.\n...B").game().unwrap().after("Bu Ar").unwrap();
    let cells =
        |index| Vec::from_iter(game.route().cells_of_move(index).iter().map(|it| (it.row, it.col)));
    assert_eq!(cells(0), [(1, 3), (0, 3)]);
    assert_eq!(cells(1), [(0, 0), (0, 1), (0, 2)]);
    assert_eq!(cells(2), []);
}
