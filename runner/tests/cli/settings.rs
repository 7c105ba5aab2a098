//! The layers of settings, and what a wrong one says.

use crate::support::{ECHO, Folder, repository, stdout};

fn with_settings(workspace: &str, problem: &str) -> Folder {
    let folder = Folder::workspace();
    let root = format!("{}[workspace.metadata.judge]\n{workspace}\n", folder.read("Cargo.toml"));
    folder.write("Cargo.toml", root).case("echo/1", "1.0001 YES", "1 yes");
    folder.problem("echo", ECHO, &format!("[package.metadata.judge]\n{problem}"));
    folder
}

#[test]
fn the_problem_overrides_the_workspace_and_flags_override_both() {
    let folder =
        with_settings("ignore-case = true\nfloat-tolerance = 1e-9", "float-tolerance = 0.01");
    folder.grade(&["test"]).is("AC", "");
    for flag in ["--float-tolerance=1e-9", "--ignore-case=false", "--compare=exact"] {
        folder.grade(&["test", flag]).is("WA", "");
    }
}

#[test]
fn stdio_overrides_named_files() {
    let folder = with_settings("", "input-file = \"a.in\"\noutput-file = \"a.out\"");
    folder.case("echo/1", "a", "a").grade(&["test"]).is("WA", "never wrote a.out");
    folder.grade(&["test", "--stdio"]).is("AC", "");
}

#[cfg(unix)]
#[test]
fn a_path_is_relative_to_the_manifest_that_gives_it() {
    let folder = with_settings("checker = \"sh tools/no.sh\"", "");
    folder.write("tools/no.sh", "exit 1").grade(&["test"]).is("WA", "rejected");
    folder.problem("echo", ECHO, "[package.metadata.judge]\nchecker = \"sh tools/no.sh\"");
    folder.write("problems/echo/tools/no.sh", "exit 0").grade(&["test"]).is("AC", "");
}

#[test]
fn a_wrong_setting_names_its_file_its_line_and_the_cause() {
    for (setting, cause) in [
        ("time_limit = \"1s\"", "`time_limit` is not a setting; did you mean `time-limit`?"),
        ("time-limit = 2", "`time-limit` is \"2\": expected a time with its unit"),
        ("float-tolerance = 1e6", "`float-tolerance` is \"1e6\": expected a tolerance"),
        ("compare = \"words\"", "`compare` is \"words\": expected one of lines, tokens, exact"),
        ("output-file = \"../x\"", "`output-file` is \"../x\": expected a file name"),
        ("checker = [\"a\"]", "`checker` must be a string"),
    ] {
        let in_problem = format!("problems/echo/Cargo.toml:5: {cause}");
        with_settings("", setting).grade(&["test"]).is_refused(&in_problem);
        with_settings(setting, "").grade(&["test"]).is_refused(&format!("Cargo.toml:5: {cause}"));
    }
}

#[test]
fn flags_that_are_absurd_or_contradict_each_other_are_refused() {
    let folder = Folder::with_one_case();
    for (flags, cause) in [
        (&["--float-tolerance", "1e6"][..], "below 1"),
        (&["--float-abs-tolerance", "-1"], "at least 0"),
        (&["--float-rel-tolerance", "nan"], "expected a tolerance"),
        (&["--compare=exact", "--float-tolerance=0.1"], "cannot go with `exact`"),
        (&["--interactor=cat", "--input-file=a"], "remove input-file"),
    ] {
        folder.judge(flags, &["cat"]).is_refused(cause);
    }
}

#[test]
fn a_setting_in_the_wrong_table_is_refused() {
    let folder = with_settings("", "");
    for table in
        ["", "[judge]", "[package.judge]", "[package.metadata]", "[package.metadata.runner]"]
    {
        folder.problem("echo", ECHO, &format!("{table}\ntime-limit = \"1s\""));
        folder.grade(&["test"]).is_refused("Cargo.toml:5: `time-limit` is not read here");
    }
    // Another tool may have a key such as `solution`, so that is only a warning.
    let others = "metadata.solution = 'a.cpp'\nmetadata.compile-flags = ['-DA']\n\
                  metadata.judge.ignore-case = true\n[features]\nchecker = []";
    let graded = folder.problem("echo", ECHO, others).grade(&["test", "--float-tolerance=0.1"]);
    graded
        .is("AC", "")
        .shows(":4: `solution` is not read here; put it in [package.metadata.judge]");
    assert_eq!(graded.shown.matches("is not read here").count(), 2);
}

#[test]
fn a_config_file_is_read_only_when_named_and_flags_override_it() {
    let folder = Folder::new();
    folder.case("1", "YES", "yes");
    let from_windows = "\u{feff}# mine\r\n\r\n  ignore-case='TRUE'\r\n";
    let utf16: Vec<u8> = from_windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [b"ignore-case = true\n", from_windows.as_bytes(), &utf16] {
        folder.write("judge.toml", saved);
        folder.judge(&["--config=judge.toml"], &["cat"]).is("AC", "");
    }
    folder.judge(&[], &["cat"]).is("WA", "");
    folder.judge(&["--config=judge.toml", "--ignore-case=false"], &["cat"]).is("WA", "");
}

#[test]
fn a_wrong_config_file_names_its_line_and_the_cause() {
    let folder = Folder::with_one_case();
    for (text, cause) in [
        ("\nlasy = true", "my.toml:2: `lasy` is not a setting; did you mean `lazy`?"),
        ("cases-dir = 'in/{problem}'", "my.toml:1: `cases-dir` is \"in/{problem}\": expected a"),
        ("[workspace.metadata.judge]\nlazy = true", "my.toml:1: `workspace` is not read here"),
    ] {
        folder.write("my.toml", text).judge(&["--config=my.toml"], &["cat"]).is_refused(cause);
    }
}

#[test]
fn the_manuals_table_has_every_setting() {
    let manual = std::fs::read_to_string(repository().join("docs/settings.md")).unwrap();
    let keys = manual.lines().filter_map(|row| row.split('|').nth(1)).collect::<String>();
    let help = stdout(Folder::new().run(&["stress", "--help"]).success());
    let (_, settings) = help.split_once("\nSettings").unwrap();
    let flags = settings.lines().filter_map(|line| line.strip_prefix("      --"));
    let names: Vec<&str> = flags.map(|flag| flag.split([' ', '[']).next().unwrap()).collect();
    assert!(names.contains(&"time-limit"), "{help}");
    for name in names {
        assert!(keys.contains(&format!("`{name}`")), "docs/settings.md lacks {name}");
    }
}
