//! {{title}}

use std::io::{self, Write};

use proconio::input;
use proconio::source::line::LineSource;

/// Replace this: it reads N, and then answers each of N numbers with the sum so far.
fn main() {
    // Without `from`, `input!` waits for the end of the input.
    let mut source = LineSource::new(io::stdin().lock());
    input!(from &mut source, n: usize);
    let mut sum = 0;
    for _ in 0..n {
        input!(from &mut source, number: i64);
        sum += number;
        println!("{sum}");
        io::stdout().flush().unwrap();
    }
}
