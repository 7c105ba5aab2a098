//! The judges' sites, and what a submission to each must fit.
//!
//! docs/bundle.md shows this table, and says which of its figures are unconfirmed.

use std::fmt;
use std::str::FromStr;

use self::Edition::{E2015, E2018, E2021, E2024};

#[derive(Debug, PartialEq, Eq)]
pub struct Site {
    /// As `--site` and the `site` setting spell it.
    pub name: &'static str,
    /// As the site spells it.
    pub title: &'static str,
    /// Their subdomains count too.
    pub hosts: &'static [&'static str],
    /// What the address of a problem's page holds, and that problem's id. The first to fit counts.
    /// A `{task}` that the address lacks is the letter in the problem's title.
    pub pages: &'static [(&'static str, &'static str)],
    /// The judge's compiler, if it is known.
    pub rust: Option<&'static str>,
    /// Those that the judge offers, oldest first. Empty if unknown.
    pub editions: &'static [Edition],
    /// The packages that the judge provides, as `name@version`, separated by white space.
    crates: &'static str,
    /// The most bytes in a submission, if that is known.
    pub source_limit: Option<u64>,
}

pub const SITES: &[Site] = &[
    Site {
        name: "atcoder",
        title: "AtCoder",
        hosts: &["atcoder.jp"],
        pages: &[("/contests/{contest}/tasks/{task}", "{task}"), ("/tasks/{task}", "{task}")],
        rust: Some("1.89"),
        editions: &[E2024],
        crates: ATCODER_CRATES,
        source_limit: Some(512 << 10),
    },
    Site {
        name: "codeforces",
        title: "Codeforces",
        hosts: &["codeforces.com", "codeforces.ru", "codeforces.net"],
        pages: &[
            ("/contest/{contest}/problem/{task}", "cf{contest}-{task}"),
            ("/gym/{contest}/problem/{task}", "cf{contest}-{task}"),
            ("/problem/{contest}/{task}", "cf{contest}-{task}"),
            ("/gymproblem/{contest}/{task}", "cf{contest}-{task}"),
            ("/contest/{contest}/problems", "cf{contest}-{task}"),
            ("/gym/{contest}/problems", "cf{contest}-{task}"),
        ],
        rust: Some("1.89"),
        editions: &[E2021, E2024],
        crates: "",
        source_limit: Some(64 << 10),
    },
    Site {
        name: "jutge",
        title: "Jutge",
        hosts: &["jutge.org"],
        pages: &[("/problems/{task}_", "jutge-{task}"), ("/problems/{task}", "jutge-{task}")],
        rust: Some("1.63"),
        editions: &[E2015],
        crates: "",
        source_limit: None,
    },
    Site {
        name: "kattis",
        title: "Kattis",
        hosts: &["kattis.com"],
        pages: &[
            ("/contests/{contest}/problems/{task}", "kattis-{task}"),
            ("/problems/{task}", "kattis-{task}"),
        ],
        rust: None,
        editions: &[E2021],
        crates: "",
        source_limit: Some(128 << 10),
    },
    Site {
        name: "dmoj",
        title: "DMOJ",
        hosts: &["dmoj.ca"],
        pages: &[("/problem/{task}", "dmoj-{task}")],
        rust: None,
        editions: &[E2021],
        crates: "dmoj@0.1 libc@0.2 rand@0.8 rand_xoshiro@0.6",
        source_limit: Some(64 << 10),
    },
    Site {
        name: "cses",
        title: "CSES",
        hosts: &["cses.fi"],
        pages: &[
            ("/problemset/task/{task}", "cses-{task}"),
            ("/{contest}/task/{task}", "cses{contest}-{task}"),
        ],
        rust: None,
        editions: &[],
        crates: "",
        source_limit: Some(128_000),
    },
];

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

impl Site {
    /// The site of this name, in any letter case. The error lists the names.
    pub fn named(name: &str) -> Result<&'static Site, String> {
        SITES.iter().find(|site| site.name.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let names: Vec<&str> = SITES.iter().map(|site| site.name).collect();
            format!("expected one of {}", names.join(", "))
        })
    }

    /// The site that a problem's address belongs to.
    pub fn of_url(url: &str) -> Option<&'static Site> {
        let url = url.trim().to_ascii_lowercase();
        let address = url.split_once("://").map_or(&url[..], |(_, address)| address);
        let host = address.split(['/', ':', '?', '#']).next()?;
        let is_under = |domain: &&str| {
            host.strip_suffix(domain).is_some_and(|sub| sub.is_empty() || sub.ends_with('.'))
        };
        SITES.iter().find(|site| site.hosts.iter().any(is_under))
    }

    pub fn crates(&self) -> Vec<ExternalCrate> {
        let crates = self.crates.split_whitespace();
        crates.map(|text| text.parse().expect("the table is tested")).collect()
    }

    /// The judge's edition that is nearest to `own`.
    pub fn edition_for(&self, own: Edition) -> Edition {
        let not_older = self.editions.iter().find(|&&edition| edition >= own);
        *not_older.or(self.editions.last()).unwrap_or(&own)
    }
}

/// A package that a judge provides, written `name` or `name@version`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExternalCrate {
    pub name: String,
    /// The first numbers of its version, or all three.
    pub version: Option<String>,
}

impl FromStr for ExternalCrate {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, version) = match text.split_once('@') {
            Some((name, version)) => (name.trim(), Some(version.trim())),
            None => (text.trim(), None),
        };
        let in_name = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
        let is_version = |version: &str| version.split('.').all(|n| n.parse::<u64>().is_ok());
        if name.is_empty() || !name.chars().all(in_name) || !version.is_none_or(is_version) {
            return Err("expected a crate such as `proconio` or `proconio@0.5.0`".into());
        }
        Ok(ExternalCrate { name: name.into(), version: version.map(String::from) })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edition {
    E2015 = 2015,
    E2018 = 2018,
    E2021 = 2021,
    E2024 = 2024,
}

impl FromStr for Edition {
    type Err = String;

    fn from_str(year: &str) -> Result<Self, String> {
        let found = [E2015, E2018, E2021, E2024].into_iter().find(|e| e.to_string() == year);
        found.ok_or_else(|| "expected 2015, 2018, 2021 or 2024".into())
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        (*self as u16).fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_names_its_site_by_its_host_alone() {
        for (url, name) in [
            ("https://atcoder.jp/contests/abc900/tasks/abc900_b", Some("atcoder")),
            ("HTTP://M1.Codeforces.com:80/contest/1/problem/A", Some("codeforces")),
            ("open.kattis.com/problems/hello", Some("kattis")),
            ("https://notcses.fi/problemset", None),
            ("https://example.org/jutge.org", None),
        ] {
            assert_eq!(Site::of_url(url).map(|site| site.name), name, "{url}");
        }
    }

    #[test]
    fn a_crate_keeps_its_edition_where_the_judge_offers_it() {
        let edition = |site, own| Site::named(site).unwrap().edition_for(own);
        assert_eq!(edition("Codeforces", E2024), E2024);
        assert_eq!(edition("codeforces", E2018), E2021);
        assert_eq!(edition("jutge", E2021), E2015);
        assert_eq!(edition("cses", E2018), E2018);
    }

    #[test]
    fn every_crate_in_the_table_has_a_version() {
        assert!(SITES.iter().flat_map(Site::crates).all(|provided| provided.version.is_some()));
        for wrong in ["", "a b", "rand@", "rand@^0.8"] {
            assert!(wrong.parse::<ExternalCrate>().is_err(), "{wrong}");
        }
    }
}
