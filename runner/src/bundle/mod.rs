//! Makes the one file that a judge takes, and proves that it behaves as the solution does.
//!
//! [`make`] picks a way by the solution's language. Each way gives a [`Bundle`] that has been built
//! as the judge would build it, and [`prove`] runs any of them beside the solution.
//!
//! | Way | For | What it does |
//! |---|---|---|
//! | `rust` | a crate | turns its libraries into modules, and leaves out what it does not use |
//! | `c` | C and C++ | pastes the user's own headers in place of their `#include`s |
//! | `single` | any other file | passes it through, unless it needs its neighbours |

mod alone;
mod c;
pub mod clipboard;
mod file;
mod make;
mod output;
mod proof;
mod rust;
mod single;

pub use file::{Bundle, BundleOptions};
pub use make::make;
pub use output::{check_destination, write};
pub use proof::{Proof, prove};
