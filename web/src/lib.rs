//! The compiled part of the JavaScript package. Options come in as JSON and results go out as JSON;
//! `package/` gives them their types and their docs.

mod failure;
mod level;
mod options;
mod orders;
mod pictures;
mod reports;
mod sets;
mod values;
