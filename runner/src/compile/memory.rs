//! What a runtime needs in order to live within a memory limit, as it does on a judge.

use std::env;

use super::toolchain::Family;
use crate::base::units::Bytes;
use crate::model::Program;

/// The most that the JVM accepts.
const LARGEST_STACK: Bytes = Bytes::mib(1024);

/// Left alone, a collector lets garbage grow with the machine's memory, and the JVM and Node ignore
/// the stack limit. These options come first, so the user's own override them.
pub fn within(mut program: Program, family: Option<Family>, limit: Bytes) -> Program {
    let stack = limit.clamp(Bytes::mib(1), LARGEST_STACK);
    let options = match family {
        Some(Family::Java) => java_options(&program, heap(limit, Bytes::mib(32)), stack),
        Some(Family::Node) => node_options(limit, stack),
        Some(Family::Go) => return with_default(program, "GOMEMLIMIT", heap(limit, Bytes(0))),
        // PyPy would size this by the processor's cache, and collect at eight times as much.
        Some(Family::PyPy) => return with_default(program, "PYPY_GC_NURSERY", Bytes::mib(4)),
        _ => return program,
    };
    program.args.splice(..0, options.into_iter().map(Into::into));
    program
}

/// An eighth of the limit is left for the collector's tables, and `reserved` for the runtime itself.
fn heap(limit: Bytes, reserved: Bytes) -> Bytes {
    Bytes((limit.0 / 8 * 7).saturating_sub(reserved.0)).max(Bytes::mib(8))
}

fn node_options(limit: Bytes, stack: Bytes) -> Vec<String> {
    let in_mib = |size: Bytes| size.as_kib() / 1024;
    // Node holds three spaces of this size for new objects.
    let young = (in_mib(limit) / 64).clamp(1, 16);
    let old = in_mib(heap(limit, Bytes::mib(48 + 3 * young))).max(16);
    vec![
        format!("--max-old-space-size={old}"),
        format!("--max-semi-space-size={young}"),
        // It must notice an overflow before the system does.
        format!("--stack-size={}", stack.as_kib() / 8 * 7),
    ]
}

fn with_default(program: Program, variable: &str, size: Bytes) -> Program {
    program.with_env(variable, env::var_os(variable).unwrap_or(size.0.to_string().into()))
}

fn java_options(program: &Program, heap: Bytes, stack: Bytes) -> Vec<String> {
    let variables = ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"].map(env::var);
    let inherited = variables.iter().flatten().flat_map(|options| options.split_whitespace());
    let own = Vec::from_iter(inherited.chain(program.args.iter().filter_map(|arg| arg.to_str())));

    // The JVM does not start with a heap that is to begin larger than it may grow.
    let initial = own.iter().filter_map(|option| {
        let starts = ["-Xms", "-XX:InitialHeapSize=", "-XX:MinHeapSize="];
        java_size(starts.iter().find_map(|start| option.strip_prefix(start))?)
    });
    let heap = initial.fold(heap, Bytes::max);
    let mut options = vec![format!("-Xmx{}k", heap.as_kib()), format!("-Xss{}k", stack.as_kib())];

    // On one core it would pick a collector under which no array exceeds two thirds of the heap.
    if !own.iter().any(|option| option.starts_with("-XX:+Use") && option.ends_with("GC")) {
        options.push("-XX:+UseG1GC".to_owned());
    }
    options
}

/// Reads a size such as `512m`.
fn java_size(text: &str) -> Option<Bytes> {
    let digits = text.trim_end_matches(char::is_alphabetic);
    let unit = text[digits.len()..].to_lowercase();
    let power = ["", "k", "m", "g", "t"].iter().position(|known| *known == unit)?;
    digits.parse::<u64>().ok()?.checked_mul(1 << (10 * power)).map(Bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn java(own: &str) -> String {
        let program = Program::new("java").with_args([own]);
        let program = within(program, Some(Family::Java), Bytes::mib(256));
        program.args.join(" ".as_ref()).into_string().unwrap()
    }

    #[test]
    fn javas_options_never_contradict_the_users_own() {
        assert_eq!(java("Main"), "-Xmx196608k -Xss262144k -XX:+UseG1GC Main");
        assert_eq!(java("-Xms1G"), "-Xmx1048576k -Xss262144k -XX:+UseG1GC -Xms1G");
        assert_eq!(java("-XX:+UseSerialGC"), "-Xmx196608k -Xss262144k -XX:+UseSerialGC");
    }
}
