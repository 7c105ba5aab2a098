//! Finding and reading cases, and what is kept about them.

mod case_files;
mod class;
mod discovery;
mod layouts;
mod objective;

use crate::support::Folder;

/// A workspace whose problems print their input. They are in C, which builds sooner than a crate.
fn echoing(problems: &[&str]) -> Folder {
    let echo = "#include <stdio.h>
        int main(void) { int c; while ((c = getchar()) != EOF) putchar(c); return 0; }";
    let folder = Folder::new();
    folder.write("judge.toml", "");
    for name in problems {
        folder.write(&format!("problems/{name}/main.c"), echo);
    }
    folder
}
