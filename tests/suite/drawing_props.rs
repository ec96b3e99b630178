//! Pictures and films of levels with props.

use std::collections::BTreeSet;

use mazeroll::formats::Drawing;
use mazeroll::level::{Options, Rule};
use mazeroll::{Grid, Level, Prop};

const LEGEND: &str = "legend: a=key\nlegend: A=door\nlegend: !=switch\nlegend: %=gate\nlegend: ~=crack\nlegend: $=crate\nlegend: x=target";

fn level(rule: &str, rows: &str) -> Level {
    format!("rule: {rule}\n{LEGEND}\n\n{}", rows.replace(' ', "\n")).parse().unwrap()
}

/// Without the level's text, which would differ in any case.
fn shapes(drawing: Drawing) -> String {
    drawing.to_svg().unwrap().split("<metadata").next().unwrap().into()
}

/// The values of an attribute, wherever it stands.
fn values<'a>(svg: &'a str, attribute: &str) -> Vec<&'a str> {
    let head = format!(" {attribute}=\"");
    Vec::from_iter(svg.split(&head).skip(1).map(|rest| rest.split('"').next().unwrap()))
}

#[test]
fn each_prop_has_a_shape_and_a_name_of_its_own() {
    use Prop::{Crack, Crate, Door, Gate, Key, OpenGate, Switch, Target};
    let mut outlines = BTreeSet::new();
    for prop in [Key('a'), Door('a'), Switch, Gate, OpenGate, Crack, Crate, Target] {
        let mut grid = Grid::new(1, 1).unwrap();
        grid.set_prop((0, 0), prop, true).unwrap();
        assert!(
            shapes(Drawing::new(&grid)).contains(&format!(">{}<", prop.name().replace('-', " ")))
        );
        let svg = shapes(Drawing::new(&grid).key(false));
        let colourless =
            String::from_iter(svg.split('#').map(|part| part.get(6..).unwrap_or(part)));
        assert!(outlines.insert(colourless), "{prop}");
    }
}

#[test]
fn each_crate_and_piece_has_its_line() {
    let crates = level("roll", "x.$S$..x");
    let best = crates.with(&Options::new().alphabetical(true)).unwrap().solve().unwrap().unwrap();
    let svg = shapes(best.draw(&crates));
    assert!(["player", "crate 1", "crate 2"].iter().all(|name| svg.contains(&format!(">{name}<"))));
    assert_eq!(best.draw(&crates).to_text().unwrap(), " x═════$  S  $════════x\n");

    let pieces = Level::read("A.G.\n...B", &Options::new().rule(Rule::Pieces)).unwrap();
    let svg = shapes(pieces.solve().unwrap().unwrap().draw(&pieces));
    assert!(svg.contains(">piece A<") && svg.contains(">piece B<"));
}

#[test]
fn a_puzzle_shows_the_moves_into_traps_and_no_crosses() {
    let level = level("step", "..... .S$.x .....");
    let audit = level.audit().unwrap();
    assert!(audit.solution().unwrap().stops().iter().any(|stop| audit.traps().contains(stop)));
    assert!(!audit.draw(&level).to_text().unwrap().contains('×'));

    let cornered = self::level("step", "..... ..$.x ..S.. .....");
    let audit = cornered.audit().unwrap();
    assert_eq!(
        Vec::from_iter(audit.trap_moves().iter().map(|it| (it.after, it.name.as_str()))),
        [(0, "u")]
    );
    assert!(shapes(audit.draw(&cornered)).contains(">move into a trap<"));
}

#[test]
fn a_film_changes_each_prop_when_play_does() {
    let level = level("step", "Sa!~A%$OG");
    let best = level.solve().unwrap().unwrap();
    let film = shapes(best.draw(&level).animated(true));
    // The pit, the crack's own pit and the open gate; the key, the crack, the door, the gate; the
    // crate; the player.
    let walk = format!(
        "0,0;{};352,0",
        Vec::from_iter((0..8).map(|step| format!("{0},0;{1},0", 44 * step, 44 * step + 44)))
            .join(";")
    );
    let expected =
        ["1;0", "0;1", "0;1", "1;0", "1;0", "1;0", "1;0", "1;0", "0,0;0,0;44,0;44,0", &walk];
    assert_eq!(values(&film, "values"), expected);

    let seconds: f64 = values(&film, "dur")[0].trim_end_matches('s').parse().unwrap();
    let step_of = |times: &&str| {
        let time: f64 = times.split(';').nth(1).unwrap().parse().unwrap();
        ((time * seconds - 0.8) / 0.2).round() as usize
    };
    assert_eq!(
        Vec::from_iter(values(&film, "keyTimes")[..8].iter().map(step_of)),
        [6, 4, 2, 1, 4, 1, 2, 6]
    );
    assert!(!shapes(best.draw(&level)).contains("<animate"));
}

#[cfg(feature = "svg")]
#[test]
fn pictures_and_films_read_back_whole() {
    let level = level("roll", "S.a!/ ~$.%. x.A.G");
    let grade = level.grade("r").unwrap();
    for picture in [
        level.draw().to_png().unwrap(),
        grade.draw(&level).cell_pixels(5).to_png().unwrap(),
        grade.draw(&level).animated(true).to_svg().unwrap().into_bytes(),
    ] {
        assert_eq!(Level::read(picture, &Options::new()).unwrap(), level);
    }
    let bare = Drawing::new(level.grid()).to_svg().unwrap();
    assert_eq!(&bare.parse::<Grid>().unwrap(), level.grid());
}
