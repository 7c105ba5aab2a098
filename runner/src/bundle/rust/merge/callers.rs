//! What the text of an exported macro takes from the crate that calls it: the meaning of a plain
//! `crate::`, and its features. A bundle has one text for all callers, so they must agree.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};

use super::joined::Joined;
use crate::bundle::rust::crates::{CrateId, SOLUTION};
use crate::bundle::rust::names::NodeId;
use crate::bundle::rust::syntax::items::exported_rules;
use crate::bundle::rust::syntax::paths::Path;
use crate::bundle::rust::syntax::splice::Splice;
use crate::bundle::rust::syntax::tokens::holds;

/// The crates in which the macros that `id` exports may be expanded.
pub fn callers(joined: &Joined, id: NodeId) -> Vec<CrateId> {
    let makes_macros =
        |id: NodeId| joined.resolver.made.get(&id).is_some_and(|made| made.has_macros);
    let others = (0..joined.outline.nodes.len())
        .filter(|&other| other != id && !joined.is_export(other) && !makes_macros(other));
    let callers = others.filter(|&other| joined.resolver.expansion(other).contains(&id));
    Vec::from_iter(BTreeSet::from_iter(callers.map(|caller| joined.crate_of(caller))))
}

/// The crate whose root `path`, which starts with a plain `crate`, means in the macro `id`.
pub fn meaning_of_crate(joined: &Joined, id: NodeId, path: &Path) -> Result<CrateId> {
    /// The items that the path may name where one crate calls the macro.
    struct Reading {
        caller: CrateId,
        items: Vec<NodeId>,
    }
    let mut readings = Vec::new();
    for caller in callers(joined, id) {
        let found = joined.resolver.resolve(joined.roots[caller], path);
        readings.push(Reading { caller, items: found.iter().filter_map(|it| it.target).collect() });
    }
    // A caller in which the path names nothing does not expand that part of the macro.
    if readings.iter().any(|reading| !reading.items.is_empty()) {
        readings.retain(|reading| !reading.items.is_empty());
    }
    let Some(first) = readings.first() else { return Ok(SOLUTION) };
    if let Some(other) = readings.iter().find(|reading| reading.items != first.items) {
        bail!(
            "`{}` in {} means one thing where {} calls it and another where {} does; \
             write `$crate`, or pass the path as an argument",
            path.segments.join("::"),
            describe(joined, id),
            joined.crates[first.caller].name,
            joined.crates[other.caller].name,
        );
    }
    Ok(first.caller)
}

/// Spells out the conditions in every exported macro.
pub fn spell_conditions(joined: &Joined, splice: &mut Splice) -> Result<()> {
    for (id, node) in joined.outline.iter() {
        let rules = exported_rules(node.tokens).into_iter();
        for rules in rules.filter(|rules| holds(&rules.inner, &["cfg", "cfg_attr"])) {
            let callers = callers(joined, id);
            let spelled = |krate: CrateId| {
                let mut trial = Splice::new(splice.original(0..rules.end));
                joined.crates[krate].cfg.spell_all(&rules.inner, &mut trial);
                trial.finish()
            };
            for pair in callers.windows(2) {
                ensure!(
                    spelled(pair[0]) == spelled(pair[1]),
                    "{} asks for the features of its caller, and those of {} and {} differ; \
                     put the condition on the macro, not in it",
                    describe(joined, id),
                    joined.crates[pair[0]].name,
                    joined.crates[pair[1]].name,
                );
            }
            let caller = callers.first().copied().unwrap_or(SOLUTION);
            joined.crates[caller].cfg.spell_all(&rules.inner, splice);
        }
    }
    Ok(())
}

fn describe(joined: &Joined, id: NodeId) -> String {
    let name = joined.outline[id].name.map(|name| format!("the macro `{name}!`"));
    format!("{} of {}", name.unwrap_or("a macro".into()), joined.crates[joined.crate_of(id)].name)
}
