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

/// On a known site its id decides. Elsewhere the page must be the same, and then its title, its
/// contest and its samples tell it from the other problems of that page.
pub fn is_same(task: &Task, problem: &Existing) -> bool {
    let receipt = Receipt::read(&problem.receipt).ok().flatten();
    let (url, title) = (task.url().unwrap_or_default(), task.title());
    let old_url = problem.url.as_ref().or(receipt.as_ref().and_then(|old| old.url.as_ref()));
    let old_url = old_url.map_or("", String::as_str);
    let old_title = receipt.as_ref().map_or("", |old| &old.title);
    if let (Some(new), Some(old)) = (address::id(&url, &title), address::id(old_url, old_title)) {
        return new.key == old.key;
    }
    if address::page(&url) != address::page(old_url) {
        return false;
    }

    // One page may show many problems, and one problem under many titles, as in two languages.
    let stored = StoredCases::read(&problem.cases);
    let shares_a_sample = task.tests.iter().any(|sample| stored.has(sample));
    let Some(old) = &receipt else {
        let is_named_for_it = is_numbered(&problem.name, &name::from_title(&title));
        // One with no cases, as `new --url` leaves it, has only its URL to be known by.
        let fits = shares_a_sample || stored.is_empty();
        return is_named_for_it || (fits && task.came_alone() && !url.is_empty());
    };
    if old.title == title {
        return old.group == task.group || shares_a_sample;
    }
    // An easy and a hard version share their samples too, but not their letters.
    let letter = address::letter(&title);
    let is_in_its_place =
        letter == address::letter(&old.title) && (letter.is_some() || task.came_alone());
    shares_a_sample && is_in_its_place && !url.is_empty()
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
