//! `--watch`

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use super::plain;
use crate::support::{ECHO, Folder, eventually, is_alive};

#[test]
fn a_save_regrades_only_what_it_affects() {
    let folder = Folder::workspace();
    folder.write("problems/kit/Cargo.toml", "[package]\nname = 'kit'");
    folder.write("problems/kit/src/lib.rs", "").case("alone/1", "a", "a").case("user/1", "a", "a");
    folder.problem("alone", ECHO, "").problem("user", ECHO, "[dependencies]\nkit.path = '../kit'");
    let mut runner = folder.start(&["--watch"]);
    assert!(runner.until("watching").contains("2 cases passed"));

    folder.write("cases/alone/1.out", "b");
    let round = runner.until("watching");
    assert!(round.contains("WA  alone/1") && !round.contains("user"), "{round}");

    folder.write("problems/kit/src/lib.rs", "broken");
    let round = runner.until("watching");
    assert!(round.contains("CE  user") && !round.contains("alone"), "{round}");

    folder.case("later/1", "", "").run(&["new", "later"]).success();
    runner.until("later/1");
    runner.interrupt();
}

#[cfg_attr(windows, ignore = "it needs kill")]
#[test]
fn a_save_cancels_the_run_that_it_outdates() {
    let folder = Folder::workspace();
    let stuck = format!(
        "fn main() {{
            std::fs::write({:?}, std::process::id().to_string()).unwrap();
            std::thread::sleep(std::time::Duration::from_secs(200));
        }}",
        folder.write("pid", "").path("pid")
    );
    folder.problem("p", &stuck, "").case("p/1", "a", "a");
    let runner = folder.start(&["--watch", "--time-limit=100s"]);
    eventually(|| !folder.read("pid").is_empty());

    folder.write("problems/p/src/main.rs", ECHO);
    assert!(runner.until("watching").contains("1 case passed"));
    assert!(!is_alive(&folder.read("pid")));
}

#[test]
fn a_module_outside_the_crate_is_watched_while_other_files_are_being_written() {
    let folder = Folder::workspace();
    let source =
        "#[path = \"../../../snippets/s.rs\"] mod s;\nfn main() { println!(\"{}\", s::N) }";
    folder.problem("p", source, "").case("p/1", "", "1").write("snippets/s.rs", "broken");
    let runner = folder.start(&["--watch"]);
    assert!(runner.until("watching").contains("CE"));

    let is_done = AtomicBool::new(false);
    thread::scope(|scope| {
        scope.spawn(|| {
            for count in (0..24_000).take_while(|_| !is_done.load(Relaxed)) {
                for place in [".", "snippets", "problems/p", "cases/p"] {
                    folder.write(&format!("{place}/build.log"), count.to_string());
                }
                thread::sleep(Duration::from_millis(5));
            }
        });
        for (number, wanted) in [(1, "1 case passed"), (2, "WA  p/1")] {
            folder.write("snippets/s.rs", format!("pub const N: i32 = {number};"));
            runner.until(wanted);
        }
        is_done.store(true, Relaxed);
    });
}

#[cfg(unix)]
#[test]
fn the_file_behind_a_linked_case_is_watched() {
    let (folder, elsewhere) = (plain::echo_with(""), Folder::new());
    folder.write("cases/p/1.in", "a");
    let answer = elsewhere.write("answer", "a").path("answer");
    std::os::unix::fs::symlink(answer, folder.path("cases/p/1.out")).unwrap();
    let runner = folder.start(&["--watch"]);
    assert!(runner.until("watching").contains("1 case passed"));
    elsewhere.write("answer", "b");
    runner.until("WA  p/1");
}

#[test]
fn a_plain_workspace_is_watched_with_its_settings_and_new_problems() {
    let folder = plain::workspace();
    folder.write("problems/p/main.say", "a").case("p/1", "", "a");
    let runner = folder.start(&["--watch"]);
    assert!(runner.until("watching").contains("1 case passed"));
    folder.write("problems/p/main.say", "A");
    runner.until("WA  p/1");
    folder.write("problems/p/judge.toml", "ignore-case = true");
    runner.until("1 case passed");
    folder.case("later/1", "a", "b").run(&["new", "later"]).success();
    runner.until("WA  later/1");
}

#[test]
fn judge_watches_its_source_its_cases_and_its_config() {
    let folder = plain::workspace();
    folder.write("a.say", "a").case("1", "", "a");
    let runner = folder.start(&["judge", "cases", "a.say", "--config", "judge.toml", "--watch"]);
    assert!(runner.until("watching").contains("1 case passed"));
    folder.write("a.say", "A");
    runner.until("WA  cases/1");
    folder.write("judge.toml", format!("{}ignore-case = true", plain::LANGUAGES));
    runner.until("1 case passed");
    folder.case("2", "", "b");
    runner.until("WA  cases/2");
}

#[test]
fn a_module_that_a_python_solution_imports_is_watched() {
    if !crate::compile::languages::has("python3") {
        return;
    }
    let folder = Folder::with_one_case();
    folder.write("lib.py", "ANSWER = 'ok'").write("a.py", "import lib\nprint(lib.ANSWER)");
    let runner = folder.start(&["judge", "cases", "a.py", "--watch"]);
    assert!(runner.until("watching").contains("1 case passed"));
    folder.write("lib.py", "ANSWER = 'wrong'");
    runner.until("WA  cases/1");
}
