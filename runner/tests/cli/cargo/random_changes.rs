//! After any changes, however they are dated, the program graded is the one of a clean build.

use std::fs;

use fastrand::Rng;

use super::{build_with_cargo, move_over, write_old};
use crate::support::Folder;

/// This one draws every kind of change. `RUNNER_TEST_SEED` tries another.
const SEED: u64 = 3;
const ROUNDS: usize = 10;

/// A file that gives the program one of the numbers that it prints. `NUMBER` stands for that.
struct Part {
    path: &'static str,
    text: &'static str,
}

const PARTS: [Part; 7] = [
    Part {
        path: "problems/p/src/main.rs",
        text: r#"mod part;
            fn main() {
                let (version, configured) = (env!("CARGO_PKG_VERSION_MINOR"), env!("CONFIGURED"));
                println!("NUMBER {} {version} {configured} {}", part::N, kit::numbers());
            }"#,
    },
    Part { path: "problems/p/src/part.rs", text: "pub const N: u32 = NUMBER;" },
    Part {
        path: "problems/p/Cargo.toml",
        text: "package = { name = 'p', version = '0.NUMBER.0', edition = '2021' }
            dependencies.kit.path = '../../my kit'",
    },
    Part { path: ".cargo/config.toml", text: "env.CONFIGURED = 'NUMBER'" },
    Part {
        path: "my kit/src/lib.rs",
        text: r#"pub fn numbers() -> &'static str { concat!("NUMBER ", env!("BY_SCRIPT")) }"#,
    },
    Part {
        path: "my kit/build.rs",
        text: r#"fn main() {
            let table = std::fs::read_to_string("table.txt").unwrap();
            println!("cargo:rerun-if-changed=table.txt\ncargo:rustc-env=BY_SCRIPT=NUMBER {table}");
        }"#,
    },
    Part { path: "my kit/table.txt", text: "NUMBER" },
];

impl Part {
    fn with(&self, number: u32) -> String {
        self.text.replace("NUMBER", &number.to_string())
    }
}

#[derive(Clone, Copy, Debug)]
enum Change {
    Edit,
    /// An older file is moved over it.
    Move,
    /// It gets its first contents back, with an old date.
    Restore,
    /// The library's folder is replaced by one in which every file is old.
    MoveFolder,
    OwnCargoBuild,
    /// Another workspace of the same shape is built into the same target folder.
    TwinsCargoBuild,
}

const CHANGES: [Change; 8] = [
    Change::Edit,
    Change::Edit,
    Change::Move,
    Change::Move,
    Change::Restore,
    Change::MoveFolder,
    Change::OwnCargoBuild,
    Change::TwinsCargoBuild,
];

/// The number that each part has now.
type Numbers = [u32; PARTS.len()];

fn write_workspace(folder: &Folder, root: &str, numbers: &Numbers) {
    let write = |path: &str, text: &str| write_old(folder, &format!("{root}/{path}"), text);
    write("Cargo.toml", "[workspace]\nresolver = '2'\nmembers = ['problems/*']");
    write("my kit/Cargo.toml", "package = { name = 'kit', version = '1.0.0', edition = '2021' }");
    for (part, &number) in PARTS.iter().zip(numbers) {
        write(part.path, &part.with(number));
    }
}

fn apply(change: Change, index: usize, number: u32, numbers: &mut Numbers, folder: &Folder) {
    let part = &PARTS[index];
    match change {
        Change::Edit => {
            numbers[index] = number;
            folder.write(part.path, part.with(number));
        }
        Change::Move => {
            numbers[index] = number;
            write_old(folder, "older", &part.with(number));
            move_over(folder, "older", part.path);
        }
        Change::Restore => {
            numbers[index] = 0;
            write_old(folder, part.path, &part.with(0));
        }
        Change::MoveFolder => {
            let of_library = PARTS.iter().position(|part| part.path.ends_with("lib.rs")).unwrap();
            numbers[of_library] = number;
            write_workspace(folder, "backup", numbers);
            move_over(folder, "backup/my kit", "my kit");
        }
        Change::OwnCargoBuild => build_with_cargo(folder, ""),
        Change::TwinsCargoBuild => {
            let mut twins = *numbers;
            twins[index] = number;
            write_workspace(folder, "twin", &twins);
            folder.write(&format!("twin/{}", part.path), part.with(number));
            build_with_cargo(folder, "twin");
        }
    }
}

#[test]
fn the_verdict_is_that_of_a_clean_build() {
    let seed = std::env::var("RUNNER_TEST_SEED").map_or(SEED, |seed| seed.parse().unwrap());
    let mut random = Rng::with_seed(seed);
    let folder = Folder::workspace();
    let mut numbers = Numbers::default();
    write_workspace(&folder, ".", &numbers);

    let grade = |numbers: &Numbers| {
        let expected = numbers.map(|number| number.to_string()).join(" ");
        folder.case("p/1", "", expected).grade(&["test"]).is("AC", "");
    };
    grade(&numbers);
    for _ in 0..ROUNDS {
        for _ in 0..random.usize(1..=2) {
            let change = random.choice(CHANGES).unwrap();
            let index = random.usize(..PARTS.len());
            println!("{change:?} {}", PARTS[index].path);
            apply(change, index, random.u32(1..1000), &mut numbers, &folder);
        }
        grade(&numbers);
    }
    // The numbers stood in for a clean build in each round. This shows that they may.
    fs::remove_dir_all(folder.path("target")).unwrap();
    grade(&numbers);
}
