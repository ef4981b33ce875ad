//! The `xsdkit` command.

fn main() -> std::process::ExitCode {
    xsdkit_cli::main()
}
