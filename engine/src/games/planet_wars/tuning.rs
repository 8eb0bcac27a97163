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
    horizon = 34, 6;
    /// What each turn between the sides adds to that, in 16ths of a turn.
    horizon_gap = 17, 6;
    /// Turns ahead in which a goal may land, and in which a counterattack counts.
    window = 32, 0;
    /// Turns that a plan may wait before its nearest planet launches at a neutral.
    patience = 14, 3;
    /// The same for an enemy planet.
    attack_patience = 13, 3;
    /// The 16ths of the enemy's reach that an attack must overcome.
    caution = 17, 2;
    /// The 16ths of it that a planet must withstand once it is taken.
    wariness = 16, 2;
    /// A neutral is safe from sniping if the enemy is this many turns further from it.
    safe_lead = 4, 2;
    /// Ships added to a goal's cost when goals are ranked by gain over cost.
    overhead = 32, 12;
    /// Goals that a reply tries.
    trials = 5, 0;
    /// Ships that any enemy planet is worth beyond its growth.
    conquest = 2, 0;
    /// How much more a hop's length counts than the way left to the enemy, in 16ths.
    hop = 7, 6;
    /// A hop is taken if it and the way left are at most these 16ths of the direct way.
    detour = 46, 4;
    /// 1 to hang back near wanted neutrals.
    hang_back = 1, 0;
    /// The cost of a ship's turn in flight, in 1,024ths of a ship.
    flight = 3, 10;
    /// The worth of a planet's wealth, in 16ths of a ship.
    wealth = 32, 8;
    /// The 16ths of the growth that a full attack would win, which count as won.
    threat = 6, 4;
    pressure = 1, 4;
    worst_threat = 2, 4;
    best_pressure = 2, 4;
    strain = 8, 3;
    their_strain = 7, 3;
    width = 24, 10;
    inertia = 32, 24;
    stack = 10, 0;
    tail = 10, 4;
    prospect = 0, 0;
    /// Turns ahead in which a full attack counts.
    threat_window = 30, 5;
    /// Turns by which the defence against a full attack lags.
    reaction = 0, 0;
    /// Ships that it is worth to leave the enemy no planet.
    victory = 100, 0;
    /// The share of a thought's nodes that lists plans, in 64ths.
    listing = 24, 0;
    /// The 16ths of a plan's score that come from its last search.
    blend = 4, 0;
    /// The 16ths of the plans that go on to the next depth.
    keep = 6, 0;
    /// Plies of answers to attacks beyond the search's depth.
    quiescence = 0, 0;
    depth = 4, 0;
    styles = 6, 0;
    x3 = 0, 0;
    e15 = 0, 0;
    e17 = 0, 0;
    e12 = 2, 0;
    e13 = 2, 0;
    root_wary = 13, 2;
    root_caution = 14, 2;
}
