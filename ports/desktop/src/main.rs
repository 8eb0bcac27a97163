fn main() -> std::process::ExitCode {
    plyweight_cli::run()
}
