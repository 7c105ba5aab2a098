use std::io::{self, Cursor, Read};

use common::random::Random;
use common::{FromWord, Input};

fn input(bytes: impl Into<Vec<u8>>) -> Input {
    Input::new(Cursor::new(bytes.into()))
}

/// Hands out its bytes in pieces of random length, as a pipe may.
struct Pieces(Cursor<Vec<u8>>, Random);

impl Read for Pieces {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.one_in(20) {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let len = self.1.range(1..=buffer.len().min(100));
        self.0.read(&mut buffer[..len])
    }
}

fn lines(mut input: Input) -> Vec<String> {
    std::iter::from_fn(|| input.try_read_line().unwrap()).collect()
}

#[test]
fn integers_read_as_std_parses_them_on_the_fast_path_and_off_it() {
    fn check<T: FromWord + std::str::FromStr + PartialEq + std::fmt::Debug>(word: &str) {
        for padding in [0, 50] {
            let mut input = input(format!("x {word}{}", " ".repeat(padding)));
            input.read::<char>().unwrap();
            assert_eq!(input.read::<T>().ok(), word.parse().ok(), "{word}");
        }
    }
    let powers = (0..127).map(|bit| 1_i128 << bit).chain((0..38).map(|n| 10_i128.pow(n)));
    let edges = powers.flat_map(|power| [power - 1, power, -power, -power - 1]);
    let odd = ["+5", "-0", "007", "-", "--1", "1-", "1.0", "1e3", "5x", "٣"];
    for word in edges.map(|edge| edge.to_string()).chain(odd.map(String::from)) {
        check::<u8>(&word);
        check::<i32>(&word);
        check::<u64>(&word);
        check::<i64>(&word);
        check::<i128>(&word);
    }
}

#[test]
fn words_and_line_numbers_survive_any_spacing_encoding_and_split() {
    for seed in 0..200 {
        let mut random = Random::new(seed);
        let numbers: Vec<i64> = (0..100).map(|_| random.range(-99_999..=99_999)).collect();
        let mut text = String::from("\u{feff}");
        for number in &numbers {
            let gap = random.pick(&[" ", " ", "\n", "\n", "\r\n", "\t", "\u{a0}", " \n\n "]);
            text += &format!("{number}{gap}");
        }
        text += "à🎲\n\n";
        let bytes = match seed % 3 {
            0 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            1 => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.clone().into_bytes(),
        };
        let mut input = Input::new(Pieces(Cursor::new(bytes), random));
        assert_eq!(input.read_vec::<i64>(100).unwrap(), numbers);
        let line = text.trim_end().lines().count();
        assert_eq!(
            input.expect_end().unwrap_err().to_string(),
            format!("line {line}: expected the end of the input, found \"à🎲\"")
        );
    }
}

#[test]
fn lines_keep_their_spaces_and_lose_their_endings() {
    assert_eq!(lines(input("\u{feff} a b \r\n\r\n\nc")), [" a b ", "", "", "c"]);
    assert_eq!(lines(input("\na\n\n")), ["", "a", ""]);
    assert_eq!(lines(input("\n")), [""]);
    assert!(lines(input("")).is_empty());
}

#[test]
fn a_line_after_a_word_is_the_rest_of_its_line_or_else_the_next() {
    let mut input = input("1 \r\n  #.\r\n2 two words\n");
    assert_eq!(input.read::<u8>().unwrap(), 1);
    assert_eq!(input.read_line().unwrap(), "  #.");
    assert_eq!(input.read::<u8>().unwrap(), 2);
    assert_eq!(input.read_line().unwrap(), "two words");
    assert_eq!(
        input.read_line().unwrap_err().to_string(),
        "line 3: expected another line, found the end of the input"
    );
}

#[test]
fn a_word_may_be_longer_than_the_buffer() {
    let word = "abç".repeat(50_000);
    let mut input = input(format!("1 {word} 2"));
    assert_eq!(input.read_vec::<String>(3).unwrap(), ["1", &word, "2"]);
}

#[test]
fn an_endless_word_is_refused_and_only_its_start_is_quoted() {
    let mut input = Input::new(io::repeat(b'0').take(1 << 30));
    let (error, start) = (input.read::<u32>().unwrap_err(), "0".repeat(40));
    assert_eq!(
        error.to_string(),
        format!("line 1: expected an integer that fits u32, found \"{start}\"...")
    );
}

#[test]
fn an_error_names_the_file_and_escapes_what_a_terminal_would_obey() {
    let mut input = input(*b"\n\x1b[2J\xff").named("a.in");
    assert_eq!(
        input.read_in(1..=9).unwrap_err().to_string(),
        "a.in, line 2: expected a value from 1 to 9, found \"\\u{1b}[2J\u{fffd}\""
    );
}

#[test]
fn it_waits_for_nothing_past_the_line_that_it_was_sent() {
    struct Silence;
    impl Read for Silence {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("an interactor would wait here for ever");
        }
    }
    let mut input = Input::new(b"5\n".chain(&b"6\n"[..]).chain(&b"a b\n"[..]).chain(Silence));
    assert_eq!(input.read_vec::<u8>(2).unwrap(), [5, 6]);
    assert_eq!(input.read_line().unwrap(), "a b");
}

#[test]
fn tuples_arrays_and_grids_are_read_in_one_call() {
    let mut input = input("2 x\n1 2 0.5\n3 4 1.5\n7 8 9\n1 2 3\n4 5 6\n#à\n.#\n");
    assert_eq!(input.read::<(usize, char)>().unwrap(), (2, 'x'));
    assert_eq!(input.read_vec::<([u8; 2], f64)>(2).unwrap(), [([1, 2], 0.5), ([3, 4], 1.5)]);
    assert_eq!(input.read::<[u8; 0]>().unwrap(), []);
    assert_eq!(input.read::<[u8; 3]>().unwrap(), [7, 8, 9]);
    assert_eq!(input.read_grid::<i32>(2, 3).unwrap(), [[1, 2, 3], [4, 5, 6]]);
    assert_eq!(input.read_vec::<Vec<char>>(2).unwrap(), [['#', 'à'], ['.', '#']]);
}

#[test]
fn the_input_may_end_before_a_tuple_or_an_array_but_not_inside_one() {
    let cut_short = "line 1: expected an integer that fits u8, found the end of the input";
    assert_eq!(input("\n").try_read::<(char, u8)>().unwrap(), None);
    assert_eq!(input("\n").try_read::<[u8; 2]>().unwrap(), None);
    assert_eq!(input("1").try_read::<(char, u8)>().unwrap_err().to_string(), cut_short);
    assert_eq!(input("1").try_read::<[u8; 2]>().unwrap_err().to_string(), cut_short);
    assert_eq!(input("").read::<(u8, char)>().unwrap_err().to_string(), cut_short);
}
