//! What the commands of the contest loop tell their user.

use std::path::Path;

use crate::base::text::counted;
use crate::report::{Console, GOOD};

pub fn bundled(path: &Path, source: &str) {
    let lines = counted(source.lines().count(), "line");
    Console::Stderr.labelled(GOOD, "bundled", &format!("{}: {lines}; it compiles", path.display()));
}
