//! What the tests of the real binary share.

mod folder;
mod graded;
mod programs;
mod running;

use std::path::Path;
use std::time::Duration;

use assert_cmd::assert::Assert;

pub use self::folder::Folder;
pub use self::graded::Graded;
pub use self::programs::*;
pub use self::running::*;

/// Only a test that has gone wrong waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub const ECHO: &str = "fn main() {
    std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap();
}";

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Compares a report with its snapshot, less the times and sizes that vary.
#[macro_export]
macro_rules! assert_report {
    ($text:expr) => {
        insta::with_settings!({ omit_expression => true, filters => vec![
            (r"slowest +[\d.]+ m?s  peak +[\d.]+ (?:.i)?B", "slowest [TIME]  peak [SIZE]"),
            (r"\([\d.]+ m?s, [\d.]+ (?:.i)?B\)", "([TIME], [SIZE])"),
            (r"\| [\d.]+ m?s \| [\d.]+ (?:.i)?B", "| [TIME] | [SIZE]"),
            (r" in [\d.]+ m?s", " in [TIME]"),
            (r#"(time="|_ms":|_kib":)[\d.]+"#, "${1}0"),
        ]}, { insta::assert_snapshot!($text) })
    };
}

pub fn stdout(assert: Assert) -> String {
    String::from_utf8(assert.get_output().stdout.clone()).unwrap()
}
