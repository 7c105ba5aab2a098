//! Paths, names and crashes as Windows has them.

use std::fs;

use crate::support::{Folder, subject};

#[test]
fn a_stack_overflow_is_re() {
    Folder::with_one_case().judge(&[], &[subject(), "recurse", "100000000"]).is("RE", "");
}

#[test]
fn the_exit_code_of_a_crash_is_put_in_words() {
    for (code, words) in
        [(0xC000_00FD_u32, "a stack overflow"), (0xC000_0094, "a division by zero")]
    {
        let command = [subject(), "exit", &code.cast_signed().to_string()];
        Folder::with_one_case().judge(&[], &command).is("RE", &format!("was killed by {words}"));
    }
}

#[test]
fn paths_may_have_spaces_backslashes_and_a_drive_and_may_leave_out_exe() {
    let folder = Folder::new();
    folder.write("my cases/sub/1.in", "").write("my cases/sub/1.out", "ok\r\n");
    fs::copy(subject(), folder.write("my tools/keep", "").path("my tools/sol.exe")).unwrap();
    let whole = folder.path("my tools/sol.exe").display().to_string();
    let checker = r#"--checker="my tools\sol" exit 0"#;
    for program in [r"my tools\sol", r".\my tools\sol.exe", &whole] {
        let graded = folder.grade(&["judge", r".\my cases\", checker, "--", program]);
        assert_eq!(graded.is("AC", "").verdicts(), ["my cases/sub/1 AC"]);
    }
    let graded = folder.grade(&["judge", "my cases", "--", r"my tools\sol", "say", "it's"]);
    graded.is("WA", "").shows(r"judge 'my cases' --case sub/1 -- 'my tools\sol' say 'it''s'");
}

#[test]
fn a_batch_file_runs() {
    let folder = Folder::with_one_case();
    folder.write("sol.cmd", "@echo ok\r\n").judge(&[], &[r".\sol"]).is("AC", "");
}
