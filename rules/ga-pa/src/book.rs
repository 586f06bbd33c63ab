//! The rulebook's numbers, typed. `rulebook.toml` holds the values and says what they mean.

use linstock_core::terrain::Terrains;
use linstock_core::{Degrees, Inches};
use serde::{Deserialize, Serialize};
use std::num::{NonZeroU8, NonZeroU16};

pub type Paces = u16;
/// The top of each band of a roll but the last.
pub type Row = [u8; 3];
/// What comes of each degree of a check, best first.
pub type Urges = [Urge; 4];
/// From one squadron upward, a value for each step.
pub type BySquadrons = Vec<Vec<u8>>;

/// The most steps that a unit may have.
pub const MOST_STEPS: usize = 4;

linstock_core::rulebook! {
    pub struct Book {
        scale_paces = "gp.scale.paces" { per_inch: f64 },
        scale_figures = "gp.scale.figures",
        scale_time = "gp.scale.time",
        scale_author = "gp.scale.author",
        dice_kinds = "gp.dice.kinds",
        player_roles = "gp.player.roles",
        seq_parts = "gp.seq.parts",
        seq_pre_battle = "gp.seq.pre-battle",
        seq_turn = "gp.seq.turn",
        seq_orders_phase = "gp.seq.orders-phase",
        seq_initiative = "gp.seq.initiative",
        seq_activation = "gp.seq.activation",
        unit_pieces = "gp.unit.pieces",
        unit_size = "gp.unit.size" { men: u16, fewest_guns: u8, most_guns: u8 },
        type_role = "gp.type.role",
        type_li = "gp.type.li",
        type_ai = "gp.type.ai",
        type_ci = "gp.type.ci",
        type_si = "gp.type.si",
        type_lti = "gp.type.lti",
        type_levy = "gp.type.levy",
        type_horse = "gp.type.horse",
        type_sh = "gp.type.sh",
        type_eh = "gp.type.eh",
        type_lc = "gp.type.lc",
        type_sc = "gp.type.sc",
        type_guns = "gp.type.guns" { light: u8, medium: u8, heavy: u8 },
        type_guns_move = "gp.type.guns-move",
        code_guards = "gp.code.guards",
        code_hfd = "gp.code.hfd",
        code_dragoons = "gp.code.dragoons",
        code_dragoons_flee = "gp.code.dragoons-flee",
        code_mounted = "gp.code.mounted" { bonus: Paces },
        code_pike = "gp.code.pike",
        code_lance = "gp.code.lance",
        code_mortar = "gp.code.mortar",
        code_horse_guns = "gp.code.horse-guns" { bonus: Paces },
        unit_steps = "gp.unit.steps",
        unit_frontage = "gp.unit.frontage" { squadron: Paces },
        unit_values = "gp.unit.values",
        status_kinds = "gp.status.kinds",
        status_disordered = "gp.status.disordered" { shift: i8 },
        status_skirmishing = "gp.status.skirmishing",
        status_fleeing = "gp.status.fleeing" { shift: i8 },
        data_building = "gp.data.building",
        data_ranks = "gp.data.ranks",
        data_lancers = "gp.data.lancers" { men: NonZeroU16, cc: BySquadrons },
        data_eastern = "gp.data.eastern" {
            men: NonZeroU16, range: Paces, fp: BySquadrons, cc: BySquadrons,
        },
        data_foot = "gp.data.foot" {
            four_ranks: Rating, three_ranks: Rating, pikes: Rating, irregular: Rating, close_combat: f64,
            two_steps: u16, three_steps: u16, front: Paces, thin_front: Paces, depth: Paces, range: Paces,
        },
        data_horse = "gp.data.horse" {
            men: NonZeroU16, horse: Rating, light: Rating, skirmish: Rating, shock: f64, levy: f64,
            depth: Paces, range: Paces, afoot: u8,
        },
        data_reduced = "gp.data.reduced" { first: f64, second: f64 },
        data_guns = "gp.data.guns" {
            very_light: Battery, light: Battery, medium: Battery, heavy: Battery, cc: u8, side: Paces,
        },
        tq_grades = "gp.tq.grades",
        tq_check = "gp.tq.check",
        tq_low = "gp.tq.low",
        tq_table = "gp.tq.table" {
            fanatic: Row, elite: Row, veteran: Row, trained: Row, green: Row, rabble: Row, floor: Row,
        },
        vis_phase = "gp.vis.phase",
        vis_heavy = "gp.vis.heavy" { paces: Paces },
        vis_levels = "gp.vis.levels" { medium: u8, heavy: u8 },
        vis_range = "gp.vis.range" { quiet: Paces, light: Paces, medium: Paces, poor: [Paces; 4] },
        vis_sight = "gp.vis.sight" { screens: Terrains, depth: Paces },
        event_phase = "gp.event.phase" { on: bool },
        event_table = "gp.event.table" {
            poor: u8, clears: u8, thins: u8, thickens: u8, dithers: u8, inspired: u8, rash: u8, panic: u8,
            fewer: u8, more: u8,
        },
        terrain_key = "gp.terrain.key",
        terrain_classes = "gp.terrain.classes" {
            cost: f64, crossing: Paces, rough: Terrains, difficult: Terrains, obstacles: Terrains,
            soft: Terrains, hard: Terrains,
        },
        cmd_in_command = "gp.cmd.in-command",
        cmd_abilities = "gp.cmd.abilities",
        cmd_lines = "gp.cmd.lines",
        cmd_sight = "gp.cmd.sight",
        cmd_oe = "gp.cmd.oe" { each: u8 },
        cmd_regain = "gp.cmd.regain",
        cmd_aide = "gp.cmd.aide",
        cmd_ratings = "gp.cmd.ratings",
        cmd_actions = "gp.cmd.actions" { ride: Paces, reach: Paces, simple: i8, stand: Paces },
        cmd_group = "gp.cmd.group" { most: NonZeroU8, angle: Degrees, beside: Paces, behind: Paces },
        cmd_orders = "gp.cmd.orders" { wheel: Degrees, incline: Degrees, awkward: f64 },
        cmd_attached = "gp.cmd.attached",
        cmd_risk = "gp.cmd.risk" { bonus: i8, falls: u8, aide: u8 },
        unc_principle = "gp.unc.principle",
        unc_engaged = "gp.unc.engaged",
        unc_random = "gp.unc.random",
        unc_roll = "gp.unc.roll" { fired_on: i8 },
        unc_situation = "gp.unc.situation" { near: Paces, near_horse: Paces, distant: Paces },
        unc_table = "gp.unc.table" {
            clear: Urges, distant: PerTemper, near: PerTemper, flanked: Urges, shaken: Urges,
        },
        unc_actions = "gp.unc.actions" { halt: Paces, retire: f64 },
        move_one_rate = "gp.move.one-rate",
        move_rates = "gp.move.rates" {
            foot: Paces, fast_foot: Paces, horse: Paces, light_horse: Paces, limbered: Paces,
            heavy_limbered: Paces, very_light_by_hand: Paces, light_by_hand: Paces, berth: Paces,
        },
        move_march = "gp.move.march" { line: f64, column: f64, berth: Paces },
        move_formations = "gp.move.formations" { column: Paces, change: f64, arc: Degrees },
        move_through = "gp.move.through",
        charge_check = "gp.charge.check" { shock: i8, light: i8 },
        charge_stand_fire = "gp.charge.stand-fire",
        charge_reaction = "gp.charge.reaction" { short: Paces },
        fire_phase = "gp.fire.phase",
        fire_target = "gp.fire.target",
        fire_check = "gp.fire.check" {
            hfd: i8, assault: i8, exposed: i8, sheltered: i8, bands: [u8; 5], effects: [[Effect; 4]; 6],
        },
        fire_shock = "gp.fire.shock" { hard: i8 },
        close_phase = "gp.close.phase",
        close_check = "gp.close.check" { reach: Paces, shock: i8, loath: i8 },
        cc_phase = "gp.cc.phase",
        cc_odds = "gp.cc.odds" {
            better: f64, double: f64, treble: f64, weaker: i8, stronger: i8, weakest: i8,
        },
        cc_modifiers = "gp.cc.modifiers" {
            steady: i8, soft: i8, hard: i8, shock: i8, flanked: i8, pikes: i8,
        },
        cc_sequence = "gp.cc.sequence" { daunted: i8, rounds: NonZeroU8 },
        cc_outcome = "gp.cc.outcome",
        cc_pursuit = "gp.cc.pursuit",
        rally_risk = "gp.rally.risk",
        rally_lines = "gp.rally.lines",
        flee_move = "gp.flee.move" { foot: Paces, horse: Paces, extra: Paces },
        rally_check = "gp.rally.check" { sheltered: i8, reach: Paces },
        army_phase = "gp.army.phase",
        army_command = "gp.army.command" { unit: u8, guards: u8, shaken: f64, half: f64, shift: i8 },
        army_break = "gp.army.break" { share: f64 },
        pre_force = "gp.pre.force",
        pre_commands = "gp.pre.commands",
        pre_strategic = "gp.pre.strategic",
        pre_tactical = "gp.pre.tactical",
        pre_advantages = "gp.pre.advantages",
        pre_scenarios = "gp.pre.scenarios",
        pre_small = "gp.pre.small",
        pre_rolled = "gp.pre.rolled",
        pre_points = "gp.pre.points" {
            step: u8, cavalry: i8, shock: i8, levy: i8, code: i8, quality: [f64; 6],
            guards_one_in: NonZeroU8, rating: u8, aide: u8, works: u8, works_length: Paces,
        },
        pre_generals = "gp.pre.generals" { ratings: Row, fewest: u8, most: u8 },
        pre_situation = "gp.pre.situation" { invader: i8, poor: u8 },
        pre_terrain = "gp.pre.terrain" {
            width: Paces, depth: Paces, across: Paces, apart: Paces, key: Paces,
        },
        pre_set_up = "gp.pre.set-up" {
            depth: Paces, entry: Paces, amphibious: Occasion, siege_relief: Occasion, rearguard: Occasion,
            attack: Occasion, set_piece: Occasion, meeting: Occasion, river_crossing: Occasion,
            beach: Paces, heavy_landing: u16, siege_works: Paces, camp: f64, sally_turn: u16,
            sally_roll: u8, sally_share: f64, rearguard_bonus: f64, ford: Paces,
        },
        post_victory = "gp.post.victory",
        post_pursuit = "gp.post.pursuit" { on: bool },
        post_score = "gp.post.score" {
            hurt: f64, key: f64, reach: Paces, broken: f64, marginal: f64, clear: f64, decisive: f64,
        },
        post_chase = "gp.post.chase" { success: u8, decisive: u8 },
    }
}

/// FP and CC, for a hundred men or a squadron.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rating {
    pub fp: f64,
    pub cc: f64,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Battery {
    pub short_fp: u8,
    pub short: Paces,
    pub long_fp: u8,
    pub long: Paces,
}

/// What an uncontrolled unit does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Urge {
    Free,
    Attack,
    Advance,
    Repeat,
    Face,
    Reform,
    Hold,
    Retire,
    Recoil,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PerTemper {
    pub bold: Urges,
    pub steady: Urges,
    pub wary: Urges,
}

/// An entry of the fire table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Effect {
    #[serde(rename = "-")]
    Nothing,
    C0,
    C1,
    C2,
    L,
}

/// The terms of one kind of battle.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Occasion {
    /// The highest 2D6 that gives it.
    pub roll: u8,
    pub turns: u16,
    /// The defender's share of the agreed points, in hundredths.
    pub defender: u8,
    /// How far from his edge the defender may set up.
    pub depth: Paces,
}

impl Book {
    pub fn inches(&self, paces: Paces) -> Inches {
        f64::from(paces) / self.scale_paces.per_inch
    }

    /// The rows of the quality check, from the floor up.
    pub fn rows(&self) -> [Row; 7] {
        let values::tq_table { fanatic, elite, veteran, trained, green, rabble, floor } = self.tq_table;
        [floor, rabble, green, trained, veteran, elite, fanatic]
    }
}
