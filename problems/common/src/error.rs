//! Why a program stopped.

use std::{fmt, io};

/// The result of reading or writing.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a program stopped. It displays as one line.
#[derive(Debug)]
pub enum Error {
    /// The input or the arguments are not what the program takes.
    Invalid(String),
    /// An action, such as `read cardgame.in`, failed.
    Io(String, io::Error),
}

impl Error {
    #[cold]
    pub(crate) fn io(verb: &str, name: &str, cause: io::Error) -> Error {
        Error::Io(format!("{verb} {name}"), cause)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::Invalid(message) => f.write_str(message),
            Error::Io(action, cause) => write!(f, "cannot {action}: {cause}"),
        }
    }
}

impl std::error::Error for Error {}
