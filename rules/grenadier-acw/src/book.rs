//! The rulebook's numbers, typed. `rulebook.toml` holds the values and says what they mean.

use crate::guns::{Ammo, Class, Gun};
use crate::troops::{Grade, Quality};
use linstock_core::measure::Size;
use linstock_core::{Degrees, Inches};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::num::{NonZeroU8, NonZeroU16};

pub type Patterns = BTreeMap<Gun, Pattern>;

linstock_core::rulebook! {
    pub struct Book {
        scale_ratio = "bg.scale.ratio" { men: NonZeroU16, guns: NonZeroU8 },
        scale_ground = "bg.scale.ground" { yards: f64, minutes: u8 },
        base_sizes = "bg.base.sizes" {
            foot: Size, skirmisher: Size, sniper: Size, horse: Size, gun: Size, wagon: Size,
            brigadier: Size, general: Size,
        },
        base_variants = "bg.base.variants",
        base_limber = "bg.base.limber" { dps: u8 },
        base_colonel = "bg.base.colonel",
        unit_grades = "bg.unit.grades",
        unit_grade_mod = "bg.unit.grade-mod" { grade: ByGrade<i8>, quality: ByQuality<i8> },
        unit_infantry = "bg.unit.infantry" { least: u8, least_in_threes: u8, most: u8, large: u8 },
        unit_waves = "bg.unit.waves" { least: u8 },
        unit_cavalry = "bg.unit.cavalry" { least: u8, most: u8 },
        unit_battery = "bg.unit.battery" { federal: u8, confederate: u8 },
        unit_sharpshooters = "bg.unit.sharpshooters" { most: u8 },
        unit_dismounted = "bg.unit.dismounted" { holders: NonZeroU8 },
        form_order = "bg.form.order",
        form_line = "bg.form.line",
        form_column = "bg.form.column" { foot: NonZeroU8, horse: NonZeroU8 },
        form_skirmish = "bg.form.skirmish" { gap: f64 },
        form_prone = "bg.form.prone",
        form_close_up = "bg.form.close-up" { dense: i8 },

        turn_sequence = "bg.turn.sequence",
        cmd_brigade_order = "bg.cmd.brigade-order",
        cmd_orders = "bg.cmd.orders" { close: Inches, hold: Inches, there: Inches, gain: Inches },
        cmd_radius = "bg.cmd.radius" { reach: ByQuality<Inches> },
        cmd_outside = "bg.cmd.outside",
        cmd_change = "bg.cmd.change" { sent: i8, far: i8, own: i8, timid: i8 },
        cmd_corps = "bg.cmd.corps" { on: bool },
        cmd_adc = "bg.cmd.adc" { most: u8, average: u8, excellent: u8 },
        cmd_succession = "bg.cmd.succession",
        cmd_happy = "bg.cmd.happy" { on: bool, sad: i8 },
        cmd_generals = "bg.cmd.generals" { ride: Inches },
        cmd_risk = "bg.cmd.risk" { reach: Inches, skirmishers: i8, absent: i8, lost: i8 },

        dp_hits = "bg.dp.hits" { most: u8 },
        dp_moving = "bg.dp.moving",
        dp_recover = "bg.dp.recover",
        dp_raw = "bg.dp.raw",
        dp_rates = "bg.dp.rates" { sheds: ByGrade<u8>, general: u8 },
        move_dice = "bg.move.dice" {
            faces: Vec<u8>, line: Inches, column: Inches, horse_guns: Inches, mounted: Inches, poor: u8,
            poor_in_rough: u8,
        },
        move_manoeuvre = "bg.move.manoeuvre" { oblique: Degrees, passing: u8, berth: Inches },
        move_horse_guns = "bg.move.horse-guns",
        move_tactical = "bg.move.tactical" { brigades: ByQuality<u8>, foot: Inches, horse: Inches },
        move_tactical_limits = "bg.move.tactical-limits" { berth: Inches, poor: u8 },
        ground_move = "bg.ground.move" { slow: f64, obstacle: Inches, dps: u8 },
        ground_sight = "bg.ground.sight" { woods: Inches, clear: Inches },
        ground_cover = "bg.ground.cover",
        ground_cover_values = "bg.ground.cover-values" {
            light: Shelter, wooden: Shelter, wall: Shelter, stone: Shelter,
        },

        fire_ranges = "bg.fire.ranges" { rifle: Range, smoothbore: Range, carbine: Range },
        fire_pistol = "bg.fire.pistol" { pistol: Range },
        fire_from_prone = "bg.fire.from-prone",
        fire_weapon_mods = "bg.fire.weapon-mods" { breechloader: i8, smoothbore: i8, mounted: i8 },
        fire_at_prone = "bg.fire.at-prone" { prone: Shelter },
        fire_roll = "bg.fire.roll",
        fire_double_six = "bg.fire.double-six" { kills: u8 },
        fire_targets = "bg.fire.targets" { arc: Degrees, skirmishers: Degrees },
        fire_hits = "bg.fire.hits" {
            less: i8, per: NonZeroU8, column: u8, grade: ByGrade<i8>, dp: i8, moved: i8, deep: i8,
            deep_shot: i8, enfilade: Degrees, open: i8,
        },
        fire_low_ammo = "bg.fire.low-ammo",
        fire_wagon = "bg.fire.wagon" { loads: u8 },
        fire_low_effect = "bg.fire.low-effect" { reach: Inches },
        fire_pour = "bg.fire.pour" { times: u8 },
        fire_pour_cavalry = "bg.fire.pour-cavalry" { times: f64 },
        fire_gatling = "bg.fire.gatling" { crew: NonZeroU8 },

        skirmish_hit = "bg.skirmish.hit" { hits: u8 },
        skirmish_class = "bg.skirmish.class" { first: NonZeroU8, second: NonZeroU8, third: NonZeroU8 },
        skirmish_weapon = "bg.skirmish.weapon",
        skirmish_dp = "bg.skirmish.dp" { dice: u8 },
        skirmish_general = "bg.skirmish.general",
        skirmish_save = "bg.skirmish.save" { saves: u8 },
        sniper_status = "bg.sniper.status" { most: u8 },
        sniper_fire = "bg.sniper.fire" { hits: u8 },
        sniper_general = "bg.sniper.general" { hits: u8 },
        sniper_alternative = "bg.sniper.alternative" { on: bool },
        bush_place = "bg.bush.place",
        bush_volley = "bg.bush.volley" { times: u8, morale: i8 },
        bush_evade = "bg.bush.evade",
        bush_orders = "bg.bush.orders" { acts: u8 },

        gun_classes = "bg.gun.classes",
        gun_mobility = "bg.gun.mobility",
        gun_bands = "bg.gun.bands" { one: Band, two: Band, three: Band, four: Band },
        gun_types = "bg.gun.types" { guns: Patterns },
        gun_burst = "bg.gun.burst",
        gun_mixed = "bg.gun.mixed" { together: i8 },
        gun_fire = "bg.gun.fire" { field: Band, heavy: Band, crew: NonZeroU8 },
        works_redoubt = "bg.works.redoubt" { weak: Rampart, solid: Rampart, strong: Rampart },
        works_batter = "bg.works.batter" { field: Battering, siege: Battering },
        works_reduce = "bg.works.reduce" { length: Inches },
        works_trench = "bg.works.trench" { cover: i8, morale: i8 },
        works_surrender = "bg.works.surrender",

        charge_dice = "bg.charge.dice",
        charge_line = "bg.charge.line" { run: Inches },
        charge_angle = "bg.charge.angle" { foot: Degrees },
        charge_initiative = "bg.charge.initiative" { foot: u8, cavalry: u8 },
        charge_hold = "bg.charge.hold" { average: u8 },
        charge_counter = "bg.charge.counter",
        charge_steps = "bg.charge.steps" { foot: Inches, mounted: Inches, angle: Degrees, short: u8 },
        charge_react = "bg.charge.react" { rise: i8, evade: u8 },
        charge_skirmishers = "bg.charge.skirmishers",
        charge_prone = "bg.charge.prone",
        evade_cavalry = "bg.evade.cavalry" { dps: u8 },
        wave_declare = "bg.wave.declare" { gap: Inches },
        wave_morale = "bg.wave.morale" { each: i8, foot: u8, cavalry: u8 },
        wave_arrive = "bg.wave.arrive",
        wave_bounce = "bg.wave.bounce" { odd: u8 },
        wave_result = "bg.wave.result",
        yell_declare = "bg.yell.declare" { morale: i8 },
        yell_fail = "bg.yell.fail" { rally: i8 },
        yell_pursuit = "bg.yell.pursuit" { pursuit: i8 },

        melee_charge = "bg.melee.charge" { charge: i8, counter: i8 },
        melee_prone = "bg.melee.prone" { prone: i8 },
        melee_all_figures = "bg.melee.all-figures",
        melee_kinds = "bg.melee.kinds",
        melee_score = "bg.melee.score" {
            dp: i8, general: i8, ground: i8, weapons: i8, good_mounts: i8, poor_mounts: i8, lance: i8,
            loose: i8, flank: i8, steady_foot: i8, more: i8, double: i8,
        },
        melee_result = "bg.melee.result" {
            retreat: u8, rout: u8, push: Inches, winner: NonZeroU8, loser: NonZeroU8, mounted: u8,
            column: u8, dps: u8,
        },
        melee_pursuit = "bg.melee.pursuit" { mounted: i8, holds: i8 },
        morale_test = "bg.morale.test" {
            reach: Inches, dp: i8, quarter: i8, general: i8, cover: i8, flank: i8, pass: i8, falter: i8,
            retreat: i8, dps: u8,
        },
        morale_flight = "bg.morale.flight" {
            dps: u8, retreat: u8, figures: u8, rout: u8, remnant: NonZeroU8,
        },
        morale_rally = "bg.morale.rally" { routing: i8, rallies: i8, disperses: i8 },
        morale_prone = "bg.morale.prone" { prone: i8 },
        morale_skirmishers = "bg.morale.skirmishers",
        morale_secure = "bg.morale.secure" { reach: Inches, flanks: i8, rear: i8 },
        morale_support = "bg.morale.support",
        morale_brigade = "bg.morale.brigade" { each: i8, holds: i8, retires: i8 },
        victory_end = "bg.victory.end" { unit: f64, objective: f64, reach: Inches, lead: f64 },
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct ByGrade<T> {
    veteran: T,
    regular: T,
    trained: T,
    raw: T,
}

impl<T: Copy> ByGrade<T> {
    pub fn of(&self, grade: Grade) -> T {
        [self.veteran, self.regular, self.trained, self.raw][grade as usize]
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct ByQuality<T> {
    excellent: T,
    average: T,
    poor: T,
}

impl<T: Copy> ByQuality<T> {
    pub fn of(&self, quality: Quality) -> T {
        [self.excellent, self.average, self.poor][quality as usize]
    }
}

/// What cover does to a fire roll.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Shelter {
    pub usual: i8,
    pub shell: i8,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Range {
    pub effective: Inches,
    pub most: Inches,
}

/// A number for each of a gun's three ranges.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Band {
    pub canister: f64,
    pub effective: f64,
    pub long: f64,
}

/// A type of gun.
#[derive(Clone, Debug, Deserialize)]
pub struct Pattern {
    pub band: u8,
    pub class: Class,
    pub rifled: bool,
    pub ammunition: Vec<Ammo>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Rampart {
    pub melee: i8,
    pub points: NonZeroU8,
    pub dps: u8,
}

/// The least faces that destroy one defence point, and two.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Battering {
    pub one: u8,
    pub two: u8,
}
