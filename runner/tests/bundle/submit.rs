//! `runner submit`, with stand-ins for the user's command, the clipboard and the browser.
#![cfg(unix)]

use std::fs;

use assert_cmd::assert::Assert;
use predicates::str::contains;

use crate::support::Workspace;

/// A solution that passes its one case. `settings` are the workspace's.
fn workspace(settings: &str) -> Workspace {
    let workspace = Workspace::plain(
        r#"
--- app/main.c
#include "answer.h"
int main() { puts(ANSWER); }
--- app/answer.h
#include <stdio.h>
#define ANSWER "1""#,
    );
    workspace.write("../judge.toml", settings);
    workspace.case("1", "", "1\n");
    workspace
}

fn submit(workspace: &Workspace, options: &[&str]) -> Assert {
    workspace.runner(&["submit", "app"]).args(options).assert()
}

#[test]
fn the_users_command_gets_the_bundle_only_if_it_passes() {
    let workspace = workspace("submit-command = \"bin/send --to={url} {file} '$HOME;*'\"");
    workspace.stand_in("send", r#"cp "$2" sent; echo "$1 ${2##*/} $3" > words"#);
    let was_sent = || fs::remove_file(workspace.path("../sent")).is_ok();
    submit(&workspace, &[]).code(2).stderr(contains("the problem has no `url`"));
    workspace.write("app/judge.toml", "url = 'https://example.org/a?b={file}&c'");

    submit(&workspace, &[]).success().stderr(contains("submitted with send"));
    assert!(workspace.read("../sent").contains("#define ANSWER"));
    assert_eq!(
        workspace.read("../words"),
        "--to=https://example.org/a?b={file}&c main.c $HOME;*\n"
    );
    assert!(was_sent());

    submit(&workspace, &["--source-limit", "10"]).code(2).stderr(contains("too big"));
    submit(&workspace, &["--platforms", "windows"]).code(2).stderr(contains("--force"));
    workspace.case("2", "", "2\n");
    submit(&workspace, &[]).code(1).stdout(contains("WA")).stderr(contains("--force"));
    assert!(!was_sent());
    submit(&workspace, &["--force"]).success();
    assert!(was_sent());

    // Its samples are no cases while there is no interactor.
    submit(&workspace, &["--interactive"]).success().stderr(contains("was not run"));
    assert!(was_sent());

    fs::remove_dir_all(workspace.path("../cases/app")).unwrap();
    submit(&workspace, &[]).code(2).stderr(contains("has no cases"));
    assert!(!was_sent());
}

#[test]
fn a_command_that_cannot_work_or_fails_is_an_error() {
    let workspace = workspace("");
    for (command, cause) in [
        ("absent-program {file}", "no such program: absent-program"),
        ("true {source}", "{source} is not one of"),
        ("false {file}", "false failed"),
    ] {
        submit(&workspace, &["--submit-command", command]).code(2).stderr(contains(cause));
    }
}

/// macOS starts its browser by a whole path, so nothing can stand in for it there.
#[cfg(target_os = "linux")]
#[test]
fn without_a_command_it_is_copied_and_the_sites_page_is_opened() {
    let workspace = workspace("");
    workspace.stand_in("pbcopy", "cat > copied");
    workspace.stand_in("xdg-open", "echo \"$1\" > opened");
    // WSL is asked first for its own browser.
    workspace.stand_in("powershell.exe", "exit 1");

    submit(&workspace, &[]).success().stderr(contains("no page was opened"));
    assert!(workspace.read("copied").contains("#define ANSWER"));
    submit(&workspace, &["--url", "file:///bin/sh"]).code(2).stderr(contains("web address"));
    assert!(!workspace.path("opened").exists());

    for (url, page) in [
        ("https://codeforces.com/contest/9/problem/A", "https://codeforces.com/contest/9/submit/A"),
        ("https://example.org/p?id=1", "https://example.org/p?id=1"),
    ] {
        submit(&workspace, &["--url", url]).success();
        assert_eq!(workspace.read("opened").trim_end(), page);
    }
}

#[test]
fn a_problem_named_submit_keeps_its_name() {
    let workspace = Workspace::plain("\n--- submit/main.c\nint main() {}");
    workspace.add("\n--- ../cases/submit/1.in\n\n--- ../cases/submit/1.out\n");
    workspace.runner(&["submit"]).assert().success().stdout(contains("1 case passed"));
}

#[test]
fn a_bundle_that_fails_is_not_sent_though_the_solution_prints_otherwise_each_time() {
    let workspace = workspace("compile-flags = '-DLOCAL'\nsubmit-command = 'cp {file} sent'");
    workspace.write(
        "app/main.c",
        r#"#include <stdio.h>
#include <unistd.h>
int main() {
#ifdef LOCAL
    printf("1%*s\n", getpid() % 997, "");
#else
    return 3;
#endif
}"#,
    );
    submit(&workspace, &[]).code(2).stderr(contains("the solution gets AC and the bundle RE"));
    assert!(!workspace.path("../sent").exists());
}
