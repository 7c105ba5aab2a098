//! A match throw by throw, and as the tournament played it.

use crate::support::{Class, Report};

#[test]
fn the_trace_has_every_throw_with_illegal_values_and_forfeits() {
    let class =
        Class::of_bodies(&[("ana", "static int n; if (++n == 4) exit(0); return n == 2 ? 7 : 2;")]);
    let expected = "game,throw1,throw2,points1,points2\n1,2,1,3,0\n2,7,2,-1,1\n3,2,3,0,3\n4,,1,-1,1\n5,,2,-1,1\n";
    assert_eq!(class.stdout("match ana.c cycle --games 5 --trace -"), expected);
    class.stdout("match ana.c ana.c --games 6 --trace both.csv");
    assert!(class.read("both.csv").ends_with("3,2,2,1,1\n4,,,-1,-1\n5,,,-1,-1\n6,,,-1,-1\n"));
}

#[test]
fn every_pairing_of_a_tournament_is_replayed_exactly() {
    let class = Class::of(&[
        ("class/jperez/main.c", "int jperez1(int P) { return rand() % 3 + 1; }"),
        ("class/ana/ana (1).c", "int ana1(int P) { return rand() % 2 + 1; }"),
        ("profe.c", "int azar(int P) { return rand() % 3 + 1; }"),
    ]);
    let terms = "--games 200 --seed 77";
    let options = "--no-house --house profe.c --house random --json -";
    let report = Report::parse(&class.stdout(&format!("tournament class {terms} {options}")));
    assert_eq!(report.list("matches").len(), 10);
    for pairing in report.list("matches") {
        let [a, b] = ["function", "rival"].map(|field| match pairing[field].as_str().unwrap() {
            "jperez1" => "jperez",
            "ana1" => "ana:ana1",
            "azar" => "profe.c:azar",
            built_in => built_in,
        });
        let trace = class.stdout(&format!("match {a} {b} --class class {terms} --trace -"));
        let sum = |column| {
            let cells = trace.lines().skip(1).map(|line| line.split(',').nth(column).unwrap());
            cells.map(|points| points.parse::<f64>().unwrap()).sum::<f64>()
        };
        let expected = if a == b { [sum(3).midpoint(sum(4)); 2] } else { [sum(3), sum(4)] };
        let points = ["points", "rival_points"].map(|field| pairing[field].as_f64().unwrap());
        assert_eq!(points, expected, "{a} {b}");
    }
}

#[test]
fn the_page_draws_the_lead_and_what_followed_what() {
    let page = Class::of::<&str>(&[]).stdout("match cycle rock --games 6 --html -");
    // A draw, a win and a loss, twice.
    let lead = "0.0,120.0 100.0,120.0 200.0,0.0 300.0,120.0 400.0,120.0 500.0,0.0 600.0,120.0";
    assert!(page.contains(lead), "{page}");
    let rows = |caption: &str| {
        let table = page.split_once(caption).unwrap().1.split_once("</table>").unwrap().0;
        let counts = table.split("<small>").skip(1).map(|rest| rest.split_once('<').unwrap().0);
        counts.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(rows("cycle (house), after it threw"), "0 2 0 0 0 2 1 0 0");
    assert_eq!(rows("cycle (house), after its rival threw"), "1 2 2");
    assert_eq!(rows("rock (house), after its rival threw"), "2 0 0 2 0 0 1 0 0");
}
