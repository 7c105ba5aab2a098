//! The patterns of submissions.yaml: `*` within a name, and `{a,b}`.

use anyhow::Result;
use regex_lite::Regex;

use crate::packages::yaml::Node;

/// The glob crate has no `{a,b}`, so a pattern is turned into a regular expression.
pub struct Glob(Regex);

impl Glob {
    /// The pattern that is the key of `entry`.
    pub fn of_key(entry: &Node) -> Result<Self> {
        Self::new(&entry.key).ok_or_else(|| entry.error("is a pattern whose braces do not match"))
    }

    fn new(pattern: &str) -> Option<Self> {
        let mut expression = String::new();
        let mut open_braces = 0_usize;
        for c in pattern.trim_end_matches('/').chars() {
            match c {
                '*' => expression += "[^/]*",
                '{' => {
                    open_braces += 1;
                    expression += "(?:";
                }
                '}' => {
                    open_braces = open_braces.checked_sub(1)?;
                    expression += ")";
                }
                ',' if open_braces > 0 => expression += "|",
                ' ' if open_braces > 0 => {}
                _ => expression += &regex_lite::escape(&c.to_string()),
            }
        }
        Regex::new(&format!("^{expression}$")).ok().map(Self)
    }

    pub fn matches(&self, path: &str) -> bool {
        self.0.is_match(path)
    }

    /// Whether it matches `path` or one of the folders above it.
    pub fn covers(&self, path: &str) -> bool {
        self.matches(path) || path.match_indices('/').any(|(end, _)| self.matches(&path[..end]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_covers_whole_names_and_what_lies_below_them() {
        let glob = |pattern| Glob::new(pattern).unwrap();
        for (pattern, path, expected) in [
            ("accepted", "accepted/a.py", true),
            ("accepted/", "accepted/a.py", true),
            ("accept", "accepted/a.py", false),
            ("*", "accepted/a.py", true),
            ("*.py", "accepted/a.py", false),
            ("*/a.{cpp, py}", "accepted/a.py", true),
            ("*/a.{cpp,c}", "accepted/a.py", false),
            ("secret/*{,1}{0,2}", "secret/12", true),
            ("secret/*-easy", "secret/1-hard", false),
        ] {
            assert_eq!(glob(pattern).covers(path), expected, "{pattern} {path}");
        }
        assert!(glob("secret/*").matches("secret/g1") && !glob("secret").matches("secret/g1"));
        assert!(Glob::new("a{b").is_none() && Glob::new("a}").is_none());
    }
}
