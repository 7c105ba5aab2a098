//! {{title}}

use std::error::Error;
use std::io::{BufWriter, Read, Write};

/// Replace this: it prints the sum of the numbers that it reads.
fn main() -> Result<(), Box<dyn Error>> {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input)?;
    let mut output = BufWriter::new(std::io::stdout().lock());

    let mut sum = 0;
    for word in input.split_whitespace() {
        sum += word.parse::<i64>()?;
    }
    writeln!(output, "{sum}")?;
    Ok(output.flush()?)
}
