//! Another Rust solution of a problem is built as the crate's own is.

use super::{printing, write_old};
use crate::support::Folder;

#[test]
fn a_second_solution_has_the_crates_libraries_features_and_profile() {
    let folder = Folder::new();
    folder.write(
        "Cargo.toml",
        "[workspace]\nresolver = '2'\nmembers = ['problems/*']
         [workspace.dependencies]\nrenamed = { package = 'kit', path = 'kit' }
         [profile.release]\ndebug-assertions = true",
    );
    folder.write("kit/Cargo.toml", "[package]\nname = 'kit'\nedition = '2021'");
    folder.write("kit/src/lib.rs", "pub const N: u8 = 1;");
    let more = "[dependencies]\nrenamed.workspace = true\n[features]\ndefault = ['on']\non = []";
    folder
        .problem("p", &printing("7"), more)
        .write("problems/p/src/lib.rs", "pub const N: u8 = 2;");
    folder.case("p/1", "", "7");

    let sum = "renamed::N + p::N + 4 * u8::from(cfg!(all(feature = \"on\", debug_assertions)))";
    folder.write("problems/p/solutions/accepted/other.rs", printing(sum));
    folder.write("problems/p/solutions/wrong_answer/other.rs", printing("renamed::N"));
    folder.run(&["verify", "p"]).success();

    let other = ["test", "p", "--solution=problems/p/solutions/accepted/other.rs"];
    folder.write("problems/p/src/main.rs", "broken");
    write_old(&folder, "kit/src/lib.rs", "pub const N: u8 = 2;");
    folder.grade(&other).is("WA", "found \"8\"");
    folder.write("problems/p/solutions/accepted/other.rs", "fn main() { absent() }");
    let graded = folder.grade(&other);
    let place = graded.json["problems"][0]["cases"][0]["message"].as_str().unwrap();
    assert!(place.starts_with("problems"), "{place}");
    graded.is("CE", "other.rs:1:13");
}
