//! Crates, keys, gates and cracks, against a plain solver.

use std::collections::BTreeSet;

use mazeroll::formats::{Glyph, Reader};
use mazeroll::level::{Options, PromptStyle, Rule, Targets};
use mazeroll::{
    Changes, Collect, Direction, ErrorKind, Grid, Hint, Level, Minimize, Movement, Pieces, Pos,
    Prop, Props, Query, Refusal, Searcher, Situation, Slide, Step, Step8, Verdict, audit,
    count_luck, regions, roll_distance,
};
use proptest::prelude::*;

use crate::support::props::{Gait, Game, World};
use crate::support::{assert_fails, cell, for_all, for_all_covering, maps};

/// In the glyphs that a saved level has.
fn level(rule: &str, rows: &str) -> Level {
    let legend =
        "ab=key AB=door !=switch %=gate &=open-gate ~=crack $=crate x=target *=crate+target";
    let legend = String::from_iter(legend.split(' ').map(|entry| format!("legend: {entry}\n")));
    format!("rule: {rule}\n{legend}\n{}", rows.replace(' ', "\n")).parse().unwrap()
}

fn games() -> impl Strategy<Value = Game> {
    let gaits = prop::sample::select(vec![Gait::Step, Gait::RollCells, Gait::RollMoves]);
    let kinds = ["$$", "$x", "abAB", "!!%&", "~~~", "$~~", "$!%&", "aA~!%$", "$$xaA!&~", "aaAAb~~"];
    let kinds = prop::sample::select(kinds.to_vec());
    (maps::small_terrain(5), gaits, kinds).prop_map(|(map, gait, kinds)| Game::on(map, gait, kinds))
}

fn as_level(game: &Game) -> Level {
    let options = match game.gait {
        Gait::Step => Options::new().rule(Rule::Step),
        Gait::RollCells => Options::new().rule(Rule::Roll),
        Gait::RollMoves => Options::new().rule(Rule::Roll).minimize(Minimize::Moves),
    };
    let collect = if game.needs_every_key { Targets::Keys } else { Targets::None };
    Level::new(game.grid(), &options.collect(collect)).unwrap()
}

#[test]
fn every_case_has_its_cost() {
    let cases = Vec::from_iter(include_str!("../data/inputs/props.jsonl").lines());
    assert_eq!(cases.len(), 26);
    for case in cases.iter().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()) {
        let lines = |key: &str, head: &str| {
            let items = case[key].as_array().unwrap().iter();
            String::from_iter(items.map(|item| format!("{head}{}\n", item.as_str().unwrap())))
        };
        let [rule, minimize] = ["rule", "minimize"].map(|key| case[key].as_str().unwrap());
        let (legend, rows) = (lines("legend", "legend: "), lines("rows", ""));
        let level: Level =
            format!("rule: {rule}\nminimize: {minimize}\n{legend}\n{rows}").parse().unwrap();
        let best = level.solve().unwrap().unwrap();
        assert_eq!(best.cost(), case["cost"].as_u64().unwrap(), "{case}");
        assert_eq!(level.audit().unwrap().solution().unwrap().cost(), best.cost());
        assert_eq!(level.grade(best.moves()).unwrap().verdict(), Verdict::Optimal);
    }
}

#[test]
fn each_move_is_that_of_the_plain_game() {
    let kinds = ["illegal", "plain", "push", "change in place"];
    for_all_covering(2500, games(), &kinds, |mut game| {
        let (rule, grid) = (&game.rule(), &game.grid());
        let mut situation: Situation<Changes> = game.start.player.into();
        let (mut world, mut kind) = (game.start.clone(), kinds[0]);
        for _ in 0..25 {
            let way = game.map.dice.pick(&Direction::ALL);
            let mut offered = None;
            rule.moves(grid, &situation, |via, to, cost| {
                offered = offered.take().or((via == way).then_some((to, cost)))
            });
            assert_eq!(offered.as_ref().map(|it| &it.0), rule.play(grid, &situation, way).as_ref());
            let played = game.play(&world, way as usize);
            assert_eq!(
                offered.as_ref().map(|it| it.1),
                played.as_ref().map(|it| it.cost),
                "{way} in {world:?}"
            );
            let (Some((to, _)), Some(played)) = (offered, played) else {
                assert_ne!(rule.refusal(grid, &situation, &way), Refusal::NotOffered);
                continue;
            };
            let (mut cells, mut pushed) = (Vec::new(), Vec::new());
            rule.trace(grid, &situation, &way, &to, |it| cells.push(cell(it)));
            rule.trace_pushed(grid, &situation, &way, |it| pushed.push(cell(it)));
            assert_eq!((&cells, &pushed), (&played.cells, &played.pushed));
            assert_eq!(to.to_grid(grid).unwrap(), game.grid_of(&played.world));
            let stays = to.pos() == situation.pos();
            kind = kinds[if !pushed.is_empty() { 2 } else { 1 + 2 * usize::from(stays) }];
            (situation, world) = (to, played.world);
        }
        kind
    });
}

#[test]
fn audits_hints_and_grades_are_those_of_the_plain_game() {
    let kinds = ["no route", "no traps", "traps beside the solution", "other"];
    for_all_covering(500, games(), &kinds[..3], |game| {
        let Some(costs) = game.costs(600).filter(|_| game.grid().has_props()) else {
            return kinds[3];
        };
        let moves = |world: &World| {
            let legal = (0..4)
                .filter(|_| !game.is_won(world))
                .filter_map(|way| Some((way, game.play(world, way)?)));
            Vec::from_iter(legal)
        };
        let edges = Vec::from_iter(costs.keys().map(|world| (world, moves(world))));
        let mut safe = BTreeSet::from_iter(costs.keys().filter(|world| game.is_won(world)));
        loop {
            let leads_on = |(_, moves): &&(_, Vec<(usize, _)>)| {
                moves.iter().any(|(_, played): &(usize, crate::support::props::Played)| {
                    safe.contains(&played.world)
                })
            };
            let more = Vec::from_iter(
                edges.iter().filter(leads_on).map(|it| it.0).filter(|it| !safe.contains(it)),
            );
            if more.is_empty() {
                break;
            }
            safe.extend(more);
        }
        let into_traps = |world: &World| {
            let fatal =
                moves(world).into_iter().filter(|(_, played)| !safe.contains(&played.world));
            Vec::from_iter(fatal.map(|(way, _)| Direction::ALL[way]))
        };

        let whole = audit(game.rule(), &game.grid(), &Query::new()).unwrap();
        assert_eq!(whole.cost(), game.least_cost(&costs));
        assert_eq!(
            (whole.states().len(), whole.traps().count()),
            (costs.len(), costs.len() - safe.len())
        );
        assert_eq!(
            whole.trap_moves().count(),
            safe.iter().map(|it| into_traps(it).len()).sum::<usize>()
        );

        let level = as_level(&game);
        let report = level.audit().unwrap();
        let Some(best) = report.solution() else {
            assert_eq!(level.hint("").unwrap(), Hint::Stuck);
            return kinds[0];
        };
        let (mut world, mut expected) = (game.start.clone(), Vec::new());
        for (after, letter) in best.moves().char_indices() {
            expected.extend(into_traps(&world).into_iter().map(|way| (after, world.player, way)));
            let Hint::Moves(hints) = level.hint(&best.moves()[..after]).unwrap() else {
                panic!("no hint")
            };
            let from_audit =
                whole.hint(whole.branches().unwrap().route().stops()[after].clone()).unwrap();
            let Hint::Moves(from_audit) = from_audit else { panic!("no hint") };
            assert_eq!(hints, Vec::from_iter(from_audit.iter().map(Direction::to_string)));
            world = game.play(&world, "dlru".find(letter).unwrap()).unwrap().world;
        }
        let found = report.trap_moves().iter().map(|it| (it.after, cell(it.from), it.direction));
        assert_eq!(Vec::from_iter(found), expected);
        assert_eq!(level.hint(best.moves()).unwrap(), Hint::Arrived);
        assert!(
            best.moves().is_empty()
                || level.grade(best.moves()).unwrap().verdict() == Verdict::Optimal
        );
        kinds[if !expected.is_empty() {
            2
        } else if report.trap_count() == 0 {
            1
        } else {
            3
        }]
    });
}

#[test]
fn a_level_with_props_and_marks_anywhere_reopens_whole() {
    for_all(400, games(), |mut game| {
        let mut grid = game.grid();
        for name in game.map.dice.pick(&["", "m", "$$a", "SG1", "v#.O", "-|+"]).chars() {
            grid.set_mark(game.map.open_cell(), Some(name)).unwrap();
        }
        let level = Level::new(grid, as_level(&game).options()).unwrap();
        let text = level.to_text().unwrap_or_else(|error| panic!("{error} in {level:?}"));
        assert_eq!(text.parse::<Level>().unwrap(), level, "{text}");
        #[cfg(feature = "json")]
        {
            let line = level.to_set_line().unwrap();
            let line = mazeroll::level::SetLine::read(line.as_bytes()).unwrap();
            assert_eq!(line.level(&Options::new()).unwrap(), level);
            assert_eq!(
                serde_json::from_str::<Level>(&serde_json::to_string(&level).unwrap()).unwrap(),
                level
            );
        }
    });
}

#[test]
fn a_vault_with_every_letter_keeps_its_letters() {
    let [small, capital] = ['a'..='z', 'A'..='Z'].map(String::from_iter);
    let text = format!(
        "rule: step\nlegend: @=start\nlegend: ?=goal\nlegend: {small}=key\nlegend: {capital}=door\n\n{small}@{capital}?\n"
    );
    let level: Level = text.parse().unwrap();
    assert_eq!(level.solve().unwrap().unwrap().cost(), 26 + 26 + 27);
    assert!(level.to_text().unwrap().contains(&small));
    assert_eq!(level.to_text().unwrap().parse::<Level>().unwrap(), level);
}

#[test]
fn turning_a_level_keeps_its_cost() {
    for_all(200, games(), |game| {
        let cost = |grid: &Grid| {
            Searcher::new(game.rule()).solve(grid, &Query::new()).unwrap().map(|it| it.cost())
        };
        let grid = game.grid();
        for image in [grid.turned().unwrap(), grid.mirrored().unwrap()] {
            assert_eq!(
                (cost(&image), image.canonical().unwrap()),
                (cost(&grid), grid.canonical().unwrap())
            );
        }
    });
}

#[test]
fn an_illegal_move_says_why() {
    for (rule, rows, moves, reason) in [
        ("step", "aSAG", "r", "door A at (0, 2) is locked"),
        ("roll", "aSBG", "r", "door B at (0, 2) is locked, and the level has no key for it"),
        ("roll", "S.%G", "rr", "the gate at (0, 2) is shut"),
        ("step", "S!&G", "rr", "the gate at (0, 2) is shut"),
        ("step", "S~.G", "rrl", "the crack at (0, 1) has broken, and is now a pit"),
        ("step", "S$#G", "r", "the crate at (0, 1) cannot move: a wall is behind it"),
        ("roll", "GS$", "r", "the crate at (0, 2) cannot move: the edge of the grid is behind it"),
        ("roll", "S$$.G", "r", "the crate at (0, 1) cannot move: another crate is behind it"),
        ("step", "S$AG", "r", "the crate at (0, 1) cannot move: the locked door A is behind it"),
        ("step", "S$%G", "r", "the crate at (0, 1) cannot move: a shut gate is behind it"),
        ("step", "S$1G1", "r", "the crate at (0, 1) cannot move: a portal is behind it"),
        ("roll", "S$><G", "r", "the crate at (0, 1) would slide round and round"),
        ("roll", "S.O$G", "r", "it enters a pit"),
        ("roll", "S#$G", "r", "a wall is in the way"),
    ] {
        let level = level(rule, rows);
        let grade = level.grade(moves).unwrap();
        assert_eq!(
            (grade.illegal_move(), grade.reason().as_deref()),
            (Some(moves.len() - 1), Some(reason))
        );
        assert_fails(level.hint(moves), ErrorKind::InvalidOption, reason);
    }
}

#[test]
fn a_start_on_a_key_holds_it() {
    for rule in ["step", "roll"] {
        let level =
            level(rule, "SaAG").with(&Options::new().start((0, 1)).collect(Targets::Keys)).unwrap();
        assert_eq!(level.solve().unwrap().unwrap().cost(), 2);
    }
}

#[test]
fn a_count_beside_a_push_on_ice_is_one_or_the_way_of_the_crate() {
    let verdicts =
        ["right 1", "right 3", "right 2"].map(|it| level("roll", "S$..x").grade(it).unwrap());
    assert_eq!(verdicts.map(|it| it.verdict().name()), ["optimal", "optimal", "illegal"]);
}

#[test]
fn what_cannot_play_props_refuses_them() {
    let crated = level("step", "S$.G");
    for (options, words) in [
        (
            Options::new().rule(Rule::Step8),
            "step8 does not go with props, such as the crate at (0, 1)",
        ),
        (Options::new().rule(Rule::Pieces), "pieces does not go with props"),
        (Options::new().unit_size(2), "`unit_size` does not go with props"),
        (Options::new().collect(Targets::All), "all does not go with props"),
        (Options::new().collect(Targets::Keys), "there are no keys to collect"),
        (
            Options::new().weights(mazeroll::Weights::from_rows([[1; 4]]).unwrap()),
            "`weights` does not go",
        ),
    ] {
        assert_fails(crated.with(&options).unwrap().solve(), ErrorKind::InvalidOption, words);
    }
    assert_fails(crated.costs_from_start(), ErrorKind::InvalidOption, "no props");
    assert_fails(level("step", "S$.").solve(), ErrorKind::MissingGoal, "no goal is marked");
    assert_fails(
        crated.with(&Options::new().start((0, 1))).unwrap().solve(),
        ErrorKind::Blocked,
        "on a crate",
    );

    let (grid, words) = (crated.grid(), "this rule does not play props");
    let invalid = ErrorKind::InvalidOption;
    assert_fails(roll_distance(grid, (0, 0), (0, 3)), invalid, words);
    assert_fails(count_luck(grid, 0), invalid, words);
    assert_fails(regions(Step::new(), grid), invalid, words);
    assert_fails(Slide::simulate(grid, (0, 0), Direction::Right), invalid, words);
    assert_fails(audit(Step8::new(), grid, &Query::new()), invalid, words);
    assert_fails(audit(Pieces::new([('A', (0, 0))]).unwrap(), grid, &Query::new()), invalid, words);
    assert_fails(
        audit(Collect::every_cell(Step::new(), grid).unwrap(), grid, &Query::new()),
        invalid,
        words,
    );
    assert_fails(
        audit(Step::new().unit_size(2).with(Props::new()), grid, &Query::new()),
        invalid,
        "must be 1",
    );

    let mut walled_up = grid.clone();
    walled_up.set_wall((0, 1), true).unwrap();
    let on_wall = audit(Step::new().with(Props::new()), &walled_up, &Query::new());
    assert_fails(on_wall, ErrorKind::Blocked, "the crate at (0, 1) is on a wall");
}

#[test]
fn a_legend_joins_meanings_that_can_share_a_cell() {
    let read = |meaning: &str| Reader::new().legend("k", meaning.parse()?).read("SkG");
    let grid = read(" Stop + key:a+Target").unwrap().into_grid();
    assert_eq!(Vec::from_iter(grid.props_at((0, 1))), [Prop::Key('a'), Prop::Target]);
    assert_eq!(grid.tile(Pos::new(0, 1)), mazeroll::Tile::Stop);
    assert_eq!("target+crate".parse::<Glyph>().unwrap().to_string(), "crate+target");
    for (meaning, words) in [
        ("wall+crate", "unlike wall and crate"),
        ("stop+pit", "unlike stop and pit"),
        ("key+door", "unlike key and door"),
        ("crate+start", "unlike crate and start"),
        ("crate+", "several joined by +"),
        ("box", "crack, crate, target"),
        ("crate:a", "a colon only before"),
        ("key:ab", "a colon only before"),
        ("door:1", "no key could open door 1"),
    ] {
        assert_fails(read(meaning), ErrorKind::InvalidOption, words);
    }
}

#[test]
fn mirrors_are_a_sign_of_ice_and_read_from_code() {
    let level: Level = "S.\\\nG./".parse().unwrap();
    assert_eq!((level.rule(), level.solve().unwrap().unwrap().moves()), (Some(Rule::Roll), "d"));
    assert_eq!(roll_distance(level.grid(), (0, 1), (1, 0)).unwrap(), Some(2));
    let doubled: Grid = r#"["S\\.", "G\\."]"#.parse().unwrap();
    assert_eq!(doubled.to_string(), "S\\.\nG\\.");
}

#[test]
fn a_prompt_tells_of_each_prop_and_reads_back() {
    let level =
        level("roll", "S.a!/ ~$.%. *.A&G").with(&Options::new().collect(Targets::Keys)).unwrap();
    let prompt = level.prompt(&PromptStyle::new()).unwrap();
    for words in [
        "\"*\" is a crate, and also a target.",
        "A crack is floor until",
        "pick up every key",
        "a mirror turns",
    ] {
        assert!(prompt.contains(words), "{prompt}");
    }
    assert_eq!(prompt.parse::<Level>().unwrap(), level);
}

#[cfg(feature = "serde")]
#[test]
fn stored_forms_take_the_fields_of_their_version() {
    use serde_json::{from_str, from_value, json, to_string, to_value};

    let level = level("step", "S$.x /.a~");
    let route = Searcher::new(Step::new().with(Props::new()))
        .solve(level.grid(), &Query::new())
        .unwrap()
        .unwrap();
    assert_eq!(route.pushed(1), [Pos::new(0, 2), Pos::new(0, 3)]);
    assert_eq!(
        from_str::<mazeroll::Route<Situation<Changes>>>(&to_string(&route).unwrap()).unwrap(),
        route
    );
    assert_eq!(to_value(level.grid()).unwrap()["version"], 2);

    // A format without names gives a list, which for version 1 is one shorter.
    let plain: Grid = from_value(json!([1, [".."], [0, 0], [], [], [], []])).unwrap();
    let crated: Grid =
        from_value(json!([2, [".."], [0, 0], [], [], [], [], [[[0, 1], "Crate"]]])).unwrap();
    assert_eq!([plain, crated].map(|grid| grid.to_string()), ["S.", "S$"]);
    let twice =
        json!({"version": 2, "tiles": ["."], "props": [[[0, 0], "Gate"], [[0, 0], "OpenGate"]]});
    assert!(from_value::<Grid>(twice).unwrap_err().to_string().contains("no room for open-gate"));
}

#[test]
fn run_length_rows_of_sokoban_are_refused_by_name() {
    for text in ["5#\n#@$.#\n5#", "######\n#@$-.#\n#4-#\n######"] {
        assert_fails(text.parse::<Level>(), ErrorKind::Malformed, "run-length");
    }
}
