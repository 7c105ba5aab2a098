//! A player's accident costs it the rest of that match, and costs nobody else anything.
//!
//! Every loop here ends by itself, in case the referee should fail to end it.

use crate::support::Class;

/// Plays five games of a function that throws rock twice and then runs `accident`, beside a
/// steady rock, and checks the score and the reason.
#[track_caller]
fn assert_forfeits_at_game_3(accidents: &[(&str, &str)]) {
    let class = Class::of_bodies(&[("steady", "return 1;")]);
    for (index, (accident, _)) in accidents.iter().enumerate() {
        let source = format!(
            "#include <assert.h>
             static int deep(int n) {{ volatile char pad[999] = {{1}}; return n ? deep(n - 1) + pad[0] : 0; }}
             int p{index}(int P) {{ static int game; if (++game == 3) {{ {accident} }} return 1; }}"
        );
        class.write(&format!("p{index}.c"), source);
    }
    let report = class.play("--games 5");
    assert!(report.list("rejected").is_empty(), "{:#}", report.0["rejected"]);
    let matches = accidents.len() as f64 + 1.;
    assert_eq!(report.tally("steady"), [5. * matches, 0., 5. * matches, 0., 0.]);
    for (index, (accident, reason)) in accidents.iter().enumerate() {
        let function = format!("p{index}");
        assert_eq!(
            report.tally(&function),
            [-matches, 0., 2. * matches, 0., 3. * matches],
            "{accident}"
        );
        let forfeit = report.row("forfeits", "function", &function);
        assert_eq!(forfeit["game"], 3, "{accident}");
        assert!(forfeit["reason"].as_str().unwrap().contains(reason), "{accident}: {forfeit}");
    }
}

#[test]
fn a_crash_or_an_exit_forfeits_from_that_game() {
    assert_forfeits_at_game_3(&[
        ("*(volatile int *)(long)P = 1;", "segmentation fault"),
        ("return deep(20000);", "full stack"),
        ("abort();", "aborted"),
        ("raise(11);", "aborted"),
        ("assert(P == 7);", "assertion failed"),
        ("exit(0);", "exited with status 0"),
        ("char *volatile p = malloc(99); free(p); free(p);", "crashed"),
    ]);
}

#[test]
fn a_slow_throw_forfeits() {
    assert_forfeits_at_game_3(&[(
        "for (volatile long i = 0; i < 100000000000; i++) {}",
        "over 1 s",
    )]);
}

#[test]
fn sleep_counts_against_the_throw() {
    assert_forfeits_at_game_3(&[
        ("sleep(2);", "over 1 s"),
        ("for (int i = 0; i < 11; i++) usleep(100000);", "over 1 s"),
    ]);
    Class::of_bodies(&[("ana", "usleep(900000); return 1;")]).play("").assert_clean();
}

#[test]
fn memory_past_the_budget_forfeits_and_freed_memory_does_not_count() {
    assert_forfeits_at_game_3(&[
        ("for (int i = 0; i < 300; i++) if (!malloc(1 << 20)) break;", "memory budget of 256 MiB"),
        ("return !calloc(1L << 40, 1L << 40);", "memory budget"),
    ]);
    Class::of_bodies(&[("ana", "free(malloc(200 << 20)); return 1;")])
        .play("--games 5")
        .assert_clean();
}

#[test]
fn statics_past_the_budget_forfeit_from_the_first_game() {
    let class = Class::of_bodies(&[("ana", "static char all[300 << 20]; return ++all[P];")]);
    let report = class.play("--games 1000000000");
    assert_eq!(report.tally("ana"), [-1e9, 0., 0., 0., 1e9]);
    assert_eq!(report.list("forfeits")[0]["game"], 1);
    assert_eq!(report.list("forfeits")[0]["reason"], "passed the memory budget of 256 MiB");
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn a_system_call_that_goes_around_the_library_forfeits() {
    let call = |number| {
        format!(
            r#"long n = {number}; asm volatile("syscall" : "+a"(n) : "D"(-1), "S"(0), "d"(0) : "rcx", "r11");"#
        )
    };
    let calls = [libc::SYS_write, libc::SYS_openat, libc::SYS_fork].map(call);
    assert_forfeits_at_game_3(
        &calls.each_ref().map(|call| (call.as_str(), "forbidden system call")),
    );
}

#[test]
fn a_runaway_index_harms_only_its_own_seat() {
    assert_forfeits_at_game_3(&[
        (
            "static char a[9]; for (long i = 0; i < 1 << 30; i++) ((volatile char *)a)[i] = 2;",
            "crashed",
        ),
        (
            "char a[9]; for (long i = 0; i < 1 << 30; i++) ((volatile char *)a)[i + 999] = 2;",
            "crashed",
        ),
    ]);
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn a_seat_cannot_stretch_a_mapping() {
    let body = format!(
        r#"static _Alignas(4096) char page[8192]; long n = {};
           asm volatile("mov $1, %%r10; syscall" : "+a"(n) : "D"(page), "S"(4096L), "d"(8192L) : "rcx", "r10", "r11");
           return n == -{};"#,
        libc::SYS_mremap,
        libc::EPERM
    );
    Class::of_bodies(&[("ana", &body)]).play("--games 1").assert_clean();
}
