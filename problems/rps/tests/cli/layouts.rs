//! A class as it is handed in.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{Class, Report};

const JUAN: &str = "#include \"throw.h\"\nint jperez(int P) { return rand() % 2 + THROW; }";
const ANA: &str = "#include \"throw.h\"\nint aruiz(int P) { return THROW; }";

/// Two students, each with a `throw.h` of their own, under the given prefixes.
fn two_students([juan, ana]: [&str; 2], [juans, anas]: [&str; 2]) -> Vec<(String, &'static str)> {
    vec![
        (format!("{juan}{juans}"), JUAN),
        (format!("{juan}throw.h"), "#define THROW 1"),
        (format!("{ana}{anas}"), ANA),
        (format!("{ana}throw.h"), "#define THROW 3"),
    ]
}

fn zip(files: &[(impl AsRef<str>, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        archive.start_file(name.as_ref(), SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn play(class: &Class, path: &str) -> Report {
    Report::parse(&class.stdout(&format!("tournament {path} --no-house --games 20 --json -")))
}

#[test]
fn every_layout_gives_the_plain_folders_result_zipped_or_not() {
    let plain = Class::of_bodies(&[("jperez", "return rand() % 2 + 1;"), ("aruiz", "return 3;")]);
    let expected = play(&plain, ".");
    let logins = ["jperez.c", "aruiz.c"];
    for (prefixes, names) in [
        (["Juan Pérez_1_assignsubmission_file/", "Ana Ruiz_2_assignsubmission_file_/"], logins),
        (["Juan Pérez_1_assignsubmission_file_", "Ana Ruiz_2_assignsubmission_file_"], logins),
        (["all/Pérez, Juan/", "all/Ruiz, Ana/src/"], logins),
        (["jperez/", "aruiz/"], ["main.c", "tarea6.cpp"]),
    ] {
        let mut files = two_students(prefixes, names);
        files.push((format!("__MACOSX/{}._{}", prefixes[0], names[0]), "\0"));
        let class = Class::of(&[("class.zip", zip(&files))]);
        files.iter().for_each(|(name, text)| class.write(&format!("class/{name}"), text));
        for report in [play(&class, "class"), play(&class, "class.zip")] {
            report.assert_clean();
            assert_eq!(report.list("standings"), expected.list("standings"), "{prefixes:?}");
            assert!(report.list("ignored").is_empty());
        }
    }
}

#[test]
fn a_zip_that_is_too_large_or_damaged_is_refused() {
    let whole = zip(&[("ana.c", "int ana(int P) { return 1; }")]);
    let directory = whole.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    // The offsets of a member's flags, checksum and unpacked size in the directory.
    let with = |offset: usize, bytes: &[u8]| {
        let mut zip = whole.clone();
        zip[directory + offset..][..bytes.len()].copy_from_slice(bytes);
        zip
    };
    for (bytes, message) in [
        (
            with(24, &(257_u32 << 20).to_le_bytes()),
            "unpacked, it is larger than the limit of 256 MiB",
        ),
        (with(24, &5_u32.to_le_bytes()), "ana.c: it is damaged"),
        (with(16, &[0; 4]), "ana.c: it is damaged"),
        (with(8, &[1]), "ana.c: it has a password"),
        (whole[..directory].to_vec(), "it is not a whole zip file"),
    ] {
        Class::of(&[("class.zip", bytes)]).assert_fails("tournament class.zip", message);
    }
    let class = Class::of::<&str>(&[]);
    std::fs::File::create(class.path("class.zip")).unwrap().set_len(257 << 20).unwrap();
    class.assert_fails("tournament class.zip", "it is larger than the limit of 256 MiB");
}

#[test]
fn of_several_copies_the_highest_plays_and_the_report_says_so() {
    let throwing = |throw| format!("int jperez(int P) {{ return {throw}; }}");
    let class = Class::of(&[
        ("jperez.c", throwing(1)),
        ("jperez (2).c", throwing(1)),
        ("jperez (10).c", throwing(2)),
        ("jperez (10).cpp", throwing(1)),
        ("ana.c", "int ana(int P) { return 1; }".into()),
    ]);
    let report = class.play("--games 5");
    assert_eq!(report.names("grades", "owner"), ["ana", "jperez"]);
    assert_eq!(report.tally("jperez"), [20., 5., 5., 0., 0.]);
    assert_eq!(report.list("ignored"), ["jperez (10).cpp", "jperez (2).c", "jperez.c"]);
    report.assert_warns(
        "jperez",
        "jperez (10).c plays, and jperez.c does not: the copy with the highest",
    );
}

#[test]
fn two_students_are_never_merged_and_nobody_who_handed_in_is_dropped() {
    let class = Class::of(&[
        ("Ana Ruiz_1_assignsubmission_file/tarea.c", "int tarea(int P) { return 1; }"),
        ("Luis Gil_2_assignsubmission_file/tarea.c", "int tarea(int P) { return 2; }"),
        ("Omar Paz_3_assignsubmission_file/opaz.rar", ""),
        ("Eva Sol_4_assignsubmission_file/esol.c", "int esol(int P) { return 1; }"),
        ("Eva Sol_4_assignsubmission_file/prueba.c", "int main() { return 0; }"),
        ("Ivo Rey_5_assignsubmission_file/irey.c", "int irey(int P) { return 1; }"),
        ("Ivo Rey_5_assignsubmission_file/ivo.c", "int ivo(int P) { return 1; }"),
        ("old/luis.c", "int luis(int P) { return 1; }"),
    ]);
    let report = class.play("--games 1");
    let owners = report.names("grades", "owner");
    assert_eq!(owners, ["Ana Ruiz", "Luis Gil", "Omar Paz", "esol", "irey"]);
    assert_eq!(report.grade("Luis Gil"), 10.);
    report.assert_rejected("Omar Paz_3_assignsubmission_file", "has no .c file, only opaz.rar");
    report.assert_rejected("Ivo Rey_5_assignsubmission_file/ivo.c", "keep one");
    assert_eq!(report.list("ignored"), ["old", "Eva Sol_4_assignsubmission_file/prueba.c"]);
}

#[test]
fn a_cpp_file_plays_if_it_is_valid_c_and_else_its_owner_gets_a_reason_and_a_0() {
    let class = Class::of(&[
        ("ana.cpp", "int ana(int P) { bool ok = true; return ok; }"),
        ("luis.CPP", "#include <iostream>\nint luis(int P) { return 1; }"),
    ]);
    let report = class.play("--games 1");
    assert_eq!([report.grade("ana"), report.grade("luis")], [10., 0.]);
    report.assert_rejected("luis.CPP", "only if it is also valid C. line 1: does not compile");
}

#[test]
fn a_file_that_may_be_a_resubmission_is_pointed_out_to_the_teacher() {
    let logins = ["ana", "ana_2", "ana3", "anabel"];
    let class = Class::of_bodies(&logins.map(|login| (login, "return 1;")));
    class.write("ana final.c", "int ana(int P) { return 2; }");
    let warnings = class.play("--games 1").warnings(None);
    let split = |line| str::split_once(line, " may be a resubmission of ana.c");
    let copies: Vec<_> = warnings.lines().filter_map(split).map(|(copy, _)| copy).collect();
    assert_eq!(copies, ["TO DECIDE: ana final.c", "TO DECIDE: ana_2.c"]);
}
