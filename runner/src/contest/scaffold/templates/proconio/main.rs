//! {{title}}

use proconio::input;

/// Replace this: it reads N and then N numbers, and prints their sum.
fn main() {
    input! {
        n: usize,
        numbers: [i64; n],
    }
    println!("{}", numbers.iter().sum::<i64>());
}
