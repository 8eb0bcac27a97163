//! Plyweight's desktop program, with Connect Four among its games.

fn main() -> std::process::ExitCode {
    plyweight_cli::run(four::GAMES)
}
