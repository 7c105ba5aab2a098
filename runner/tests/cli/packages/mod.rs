//! Judges' packages. In each, the right output for an input `n` is `n` again.

mod archives;
mod contests;
mod declared;
mod domjudge;
mod import;
mod jutge;
mod kattis;
mod polygon;
mod programs;
mod scores;
mod verify;

use serde_json::Value;

use crate::support::{Folder, Graded};

const CURRENT: &str = "problem_format_version: 2025-09\n";
const LIMIT: &str = "limits:\n  time_limit: 5\n";

/// A C program that reads a number `n` from stdin, and then does as `body` says.
fn program(body: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n\
         int main(int argc, char **argv) {{ int n = -1; scanf(\"%d\", &n); {body} }}\n"
    )
}

fn printing(value: &str) -> String {
    program(&format!("printf(\"%d\\n\", {value});"))
}

/// A Kattis output validator, with the output in `n` and the input in `in`.
/// `tell(FILE, TEXT)` writes feedback.
fn output_validator(body: &str) -> String {
    let tell = "#define tell(name, text) do { char path[4096]; \
                sprintf(path, \"%s\" name, argv[3]); fputs(text, fopen(path, \"w\")); } while (0)\n";
    tell.to_owned()
        + &program(&format!("int in; fscanf(fopen(argv[1], \"r\"), \"%d\", &in); {body}"))
}

/// A Kattis package in `p`, whose cases have the inputs 1, 2, 3 and so on.
fn kattis(manifest: &str, cases: &[&str]) -> Folder {
    let folder = Folder::new();
    folder.write("p/problem.yaml", manifest);
    for (number, name) in (1..).zip(cases) {
        for extension in ["in", "ans"] {
            folder.write(&format!("p/data/{name}.{extension}"), format!("{number}\n"));
        }
    }
    folder
}

impl Folder {
    /// Judges a C source on the package in `p`.
    fn submit(&self, source: &str, flags: &[&str]) -> Graded {
        self.write("a.c", source).grade(&[&["judge", "p", "a.c"], flags].concat())
    }

    /// Judges `cat`, which is right, with no build to wait for.
    fn submit_cat(&self, flags: &[&str]) -> Graded {
        self.grade(&[&["judge", "p"], flags, &["--", "cat"]].concat())
    }

    fn verify(&self) -> Graded {
        self.grade(&["verify", "p"])
    }
}

impl Graded {
    /// The verdicts of all cases, with spaces between them.
    fn codes(&self) -> String {
        let verdicts = self.verdicts();
        Vec::from_iter(verdicts.iter().filter_map(|line| line.rsplit(' ').next())).join(" ")
    }

    #[track_caller]
    fn scores(&self, points: f64, max: impl Into<Option<f64>>) -> &Self {
        let solution = &self.json["problems"][0];
        let found = (solution["score"].as_f64(), solution["max_score"].as_f64());
        assert_eq!(found, (Some(points), max.into()), "{}", self.shown);
        self
    }

    /// The solutions that did not do as declared.
    fn undeclared(&self) -> Vec<&str> {
        let solutions = self.json["problems"].as_array().unwrap().iter();
        let broken = solutions.filter(|solution| solution["as_declared"] != true);
        broken.filter_map(|solution| solution["solution"].as_str()).collect()
    }

    fn invalid_inputs(&self) -> Vec<String> {
        let path = |input: &Value| input["path"].as_str().unwrap().replace('\\', "/");
        self.json["invalid_inputs"].as_array().unwrap().iter().map(path).collect()
    }
}
