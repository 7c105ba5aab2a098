//! The judges' sites, and what a submission to each must fit.

mod address;
mod rust;
mod table;

pub use rust::{Edition, ExternalCrate};
pub use table::SITES;

#[derive(Debug, PartialEq, Eq)]
pub struct Site {
    /// As `--site` and the `site` setting spell it.
    pub name: &'static str,
    /// As the site spells it.
    pub title: &'static str,
    /// Their subdomains count too.
    pub hosts: &'static [&'static str],
    /// The first that fits an address counts.
    pub pages: &'static [Page],
    /// The judge's compiler, if it is known.
    pub rust: Option<&'static str>,
    /// Those that the judge offers, oldest first. Empty if unknown.
    pub editions: &'static [Edition],
    /// The packages that the judge provides, as `name@version`, separated by white space.
    crates: &'static str,
    /// The folders of the C++ libraries that it is known to provide, as an `#include` spells them.
    pub header_folders: &'static [&'static str],
    /// The most bytes in a submission, if that is known.
    pub source_limit: Option<u64>,
}

/// One way in which a site spells the address of a problem.
#[derive(Debug, PartialEq, Eq)]
pub struct Page {
    /// A part of the address, in lower case, with `{contest}` and `{task}` for what varies.
    path: &'static str,
    /// The problem's id. A `{task}` that the address lacks is the letter in the problem's title.
    pub id: &'static str,
    /// What takes the place of `path`, and of all after it, on the page for submitting the problem.
    submit: Option<&'static str>,
}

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

#[cfg(test)]
mod tests {
    use super::Edition::{E2015, E2018, E2021, E2024};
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
