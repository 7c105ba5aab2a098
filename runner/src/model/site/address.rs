//! Reads the address of a problem by its site's pages.

use super::{Page, Site};

pub struct ProblemAddress<'a> {
    pub page: &'static Page,
    /// What comes before the page's `path`: the host, and such as a group on Codeforces.
    start: &'a str,
    pub contest: Option<&'a str>,
    pub task: Option<&'a str>,
}

impl Site {
    /// Which problem of which site `url` is, in any letter case.
    pub fn problem_at(url: &str) -> Option<ProblemAddress<'_>> {
        let url = url.trim().split(['?', '#']).next()?;
        let host_at = url.find("://").map_or(0, |at| at + "://".len());
        for page in Site::of_url(url)?.pages {
            for (at, _) in url.match_indices('/').filter(|&(at, _)| at >= host_at) {
                if let Some(address) = ProblemAddress::read(page, &url[..at], &url[at..]) {
                    return Some(address);
                }
            }
        }
        None
    }
}

impl<'a> ProblemAddress<'a> {
    /// The address whose `rest` starts as the path of `page` does.
    fn read(page: &'static Page, start: &'a str, rest: &'a str) -> Option<Self> {
        let mut address = ProblemAddress { page, start, contest: None, task: None };
        // Fixed texts and placeholders' names take turns, and a fixed text is first and last.
        let mut pieces = page.path.split(['{', '}']);
        let mut rest = without_prefix(rest, pieces.next()?)?;
        while let (Some(placeholder), Some(fixed)) = (pieces.next(), pieces.next()) {
            let len = rest.find(|c| c == '/' || fixed.starts_with(c)).unwrap_or(rest.len());
            let (value, after) = rest.split_at(len);
            match placeholder {
                _ if value.is_empty() => return None,
                "contest" => address.contest = Some(value),
                _ => address.task = Some(value),
            }
            rest = without_prefix(after, fixed)?;
        }
        Some(address)
    }

    /// The address of the page for submitting the problem, if its site has one.
    pub fn submit_page(&self) -> Option<String> {
        let path = (self.page.submit?)
            .replace("{contest}", self.contest.unwrap_or_default())
            .replace("{task}", self.task.unwrap_or_default());
        Some(format!("{}{path}", self.start))
    }
}

fn without_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_problem_leads_to_its_page_for_submitting() {
        for (host, problem, submit) in [
            (
                "atcoder.jp",
                "contests/abc900/tasks/abc900_b?lang=en",
                "contests/abc900/submit?taskScreenName=abc900_b",
            ),
            ("codeforces.com", "contest/9/problem/A1", "contest/9/submit/A1"),
            ("m1.codeforces.com", "problemset/problem/9/A/", "problemset/submit/9/A"),
            ("codeforces.com", "group/xY/contest/9/problem/B", "group/xY/contest/9/submit/B"),
            ("codeforces.com", "problemset/gymProblem/100001/B", "gym/100001/submit/B"),
            ("open.kattis.com", "problems/ads", "problems/ads/submit"),
            ("dmoj.ca", "problem/aplusb#comments", "problem/aplusb/submit"),
            ("cses.fi", "problemset/task/1094", "problemset/submit/1094/"),
        ] {
            let url = format!("https://{host}/{problem}");
            let page = Site::problem_at(&url).unwrap().submit_page();
            assert_eq!(page, Some(format!("https://{host}/{submit}")));
        }
    }
}
