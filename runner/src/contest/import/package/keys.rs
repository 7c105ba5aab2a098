//! Writes a package's settings as the keys of a manifest.

use std::time::Duration;

use crate::base::units::Bytes;
use crate::contest::scaffold::literal;
use crate::load::settings::comparison;
use crate::model::{
    Aggregation, Arithmetic, Comparison, Group, GroupMember, Mode, Protocol, Settings,
};

/// A setting's name, and its value as TOML.
pub type KeyValue = (&'static str, String);

/// Every setting of a package but its programs and its groups.
pub fn plain(settings: &Settings) -> Vec<KeyValue> {
    let file = |name: &Option<String>| literal(name.as_deref().unwrap_or_default());
    let args = Vec::from_iter(settings.checker_args.iter().map(|word| literal(word)));
    let mut keys = vec![
        ("time-limit", time(settings.time_limit)),
        ("memory-limit", size(settings.memory_limit)),
        ("output-limit", size(settings.output_limit)),
        ("input-file", file(&settings.input_file)),
        ("output-file", file(&settings.output_file)),
        ("checker-args", format!("[{}]", args.join(", "))),
    ];
    if settings.checker.is_some() || settings.interactor.is_some() {
        keys.extend(of_tools(settings));
    } else {
        keys.extend(of_comparison(&settings.comparison));
    }
    keys
}

fn of_tools(settings: &Settings) -> Vec<KeyValue> {
    let mut keys = vec![
        ("protocol", literal(settings.protocol.name())),
        ("tool-time-limit", time(settings.tool_time_limit)),
    ];
    match settings.protocol {
        Protocol::Testlib if settings.full_score > 0.0 => {
            keys.push(("full-score", settings.full_score.to_string()));
        }
        Protocol::Kattis if settings.passes > 0 => {
            keys.push(("passes", settings.passes.to_string()));
        }
        _ => {}
    }
    keys
}

fn of_comparison(rules: &Comparison) -> Vec<KeyValue> {
    let mut keys = vec![
        ("compare", literal(comparison::name_of(rules.mode))),
        ("ignore-case", rules.ignore_case.to_string()),
    ];
    if let Some(tolerance) = rules.absolute {
        keys.push(("float-abs-tolerance", format!("{tolerance:e}")));
    }
    if let Some(tolerance) = rules.relative {
        keys.push(("float-rel-tolerance", format!("{tolerance:e}")));
    }
    if rules.absolute.or(rules.relative).is_some() && rules.arithmetic == Arithmetic::Double {
        keys.push(("float-arithmetic", literal("double")));
    }
    let separators = [
        ("separator", &rules.separators.outer),
        ("inner-separator", &rules.separators.inner),
        ("item-start", &rules.separators.start),
        ("item-end", &rules.separators.end),
    ];
    for (key, text) in separators {
        if rules.mode == Mode::AnyOrder && !text.is_empty() {
            let escaped = text.replace('\\', r"\\").replace('\n', r"\n").replace('\t', r"\t");
            keys.push((key, literal(&escaped)));
        }
    }
    keys
}

/// The value of `groups`, if the points are a sum over folders that each give their lowest share.
pub fn groups(root: &Group) -> Option<String> {
    let mut entries = Vec::new();
    let mut sum = 0.0;
    for group in root.all() {
        if group.is_ignored || group.max_score == Some(0.0) {
            continue;
        }
        if group.has_custom_grader || !group.requires.is_empty() {
            return None;
        }
        match group.aggregation {
            Aggregation::Sum if group.cases().next().is_none() => {}
            Aggregation::Min | Aggregation::PassFail if is_one_folder(group) => {
                let points = group.max_score?;
                entries.push(format!("{} = {points}", literal(&group.name)));
                sum += points;
            }
            _ => return None,
        }
    }
    (root.max_score == Some(sum)).then(|| format!("{{ {} }}", entries.join(", ")))
}

/// Whether a group holds no other, and its cases lie in the folder of its name.
fn is_one_folder(group: &Group) -> bool {
    let folder = format!("data/{}/", group.name);
    !group.members.iter().any(|member| matches!(member, GroupMember::Group(_)))
        && group.cases().all(|case| case.starts_with(&folder))
}

fn time(limit: Duration) -> String {
    literal(&format!("{}s", limit.as_secs_f64()))
}

fn size(Bytes(bytes): Bytes) -> String {
    match bytes % (1 << 20) {
        0 => literal(&format!("{}MiB", bytes >> 20)),
        _ => literal(&format!("{}KiB", bytes.div_ceil(1 << 10))),
    }
}
