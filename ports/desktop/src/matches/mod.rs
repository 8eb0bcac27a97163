//! Refereed games between built-in players, outside programs and people, and their stored results.

pub mod agents;
pub mod entrant;
pub mod openings;
pub mod options;
pub mod pairing;
pub mod plan;
pub mod progress;
pub mod referee;
pub mod report;
pub mod setup;
pub mod stats;
pub mod store;
pub mod tally;
