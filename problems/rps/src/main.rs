use std::process::ExitCode;

#[cfg(unix)]
fn main() -> ExitCode {
    rps::main()
}

#[cfg(not(unix))]
fn main() -> ExitCode {
    eprintln!(
        "error: rps runs on Linux and macOS. On Windows, use WSL: `wsl --install` sets it up"
    );
    ExitCode::from(2)
}
