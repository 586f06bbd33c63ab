//! The rulebook's numbers, typed. `rulebook.toml` holds the values and says what they mean.

use crate::troops::{Gun, Motivation, Skill};
use linstock_core::measure::Size;
use linstock_core::terrain::Terrains;
use linstock_core::{Degrees, Inches};
use serde::Deserialize;
use std::num::{NonZeroU8, NonZeroU16};

linstock_core::rulebook! {
    pub struct Book {
        scale_period = "ow.scale.period",
        scale_figures = "ow.scale.figures" { on: bool, factor: f64 },
        scale_equipment = "ow.scale.equipment",
        troop_skill = "ow.troop.skill",
        troop_motivation = "ow.troop.motivation",
        troop_infantry = "ow.troop.infantry",
        troop_cavalry = "ow.troop.cavalry",
        troop_artillery = "ow.troop.artillery",
        troop_commanders = "ow.troop.commanders",
        org_stand = "ow.org.stand" { guns: NonZeroU8 },
        org_battalion = "ow.org.battalion" { company: u8, battalion: u8, brigade: u8 },
        org_russians = "ow.org.russians",
        org_battery = "ow.org.battery" { stands: u8 },
        org_units = "ow.org.units",
        base_sizes = "ow.base.sizes" { medium: Size, large: Size },
        org_build = "ow.org.build" { foot: NonZeroU16, horse: NonZeroU16, most: u8 },

        attach_who = "ow.attach.who",
        attach_tests = "ow.attach.tests",
        attach_separate = "ow.attach.separate",
        attach_shoot = "ow.attach.shoot",
        attach_light_leash = "ow.attach.light-leash" { reach: Inches },
        attach_place = "ow.attach.place",
        attach_join_fight = "ow.attach.join-fight" { reach: Inches },
        attach_no_reaction = "ow.attach.no-reaction",
        attach_breakthrough = "ow.attach.breakthrough",
        attach_skirmish_support = "ow.attach.skirmish-support" { reach: Inches },
        attach_gun_start = "ow.attach.gun-start",
        attach_gun_detach = "ow.attach.gun-detach",
        attach_gun_support = "ow.attach.gun-support" { reach: Inches, share: f64 },

        form_allowed = "ow.form.allowed",
        form_commanders = "ow.form.commanders",
        form_change = "ow.form.change",
        column_shape = "ow.column.shape" { files: u8 },
        column_double = "ow.column.double",
        column_fire = "ow.column.fire" { stands: u8 },
        column_target = "ow.column.target" { hit: i8 },
        line_shape = "ow.line.shape" { least: u8 },
        line_bonus = "ow.line.bonus" { files: u8, hit: i8 },
        loose_gaps = "ow.loose.gaps" { foot: Inches, horse: Inches },
        loose_fire_through = "ow.loose.fire-through" { hit: i8 },
        loose_screen = "ow.loose.screen",
        square_form = "ow.square.form",
        square_cavalry_check = "ow.square.cavalry-check" { short: Inches },
        square_locked = "ow.square.locked" { reach: Inches },
        square_target = "ow.square.target" { hit: i8 },
        wedge_bonus = "ow.wedge.bonus" { hit: i8 },
        form_shapes = "ow.form.shapes" { square: Inches, least: u8 },

        scout_points = "ow.scout.points" { light: u8, camels: u8 },
        scout_win = "ow.scout.win" { lead: u8 },
        deploy_zone = "ow.deploy.zone" { depth: Inches, ends: Inches },
        deploy_order = "ow.deploy.order",
        deploy_forward = "ow.deploy.forward" { reach: Inches },
        deploy_forward_last = "ow.deploy.forward-last",
        deploy_hidden = "ow.deploy.hidden",
        deploy_equal = "ow.deploy.equal",
        deploy_discovery = "ow.deploy.discovery" { reach: Inches },
        deploy_free = "ow.deploy.free" { apart: Inches },

        command_zone = "ow.command.zone" { reach: PerSkill<Inches> },
        command_no_charge = "ow.command.no-charge",
        command_rout = "ow.command.rout",
        command_nationality = "ow.command.nationality",
        command_exceptions = "ow.command.exceptions",
        command_artillery = "ow.command.artillery",
        command_re_roll = "ow.command.re-roll",
        command_stands = "ow.command.stands" { units: NonZeroU8, moves: Inches },

        turn_steps = "ow.turn.steps",
        test_skill = "ow.test.skill" { needs: PerSkill<u8> },
        test_motivation = "ow.test.motivation" { needs: PerMotivation },
        test_naturals = "ow.test.naturals",
        turn_first = "ow.turn.first",
        move_rates = "ow.move.rates" { infantry: Inches, cavalry: Inches, guns: PerGun<Inches> },
        move_double_risk = "ow.move.double-risk" { dice: u8 },
        move_double = "ow.move.double" { times: f64, berth: Inches },
        move_manner = "ow.move.manner" { square: Inches, changed: f64, berth: Inches },
        terrain_going = "ow.terrain.going" {
            rough: Terrains, closed: Terrains, cost: f64, stream: Inches, obstacle: Inches,
        },
        terrain_sight = "ow.terrain.sight" { woods: Inches, conceals: Terrains, hard: Terrains },

        fire_weapons = "ow.fire.weapons" {
            arc: Degrees, square: f64, musket: Weapon, rifle: Weapon, carbine: Weapon,
            guns: PerGun<Weapon>, canister: PerGun<Weapon>,
        },
        fire_moved = "ow.fire.moved" { rof: u8 },
        fire_to_hit = "ow.fire.to-hit" {
            needs: PerSkill<u8>, short: f64, long: i8, concealed: i8, loose: i8,
        },
        fire_saves = "ow.fire.saves" { infantry: u8, guns: u8 },
        fire_losses = "ow.fire.losses" { cavalry: u8, artillery: u8 },
        fire_pin = "ow.fire.pin" { hits: u8 },

        assault_reach = "ow.assault.reach" { reach: Inches },
        assault_sequence = "ow.assault.sequence" { arc: Degrees },
        assault_defensive_fire = "ow.assault.defensive-fire" { rof: u8, stops: u8, back: Inches },
        assault_strike = "ow.assault.strike" {
            stands: u8, heavy_cavalry: u8, heavy_infantry: i8, weak: i8, cover: i8,
        },
        assault_square = "ow.assault.square" { needs: u8 },
        assault_counter = "ow.assault.counter",
        assault_breakthrough = "ow.assault.breakthrough" { reach: Inches },

        morale_unit = "ow.morale.unit" { share: f64 },
        morale_rout = "ow.morale.rout" { clear: Inches },
        morale_army = "ow.morale.army",
        morale_army_count = "ow.morale.army-count",
        victory_points = "ow.victory.points" { unit: f64, objective: f64, reach: Inches },

        opt_two_companies = "ow.opt.two-companies" { on: bool, stands: u8 },
        opt_patrols = "ow.opt.patrols" { on: bool, first: u8, second: u8, points: u8 },
        opt_patrols_first = "ow.opt.patrols-first" { on: bool },
        opt_patrols_second = "ow.opt.patrols-second" { on: bool },
    }
}

/// The most stands that any house rule may give a unit, and the most dice that it may give a stand.
pub const MOST: u8 = 20;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PerSkill<T> {
    conscript: T,
    trained: T,
    veteran: T,
}

impl<T: Copy> PerSkill<T> {
    pub fn of(&self, skill: Skill) -> T {
        [self.conscript, self.trained, self.veteran][skill as usize]
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PerMotivation {
    reluctant: u8,
    confident: u8,
    fearless: u8,
}

impl PerMotivation {
    pub fn of(&self, motivation: Motivation) -> u8 {
        [self.reluctant, self.confident, self.fearless][motivation as usize]
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PerGun<T> {
    light: T,
    horse: T,
    heavy: T,
}

impl<T: Copy> PerGun<T> {
    pub fn of(&self, gun: Gun) -> T {
        [self.light, self.horse, self.heavy][gun as usize]
    }

    fn each(&mut self) -> [&mut T; 3] {
        [&mut self.light, &mut self.horse, &mut self.heavy]
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub range: Inches,
    pub rof: u8,
}

impl values::fire_weapons {
    pub fn each(&mut self) -> impl Iterator<Item = &mut Weapon> {
        let small_arms = [&mut self.musket, &mut self.rifle, &mut self.carbine];
        small_arms.into_iter().chain(self.guns.each()).chain(self.canister.each())
    }
}

impl Book {
    /// The same rules for larger figures.
    pub fn enlarged(mut self) -> Book {
        let (sizes, zone) = (&mut self.base_sizes, &mut self.command_zone.reach);
        let distances = [
            &mut sizes.medium.width,
            &mut sizes.medium.depth,
            &mut sizes.large.width,
            &mut sizes.large.depth,
            &mut self.attach_light_leash.reach,
            &mut self.attach_join_fight.reach,
            &mut self.attach_skirmish_support.reach,
            &mut self.attach_gun_support.reach,
            &mut self.loose_gaps.foot,
            &mut self.loose_gaps.horse,
            &mut self.square_cavalry_check.short,
            &mut self.square_locked.reach,
            &mut self.form_shapes.square,
            &mut self.deploy_zone.depth,
            &mut self.deploy_zone.ends,
            &mut self.deploy_forward.reach,
            &mut self.deploy_discovery.reach,
            &mut self.deploy_free.apart,
            &mut zone.conscript,
            &mut zone.trained,
            &mut zone.veteran,
            &mut self.command_stands.moves,
            &mut self.move_rates.infantry,
            &mut self.move_rates.cavalry,
            &mut self.move_double.berth,
            &mut self.move_manner.square,
            &mut self.move_manner.berth,
            &mut self.terrain_going.stream,
            &mut self.terrain_going.obstacle,
            &mut self.terrain_sight.woods,
            &mut self.assault_reach.reach,
            &mut self.assault_defensive_fire.back,
            &mut self.assault_breakthrough.reach,
            &mut self.morale_rout.clear,
            &mut self.victory_points.reach,
        ];
        let ranges = self.fire_weapons.each().map(|weapon| &mut weapon.range);
        for distance in distances.into_iter().chain(self.move_rates.guns.each()).chain(ranges) {
            *distance *= self.scale_figures.factor;
        }
        self
    }
}
