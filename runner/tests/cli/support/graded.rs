//! What a run of `test` or `judge` reported, and assertions on it.

use std::path::MAIN_SEPARATOR_STR;

use serde_json::Value;

pub struct Graded {
    pub code: i32,
    pub json: Value,
    /// The report for people.
    pub shown: String,
}

impl Graded {
    fn cases(&self) -> impl Iterator<Item = (&Value, &Value)> {
        let problems = self.json["problems"].as_array().unwrap().iter();
        problems.flat_map(|p| p["cases"].as_array().unwrap().iter().map(move |case| (p, case)))
    }

    /// `problem/case VERDICT` for each case.
    pub fn verdicts(&self) -> Vec<String> {
        let line = |(p, case): (&Value, &Value)| {
            format!("{}/{} {}", text(&p["name"]), text(&case["name"]), text(&case["verdict"]))
        };
        self.cases().map(line).collect()
    }

    pub fn errors(&self) -> Vec<String> {
        let errors = self.json["errors"].as_array().unwrap().iter();
        errors
            .map(|error| format!("{}: {}", text(&error["path"]), text(&error["message"])))
            .collect()
    }

    pub fn first(&self) -> &Value {
        self.cases().next().unwrap_or_else(|| panic!("no case:\n{}", self.shown)).1
    }

    /// Every case has this verdict and a message with `cause` in it, and the exit status fits.
    #[track_caller]
    pub fn is(&self, verdict: &str, cause: &str) -> &Self {
        self.first();
        for (_, case) in self.cases() {
            assert_eq!(case["verdict"], verdict, "{}", self.shown);
            // A compiler writes paths in its system's own way.
            let (message, native) =
                (text(&case["message"]), cause.replace('/', MAIN_SEPARATOR_STR));
            assert!(
                message.contains(cause) || message.contains(&native),
                "no {cause:?} in {message}"
            );
        }
        let code = [("AC", 0), ("JE", 2)].iter().find(|v| v.0 == verdict).map_or(1, |v| v.1);
        assert_eq!(self.code, code, "{}", self.shown);
        self
    }

    #[track_caller]
    pub fn shows(&self, wanted: &str) -> &Self {
        assert!(self.shown.contains(wanted), "no {wanted:?} in:\n{}", self.shown);
        self
    }

    /// The run failed as a whole, for this cause.
    #[track_caller]
    pub fn is_refused(&self, cause: &str) {
        assert!(
            self.errors().iter().any(|e| e.contains(cause)),
            "no {cause:?} in:\n{}",
            self.shown
        );
        assert_eq!(self.code, 2);
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}
