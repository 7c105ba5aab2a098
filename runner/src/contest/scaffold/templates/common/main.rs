//! {{title}}

use common::{Input, Output, Result};

fn main() {
    common::run(solve);
}

/// Replace this: it prints the sum of the numbers that it reads.
fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let mut sum = 0;
    while let Some(number) = input.try_read::<i64>()? {
        sum += number;
    }
    output.line(sum)
}
