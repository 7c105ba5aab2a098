//! No grade is ruined in silence.

use crate::support::Class;

#[test]
fn an_illegal_value_is_listed_with_its_game_and_its_likely_cause() {
    let cases = [
        ("a", "static int n; return ++n < 3 ? 1 : 4;", "first 4 at game 3", "does not wrap round"),
        ("b", "return P;", "first 0 at game 1", "P is 0 in the first game"),
        ("c", "return 3 * (rand() / 32768.0) + 1;", "at game 1", "dividing by 32768"),
        ("d", "return '1';", "first 49 at game 1", "a character"),
        ("e", "return (P - 2) % 3;", "first -2 at game 1", "negative"),
        ("f", "return rand();", "at game 1", "not reduced"),
    ];
    let report = Class::of_bodies(&cases.map(|(login, body, ..)| (login, body))).play("--games 5");
    for (login, _, first, cause) in cases {
        report.assert_warns(login, first);
        report.assert_warns(login, cause);
    }
}

#[test]
fn scaling_rand_by_32768_is_a_warning_even_if_every_throw_is_legal() {
    let report = Class::of_bodies(&[
        ("ana", "return rand() / (double)32767 < 0.5 ? 1 : 2;"),
        ("luis", "return (rand() % 32768) / 32768.0 < 0.5 ? 1 : 2;"),
    ])
    .play("--games 1");
    report.assert_warns("ana", "line 2: divides rand() by 32768 or 32767");
    assert_eq!(report.warnings(Some("luis")), "");
}

#[test]
fn a_player_that_depends_on_the_clock_is_listed_but_not_one_that_only_seeds_with_it() {
    let report = Class::of_bodies(&[
        ("a", "return clock() % 3 + 1;"),
        (
            "b",
            "static unsigned s; if (!P) s = time(0); s = s * 69069 + 1; return (s >> 16) % 3 + 1;",
        ),
        ("c", "static int t; if (!P) t = time(0) % 3; return t + 1;"),
        ("d", "srand(time(0) + clock()); return rand() % 3 + 1;"),
    ])
    .play("--games 50");
    for login in ["a", "b", "c"] {
        report.assert_warns(login, "depends on time or clock");
    }
    assert_eq!(report.warnings(Some("d")), "");
}

#[test]
fn a_static_entry_or_one_of_another_type_is_listed_but_not_a_static_helper() {
    let report = Class::of(&[
        ("ana.c", "static int ana1(int P) { return 1; }"),
        ("eva.c", "int eva1(int P) { return 1; } static int eva2(int P) { return 2; } int eva3(void) { return 3; }"),
        ("luis.c", "static int luis2(int P) { return 1; } int luis(int P) { return luis2(P); }"),
    ])
    .play("--games 1");
    report.assert_rejected("ana.c", "ana1 is static");
    report.assert_warns("eva", "eva2 is static, so it does not play");
    report.assert_warns("eva", "eva3 does not play, because its type is not int (int)");
    assert_eq!(report.warnings(Some("luis")), "");
}
