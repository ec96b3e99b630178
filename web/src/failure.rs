//! Errors, on their way to a `MazeError`.

use mazeroll::{ErrorKind, OptionName};
use serde::Serialize;
use wasm_bindgen::JsValue;

pub type Outcome<T> = Result<T, Failure>;

#[derive(Serialize)]
pub struct Failure {
    kind: String,
    message: String,
    line: Option<usize>,
    column: Option<usize>,
    options: Vec<String>,
}

impl Failure {
    pub fn new(kind: ErrorKind, message: String) -> Self {
        Self { kind: format!("{kind:?}"), message, line: None, column: None, options: Vec::new() }
    }

    pub fn invalid(message: String) -> Self {
        Self::new(ErrorKind::InvalidOption, message)
    }

    /// A message that begins with the name of an option or an argument.
    pub fn about(key: &str, rest: &str) -> Self {
        Self { options: vec![key.into()], ..Self::invalid(format!("`{key}` {rest}")) }
    }
}

impl From<mazeroll::Error> for Failure {
    fn from(error: mazeroll::Error) -> Self {
        Self {
            line: error.line(),
            column: error.column(),
            options: error.options().map(in_camel_case).collect(),
            ..Self::new(error.kind(), error.spelled(|it| format!("`{}`", in_camel_case(it))))
        }
    }
}

/// It is thrown as a string of JSON.
impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        serde_json::to_string(&failure).expect("it is plain data").into()
    }
}

pub fn in_camel_case(option: OptionName) -> String {
    let mut words = option.name().split('-');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
}
