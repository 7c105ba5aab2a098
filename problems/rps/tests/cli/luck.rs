//! Several seeds, and the warnings about chance.

use crate::support::Class;

const CHANCE: &str = "the lead that decides the 10 is within chance";

/// Two students with the same code: whoever is not on top is graded by a rock.
fn twins() -> Class {
    let source = "int NAME1(int P) { return P && rand() % 2 ? P % 3 + 1 : rand() % 3 + 1; }
                  int NAME2(int P) { return 1; }";
    Class::of(&[
        ("ana.c", source.replace("NAME", "ana")),
        ("beto.c", source.replace("NAME", "beto")),
    ])
}

#[test]
fn seeds_add_up_the_single_tournaments_and_give_their_range() {
    let class = twins();
    for scheme in [1, 2] {
        let play = |options: &str| class.play(&format!("--games 100 --scheme {scheme} {options}"));
        let singles = [5, 6, 7].map(|seed| play(&format!("--seed {seed}")));
        let sum = play("--seed 5 --seeds 3");
        for function in ["ana1", "beto2"] {
            let points = singles.iter().map(|single| single.tally(function)[0]);
            assert_eq!(sum.tally(function)[0], points.sum::<f64>());
        }
        for owner in ["ana", "beto"] {
            let grades = singles.each_ref().map(|single| single.grade(owner));
            let row = sum.row("grades", "owner", owner);
            assert_eq!(row["low"], grades.into_iter().fold(10., f64::min));
            assert_eq!(row["high"], grades.into_iter().fold(0., f64::max));
        }
        assert!(singles.iter().all(|single| single.warnings(None).contains(CHANCE)));
        assert!(singles[0].list("grades")[0].get("low").is_none());
    }
}

#[test]
fn a_lead_that_one_early_draw_settles_is_within_chance_too() {
    let body = "static int t; if (!P) t = rand() % 3 + 1; return t;";
    let class = Class::of_bodies(&["a", "b", "c", "d", "e", "f"].map(|login| (login, body)));
    assert!(class.play("--games 100 --seed 5").warnings(None).contains(CHANCE));
}

#[test]
fn a_clear_lead_or_a_tie_with_no_chance_in_it_gets_no_warning() {
    for bodies in [
        [("ana", "return rand() % 9 ? 2 : 3;"), ("luis", "return 1;")],
        [("ana", "return 1;"), ("luis", "return 1;")],
    ] {
        assert_eq!(Class::of_bodies(&bodies).play("--games 300 --seed 5").warnings(None), "");
    }
}

#[test]
fn the_default_seed_gets_a_warning() {
    let report = Class::of_bodies(&[("ana", "return 1;")]).play("--games 1");
    assert!(report.warnings(None).contains("the public default seed was used"));
}

#[test]
fn a_judge_gets_no_advice_on_luck() {
    let input = "100 7 1\nana random\nluis random\n";
    Class::of::<&str>(&[]).rps("").write_stdin(input).assert().success().stderr("");
}

#[test]
fn a_ten_that_a_forfeit_decides_is_not_blamed_on_luck() {
    let gamble = "return rand() % 2 + 1;";
    // Eva's crash comes only against Bea's first throw, and never against Ana.
    let class = Class::of_bodies(&[
        ("ana", &format!("if (!P) return 1; {gamble}")),
        ("bea", &format!("if (!P) return 3; {gamble}")),
        ("eva", "if (P == 3) exit(0); return 1;"),
    ]);
    let report = class.play("--games 20 --seed 5");
    let warnings = report.warnings(None);
    assert_eq!(report.grade("ana"), 10.);
    assert!(warnings.contains("forfeits moved grades") && !warnings.contains(CHANCE), "{warnings}");
}

#[test]
fn a_grade_outside_the_range_of_its_seeds_is_explained() {
    let report = twins().play("--games 100 --seed 7 --seeds 2");
    let low = report.row("grades", "owner", "beto")["low"].as_f64().unwrap();
    assert!(report.grade("beto") < low);
    let explanation = "outside the range from low to high for beto. A grade over several seeds";
    assert!(report.warnings(None).contains(explanation));
}
