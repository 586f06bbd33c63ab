//! The rulebook's numbers, typed. `rulebook.toml` holds the values and says what they mean.

use linstock_core::measure::Size;
use linstock_core::terrain::Terrains;
use linstock_core::{Degrees, Inches};
use std::num::{NonZeroU8 as Count, NonZeroU16};

linstock_core::rulebook! {
    pub struct Book {
        scale_ground = "ar.scale.ground" { inches: Inches, yards: f64 },
        force_infantry_piece = "ar.force.infantry-piece" { men: NonZeroU16 },
        force_field_officers = "ar.force.field-officers",
        force_crew = "ar.force.crew" { pieces: Count, men: u8 },
        force_gun_officers = "ar.force.gun-officers" { guns: Count },
        force_officer_count = "ar.force.officer-count" { usual: Count },
        force_build = "ar.force.build" { piece: Size, gun: Size, apart: Inches, figure: Size },
        marker_chips = "ar.marker.chips",
        marker_states = "ar.marker.states",

        turn_cards = "ar.turn.cards",
        turn_one_action = "ar.turn.one-action",
        turn_sequence = "ar.turn.sequence",
        control_roll = "ar.control.roll" { die: Count },
        command_leaderless = "ar.command.leaderless" { die: Count },
        command_replace = "ar.command.replace",
        command_replace_detail = "ar.command.replace-detail" { die: Count, reach: Inches },
        command_mounted = "ar.command.mounted" { exposed: Terrains },
        command_brigadier = "ar.command.brigadier" { mounted: Inches, on_foot: Inches, gives_way: Inches },

        move_uphill = "ar.move.uphill" { die: Count },
        move_downhill = "ar.move.downhill" { die: Count },
        move_obstacle = "ar.move.obstacle" { die: Count, ground: Terrains },
        move_rates = "ar.move.rates" {
            line: Inches, column: Inches, limbered: Inches, by_hand: Inches, oblique: Degrees, awkward: f64,
            change: Inches, limber: Inches,
        },
        move_terrain = "ar.move.terrain" {
            die: Count, rough: Terrains, impassable: Terrains, no_limbers: Terrains, berth: Inches,
        },
        sight_line = "ar.sight.line" { arc: Degrees, screen: Inches },

        fire_dice = "ar.fire.dice" { die: Count },
        fire_reaction_deduction = "ar.fire.reaction-deduction" { die: Count },
        fire_rifle_stick = "ar.fire.rifle-stick" { number: u8, band: Inches, reach: Inches },
        fire_musket_stick = "ar.fire.musket-stick" { number: u8, band: Inches, reach: Inches },
        fire_ten_misses = "ar.fire.ten-misses" { misses: Count },
        fire_uphill = "ar.fire.uphill" { modifier: i8 },
        fire_deductions = "ar.fire.deductions" {
            light: i8, light_cover: Terrains, heavy: i8, heavy_cover: Terrains, target_prone: i8,
            firer_prone: i8, crew: i8, exposed: i8,
        },
        fire_who = "ar.fire.who" { column: Count },

        gun_ammunition = "ar.gun.ammunition" { canister: u8, case: u8, shell: u8, shot: u8 },
        gun_canister_range = "ar.gun.canister-range" { reach: Inches },
        gun_canister_target = "ar.gun.canister-target",
        gun_case_range = "ar.gun.case-range" { reach: Inches },
        gun_dice = "ar.gun.dice" { canister: Count, case: Count, shell: Count },
        gun_smoke = "ar.gun.smoke" { pause: u8 },
        gun_smoke_canister = "ar.gun.smoke-canister" { die: Count },
        gun_smoke_estimate = "ar.gun.smoke-estimate",
        gun_explosive_hits = "ar.gun.explosive-hits",
        gun_shot_hits = "ar.gun.shot-hits",
        gun_scatter = "ar.gun.scatter",
        gun_blast = "ar.gun.blast" { reach: Inches },
        gun_fall = "ar.gun.fall" { die: Count, short: u8, on_target: u8, error: Count, leeway: Inches },
        gun_other = "ar.gun.other" {
            shot_dice: Count, shot_reach: Inches, shell_reach: Inches, short_handed: u8,
        },

        loss_infantry = "ar.loss.infantry" { hits: Count },
        loss_crew = "ar.loss.crew" { hits: Count },
        officer_check = "ar.officer.check" { die: Count, wound_die: Count },
        officer_known_wounds = "ar.officer.known-wounds" { unhurt: u8, wounded: u8 },
        officer_three_wounds = "ar.officer.three-wounds" { wounds: Count },
        officer_graze = "ar.officer.graze" { unhurt: u8 },
        officer_wound_table = "ar.officer.wound-table" { none: u8, one: u8, two: u8 },
        loss_order = "ar.loss.order",

        react_d12 = "ar.react.d12" { die: Count },
        react_override = "ar.react.override",
        react_counter = "ar.react.counter",
        react_faces = "ar.react.faces" { nothing: u8, fire: u8, prone: u8, withdraw: u8 },
        panic_piece_lost = "ar.panic.piece-lost",
        panic_crew_lost = "ar.panic.crew-lost",
        panic_artillery = "ar.panic.artillery",
        panic_test = "ar.panic.test" { die: Count },
        panic_faces = "ar.panic.faces" { prone: u8, withdraw: u8, walk: Inches },
        panic_helpless = "ar.panic.helpless",
        result_withdraw = "ar.result.withdraw" { inches: Inches },
        result_prone = "ar.result.prone",
        result_retreat = "ar.result.retreat" { inches: Inches },
        result_keeps_retreating = "ar.result.keeps-retreating",
        result_detail = "ar.result.detail",
        rally_roll = "ar.rally.roll",
        rally_halted = "ar.rally.halted",
        rally_weak_fire = "ar.rally.weak-fire" { die: Count },

        charge_distance = "ar.charge.distance" { inches: Inches, die: Count },
        charge_yell = "ar.charge.yell" { die: Count },
        charge_short = "ar.charge.short",
        charge_procedure = "ar.charge.procedure" { reach: Inches, yell: u8, fire_at: Inches },
        melee_fight = "ar.melee.fight" {
            overlap: u8, number: u8, flank: i8, downhill: i8, obstacle: i8, prone: i8,
        },
        melee_result = "ar.melee.result",

        skirmish_act = "ar.skirmish.act" { on: bool, inches: Inches },
        skirmish_fire = "ar.skirmish.fire" { die: Count, most: u8, wounds: Count },
        skirmish_detail = "ar.skirmish.detail" {
            skirmishers: u8, sharpshooters: u8, modifier: i8, gives_way: Inches,
        },
        victory_break = "ar.victory.break" { percent: Count },
        victory_points = "ar.victory.points" {
            piece: f64, gun: f64, objective: f64, reach: Inches, lead: f64,
        },
    }
}
