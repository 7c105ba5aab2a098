//! What a problem's URL and title say of which problem it is.

use crate::contest::scaffold::name::slug;
use crate::model::Site;

/// Parts of a query that choose a language, and so not a problem.
const LANGUAGE_KEYS: [&str; 3] = ["lang", "language", "locale"];

/// A problem on a known site.
#[derive(Debug)]
pub struct ProblemId {
    /// The same from each of the problem's pages.
    pub key: String,
    /// The `{id}` of `name-pattern`.
    pub name: String,
}

pub fn id(url: &str, title: &str) -> Option<ProblemId> {
    let address = Site::problem_at(url)?;
    let letter = letter(title);
    let key = (address.page.id)
        .replace("{task}", address.task.or(letter.as_deref())?)
        .replace("{contest}", address.contest.unwrap_or_default())
        .to_lowercase();
    // A task that a contest borrows is named like the rest of that contest.
    let name = match (address.contest, &letter) {
        (Some(contest), Some(letter)) if !slug(&key).contains(&slug(contest)) => {
            format!("{contest}-{letter}")
        }
        _ => key.clone(),
    };
    Some(ProblemId { key, name: slug(&name) })
}

/// The `c1` of `C1. Title`, `C1 - Title` or `Problem C1: Title`.
pub fn letter(title: &str) -> Option<String> {
    let title = title.strip_prefix("Problem ").unwrap_or(title);
    let (letter, rest) = title.split_at(title.find(|c: char| !c.is_ascii_alphanumeric())?);
    let is_marked = [". ", " - ", ": "].iter().any(|mark| rest.starts_with(mark));
    (is_marked && (1..=3).contains(&letter.len())).then(|| letter.to_lowercase())
}

/// One spelling for all the ways to write a page's URL.
pub fn page(url: &str) -> String {
    let address = without_scheme(url);
    let (address, fragment) = address.split_once('#').unwrap_or((address, ""));
    let (address, query) = address.split_once('?').unwrap_or((address, ""));
    let (host, path) = address.split_once('/').unwrap_or((address, ""));
    let matters = |pair: &&str| {
        let key = pair.split('=').next().unwrap_or_default();
        !key.is_empty() && !key.starts_with("utm_") && !LANGUAGE_KEYS.contains(&key)
    };
    let mut query = Vec::from_iter(query.split('&').filter(matters));
    query.sort_unstable();
    // `#problem/A` is a page of its own, and `#comments` is not.
    let route = if fragment.contains('/') { fragment } else { "" };
    let (host, path) = (host.to_lowercase(), path.trim_end_matches('/'));
    format!("{}/{path}?{}#{route}", host.trim_start_matches("www."), query.join("&"))
}

fn without_scheme(url: &str) -> &str {
    url.split_once("://").map_or(url, |(_, address)| address)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_page_of_a_problem_gives_its_id() {
        for (url, title, key, name) in [
            ("codeforces.com/contest/9/problem/A1?locale=en", "Sum", "cf9-a1", "cf9-a1"),
            ("m1.codeforces.com/problemset/problem/9/a1/", "Sum", "cf9-a1", "cf9-a1"),
            ("codeforces.com/contest/9/problems", "A1. Sum", "cf9-a1", "cf9-a1"),
            ("codeforces.com/group/x/contest/9/problem/B#c", "A. Sum", "cf9-b", "cf9-b"),
            ("codeforces.com/problemset/gymProblem/100001/B", "", "cf100001-b", "cf100001-b"),
            ("atcoder.jp/contests/abc900/tasks/abc900_b", "A - Sum", "abc900_b", "abc900-b"),
            ("atcoder.jp/contests/abc042/tasks/arc058_a", "C - Sum", "arc058_a", "abc042-c"),
            ("jutge.org/problems/P26068_ca/statement", "", "jutge-p26068", "jutge-p26068"),
            ("open.kattis.com/problems/ads", "Ads", "kattis-ads", "kattis-ads"),
            ("open.kattis.com/contests/x1/problems/ads", "Problem B - Ads", "kattis-ads", "x1-b"),
            ("dmoj.ca/problem/aplusb", "A Plus B", "dmoj-aplusb", "dmoj-aplusb"),
            ("cses.fi/problemset/task/1094", "", "cses-1094", "cses-1094"),
            ("cses.fi/241/task/A", "", "cses241-a", "cses241-a"),
        ] {
            let id = id(&format!("https://{url}"), title).unwrap();
            assert_eq!((&*id.key, &*id.name), (key, name), "{url}");
        }
        for url in ["codeforces.com/contest/9/problems", "atcoder.jp/", "example.org/problem/1"] {
            assert!(id(url, "Sum").is_none(), "{url}");
        }
    }

    #[test]
    fn a_page_is_known_whatever_its_language_and_spelling() {
        let plain = page("https://example.org/p?id=1&set=2");
        assert_eq!(page("http://WWW.example.org/p/?set=2&lang=ja&id=1#comments"), plain);
        for other in ["p?id=2&set=2", "P?id=1&set=2", "p?id=1&set=2#problem/A"] {
            assert_ne!(page(&format!("https://example.org/{other}")), plain);
        }
    }
}
