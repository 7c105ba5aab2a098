//! Lists the files of `problems/common`, which `runner init` writes into a new workspace.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// Where the library may be, from this crate. A package holds nothing from outside its crate, so
/// `common/` links to the library and `cargo package` copies through the links. In a checkout
/// without links, as git makes on Windows, the second place serves.
const PLACES: [&str; 2] = ["common", "../problems/common"];

fn main() -> io::Result<()> {
    let mut places = PLACES.into_iter().map(Path::new);
    let common = places.find(|place| place.join("src/lib.rs").is_file()).expect(
        "problems/common is missing; make packages from a checkout with `core.symlinks=true`",
    );
    let mut files = vec!["README.md".to_owned()];
    for entry in fs::read_dir(common.join("src"))? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if name.ends_with(".rs") && !name.starts_with('.') {
            files.push(format!("src/{name}"));
        }
    }
    files.sort();
    println!("cargo::rerun-if-changed={}", common.join("src").display());

    let row = |file: &String| {
        let path = format!("/{}/{file}", common.display());
        format!("({file:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),")
    };
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("common.rs"), format!("&[{}]", String::from_iter(files.iter().map(row))))
}
