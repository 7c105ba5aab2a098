//! Whether a problem that arrives is one that the workspace has, and what to call it if not.

use super::address;
use super::samples::StoredCases;
use super::task::Task;
use crate::base::text::is_number;
use crate::contest::scaffold::{Existing, name};
use crate::load::workspace::receipt::Receipt;

/// The fields of `name-pattern`.
const ID: &str = "{id}";
const TITLE: &str = "{title}";

/// On a known site, the problem's id decides. Elsewhere the page must be the same, but that is not
/// enough, since one page may show a whole contest.
pub fn is_same(task: &Task, problem: &Existing) -> bool {
    let receipt = Receipt::read(&problem.receipt).ok().flatten();
    let url = task.url().unwrap_or_default();
    let old_url = problem.url.as_ref().or(receipt.as_ref().and_then(|old| old.url.as_ref()));
    let old_url = old_url.map_or("", String::as_str);
    let old_title = receipt.as_ref().map_or("", |old| &old.title);
    if let Some(new) = address::id(&url, &task.title())
        && let Some(old) = address::id(old_url, old_title)
    {
        return new.key == old.key;
    }
    address::page(&url) == address::page(old_url)
        && match &receipt {
            Some(old) => was_received_as(task, old, problem),
            None => was_made_for(task, problem),
        }
}

/// Whether the task is the one that came from its page before, with the `old` receipt.
fn was_received_as(task: &Task, old: &Receipt, problem: &Existing) -> bool {
    let shares_a_sample = shares_a_sample(task, &StoredCases::read(&problem.cases));
    if old.title == task.title() {
        return old.group == task.group || shares_a_sample;
    }
    // The title may have been translated. A shared sample does not prove that by itself, since
    // "C1. Easy" and "C2. Hard" share theirs. So the letter must be the same too.
    let title = task.title();
    let letter = address::letter(&title);
    let is_in_its_place =
        letter == address::letter(&old.title) && (letter.is_some() || task.came_alone());
    shares_a_sample && is_in_its_place && task.url().is_some()
}

/// Whether a problem that has the task's page, and no receipt, was made for that task.
fn was_made_for(task: &Task, problem: &Existing) -> bool {
    let is_named_for_it = is_numbered(&problem.name, &name::from_title(&task.title()));
    let is_all_of_its_page = task.came_alone() && task.url().is_some();
    // `new --url` leaves a problem with no cases.
    let stored = StoredCases::read(&problem.cases);
    is_named_for_it || (is_all_of_its_page && (stored.is_empty() || shares_a_sample(task, &stored)))
}

fn shares_a_sample(task: &Task, stored: &StoredCases) -> bool {
    task.tests.iter().any(|sample| stored.has(sample))
}

/// Whether `name` is `stem`, or `stem-2` and so on.
fn is_numbered(name: &str, stem: &str) -> bool {
    name.strip_prefix(stem)
        .is_some_and(|rest| rest.is_empty() || rest.strip_prefix('-').is_some_and(is_number))
}

/// The name that `pattern` gives.
pub fn name_for(task: &Task, pattern: &str) -> String {
    let title = name::slug(&task.title());
    let id = match task.url().and_then(|url| address::id(&url, &task.title())) {
        Some(id) => id.name,
        None if pattern.contains(TITLE) => String::new(),
        None => title.clone(),
    };
    name::made_valid(&pattern.replace(ID, &id).replace(TITLE, &title))
}
