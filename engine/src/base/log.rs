/// Logs through `defmt` when that feature is on. Never call it inside a playout.
macro_rules! log {
    ($format:literal $(, $value:expr)*) => {{
        #[cfg(feature = "defmt")]
        defmt::info!($format $(, $value)*);
        #[cfg(not(feature = "defmt"))]
        let _ = ($(&$value),*);
    }};
}

pub(crate) use log;
