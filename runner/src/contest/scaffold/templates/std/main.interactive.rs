//! {{title}}

use std::error::Error;
use std::io::{self, Write};

/// Replace this: it answers each line with the sum of the numbers so far.
fn main() -> Result<(), Box<dyn Error>> {
    let mut sum = 0;
    for line in io::stdin().lines() {
        for word in line?.split_whitespace() {
            sum += word.parse::<i64>()?;
        }
        println!("{sum}");
        io::stdout().flush()?;
    }
    Ok(())
}
