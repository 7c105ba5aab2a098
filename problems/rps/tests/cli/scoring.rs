//! Points, grades, picks and repeatability.

use predicates::str::contains;

use crate::support::{Class, Report};

#[test]
fn an_illegal_throw_costs_a_point_and_its_rival_is_told_its_own_throw() {
    // `echo` stays legal only while it is told its own paper.
    let class = Class::of_bodies(&[
        ("bad", "return 256 + 1;"),
        ("echo", "static int n; return P == (n++ ? 2 : 0) ? 2 : 9;"),
    ]);
    let report = class.play("--games 4");
    assert_eq!(report.tally("bad"), [-8., 0., 0., 0., 8.]);
    assert_eq!(report.tally("echo"), [8., 0., 8., 0., 0.]);
    assert_eq!([report.grade("bad"), report.grade("echo")], [0., 10.]);
}

#[test]
fn two_illegal_throws_are_both_told_rock() {
    let report = Class::of_bodies(&[("ana", "static int n; return n++ && P == 1 ? 1 : -1;")])
        .play("--games 2");
    assert_eq!(report.tally("ana"), [0., 0., 1., 0., 1.]);
}

#[test]
fn every_seat_starts_with_fresh_statics() {
    let body = "static int games; return ++games <= 5 && (games == 1) == (P == 0);";
    Class::of_bodies(&[("a", body), ("b", body), ("c", body), ("d", body)])
        .play("--games 5 -j 1")
        .assert_clean();
}

const GAMBLERS: [(&str, &str); 4] = [
    ("a", "srand(time(NULL)); return rand() % 3 + 1;"),
    ("b", "srandom(clock() ^ getpid()); return random() % 3 + 1;"),
    ("c", "srand48(1); return 1 + (int)(3 * drand48());"),
    ("d", "if (rand() % 200 == 0) exit(0); return rand() % 3 + 1;"),
];

#[test]
fn the_result_depends_on_the_seed_and_not_on_the_jobs() {
    let class = Class::of_bodies(&GAMBLERS);
    let report = class.play("--seed 5 -j 1");
    assert_eq!(report, class.play("--seed 5 -j 3"));
    assert_ne!(report.list("standings"), class.play("--seed 6").list("standings"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_player_that_seeds_from_an_address_does_not_depend_on_the_jobs_either() {
    let seeded = |address| {
        format!(
            "static unsigned long s; int x; if (!s) s = (unsigned long){address};
                 s = s * 6364136223846793005u + 1; return (s >> 40) % 3 + 1;"
        )
    };
    let bodies = ["malloc(4)", "malloc(1 << 20)", "&x", "&s"].map(seeded);
    let class = Class::of_bodies(
        &["a", "b", "c", "d"]
            .into_iter()
            .zip(bodies.iter().map(String::as_str))
            .collect::<Vec<_>>(),
    );
    assert_eq!(class.play("--games 50 -j 1"), class.play("--games 50 -j 4"));
}

#[test]
fn seeding_is_ignored_and_the_two_seats_of_a_self_match_draw_apart() {
    for gambler in &GAMBLERS[..3] {
        let [_, wins, draws, losses, _] =
            Class::of_bodies(&[*gambler]).play("--games 900").tally(gambler.0);
        assert!((240.0..360.0).contains(&draws), "{draws}");
        assert_eq!([wins, losses], [(900. - draws) / 2.; 2]);
    }
}

#[test]
fn a_match_replays_the_tournaments_whichever_player_comes_first() {
    let class = Class::of_bodies(&[GAMBLERS[0], ("rock", "return 1;")]);
    let against_others = class.play("").tally("rock")[0] - 1000.;
    for players in ["a.c rock.c", "rock.c a.c"] {
        let table = class.stdout(&format!("match {players}"));
        let row = table.lines().find(|line| line.starts_with("rock")).unwrap();
        assert_eq!(row.split_whitespace().nth(1).unwrap(), against_others.to_string());
    }
}

/// Ana's best function is her paper, which beats two rocks.
fn class_with_a_choice() -> Class {
    Class::of(&[
        ("Ana María.c", "int anamaria1(int P) { return 2; } int anamaria2(int P) { return 3; }"),
        ("luis.c", "int luis1(int P) { return 1; } int luis2(int P) { return 1; }"),
        ("omar.c", "not C"),
    ])
}

#[test]
fn under_scheme_2_the_best_function_plays_unless_another_is_picked() {
    let class = class_with_a_choice();
    let grades = |report: &Report| ["Ana María", "luis", "omar"].map(|owner| report.grade(owner));
    let report = class.play("--games 10 --scheme 2");
    assert_eq!(report.names("final_standings", "function"), ["anamaria1", "luis1"]);
    assert_eq!(grades(&report), [10., 2.5, 0.]);

    class.write(
        "picks.txt",
        "\u{FEFF}login;function\r\n\r\n# late\r\nANA MARIA\tanamaria2\t# new\r\nomar, omar1,#1\r\n",
    );
    let report = class.play("--games 10 --scheme 2 --picks picks.txt");
    assert_eq!(report.names("final_standings", "function"), ["anamaria2", "luis1"]);
    assert_eq!(grades(&report), [2.5, 10., 0.]);
}

#[test]
fn a_wrong_pick_stops_the_tournament_and_names_its_line() {
    let class = class_with_a_choice();
    for (picks, message) in [
        (
            "\nlius luis1",
            "picks.txt: line 2: found `lius`, expected a student's login; did you mean luis?",
        ),
        (
            "luis anamaria1",
            "line 1: found `anamaria1`, expected an entry of luis; there are: luis1, luis2",
        ),
        ("luis luis1\nluis luis2", "line 2: luis has already picked luis1"),
        ("", "picks.txt is empty"),
        ("luis", "line 1: found `luis`, expected LOGIN FUNCTION"),
    ] {
        class.write("picks.txt", picks);
        let mut command = class.rps("tournament . --no-house --scheme 2 --picks picks.txt");
        command.assert().code(2).stdout("").stderr(contains(message));
    }
}
