fn main() -> std::process::ExitCode {
    rps::main()
}
