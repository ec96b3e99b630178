//! Writes the JavaScript glue for a wasm file. It stands in for the `wasm-bindgen` command, whose
//! version must be that of the crate: here one lock file holds both.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, wasm, folder] = <[_; 3]>::try_from(Vec::from_iter(std::env::args_os()))
        .map_err(|_| "give the wasm file, and a folder for the glue")?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("glue").web(true)?.typescript(true).remove_name_section(true);
    Ok(bindgen.omit_default_module_path(true).generate(folder)?)
}
