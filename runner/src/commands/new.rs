//! `runner new`

use anyhow::{Result, ensure};

use super::notices;
use crate::base::Cancel;
use crate::tools::scaffold::{Blueprint, Site};

pub fn run(name: &str, stem: Option<&str>, cancel: &Cancel) -> Result<()> {
    let is_stem = |stem: &str| {
        let allowed = |c: char| c.is_alphanumeric() || "-_.".contains(c);
        stem.starts_with(char::is_alphanumeric) && stem.chars().all(allowed)
    };
    ensure!(
        stem.is_none_or(is_stem),
        "--files takes a plain name: `milk` for milk.in and milk.out"
    );
    let file = |extension| stem.map(|stem| format!("{}.{extension}", stem.trim_end_matches(".in")));
    let (input_file, output_file) = (file("in"), file("out"));
    let blueprint = Blueprint { title: name.into(), input_file, output_file, ..Default::default() };

    let site = Site::find(cancel)?;
    site.create(name, &blueprint, cancel)?;
    notices::created(name, &site.solution_of(name), &site.cases_of(name));
    Ok(())
}
