//! The built binary: its output, its JSON keys, its files and its exit status.

mod accuracy;
mod boards;
mod commands;
mod generate;
mod keys;
mod picture_files;
mod prompts;
mod props;
mod reading;
mod rules;
mod sets;
mod stored;
mod support;
mod system;
mod text_files;
