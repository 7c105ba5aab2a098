"""Measures the size of two minified bundles, and a bundle's time beside one run of rustc.

The second solution needs proconio and ac-library-rs, which cargo fetches.
"""

import tempfile
from functools import partial
from pathlib import Path

import harness

ACL_FILES = {
    "Cargo.toml": '[workspace]\nresolver = "2"\nmembers = ["problems/*"]\n',
    "problems/acl/Cargo.toml": """\
[package]
name = "acl"
edition = "2021"

[dependencies]
ac-library-rs = "=0.2.0"
proconio = "=0.5.0"
""",
    "problems/acl/src/main.rs": """\
use ac_library::{convolution, Dsu, FenwickTree, ModInt998244353 as Mint};
use proconio::{input, marker::Usize1};

fn main() {
    input! { n: usize, m: usize, a: [Mint; n], edges: [(Usize1, Usize1); m] }
    let mut components = Dsu::new(n);
    let mut degrees = FenwickTree::new(n, 0_u64);
    for (u, v) in edges {
        components.merge(u, v);
        degrees.add(u, 1);
    }
    let square: Vec<String> = convolution(&a, &a).iter().map(Mint::to_string).collect();
    println!("{} {} {}", square.join(" "), components.groups().len(), degrees.sum(0..1));
}
""",
    "cases/acl/1.in": "3 1\n1 2 3\n1 2\n",
    # (1 + 2x + 3x²)², then two components, then one edge out of the first vertex.
    "cases/acl/1.out": "1 4 10 12 9 2 1\n",
}


def main() -> None:
    runner = harness.cargo_build("runner", release=False)["runner"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, text in ACL_FILES.items():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_text(text)

        def bundle(problem: str, *flags: str) -> Path:
            output = folder / f"{problem}{''.join(flags)}.rs"
            workspace = folder if problem == "acl" else harness.ROOT
            harness.run([runner, "bundle", problem, "-o", output, *flags], cwd=workspace)
            return output

        sizes = [
            [problem]
            + [f"{bundle(problem, *flags).stat().st_size:,}" for flags in ([], ["--minify"])]
            for problem in ("poquer", "acl")
        ]
        harness.print_table(["Solution", "Bytes", "With `--minify`"], sizes)

        rustc: harness.Command = ["rustc", "-O", "--edition=2021", bundle("poquer")]
        yardstick = "`rustc -O` of the bundle"
        seconds = harness.side_by_side(
            {
                yardstick: partial(harness.run, [*rustc, "-o", folder / "program"]),
                "`bundle poquer`": partial(bundle, "poquer"),
                "`bundle poquer --site jutge`": partial(bundle, "poquer", "--site=jutge"),
                "`bundle poquer --minify`": partial(bundle, "poquer", "--minify"),
            }
        )
    times = [
        [job, f"{time:.2f} s", f"{time / seconds[yardstick]:.1f}"] for job, time in seconds.items()
    ]
    harness.print_table(["Command", "Time", "× rustc"], times)


if __name__ == "__main__":
    main()
