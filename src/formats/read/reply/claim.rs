//! Telling a claim that there is no route from other prose.
//!
//! A clause is one if it denies a route just once, and all its other words are of the few that such
//! a claim needs. So "there is no shorter path" and "if there is no path" are none.

use super::vocabulary::Lowered;

/// What alone is a claim only where an answer is expected. A judge's `-1` is one.
const BARE_CLAIMS: [&str; 2] = ["none", "-1"];

pub(super) fn is_bare_claim(span: &str) -> bool {
    let word = span.trim_matches(|edge: char| !edge.is_alphanumeric() && edge != '-');
    BARE_CLAIMS.iter().any(|claim| claim.eq_ignore_ascii_case(word))
}

pub(super) fn is_in(line: &str) -> bool {
    let mut clause = Clause::default();
    let is_in_word = |character: char| character.is_alphabetic() || "'’".contains(character);
    for piece in line.split_inclusive(|character| !is_in_word(character)) {
        let word = piece.trim_end_matches(|character| !is_in_word(character));
        let role = role(word.trim_matches('\''));
        if role == Role::Conjunction || piece.ends_with(['.', ',', ';', ':', '!', '—']) {
            clause.add(role);
            if std::mem::take(&mut clause).is_claim() {
                return true;
            }
        } else {
            clause.add(if piece.ends_with('?') { Role::Other } else { role });
        }
    }
    clause.is_claim()
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// no, not
    Denial,
    /// path, reachable
    Route,
    /// unsolvable
    DeniedRoute,
    Neutral,
    /// It begins another clause.
    Conjunction,
    Other,
}

fn role(word: &str) -> Role {
    if word.is_empty() {
        return Role::Neutral;
    }
    if word.ends_with("n't") || word.ends_with("n’t") {
        return Role::Denial;
    }
    let word = word.strip_suffix("'s").or(word.strip_suffix("’s")).unwrap_or(word);
    match Lowered::new(word).bytes() {
        b"no" | b"not" | b"cannot" | b"never" => Role::Denial,
        b"path" | b"paths" | b"route" | b"routes" | b"way" | b"solution" | b"solutions"
        | b"possible" | b"feasible" | b"solvable" | b"solved" | b"reachable" | b"reached"
        | b"reach" => Role::Route,
        b"impossible" | b"infeasible" | b"unsolvable" | b"unreachable" | b"nopath" => {
            Role::DeniedRoute
        }
        b"there" | b"it" | b"is" | b"are" | b"was" | b"has" | b"be" | b"can" | b"could" | b"do"
        | b"does" | b"exist" | b"exists" | b"found" | b"available" | b"a" | b"an" | b"any"
        | b"the" | b"this" | b"such" | b"given" | b"valid" | b"legal" | b"open" | b"from"
        | b"to" | b"between" | b"and" | b"in" | b"for" | b"through" | b"get" | b"solve" | b"s"
        | b"g" | b"e" | b"start" | b"starting" | b"goal" | b"end" | b"exit" | b"destination"
        | b"target" | b"point" | b"position" | b"cell" | b"maze" | b"grid" | b"puzzle"
        | b"level" | b"ball" | b"answer" | b"text" => Role::Neutral,
        b"because" | b"since" | b"as" | b"so" | b"therefore" | b"thus" | b"hence" => {
            Role::Conjunction
        }
        _ => Role::Other,
    }
}

#[derive(Default)]
struct Clause {
    denials: usize,
    names_route: bool,
    has_other_words: bool,
}

impl Clause {
    fn add(&mut self, role: Role) {
        self.denials += usize::from(matches!(role, Role::Denial | Role::DeniedRoute));
        self.names_route |= matches!(role, Role::Route | Role::DeniedRoute);
        self.has_other_words |= role == Role::Other;
    }

    fn is_claim(&self) -> bool {
        self.denials == 1 && self.names_route && !self.has_other_words
    }
}
