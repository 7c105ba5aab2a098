//! Makes a template's source use a problem's named files in place of stdin and stdout.
//!
//! Each function here gives `None` for a source that it does not recognise.

use super::blueprint::Blueprint;
use super::fill::literal;

/// The statements that turn stdin and stdout to files in one language, with `{file}` to fill in.
pub struct Openers {
    /// They go after the first line that ends in one of these.
    pub after: &'static [&'static str],
    pub input: &'static str,
    pub output: &'static str,
}

pub fn with_openers(source: &str, openers: &Openers, blueprint: &Blueprint) -> Option<String> {
    let mut lines = Vec::from_iter(source.split_inclusive('\n').map(str::to_owned));
    let is_the_place = |line: &&mut String| {
        line.ends_with('\n') && openers.after.iter().any(|end| line.trim_end().ends_with(end))
    };
    let line = lines.iter_mut().find(is_the_place)?;
    let line_end = if line.ends_with("\r\n") { "\r\n" } else { "\n" };
    for (file, statement) in
        [(&blueprint.input_file, openers.input), (&blueprint.output_file, openers.output)]
    {
        if let Some(file) = file {
            *line += &statement.replace("{file}", &literal(file));
            *line += line_end;
        }
    }
    Some(lines.concat())
}

/// Rust's stdin cannot be turned to a file, so the calls of the built-in templates are replaced.
pub fn in_rust(source: &str, blueprint: &Blueprint) -> Option<String> {
    let (input, output) = (blueprint.input_file.as_deref(), blueprint.output_file.as_deref());
    if let Some((input, output)) = input.zip(output)
        && source.contains("common::run(")
    {
        let call = format!("common::run_with_files({}, {}, ", literal(input), literal(output));
        return Some(source.replace("common::run(", &call));
    }
    // The calls below end in `?`.
    if !source.contains("fn main() -> Result<(), Box<dyn Error>>") {
        return None;
    }
    let mut source = source.to_owned();
    if let Some(file) = input {
        let opened = format!("std::fs::File::open({})?.read_to_string", literal(file));
        source = replaced(&source, "std::io::stdin().read_to_string", &opened)?;
    }
    if let Some(file) = output {
        let created = format!("std::fs::File::create({})?", literal(file));
        source = replaced(&source, "std::io::stdout().lock()", &created)?;
    }
    Some(source)
}

fn replaced(source: &str, old: &str, new: &str) -> Option<String> {
    source.contains(old).then(|| source.replace(old, new))
}
