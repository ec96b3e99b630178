//! The library's tests, in one binary so that they share their support code and link once.

mod answers;
mod any_rule;
mod audits;
mod binary_files;
mod blank_floor;
mod boards;
mod budgets;
mod cases;
mod cell_lists;
mod cell_walls;
mod combined_options;
mod corpus;
mod drawing;
mod drawing_props;
#[cfg(feature = "generate")]
mod fair_sets;
#[cfg(all(feature = "generate", feature = "pictures"))]
mod fitting;
#[cfg(feature = "pictures")]
mod found_pictures;
mod found_text;
mod fuzz;
mod games;
#[cfg(feature = "generate")]
mod generate;
#[cfg(feature = "generate")]
mod generate_props;
#[cfg(feature = "generate")]
mod generate_puzzles;
#[cfg(feature = "generate")]
mod generate_sets;
mod grades;
mod grid;
mod growth;
mod headers;
mod kernels;
mod layers;
mod levels;
mod limits;
mod maze_dataset;
mod mechanics;
mod options;
mod other_glyphs;
#[cfg(feature = "svg")]
mod own_pictures;
#[cfg(feature = "parallel")]
mod parallel;
#[cfg(feature = "png")]
mod pictures;
mod prompts;
mod props;
mod puzzles;
mod queries;
mod reading;
mod replies;
mod reply_choices;
mod reply_details;
mod reply_forms;
mod reply_grades;
mod resuming;
mod rules;
#[cfg(feature = "json")]
mod set_files;
mod sight;
mod sokoban;
mod spare_walls;
#[cfg(feature = "serde")]
mod stored;
mod stored_samples;
mod support;
mod units;
mod user_rules;
mod weights;
mod wrappers;
mod writing;
