//! Every number that steers the planner. None bears on whether a plan is valid, or a proof or bound true.
//!
//! They were found by trial on the kinds of event in `benches/`; run its `seeds` part after changing one.
//! A *step* is about one look at a neighbouring seat, and a *share* is the unit in which steps are handed out.

pub mod budget {
    /// A share grows fast with a small event, whose search is cheap enough to be thorough...
    pub const SHARE_PER_PERSON: u64 = 4000;
    /// ...between these bounds...
    pub const SHARE_RANGE: (u64, u64) = (100_000, 2_000_000);
    /// ...and slowly with any event, so that time stays in proportion to size.
    pub const LINEAR_PER_PERSON: u64 = 300;
    /// Whoever has no plan wants to know soon, so the share of such an event, or of a trial, grows only this far.
    pub const MOST_WITH_NO_PLAN: u64 = 4_000_000;
    /// A proved-impossible event gets this much less, since its plan is seldom used.
    pub const HOPELESS_DIVISOR: u64 = 4;
    /// The steps of a run, and so many more for each person, after which each search for a better plan is halved.
    pub const ALLOWANCE: (u64, u64) = (150_000_000, 800);
    /// They keep getting shorter, down to this part.
    pub const MOST_HASTE: f64 = 16.0;
    /// None takes more than is left of the allowance, or else this part of it.
    pub const LAST_PART: u64 = 10;
    /// Annealing cools in this many stages.
    pub const STAGES: u64 = 60;
    /// A rise of this many temperatures is refused without drawing: its chance is two in a billion.
    pub const HOPELESS_RISE: f64 = 20.0;
}

/// What is charged, beyond the neighbours looked at, so that steps keep in line with time.
pub mod steps {
    pub const LOOK: usize = 2;
    pub const CHANGE: usize = 4;
    pub const TURN: usize = 16;
    pub const GROWTH_TURN: usize = 30;
    pub const SHAPE: usize = 8;
    /// For each seat of a variant that is compiled, proved and relaxed.
    pub const VARIANT: usize = 1500;
}

pub mod fill {
    use crate::solve::model::Ring;

    /// For `in-order`: one more person in an earlier room outweighs the longest walks of this many who make way.
    pub const LATER_ROOM_IN_WALKS: i64 = 8;
    /// For `spread`: the seats left between two of each lattice. Each lattice halves the one before.
    pub const LATTICES: [usize; 6] = [23, 11, 5, 2, 1, 0];
    /// The costs within one lattice, so that no room fills before the others.
    pub const LATTICE_JITTER: u64 = 4;

    /// For `spread`: a pair of neighbours costs as much as four or five of the next wider kind, and more than any seat.
    pub const fn crowding(ring: Ring) -> i64 {
        match ring {
            Ring::Beside => 4000,
            Ring::Cross => 1000,
            Ring::Around => 200,
            Ring::Wide => 40,
            Ring::Beyond => 0,
        }
    }
}

pub mod fresh {
    /// Restarts help more than one long search, since a tight event is won or lost by its start.
    /// A small event's are quick, so it gets more.
    pub fn attempts(people: usize) -> u64 {
        (4000 / people.max(1) as u64).clamp(6, 20)
    }

    /// Teams get fewer, since growing them does more: it has these shares after the first attempts.
    pub const ATTEMPTS_FOR_TEAMS: u64 = 3;
    pub const GROWTH: [u64; 2] = [80, 200];
    pub const GROWTH_IN_VARIANT: u64 = 20;
    /// Where failing loses little: under a stricter variant, or with no full plan to be had.
    pub const FEW_ATTEMPTS: u64 = 2;
    /// Shares without progress before min-conflicts may leave the cheapest seats, and before it gives up.
    pub const PATIENCE_IN_PLACE: u64 = 3;
    pub const PATIENCE: u64 = 8;
    /// Shares for ejection after min-conflicts, which leaves it little to do, and where it does all the work.
    pub const EJECTION_FOR_SINGLES: u64 = 4;
    pub const EJECTION_FOR_TEAMS: u64 = 12;
    pub const ANNEALING: u64 = 60;
    /// Where wishes are missed, or other aims are to be kept, most moves are ruled out.
    pub const ANNEALING_AFTER_AIMS: u64 = 20;
    /// Shares for laying out rooms anew, while no more than so many people miss a wish.
    pub const RESTARTS: u64 = 30;
    pub const FEW_MISSING: usize = 16;
    /// For each, the steps of its searches for each seat, and the temperatures of that for the wishes.
    pub const RESTART_PER_SEAT: u64 = 5000;
    pub const AFTER_RESTART: (f64, f64) = (0.5, 0.2);
    /// A walk within one part in this many of the bound has nothing left to gain that anybody would notice.
    pub const CLOSE_ENOUGH: u64 = 5000;
    /// Within one part in this many, the program would cost more time than it is worth.
    pub const CLOSE_ENOUGH_FOR_PROGRAM: u64 = 200;
}

pub mod repair {
    /// Shares for seating people around those who can stay, which moves nobody more.
    pub const AROUND_STAYERS: u64 = 15;
    /// In a large event it gets no more than these steps, and so many for each person who waits.
    pub const STEPS_FOR_WAITING: (u64, u64) = (40_000_000, 30_000);
    /// Shares of the tries that may move anybody. The best is kept, since a short chain of moves is largely luck.
    pub const SHORT_TRIES: [u64; 4] = [2; 4];
    /// The same, only until everyone is seated.
    pub const LONG_TRIES: [u64; 2] = [8, 30];
    /// Shares for reshaping teams, from the stayers and from the best by turns.
    pub const GROWTH: [u64; 4] = [20; 4];
    /// Shares of annealing for a plan that stays partial.
    pub const ANNEALING_IF_PARTIAL: u64 = 4;
    /// Seating newcomers well needs only this, and one share more for each...
    pub const LEAST_ANNEALING: u64 = 2;
    /// ...but sparing somebody a move is worth this.
    pub const MOST_ANNEALING: u64 = 40;
    /// A team's member can be cut off from the others until a later one is back on their old seat.
    pub const PARTIAL_TEAM_PASSES: usize = 3;
    /// The open seats tried for the first member of a team that found no block.
    pub const PARTIAL_TEAM_SEATS: usize = 200;
}

pub mod greedy {
    /// The waiting people tried for each seat, so that a seat costs the same in any event.
    pub const PEOPLE_SAMPLE: usize = 16;
    /// The empty seats among which the one with the fewest conflicts is sought...
    pub const SEAT_SAMPLE: usize = 300;
    /// ...and the seats looked at to find them, since nearly all may be taken.
    pub const SEAT_SCAN: usize = 16 * SEAT_SAMPLE;
    /// The orders of a team's members tried on each block, since needs and rules may fit only some.
    pub const MEMBER_ORDERS: usize = 3;
}

pub mod min_conflicts {
    /// The swaps compared in one turn: the closest neighbours, and then a sample.
    pub const CANDIDATES: usize = 160;
    /// A long distance has so many neighbours that no other swap would be tried.
    pub const MOST_NEIGHBOURS: usize = 80;
    /// One sampled swap in this many is with another seat in conflict, which can mend two at once.
    pub const CONFLICTED_PARTNER_EVERY: usize = 8;
    /// Weights are kept in a hash table with this many entries a seat. A collision only blurs two weights.
    pub const WEIGHTS_PER_SEAT: usize = 16;
    /// Beyond this, far-off seats share weights. Only the few pairs that stay in conflict ever gain any.
    pub const MOST_WEIGHTS: usize = 1 << 22;
    /// A seat's pairs are spread over 2 to this power of entries, which keeps them close in memory.
    pub const WEIGHT_HASH_BITS: u32 = 6;
    /// The turns between asking whether to stop, which may read a clock.
    pub const STOP_CHECK_EVERY: u64 = 64;
}

pub mod ejection {
    /// The first pass tries each old seat this often, since a team's block grows by chance...
    pub const OLD_SEAT_TRIES: usize = 4;
    /// ...up to this many tries for a large team.
    pub const MOST_OLD_SEAT_TRIES: usize = 64;
    /// It then compares open seats this many at a time, cheapest first.
    pub const BATCH: usize = 6;
    /// After this many batches fail, the rest of the class skips them: they are gaps too small to use.
    pub const BATCHES_BEFORE_SKIPPING: usize = 60;
    /// An old seat kept is worth ejecting this many other people.
    pub const OLD_SEAT_PENALTY: i64 = 8;

    /// The open seats tried from the cheapest, and as many from a random rank. A team's try costs far more.
    pub const fn open_anchors(is_team: bool) -> usize {
        if is_team { 6 } else { 24 }
    }

    /// The random seats tried when others may be ejected.
    pub const fn forced_anchors(is_team: bool) -> usize {
        if is_team { 8 } else { 48 }
    }
}

pub mod insertion {
    /// A block grows with noise of 2 to such a power, so that some come out compact and some stretch.
    pub const NOISE_POWERS: std::ops::Range<u32> = 1..6;
    /// Against that noise and a seat's cost, the weight of its distance from a pin, which the block must reach.
    pub const PIN_WEIGHT: i64 = 8;
    /// The people of a full room who are tried for one that can be ejected.
    pub const FULL_ROOM_SAMPLE: usize = 8;
    /// The seats tried near a partner: a whole table, but not a whole room.
    pub const PARTNER_ANCHORS: usize = 24;
    /// A move to a cheap open seat picks among this many.
    pub const CHEAP_SEATS: usize = 7;
    /// If fewer than one seat in this many suits, their list is sooner read than that of the open seats.
    pub const FEW_SEATS: usize = 8;
}

pub mod annealing {
    /// The first and last temperatures for moves: cold, since one more move should be rare.
    pub const MOVES: (f64, f64) = (0.12, 0.05);
    pub const CLASHES: (f64, f64) = (0.3, 0.08);
    /// For the fill, times the root of a unit's usual size, since a team's move changes more.
    pub const FILL: (f64, f64) = (0.8, 0.1);
    /// A repair's fill gets this much less, since few people are free to move.
    pub const REPAIR_FILL_DIVISOR: u64 = 4;
    /// The most units that a move may eject. Moves that eject more are nearly always undone.
    pub const MOST_EJECTED: i64 = 3;
    /// How many of them may eject one more in turn, while somebody is off their old seat. Otherwise one may.
    pub const REPAIR_CHAIN: usize = 3;
    /// The seats of each sort that an ejected unit tries: few, since most moves are undone.
    pub const ANCHORS: usize = 3;
}

pub mod branch_and_bound {
    /// Past these sizes it would seldom finish.
    pub const MOST_PEOPLE: usize = 24;
    pub const MOST_SEATS: usize = 80;
    /// Shares for improving a full seating.
    pub const TO_IMPROVE: u64 = 40;
    /// Shares for finding one or proving that there is none, which matters more.
    pub const TO_DECIDE: u64 = 200;
    /// Only the first levels ask whether to stop, which may read a clock.
    pub const STOP_CHECK_DEPTH: usize = 3;
}

pub mod proof {
    /// The pairs of seats that are tried for one named pair.
    pub const MOST_PAIR_TRIES: usize = 5_000_000;
    /// Nobody reads more reasons than this.
    pub const MOST_REASONS: usize = 20;
    /// The people left over whose obstacles are counted. The others are only named.
    pub const MOST_EXPLAINED: usize = 10;
}

pub mod exchange {
    /// What is charged for a turn, for each seat of a party, and for each move in a tally.
    pub const STEPS_PER_TURN: usize = 12;
    pub const STEPS_PER_SEAT: usize = 4;
    pub const STEPS_PER_TALLY: usize = 16;
    /// One turn in this many asks whether its person still adds to the goal, which is dear to tell.
    pub const RECHECK_ODDS: u8 = 16;
    /// One move in this many takes parties along.
    pub const PARTY_ODDS: u8 = 10;
    pub const PARTY_ODDS_IN_TEAM: u8 = 2;
    /// A wish binds a party if it weighs the temperature times 2 to such a power.
    pub const PARTY_WEIGHT_POWERS: std::ops::Range<u8> = 1..7;
    pub const LARGEST_PARTY: usize = 16;
    /// The seats drawn to make two parties the same size.
    pub const EVENING_TRIES: usize = 24;
    /// A swap within a table that changes no wish is made once in this many times.
    pub const IDLE_SWAP_ODDS: u8 = 8;
    /// The sums for people and tables are kept up to this many, at eight bytes each.
    pub const MOST_TABLE_SUMS: usize = 4_000_000;
}

pub mod wishes {
    /// The first temperature, as a part of a heavy wish, and the last, as a part of the lightest.
    pub const TEMPERATURES: (f64, f64) = (0.6, 0.12);
    /// Shares for the descent, and for the first run.
    pub const DESCENT: u64 = 3;
    pub const SHORT_RUN: u64 = 5;
    /// The annealing's steps, up to about a second's worth...
    pub const STEPS_PER_PERSON: u64 = 2_000_000;
    pub const MOST_STEPS: u64 = 150_000_000;
    /// ...but a large event gets these shares.
    pub const LEAST_SHARES: u64 = 20;
    /// A run needs about this many steps for each pair of people, so a small event gets several.
    pub const RUN_PER_PAIR: u64 = 6000;
    pub const MOST_RUNS: u64 = 20;
}

pub mod aims {
    /// If the latecomers that no proof rules out do not fit, so many numbers of each kind are tried.
    pub const SPARE_TRIES: usize = 4;
    /// Each table that a group is packed to makes a class, so past this many only annealing gathers the groups.
    pub const MOST_PACKED_TABLES: usize = 500;
    /// The packings that are seated, each with what the one before has shown.
    pub const PACKINGS: usize = 12;
    /// Empty chairs between people are counted only at tables of up to so many, since each move recounts them.
    pub const LARGEST_CLOSED_UP: usize = 64;
    /// The sets of rooms tried for each number of them, and the nodes of the search for those.
    pub const ROOM_SETS: usize = 3;
    pub const ROOM_SET_NODES: usize = 100_000;
    /// Temperatures and shares for each run of the exchange search.
    pub const GATHERING: ((f64, f64), u64) = ((0.08, 0.004), 30);
    pub const EVEN: ((f64, f64), u64) = ((0.25, 0.06), 10);
    pub const MIX: ((f64, f64), u64) = ((0.3, 0.1), 10);
}

pub mod far {
    /// Lattices have up to this many cosets; so many of each number are counted, within these shares.
    pub const MOST_COSETS: usize = 256;
    pub const LATTICES_PER_INDEX: usize = 6;
    pub const LATTICE_SHARES: u64 = 20;
    /// If a lattice leaves no more than one in so many without a seat, groups trade cosets...
    pub const NEAR_MISS: usize = 8;
    /// ...at these temperatures and for these steps, unless groups times rooms are more than this.
    pub const TRADING: (f64, f64) = (2.5, 0.15);
    pub const TRADING_STEPS: u64 = 2_000_000;
    pub const MOST_TRADED: usize = 5000;
    /// The seats of a coset that are tried for one that breaks no rule.
    pub const SEATS_TRIED: usize = 100;
    /// The lattices that are seated, each of a shorter distance than the one before.
    pub const LATTICE_TRIES: usize = 3;
    /// Until one fails, each distance that is tried is about this many times the last.
    pub const LEAP: f64 = 1.35;
    /// The seats whose distances to the others are the ones to try.
    pub const SAMPLE_SEATS: usize = 60;
    /// Beyond so many gaps, each of those is at least this many times the last: nobody would see a smaller gain.
    pub const LONG: (f64, f64) = (8.0, 1.01);
    /// The seats that are looked at for one clique of the bound.
    pub const CLIQUE_SEATS: usize = 400;
    pub const TEMPERATURES: (f64, f64) = (0.25, 0.06);
    pub const SHARES: u64 = 20;
    pub const SHARES_FOR_SPREAD: u64 = 4;
    /// A small event has larger shares for this, up to so many steps.
    pub const SHARE_PER_PERSON: u64 = 12_000;
    pub const LEAST_SHARE: u64 = 1_000_000;
    /// Each annealing for one distance: its part of those shares, and the most pairs left for each person at which it is
    /// worth a start, besides these few.
    pub const TRIES: [(f64, f64); 4] = [(0.08, 0.0), (0.3, 0.08), (1.0, 0.02), (1.0, 0.003)];
    pub const FEW_PAIRS: f64 = 3.0;
}

pub mod packing {
    /// No attempt at fewer splits starts after so many shares, or so many attempts. Mending them has as many.
    pub const SHARES: u64 = 10;
    pub const ATTEMPTS: usize = 12;
    /// No part of a packing takes more, however large the event.
    pub const MOST_STEPS: u64 = 32_000_000;
    /// To mend splits: the bundles drawn for one that is split, or zones for a roomy one; and the zones emptied beside its own.
    pub const DRAWS: usize = 4;
    pub const MOST_OTHER_ZONES: usize = 3;
    /// For each stage: the steps of a run for each item, the shares for all runs, and the most runs.
    pub const STEPS: [(u64, u64, u64); 3] = [(50_000, 3, 1), (200_000, 15, 6), (10_000, 2, 1)];
    /// For each stage: the first, times what a split costs, and the last.
    pub const TEMPERATURES: [(f64, f64); 3] = [(0.6, 0.2), (0.6, 0.15), (4.0, 0.5)];
    pub const STEPS_PER_TURN: u64 = 14;
    /// How many items each of two zones gives the other.
    pub const TRADES: [(usize, usize); 12] =
        [(1, 0), (1, 0), (1, 0), (1, 1), (1, 1), (1, 1), (1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (64, 64)];
    /// A zone that overflows at all costs this part of a usual item's people.
    pub const SURCHARGE_DIVISOR: i64 = 4;
    /// Against a person too many in a zone.
    pub const MIX_WEIGHT: f64 = 0.7;
    pub const CROWDING_WEIGHT: f64 = 1.0;
    /// Crowding is counted in whole parts of this size.
    pub const CROWDING_UNIT: i64 = 1024;
    /// An item's first zone is the roomiest of so many for each of its people.
    pub const ZONES_PER_PERSON: usize = 8;
    /// Zones are not distrusted so far that less than this is left to spare.
    pub const LEAST_SLACK_PERCENT: usize = 2;
}

pub mod order {
    /// A seat is offered to so many groups, and to so many people of each.
    pub const GROUPS_ASKED: usize = 8;
    pub const LOOKAHEAD: usize = 12;
    /// So many seats stay empty for somebody who fits none of them, before those behind go first.
    pub const PATIENCE: usize = 32;
    /// Somebody with a need passes up to so many seats that fit, for one in a column of their group.
    pub const SEATS_PASSED: usize = 200;
    /// For seating people strictly in order, and so many more for each of them.
    pub const SEQUENCE_STEPS: (u64, u64) = (20_000_000, 200);
    /// In a repair, up to so many newcomers each look for their place in the order.
    pub const MOST_NEWCOMERS: usize = 200;
}

pub mod rounds {
    /// The steps of the search, each about one look at a pair; a part of them for each of several tries...
    pub const STEPS: u64 = 900_000_000;
    /// ...but no more than this for each pair of people who may move, in all rounds...
    pub const STEPS_PER_PAIR: u64 = 100_000;
    /// ...and this much less where counting shows that some must meet again.
    pub const HOPELESS_DIVISOR: u64 = 4;
    /// What is charged for each seat of a move that is weighed, and for each person in one that is tried.
    pub const STEPS_PER_SEAT: usize = 6;
    pub const STEPS_PER_TRY: usize = 60;
    /// Each turn looks at up to so many people who have a repeat, and for each at up to so many seats...
    pub const PEOPLE_SAMPLE: usize = 12;
    pub const SEAT_SAMPLE: usize = 300;
    /// ...or at so many for somebody who brings a party.
    pub const PARTY_SAMPLE: usize = 24;
    /// The best moves that a turn tries against the rules.
    pub const MOST_TRIES: usize = 60;
    /// For so many turns, two who have swapped do not swap back.
    pub const TENURE: std::ops::RangeInclusive<u64> = 4..=100;
    /// Two who meet twice in the rounds count as this many pairs from an earlier plan.
    pub const REPEAT_WEIGHT: u16 = 8;
    /// A cyclic design is looked for among no more people than this, with cycles of so many lengths...
    pub const MOST_IN_CYCLES: usize = 200;
    pub const PERIODS: usize = 4;
    /// ...and so many swaps for each. One in so many of the swaps that add a repeat is made.
    pub const CYCLIC_SWAPS: usize = 400_000;
    pub const ODDS_AGAINST_A_RISE: usize = 60;
    /// More tables are used only while there are this many people to each.
    pub const LEAST_AT_A_TABLE: usize = 3;
}

pub mod usual {
    /// Making room for those who fail ends after so many steps, or so many turns for each party with no gain.
    pub const STEPS: u64 = 40_000_000;
    pub const PATIENCE: usize = 300;
    pub const STEPS_PER_LOOK: u64 = 8;
    /// A party's search starts from so many seats, and tries so many for each member.
    pub const FIRST_SEATS: usize = 40;
    pub const TRIES_PER_MEMBER: usize = 200;
    /// The search is recursive, so a larger party is seated one by one.
    pub const LARGEST_PARTY: usize = 1000;
}

pub mod spare {
    /// The complete search is for no more free seats than this, and stops after so many nodes.
    pub const MOST_SEATS: usize = 200;
    pub const MOST_NODES: usize = 20_000;
}

pub mod enumeration {
    use crate::solve::model::Reach;

    /// Steps for each seat of a subproblem that is to hold whole teams. It is generous, since a cut loses the teams.
    pub const PER_SEAT_FOR_TEAMS: usize = 20_000;
    /// Otherwise, the steps for all seats together...
    pub const IN_ALL: usize = 8_000_000;
    /// ...and the least and most for each.
    pub const PER_SEAT_RANGE: (usize, usize) = (100, 3000);

    /// The rows after which the densest pattern repeats. A cut after whole periods loses the least.
    pub fn period(clearance: Reach) -> usize {
        if clearance == Reach::WIDE { 3 } else { 2 }
    }
}

pub mod multipliers {
    /// The first temperature, as a part of the dearest seat, so that every seat is in play.
    pub const HOTTEST: f64 = 0.25;
    pub const COOLING: f64 = 0.5;
    /// Costs are whole numbers, so below this the smoothing is all but gone.
    pub const COLDEST: f64 = 0.01;
    /// The arrangements visited at one temperature...
    pub const VISITS: usize = 1_000_000;
    /// ...within these numbers of sweeps over the quotas.
    pub const SWEEP_RANGE: (usize, usize) = (8, 100);
    /// A sweep that moves no multiplier by this many temperatures has converged.
    pub const CONVERGED: f64 = 0.003;
    /// A quota this near to being met is left alone.
    pub const MET: f64 = 1e-4;
    /// Arrangements dearer than the best by this many temperatures weigh nothing, and are left out.
    pub const HORIZON: f64 = 24.0;
    /// So a multiplier moves no more than this many, and those left out stay negligible.
    pub const TRUST_REGION: f64 = 8.0;
    /// Newton's method overshoots where tallies are flat, so one step is at most this many temperatures.
    pub const LONGEST_STEP: f64 = 1.0;
    /// A tally's variance is divided by, so it is never less than this.
    pub const LEAST_VARIANCE: f64 = 1e-9;
    /// A subproblem's weights are scaled back when their sum leaves this, well before floating point fails.
    pub const WEIGHT_RANGE: std::ops::Range<f64> = 1e-100..1e100;
}

pub mod rounding {
    /// Each attempt's margin over a subproblem's best. Wider ones bring more into play, which only hard cases need.
    pub const MARGINS: [f64; 6] = [1.0, 3.0, 12.0, 2.0, 1.0, 200.0];
    /// Within this margin, arrangements count as equal at the start.
    pub const TIE: f64 = 0.05;
    /// The least and most attempts. Between them, they go on until a share...
    pub const ATTEMPT_RANGE: (usize, usize) = (3, 200);
    /// ...divided by this is spent, since the searches that follow need the rest.
    pub const SHARE_DIVISOR: u64 = 2;
    /// A choice within one part in this many of the bound ends them.
    pub const CLOSE_ENOUGH: i64 = 20_000;
    pub const STAGES: u64 = 24;
    /// Each stage tries each subproblem's arrangements about this often.
    pub const SWEEPS: usize = 2;
    /// Times the root of the margin.
    pub const TEMPERATURES: (f64, f64) = (0.3, 0.03);
    /// The first penalty on a missed quota, likewise, and the factor by which it rises so that the quotas end up met.
    pub const PENALTY: (f64, f64) = (0.2, 5.0);
    /// With fewer subproblems than this, copying the best choice after every step is cheap enough.
    pub const FEW_SUBPROBLEMS: usize = 1000;
    /// About so many fit the second-level cache.
    pub const SUBPROBLEMS_IN_CACHE: usize = 4000;
}

pub mod growth {
    /// What a person without a seat, a covered seat and a moved person each add to the energy.
    #[derive(Clone, Copy)]
    pub struct Weights {
        pub unseated: f64,
        pub covered: f64,
        pub moved: f64,
    }

    /// A heavier `unseated` would freeze the gaps where they are.
    pub const FOR_PACKING: Weights = Weights { unseated: 2.5, covered: 1.0, moved: 0.0 };
    pub const FOR_REPAIR: Weights = Weights { unseated: 2.0, covered: 0.1, moved: 1.0 };
    /// What each turn of waiting adds to somebody's `unseated`, and the part of that which each other turn takes off.
    pub const WAITING: f64 = 0.002;
    pub const TEMPERATURES: (f64, f64) = (0.35, 0.18);
    /// One turn in this many is anybody's, and the others are for those who wait or have just moved.
    pub const ANYBODY_ODDS: u8 = 5;
    /// One turn in so many swaps two teams, goes back to an old seat, or leaves the team's block.
    pub const SWAP_ODDS: u8 = 10;
    pub const OLD_SEAT_ODDS: u8 = 4;
    pub const ELSEWHERE_ODDS: u8 = 8;
    /// Moves that eject more people are nearly always undone.
    pub const MOST_EJECTED: usize = 3;
    /// The seats of its zone beside which a team is tried, and then as many free ones.
    pub const ZONE_ANCHORS: usize = 40;
}

pub mod program {
    /// A program with more than any of these is not written: its relaxation would not settle in a second or so.
    pub const MOST_COLUMNS: usize = 1_000_000;
    pub const MOST_ENTRIES: usize = 6_000_000;
    pub const CLIQUES_PER_SEAT: usize = 40;
    /// A group is large if it has one in this many of the units.
    pub const LARGE_GROUP_DIVISOR: usize = 8;
}

pub mod linear {
    /// The iterations before the first restart, and how many more each next one gets. Early restarts drop most columns.
    pub const FIRST_ITERATIONS: u64 = 20;
    pub const MORE_ITERATIONS: u64 = 10;
    /// The passes over all columns that a restart is charged.
    pub const PASSES: u64 = 3;
    /// The most by which one restart's measure of the balance between prices and amounts may differ from the last.
    pub const MOST_REBALANCING: f32 = 9.0;
    /// The part of the active columns that each restart keeps, and the least for each row.
    pub const SIFTING: f64 = 0.6;
    pub const COLUMNS_PER_ROW: usize = 3;
    /// It has settled once the bound and the cost agree to this part, for so many restarts in a row.
    pub const CLOSE_ENOUGH: f64 = 3e-4;
    pub const PATIENCE: usize = 2;
    /// In rounding, the first and last reward for taking a whole column, and the factor from round to round.
    pub const REWARD: (f32, f32) = (0.05, 9.0);
    pub const REWARD_GROWTH: f32 = 1.3;
    /// The most that chance adds to an amount's reward, which breaks the symmetry of a hall.
    pub const NOISE: f32 = 0.3;
    /// A round has no more than either.
    pub const ITERATIONS_PER_ROUND: u64 = 60;
    pub const STEPS_PER_ROUND: u64 = 10_000_000;
    /// Rounding ends once no amount is in here.
    pub const FRACTIONAL: std::ops::Range<f32> = 0.1..0.9;
}

pub mod weighting {
    /// A start is given up after this part of the steps without progress.
    pub const STARTS: u64 = 6;
    /// Of a row, against 1 for each unit of cost.
    pub const FIRST_WEIGHT: i64 = 4;
    /// After so many turns, every weight loses one part in so many.
    pub const DECAY_PERIOD: u64 = 2000;
    pub const DECAY_DIVISOR: i64 = 4;
    /// The turns for which a column that was left is not chosen again.
    pub const TABU_TENURE: std::ops::Range<u64> = 2..6;
    /// The chosen columns sampled for one that costs something.
    pub const COST_SAMPLE: usize = 100;
    pub const STEPS_PER_TURN: u64 = 40;
}

pub mod exact {
    /// The most steps, about a second's worth, and the most passes over a small program.
    pub const RELAXATION: (u64, u64) = (600_000_000, 20_000);
    pub const SEARCH: (u64, u64) = (400_000_000, 80_000);
    /// So many of these take as long as one step elsewhere, and writing an entry of the program takes so many of those.
    pub const STEPS_TO_A_STEP: u64 = 4;
    pub const STEPS_PER_ENTRY: u64 = 50;
    /// Annealing follows this one, and does the rest.
    pub const SEARCH_FOR_WALK: (u64, u64) = (150_000_000, 10_000);
    /// Shares for seating those whom the program's solution leaves over.
    pub const LEFT_OVER: u64 = 4;
}

pub mod papers {
    /// Of each kind of clash while annealing, the worst first.
    pub const WEIGHTS: [i64; 3] = [36, 6, 1];
    pub const TEMPERATURES: (f64, f64) = (12.0, 0.15);
    pub const SWEEPS: u64 = 80;
    /// Up to this many dealings, trying all takes about as long as annealing.
    pub const MOST_DEALINGS: usize = 512;
}

pub mod allotment {
    /// Looks at a room, in all restarts together.
    pub const STEPS: usize = 2_000_000;
    pub const MOST_RESTARTS: usize = 300;
}
