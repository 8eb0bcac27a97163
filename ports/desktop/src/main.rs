fn main() -> std::process::ExitCode {
    plyweight_cli::run(plyweight::Games::BUILT_IN)
}
