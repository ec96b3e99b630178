//! The options of a level, of which each call takes only those that it would heed.

use mazeroll::level::Options;
use mazeroll::{OptionGroup, OptionName};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Outcome, in_camel_case};

/// What a call takes beside the options for reading. Each has those before it too.
#[wasm_bindgen]
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Takes {
    Nothing,
    Ends,
    Play,
    Replies,
}

pub fn read(json: &str, takes: Takes) -> Outcome<Options> {
    let options = Options::from_json(json)?;
    let needs = |option: OptionName| match option.group() {
        OptionGroup::Reading => Takes::Nothing,
        OptionGroup::Replies => Takes::Replies,
        _ if matches!(option, OptionName::Start | OptionName::Goal) => Takes::Ends,
        _ => Takes::Play,
    };
    let Some(option) = options.names().find(|&option| needs(option) > takes) else {
        return Ok(options);
    };
    let why = match needs(option) {
        Takes::Replies => "is only for a reply, in `grade`, `prompt` or `draw`",
        _ => "is no option of this call, which has its own rule; use `solve`",
    };
    Err(Failure::about(&in_camel_case(option), why))
}
