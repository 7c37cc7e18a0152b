//! The `pytifex` command.

fn main() -> std::process::ExitCode {
    pytifex::main()
}
