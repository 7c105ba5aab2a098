//! rustc's lints for each step from one edition to the next.

use crate::model::Edition::{self, E2015, E2018, E2021, E2024};

/// A lint for code that compiles in both editions, but does something else.
pub struct SilentChange {
    pub lint: &'static str,
    /// What is different, to show to the user.
    pub effect: &'static str,
}

pub struct EditionStep {
    pub older: Edition,
    pub newer: Edition,
    pub silent: &'static [SilentChange],
    /// Lints for code that the newer edition refuses, or reads otherwise only in rare macros.
    pub others: &'static [&'static str],
}

pub const STEPS: [EditionStep; 3] = [
    // Their paths differ too, but the merge has respelled those.
    EditionStep {
        older: E2015,
        newer: E2018,
        silent: &[],
        others: &["anonymous_parameters", "keyword_idents_2018"],
    },
    EditionStep {
        older: E2018,
        newer: E2021,
        silent: &[
            SilentChange {
                lint: "array_into_iter",
                effect: "an array's `into_iter` gives references before edition 2021",
            },
            SilentChange {
                lint: "rust_2021_incompatible_closure_captures",
                effect: "a closure drops what it takes at another time",
            },
        ],
        others: &[
            "bare_trait_objects",
            "ellipsis_inclusive_range_patterns",
            "non_fmt_panics",
            "rust_2021_incompatible_or_patterns",
            "rust_2021_prefixes_incompatible_syntax",
            "rust_2021_prelude_collisions",
        ],
    },
    EditionStep {
        older: E2021,
        newer: E2024,
        silent: &[
            SilentChange {
                lint: "boxed_slice_into_iter",
                effect: "a boxed slice's `into_iter` gives references before edition 2024",
            },
            SilentChange {
                lint: "if_let_rescope",
                effect: "the temporaries of `if let` outlive its `else` before edition 2024",
            },
            SilentChange {
                lint: "tail_expr_drop_order",
                effect: "a block's last temporaries outlive its variables before edition 2024",
            },
        ],
        others: &[
            "dependency_on_unit_never_type_fallback",
            "deprecated_safe_2024",
            "edition_2024_expr_fragment_specifier",
            "impl_trait_overcaptures",
            "keyword_idents_2024",
            "missing_unsafe_on_extern",
            "rust_2024_guarded_string_incompatible_syntax",
            "rust_2024_incompatible_pat",
            "rust_2024_prelude_collisions",
            "static_mut_refs",
            "unsafe_attr_outside_unsafe",
        ],
    },
];
