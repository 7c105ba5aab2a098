//! What a student receives.

use crate::support::Class;

fn class() -> Class {
    Class::of_bodies(&[
        ("anita", "return 2;"),
        ("luisito", "static int n; if (++n == 10) exit(3); return n == 9 ? 0 : 1;"),
        ("omarcito", "return nope;"),
    ])
}

#[test]
fn a_page_has_its_students_grade_working_matches_and_warnings_and_no_classmate_or_seed() {
    let class = class();
    class.stdout("tournament . --no-house --house rock --games 10 --seed 987654 --feedback out/pages --html all.html");
    let page = |login| class.read(&format!("out/pages/{login}.html"));
    // Luisito draws 8 and has 2 illegal throws against rock and himself, and loses to paper.
    for text in [
        "<strong>1.52</strong>",
        "10 × 10 ÷ 66 = 1.52",
        "<td class=\"text\">rival 1</td><td class=\"number\">-2</td>",
        "<td class=\"text\">rock (house)</td><td class=\"number\">6</td>",
        "first 0 at game 9",
        "exited with status 3 at game 10",
    ] {
        assert!(page("luisito").contains(text), "{text}");
    }
    assert!(page("anita").contains("<strong>10.00</strong>"));
    assert!(page("omarcito").contains("line 2: does not compile"));
    for (login, grade) in [("anita", "10.00"), ("luisito", "1.52"), ("omarcito", ">0.00")] {
        for reader in ["anita", "luisito", "omarcito"].into_iter().filter(|&other| other != login) {
            assert!(!page(reader).contains(login) && !page(reader).contains(grade), "{reader}");
        }
        assert!(!page(login).contains("987654"));
    }
    assert!(!class.read("all.html").contains("987654"));
    assert!(!class.stdout("match rock random --seed 987654 --games 5 --html -").contains("987654"));
}

#[test]
fn in_spanish_no_english_reaches_a_student() {
    let class = class();
    class.write("eva.c", "int n;\nint eva(int P) { return getchar(); }");
    class.write("ivo.c", "int ivo_a(int P) { if (P = 1) return clock() % 3 + 1; }\nint ivo(int P) { return ivo_a(P); } int main() { puts(\"\"); }");
    let report = class.play("--games 10 --seeds 2 --scheme 2 --lang es --feedback pages");
    report.assert_rejected("eva.c", "línea 1: define la variable global n");
    report.assert_rejected("omarcito.c", "línea 2: no compila: 'nope' no está declarado");

    let mut received = Vec::new();
    for login in ["anita", "luisito", "omarcito", "eva", "ivo", "nadie"] {
        let output = class.rps(&format!("check {login}.c --games 10 --lang es")).output().unwrap();
        received.push(String::from_utf8([output.stdout, output.stderr].concat()).unwrap());
        if login != "nadie" {
            let page = class.read(&format!("pages/{login}.html"));
            assert!(page.contains("<html lang=\"es\">"));
            let body = page.split_once("<body>").unwrap().1;
            received.push(
                body.split('<')
                    .filter_map(|tag| Some(tag.split_once('>')?.1.to_owned() + " "))
                    .collect(),
            );
        }
    }
    let english = "the is of and with not line game games points wins warning accepted rejected entry \
                   house file function grade itself";
    for text in received {
        assert!(text.len() > 20);
        let mut words = text.split(|c: char| !c.is_alphabetic()).map(str::to_lowercase);
        let found = words.find(|word| english.split_whitespace().any(|known| known == word));
        assert_eq!(found, None, "{text}");
    }
}
