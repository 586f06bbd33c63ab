//! The chain of command: who has a rank at this scale, whom he leads, and who tires together.

use super::units::Battalions;
use super::{Mustered, ratings};
use crate::army::{Brigade, Leader, Profile};
use crate::book::rule;
use crate::charts::Rating;
use crate::roster::{Stand, Whereabouts};
use crate::scale::{Laws, Scale};
use crate::troops::{Arm, Formation, Level, Nation, Quality, Rank, Troops};
use linstock_core::scenario::{Part, Scenario, UnitDraft};
use linstock_core::text::Arg;
use linstock_core::{CommandId, Point, Problem, Side, UnitId};

/// A command as the scenario gives it.
pub struct Post {
    pub nation: Nation,
    pub exhausts_as_one: bool,
    pub holder: Option<Holder>,
}

pub struct Holder {
    draft: UnitDraft,
    level: Option<Level>,
    rank: Option<Rank>,
    quality: Quality,
}

impl Post {
    pub fn appoint(&mut self, mut draft: UnitDraft) -> Result<(), Problem> {
        let entry = &mut draft.entry;
        let (level, rank) = (entry.get("level")?, entry.get("rank")?);
        let quality = entry.get("quality")?.unwrap_or(Quality::Average);
        if level.is_none() && rank.is_none() {
            return Err(entry.missing("level"));
        }
        entry.finish()?;
        self.holder = Some(Holder { draft, level, rank, quality });
        Ok(())
    }
}

struct Staff<'a> {
    laws: &'a Laws,
    scenario: &'a Scenario,
    posts: &'a [Post],
    /// Each command's commander, if the scale gives it one. A side's leader may rank higher than this.
    ratings: Vec<Option<Rating>>,
}

/// A legion's foot or its horse, which has a DC of its own at division scale.
#[derive(Clone, Copy, PartialEq)]
pub struct Element {
    legion: CommandId,
    horse: bool,
}

impl Element {
    fn name(self, scenario: &Scenario) -> String {
        let arm = if self.horse { "horse" } else { "foot" };
        format!("{} {arm}", scenario.commands[self.legion.index()].name)
    }
}

/// Adds the commanders to the pieces, each side's after its troops, and forms the brigades.
pub fn organise(
    laws: &Laws,
    scenario: &Scenario,
    posts: &[Post],
    battalions: &Battalions,
    mut pieces: Vec<Mustered>,
) -> (Vec<Mustered>, Vec<Brigade>) {
    let mut staff = Staff { laws, scenario, posts, ratings: Vec::new() };
    for command in (0..posts.len() as u16).map(CommandId) {
        let rating = staff.rate(command, &pieces);
        staff.ratings.push(rating);
    }
    for (command, post) in (0..).map(CommandId).zip(posts) {
        let Some(holder) = &post.holder else { continue };
        if let Some(Rating { rank, on_stand: false, .. }) = staff.standing(command) {
            pieces.push(commander(&holder.draft, rank, holder.quality));
        }
    }
    let seconds = staff.officer_legions(&pieces);
    pieces.extend(seconds);
    let shift = pieces
        .iter()
        .filter(|piece| piece.unit.part == Part::Leader && piece.unit.side == Side::FIRST)
        .count() as u16;
    pieces.sort_by_key(|piece| piece.unit.side);
    for piece in pieces.iter_mut().filter(|piece| piece.unit.side == Side::SECOND) {
        piece.profile.family = piece.profile.family.start + shift..piece.profile.family.end + shift;
    }
    for index in 0..pieces.len() {
        let Mustered { unit, element, .. } = &pieces[index];
        let leads = stands(&pieces, |piece| match element {
            Some(_) => staff.element(piece) == *element,
            None => staff.is_under(piece, unit.command),
        });
        if let Some(leader) = &mut pieces[index].profile.leader {
            leader.leads = leads;
        }
    }
    staff.post_unit_commanders(battalions, &mut pieces);
    let brigades = staff.brigade(battalions, &mut pieces);
    (pieces, brigades)
}

fn commander(draft: &UnitDraft, rank: Rank, quality: Quality) -> Mustered {
    let whereabouts = if draft.arrives.is_some() { Whereabouts::Awaited } else { Whereabouts::Present };
    let start = Stand { whereabouts, ..Stand::new(0, Formation::Line) };
    let leader = Some(Leader { rank, quality, leads: Vec::new() });
    let profile = Profile { leader, ..Profile::new(Troops::new(draft.side, Arm::Commander, 0, 0), start) };
    Mustered::new(draft, Part::Leader, profile)
}

/// The troops, spare ids included, that pass a test.
fn stands(pieces: &[Mustered], test: impl Fn(&Mustered) -> bool) -> Vec<UnitId> {
    let troops = UnitId::all(pieces.len()).zip(pieces).filter(|(_, piece)| piece.unit.part != Part::Leader);
    troops.filter(|(_, piece)| test(piece)).map(|(id, _)| id).collect()
}

fn plain(rank: Rank) -> Rating {
    Rating { rank, on_stand: false, least: 0, alone: false }
}

fn is_linear_foot(piece: &Mustered) -> bool {
    piece.unit.part == Part::Troops && piece.profile.troops_in(&piece.profile.start).arm == Arm::Infantry
}

impl Staff<'_> {
    fn is_under(&self, piece: &Mustered, command: CommandId) -> bool {
        self.scenario.chain(piece.unit.command).any(|above| above == command)
    }

    fn rank(&self, command: CommandId) -> Option<Rank> {
        self.ratings.get(command.index()).copied().flatten().map(|rating| rating.rank)
    }

    /// Superiors are rated before those under them.
    fn rate(&self, command: CommandId, pieces: &[Mustered]) -> Option<Rating> {
        let (post, commands) = (&self.posts[command.index()], &self.scenario.commands);
        let holder = post.holder.as_ref()?;
        let by_chart = || {
            let level = holder.level?;
            let own = pieces
                .iter()
                .filter(|piece| piece.unit.part == Part::Troops && self.is_under(piece, command));
            let size = match level {
                Level::Wing => commands.iter().filter(|other| other.under == Some(command)).count(),
                Level::Brigade if post.nation == Nation::French => {
                    commands.iter().filter(|other| other.under == Some(command)).count()
                }
                Level::Brigade | Level::LightBrigade | Level::Battalion | Level::EliteBattalion => own
                    .filter(|piece| is_linear_foot(piece) || piece.profile.troops.arm == Arm::MountedInfantry)
                    .count(),
                _ => own.count(),
            };
            let alone = self.scenario.chain(command).all(|above| self.rank(above) != Some(Rank::DC));
            ratings::commander(self.laws, level, post.nation, size, alone)
        };
        let rating = holder.rank.map(plain).or_else(by_chart);
        let entry = &holder.draft.entry;
        entry.note(self.laws.scale.posts(&self.laws.book).1, || {
            let scale = self.laws.scale.id();
            match rating {
                Some(rating) if holder.rank.is_some() => format!("{}, set by hand", rating.rank.id()),
                Some(Rating { on_stand: true, .. }) => {
                    format!("At {scale} scale he is a UC who shares a stand")
                }
                Some(rating) => format!("At {scale} scale the chart makes him {}", rating.rank.id()),
                None => format!("At {scale} scale such a command has no commander's stand"),
            }
        });
        if self.is_raised(command, rating) {
            entry.note(rule::cmd_senior, || "A side's leader is at least a CC".to_owned());
        }
        rating
    }

    fn is_raised(&self, command: CommandId, rating: Option<Rating>) -> bool {
        let commands = &self.scenario.commands;
        let side = commands[command.index()].side;
        commands.iter().position(|other| other.side == side) == Some(command.index())
            && rating.is_none_or(|rating| rating.rank < Rank::CC)
    }

    /// How a leader takes the field. One who is raised to CC still leads what he did, and it tires as it would have.
    fn standing(&self, command: CommandId) -> Option<Rating> {
        let rating = self.ratings[command.index()];
        if self.is_raised(command, rating) { Some(plain(Rank::CC)) } else { rating }
    }

    /// The part of a legion that a stand is in, unless the scenario has given it a DC already.
    fn element(&self, piece: &Mustered) -> Option<Element> {
        let is_legion = |command: &CommandId| {
            let holder = self.posts[command.index()].holder.as_ref();
            holder.is_some_and(|holder| holder.level == Some(Level::Legion))
                && self.rank(*command) == Some(Rank::CC)
        };
        let mut chain = self.scenario.chain(piece.unit.command);
        let legion = chain.find(|command| is_legion(command) || self.rank(*command) == Some(Rank::DC));
        let horse = matches!(piece.profile.troops.arm, Arm::Cavalry | Arm::LightHorse);
        let legion = legion.filter(|command| self.laws.scale == Scale::Division && is_legion(command))?;
        Some(Element { legion, horse })
    }

    /// The DCs of each legion. That of the foot starts on its commander's left, and that of the horse on his right.
    fn officer_legions(&self, pieces: &[Mustered]) -> Vec<Mustered> {
        let mut officers: Vec<Mustered> = Vec::new();
        for piece in pieces.iter().filter(|piece| piece.unit.part == Part::Troops) {
            let unled = |element: &Element| officers.iter().all(|it| it.element != Some(*element));
            let Some(element) = self.element(piece).filter(unled) else { continue };
            let Some(holder) = &self.posts[element.legion.index()].holder else { continue };
            let (pose, width) = (holder.draft.pose, self.laws.book.move_loose.commander.width);
            let aside = Point::new(if element.horse { width } else { -width }, 0.0);
            let mut officer = commander(&holder.draft, Rank::DC, Quality::Average);
            officer.unit.name = format!("Commander of {}", element.name(self.scenario));
            officer.unit.pose = pose.moved_to(pose.at() + aside.turned(pose.facing()));
            holder.draft.entry.note(rule::cmd_chart_division, || {
                format!("A DC starts beside him, for {}", element.name(self.scenario))
            });
            officers.push(Mustered { element: Some(element), ..officer });
        }
        officers
    }

    /// Gives a UC who shares a stand to each battalion that is due one.
    fn post_unit_commanders(&self, battalions: &Battalions, pieces: &mut [Mustered]) {
        for (index, battalion) in (0..).zip(&battalions.0) {
            let post = &self.posts[battalion.command.index()];
            let level = post.holder.as_ref().and_then(|holder| holder.level);
            let named =
                post.holder.is_some() && self.standing(battalion.command).is_some_and(|it| it.on_stand);
            let has_own = !named && matches!(level, Some(Level::Battalion | Level::EliteBattalion));
            let leads = match named {
                true => stands(pieces, |piece| self.is_under(piece, battalion.command)),
                false => stands(pieces, |piece| piece.profile.battalion == index),
            };
            let linear: Vec<usize> =
                leads.iter().map(|unit| unit.index()).filter(|&nth| is_linear_foot(&pieces[nth])).collect();
            let Some(&first) = linear.first() else { continue };
            let militia = pieces[first].profile.militia;
            let size = if battalion.well_led && !militia { usize::MAX } else { linear.len() };
            let rating = ratings::commander(self.laws, Level::Battalion, battalion.nation, size, false);
            if named
                || (rating.is_some_and(|rating| rating.on_stand)
                    && !has_own
                    && (battalion.well_led || !militia))
            {
                pieces[first].profile.leader =
                    Some(Leader { rank: Rank::UC, quality: Quality::Average, leads });
            }
        }
    }

    /// Whose name a stand tires under, if anybody's.
    fn tires_with(&self, piece: &Mustered, battalions: &Battalions, apart: &[u16]) -> Option<Arg> {
        let chain = || self.scenario.chain(piece.unit.command);
        let ranked = |rank| chain().find(|&command| self.rank(command) == Some(rank));
        let command = match self.laws.scale {
            Scale::Division => {
                let weak = chain().find(|command| self.posts[command.index()].exhausts_as_one);
                weak.or(ranked(Rank::UC)).or(ranked(Rank::DC).filter(|_| self.element(piece).is_none()))
            }
            _ => ranked(Rank::DC).or(ranked(Rank::UC)),
        };
        let battalion = apart
            .contains(&piece.profile.battalion)
            .then(|| &battalions.0[usize::from(piece.profile.battalion)]);
        let element = self.element(piece).map(|element| element.name(self.scenario).into());
        command.map(Arg::from).or(element).or(battalion.map(|battalion| battalion.name.clone().into()))
    }

    fn brigade(&self, battalions: &Battalions, pieces: &mut [Mustered]) -> Vec<Brigade> {
        // At division scale a battalion tires by itself, even if the scenario names no commander for it.
        let counts = |piece: &&Mustered| match self.laws.scale {
            Scale::Division => piece.unit.part == Part::Troops && !piece.profile.troops.is_gun(),
            _ => piece.profile.leader.is_some(),
        };
        let apart: Vec<u16> = pieces.iter().filter(counts).map(|piece| piece.profile.battalion).collect();
        let mut brigades: Vec<Brigade> = Vec::new();
        for unit in stands(pieces, |_| true) {
            let piece = &mut pieces[unit.index()];
            let Some(name) = self.tires_with(piece, battalions, &apart) else { continue };
            let side = piece.unit.side;
            let index = brigades
                .iter()
                .position(|brigade| brigade.name == name && brigade.side == side)
                .unwrap_or_else(|| {
                    brigades.push(Brigade { name, side, stands: Vec::new(), strength: 0, limit: 0 });
                    brigades.len() - 1
                });
            brigades[index].stands.push(unit);
            piece.profile.brigade = Some(index);
        }
        let level = &self.laws.book.exhaust_level;
        for brigade in &mut brigades {
            let strength = |test: &dyn Fn(&Profile) -> bool| -> u32 {
                let profiles = brigade.stands.iter().map(|unit| &pieces[unit.index()].profile);
                profiles
                    .filter(|profile| test(profile))
                    .map(|profile| u32::from(profile.start.strength))
                    .sum()
            };
            let all = strength(&|_| true);
            let percent = match () {
                _ if 2 * strength(&|profile| profile.militia) > all => level.militia,
                _ if 2 * strength(&|profile| profile.troops.morale >= level.elite_morale) > all => {
                    level.elite
                }
                _ => level.usual,
            };
            brigade.strength = all as u16;
            brigade.limit = (all * u32::from(percent)).div_ceil(100).clamp(1, u16::MAX.into()) as u16;
        }
        brigades
    }
}
