//! One reader for each runtime. Each file shows the reports that it reads.
//!
//! To add one: give it a [`Runtime`], a name in `identify.rs`, a file here and a line in [`of`],
//! and put a real report of it in `tests.rs`.

mod c;
mod go;
mod java;
mod node;
mod perl;
mod python;
mod ruby;
mod rust;
mod shell;
mod tcl;

use super::last_words::LastWords;
use super::report::CrashReport;
use crate::model::Runtime;

type ReportReader = fn(&LastWords) -> Option<CrashReport>;

pub fn of(runtime: Runtime) -> &'static [ReportReader] {
    match runtime {
        Runtime::C => &[c::read],
        Runtime::Rust => &[rust::read],
        Runtime::Go => &[go::read],
        Runtime::Python => &[python::read],
        Runtime::Java => &[java::read],
        Runtime::Node => &[node::read],
        Runtime::Perl => &[perl::read],
        Runtime::Ruby => &[ruby::read],
        Runtime::Tcl => &[tcl::read],
        Runtime::Native => &[rust::read, c::read, go::read],
        // These pass on the end of whatever they start. If that is a checker, its crash must not be
        // taken for a rejection.
        Runtime::Shell | Runtime::Unknown => &[
            rust::read,
            python::read,
            java::read,
            c::read,
            go::read,
            node::read,
            perl::read,
            ruby::read,
            tcl::read,
            shell::read,
        ],
    }
}
