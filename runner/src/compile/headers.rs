//! Reads a compiler's own record of the files that it read, which is written as rules for make.

use std::path::PathBuf;

/// What stands right of the colons. A backslash is an escape only before a space or a `#`.
pub fn in_rules(rules: &str) -> Vec<PathBuf> {
    let rules = rules.replace("\r\n", "\n").replace("\\\n", " ");
    let rules = rules.lines().filter(|line| !line.starts_with('#'));
    let mut files = Vec::new();
    for (_, needed) in rules.filter_map(|rule| rule.split_once(": ")) {
        let needed = needed.replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
        let names = needed.split(' ').filter(|name| !name.is_empty());
        files.extend(names.map(|name| PathBuf::from(name.replace('\0', " "))));
    }
    files.sort();
    files.dedup();
    files
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_continued_lines_and_windows_paths_are_read() {
        let rules = "m: a\\ b\\#$$.c \\\n /c.h\r\nC:\\m: C:\\d.h /c.h\n\n/c.h:\n# env-dep: X\n";
        let mut files = ["/c.h", "C:\\d.h", "a b#$.c"].map(PathBuf::from);
        files.sort();
        assert_eq!(in_rules(rules), files);
    }
}
