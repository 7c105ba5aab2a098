//! Joins a C or C++ solution with the user's own headers.
//!
//! The compiler's preprocessor would also decide every condition and paste the standard library,
//! and both are for the judge's compiler to do. So `lines` and `header` read only as much as shows
//! the directives, and `join` replaces the `#include`s that lead to the user's files.

mod header;
mod join;
mod lines;

use anyhow::Result;

use self::join::{HeaderStyle, JoinedSource, join};
use super::alone::SourceFile;
use super::file::{Bundle, BundleOptions};
use crate::base::Cancel;
use crate::base::c_flags::{self, ValueKind};
use crate::base::text::visible;
use crate::load::workspace::sources::BUNDLE_HEADER;

const DIFFERENCE: &str = "the bundle is built as at the judge: without the -D and -I of \
                          `compile-flags`, and with no header of yours for `__has_include` or \
                          `#include MACRO` to find";

pub fn bundle(file: &SourceFile, options: BundleOptions, cancel: &Cancel) -> Result<Bundle> {
    let settings = &file.problem.settings;
    let heading = format!("{BUNDLE_HEADER} from {}.\n\n", visible(file.name()));

    let plain = join(file.path, settings, HeaderStyle::AsWritten)?;
    let is_minified = options.wants_minified(heading.len() + plain.text.len(), settings);
    let JoinedSource { text, weights } =
        if is_minified { join(file.path, settings, HeaderStyle::Minified)? } else { plain };

    let mut bundle = file.bundle_of([heading.into_bytes(), text].concat(), DIFFERENCE, cancel)?;
    bundle.is_minified = is_minified;
    bundle.weights = weights;
    // A header can define macros, and so can one that `__has_include` finds.
    let local = [ValueKind::Macro, ValueKind::Header, ValueKind::HeaderFolder];
    let flags = &settings.compile_flags;
    bundle.build.lacks_local_macros = c_flags::without(&local, flags) != *flags;
    Ok(bundle)
}
