//! The planner's constants, which `engine/training/tuner` fits to self-play.

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident = $value:expr, $step:expr;)*) => {
        /// The planner's constants. Not part of the stable interface.
        #[derive(Clone, Copy)]
        pub struct Tuning {
            $($(#[$doc])* pub(crate) $name: i16,)*
        }

        impl Tuning {
            /// The constants that the bot plays with.
            pub const FITTED: Tuning = Tuning { $($name: $value,)* };

            /// Each constant's name, the constant, and a change that matters. 0 leaves it unfitted.
            #[cfg(feature = "training")]
            pub fn knobs(&mut self) -> impl Iterator<Item = (&'static str, &mut i16, i16)> {
                [$((stringify!($name), &mut self.$name, $step),)*].into_iter()
            }
        }
    };
}

tuning! {
    /// Turns to the horizon when the sides touch.
    horizon = 33, 6;
    /// What each turn between the sides adds to that, in 16ths of a turn.
    horizon_gap = 9, 6;
    /// Turns that a plan may wait before its nearest planet launches at a neutral.
    patience = 13, 3;
    /// The same for an enemy planet.
    attack_patience = 9, 3;
    /// The 16ths of the enemy's reach that an attack must overcome.
    caution = 16, 2;
    /// The 16ths of it that a planet must withstand once it is taken.
    wariness = 14, 2;
    /// The same for a bold goal.
    bold_wariness = 10, 2;
    /// A neutral is safe from sniping if the enemy is this many turns further from it.
    safe_lead = 5, 2;
    /// Ships added to a goal's cost when goals are ranked by gain over cost.
    overhead = 29, 12;
    /// Ships that any enemy planet is worth beyond its growth.
    conquest = 2, 0;
    /// How much a hop's length counts beside the way left to the enemy, in 16ths.
    hop = 9, 6;
    /// A hop is taken if it and the way left are at most these 16ths of the direct way.
    detour = 52, 4;
    /// The cost of overruling the positioner at one planet, in 16ths of a ship.
    inertia = 45, 24;
    /// The cost of a ship's turn in flight, in 1,024ths of a ship.
    flight = 1, 10;
    /// The worth of a planet's wealth, in 16ths of a ship.
    wealth = 26, 8;
    /// The 16ths of what full attacks would cost a side, which count as lost.
    threat = 12, 4;
    /// The 16ths more for the worst of them.
    worst_threat = 3, 4;
    /// The 16ths of what full attacks would win it, which count as won.
    pressure = 1, 4;
    /// The 16ths more for the best of them.
    best_pressure = 5, 4;
    /// The 16ths of a side's growth under strain that count as lost.
    strain = 5, 3;
    /// The same for its enemy's.
    their_strain = 4, 3;
    /// A defence is under strain until it wins by these 256ths of all ships.
    width = 32, 10;
    /// Turns ahead in which a full attack is followed.
    threat_window = 26, 5;
    /// The 16ths of the later growth that go to whoever holds the planet then.
    tail = 8, 4;
    /// Ships that it is worth to leave the enemy no planet.
    victory = 100, 0;
    /// The share of a thought's nodes that lists plans, in 64ths.
    listing = 20, 0;
    /// The 16ths of a plan's score that come from its last search.
    blend = 6, 0;
    /// The 16ths of the plans that go on to the next depth.
    keep = 5, 0;
}
