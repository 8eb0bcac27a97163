pub fn run(_: &crate::strength::Args) -> anyhow::Result<()> {
    Ok(())
}
