//! Narrows the cases down: by name, and to one machine's share.

use std::ops::Range;
use std::str::FromStr;

use anyhow::{Result, bail};
use glob::Pattern;

use crate::base::text::visible;

/// A `--case` glob. A case's exact name always matches, whatever characters it has.
#[derive(Clone, Debug)]
pub struct Filter {
    pub text: String,
    pattern: Option<Pattern>,
}

impl Filter {
    pub fn matches(&self, name: &str) -> bool {
        self.text == name || self.pattern.as_ref().is_some_and(|pattern| pattern.matches(name))
    }

    /// A glob for this one name that can be shown and typed.
    pub fn only(name: &str) -> String {
        let typable = |c: char| visible(c.encode_utf8(&mut [0; 4])).chars().count() == 1;
        Pattern::escape(name).chars().map(|c| if typable(c) { c } else { '?' }).collect()
    }
}

impl From<&str> for Filter {
    fn from(text: &str) -> Self {
        Self { text: text.to_owned(), pattern: Pattern::new(text).ok() }
    }
}

/// The `index`th of `count` shares, counted from 1.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// This shard's part of `total` ordered cases. Neighbours stay together, so that a shard
    /// builds as few problems as possible.
    pub fn range(self, total: usize) -> Range<usize> {
        let boundary = |shard: u32| (total * shard as usize).div_ceil(self.count as usize);
        boundary(self.index - 1)..boundary(self.index)
    }
}

impl FromStr for Shard {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some((index, count)) = text.split_once('/')
            && let (Ok(index), Ok(count)) = (index.trim().parse(), count.trim().parse())
            && (1..=count).contains(&index)
        {
            return Ok(Self { index, count });
        }
        bail!("expected K/N with K from 1 to N, such as 2/4")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_cover_every_case_once_and_differ_by_at_most_one() {
        for (total, count) in (0..40).flat_map(|total| (1..12).map(move |count| (total, count))) {
            let shares = (1..=count).map(|index| Shard { index, count }.range(total));
            assert!(shares.clone().flatten().eq(0..total));
            let fair = total / count as usize;
            assert!(shares.into_iter().all(|share| (fair..=fair + 1).contains(&share.len())));
        }
    }

    #[test]
    fn the_glob_for_one_name_matches_that_name_alone() {
        let names = ["a*", "ab", "a[b]", "a?", "x/ab", "new\nline"];
        for name in names {
            let filter = Filter::from(Filter::only(name).as_str());
            assert_eq!(names.iter().filter(|n| filter.matches(n)).collect::<Vec<_>>(), [&name]);
        }
    }
}
