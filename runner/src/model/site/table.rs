//! The one table of sites. docs/bundle.md shows it, and says which of its figures are unconfirmed.

use super::Edition::{E2015, E2021, E2024};
use super::{Page, Site};

const fn page(path: &'static str, id: &'static str, submit: Option<&'static str>) -> Page {
    Page { path, id, submit }
}

pub const SITES: &[Site] = &[
    Site {
        name: "atcoder",
        title: "AtCoder",
        hosts: &["atcoder.jp"],
        pages: &[
            page(
                "/contests/{contest}/tasks/{task}",
                "{task}",
                Some("/contests/{contest}/submit?taskScreenName={task}"),
            ),
            page("/tasks/{task}", "{task}", None),
        ],
        rust: Some("1.89"),
        editions: &[E2024],
        crates: ATCODER_CRATES,
        header_folders: &["atcoder/"],
        source_limit: Some(512 << 10),
    },
    Site {
        name: "codeforces",
        title: "Codeforces",
        hosts: &["codeforces.com", "codeforces.ru", "codeforces.net"],
        pages: &[
            page(
                "/contest/{contest}/problem/{task}",
                CODEFORCES_ID,
                Some("/contest/{contest}/submit/{task}"),
            ),
            page(
                "/gym/{contest}/problem/{task}",
                CODEFORCES_ID,
                Some("/gym/{contest}/submit/{task}"),
            ),
            page("/problem/{contest}/{task}", CODEFORCES_ID, Some("/submit/{contest}/{task}")),
            page(
                "/problemset/gymproblem/{contest}/{task}",
                CODEFORCES_ID,
                Some("/gym/{contest}/submit/{task}"),
            ),
            page("/contest/{contest}/problems", CODEFORCES_ID, Some("/contest/{contest}/submit")),
            page("/gym/{contest}/problems", CODEFORCES_ID, Some("/gym/{contest}/submit")),
        ],
        rust: Some("1.89"),
        editions: &[E2021, E2024],
        crates: "",
        header_folders: &[],
        source_limit: Some(64 << 10),
    },
    Site {
        name: "jutge",
        title: "Jutge",
        hosts: &["jutge.org"],
        pages: &[
            page("/problems/{task}_", "jutge-{task}", None),
            page("/problems/{task}", "jutge-{task}", None),
        ],
        rust: Some("1.63"),
        editions: &[E2015],
        crates: "",
        header_folders: &[],
        source_limit: None,
    },
    Site {
        name: "kattis",
        title: "Kattis",
        hosts: &["kattis.com"],
        pages: &[
            page(
                "/contests/{contest}/problems/{task}",
                "kattis-{task}",
                Some("/contests/{contest}/problems/{task}/submit"),
            ),
            page("/problems/{task}", "kattis-{task}", Some("/problems/{task}/submit")),
        ],
        rust: None,
        editions: &[E2021],
        crates: "",
        header_folders: &[],
        source_limit: Some(128 << 10),
    },
    Site {
        name: "dmoj",
        title: "DMOJ",
        hosts: &["dmoj.ca"],
        pages: &[page("/problem/{task}", "dmoj-{task}", Some("/problem/{task}/submit"))],
        rust: None,
        editions: &[E2021],
        crates: "dmoj@0.1 libc@0.2 rand@0.8 rand_xoshiro@0.6",
        header_folders: &[],
        source_limit: Some(64 << 10),
    },
    Site {
        name: "cses",
        title: "CSES",
        hosts: &["cses.fi"],
        pages: &[
            page("/problemset/task/{task}", "cses-{task}", Some("/problemset/submit/{task}/")),
            page(
                "/{contest}/task/{task}",
                "cses{contest}-{task}",
                Some("/{contest}/submit/{task}/"),
            ),
        ],
        rust: None,
        editions: &[],
        crates: "",
        header_folders: &[],
        source_limit: Some(128_000),
    },
];

const CODEFORCES_ID: &str = "cf{contest}-{task}";

const ATCODER_CRATES: &str = "
    ac-library-rs@0.2.0 alga@0.9.3 amplify@4.9.0 amplify_derive@4.0.1 amplify_num@0.5.3 argio@0.2.0
    ascii@1.1.0 az@1.2.1 bitset-fixed@0.1.0 bitvec@1.0.1 bstr@1.12.0 btreemultimap@0.1.1
    counter@0.7.0 easy-ext@1.0.2 either@1.15.0 fixedbitset@0.5.7 getrandom@0.3.3 glidesort@0.1.2
    hashbag@0.1.12 im-rc@15.1.0 indexing@0.4.1 indexmap@2.11.0 itertools@0.14.0 itertools-num@0.1.3
    lazy_static@1.5.0 libm@0.2.15 maplit@1.0.2 memoise@0.3.2 multimap@0.10.1 multiversion@0.8.0
    nalgebra@0.34.0 ndarray@0.16.1 num@0.4.3 num-bigint@0.4.6 num-complex@0.4.6 num-derive@0.4.2
    num-integer@0.1.46 num-iter@0.1.45 num-rational@0.4.2 num-traits@0.2.19 omniswap@0.1.0
    once_cell@1.21.3 ordered-float@5.0.0 pathfinding@4.14.0 permutohedron@0.2.4 petgraph@0.8.2
    primal@0.3.3 proconio@0.5.0 rand@0.9.2 rand_chacha@0.9.0 rand_core@0.9.3 rand_distr@0.5.1
    rand_hc@0.4.0 rand_pcg@0.9.0 rand_xorshift@0.4.0 rand_xoshiro@0.7.0 recur-fn@2.2.0 regex@1.11.2
    rpds@1.1.1 rustc-hash@2.1.1 smallvec@1.15.1 static_assertions@1.1.0 statrs@0.18.0
    superslice@1.0.0 tap@1.0.1 text_io@0.1.13 thiserror@2.0.16 varisat@0.2.2";
