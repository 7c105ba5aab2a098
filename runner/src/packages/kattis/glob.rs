//! The patterns of submissions.yaml: `*` within a name, and `{a,b}`.

use std::collections::BTreeSet;

/// Whether `pattern` matches `path` or one of the folders above it.
pub fn covers(pattern: &str, path: &str) -> bool {
    ends(pattern, path).into_iter().any(|end| end == path.len() || path.as_bytes()[end] == b'/')
}

pub fn matches(pattern: &str, path: &str) -> bool {
    ends(pattern, path).contains(&path.len())
}

/// The lengths of the prefixes of `path` that match. Keeping them all avoids any backtracking.
fn ends(pattern: &str, path: &str) -> BTreeSet<usize> {
    let path = path.as_bytes();
    let after = |starts: BTreeSet<usize>, plain: &str| {
        plain.bytes().fold(starts, |starts, byte| {
            let step = |start: usize| match byte {
                b'*' => start..start + path[start..].iter().take_while(|&&b| b != b'/').count() + 1,
                _ if path.get(start) == Some(&byte) => start + 1..start + 2,
                _ => 0..0,
            };
            starts.into_iter().flat_map(step).collect()
        })
    };
    let (mut reached, mut rest) = (BTreeSet::from([0]), pattern.trim_end_matches('/'));
    while let Some((before, (choices, more))) =
        rest.split_once('{').and_then(|(before, rest)| Some((before, rest.split_once('}')?)))
    {
        let starts = after(reached, before);
        reached = choices.split(',').flat_map(|text| after(starts.clone(), text.trim())).collect();
        rest = more;
    }
    after(reached, rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_covers_whole_names_and_what_lies_below_them() {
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
            assert_eq!(covers(pattern, path), expected, "{pattern} {path}");
        }
        assert!(matches("secret/*", "secret/g1") && !matches("secret", "secret/g1"));
    }
}
