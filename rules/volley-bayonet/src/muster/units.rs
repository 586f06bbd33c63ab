//! Turns one unit of a scenario into its stands.

use super::Mustered;
use super::ratings::{self, Background};
use crate::army::Profile;
use crate::book::rule;
use crate::roster::{Stand, Whereabouts};
use crate::scale::{Laws, Scale};
use crate::troops::{Arm, Disorder, Formation, Grade, GunClass, Nation, Piece, Troops};
use linstock_core::entry::Entry;
use linstock_core::scenario::{Part, UnitDraft};
use linstock_core::{CommandId, Point, Problem};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    Infantry,
    Skirmishers,
    Sharpshooters,
    Warriors,
    Cavalry,
    LightHorse,
    MountedInfantry,
    Artillery,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Speed {
    Fast,
    Slow,
}

#[derive(Default)]
pub struct Battalions(pub Vec<Battalion>);

pub struct Battalion {
    pub name: String,
    pub command: CommandId,
    pub nation: Nation,
    pub well_led: bool,
}

impl Battalions {
    /// Units join a battalion only if they name it.
    fn enrol(&mut self, draft: &mut UnitDraft, nation: Nation) -> Result<u16, Problem> {
        let (named, well_led) = (draft.entry.get::<String>("battalion")?, draft.entry.flag("well-led")?);
        let joined =
            self.0.iter().position(|it| Some(&it.name) == named.as_ref() && it.command == draft.command);
        let index = joined.unwrap_or_else(|| {
            self.0.push(Battalion {
                name: named.unwrap_or(draft.name.clone()),
                command: draft.command,
                nation,
                well_led,
            });
            self.0.len() - 1
        });
        self.0[index].well_led |= well_led;
        Ok(index as u16)
    }
}

pub fn raise(
    laws: &Laws,
    year: u16,
    nation: Nation,
    draft: &mut UnitDraft,
    battalions: &mut Battalions,
    pieces: &mut Vec<Mustered>,
) -> Result<(), Problem> {
    let entry = &mut draft.entry;
    let kind: Kind = entry.need("type")?;
    let background = Background {
        year,
        nation: entry.get("nation")?.unwrap_or(nation),
        grade: entry.get("grade")?.unwrap_or(Grade::Regular),
        well_drilled: entry.flag("well-drilled")?,
        converged: entry.flag("converged")?,
    };
    let mut profile = profile(laws, kind, &background, draft)?;
    profile.battalion = battalions.enrol(draft, background.nation)?;
    let entry = &mut draft.entry;
    // Troops who can form a line on foot are counted as the stands that they would make.
    let forms_line = profile.can_skirmish || (kind == Kind::MountedInfantry && !profile.troops.rifles);
    let counted_as = if forms_line { Arm::Infantry } else { profile.troops.arm };
    let mut limits = background.limits(laws, counted_as, profile.troops.fast);
    if profile.start.formation != Formation::Line && profile.can_skirmish {
        limits[0] = 1;
    }
    let strengths = strengths(laws, kind, limits, entry)?;
    explain(laws, &background, &profile, entry);
    let with_guns = dedicated_guns(laws, kind, strengths.len(), entry)?;
    let battalion_guns = battalion_guns(laws, kind, background.nation, entry)?;
    let gap = entry.within("gap", 0.0..=100.0)?.unwrap_or(0.0);
    if profile.start.mounted
        && profile.start.formation == Formation::Sabot
        && strengths.iter().any(|&strength| strength > 1)
    {
        return Err(entry.problem(
            "sabot",
            "only cavalry of 1 SP can skirmish (vb.stand.limits)",
            "give `strength = [1, 1]`",
        ));
    }
    entry.finish()?;

    let first = pieces.len();
    for (nth, &strength) in strengths.iter().enumerate() {
        let start = Stand { strength, dedicated_guns: nth < with_guns, ..profile.start };
        let troops = Troops { strength, began_with: strength, ..profile.troops };
        family(draft, Profile { troops, start, ..profile.clone() }, pieces);
    }
    letter(&mut pieces[first..]);
    if let Some(strength) = battalion_guns {
        let troops = Troops::new(
            draft.side,
            Arm::Guns(GunClass::Light, Piece::Gun),
            strength,
            laws.book.stand_ratings.morale.of(Grade::Regular),
        );
        let start = Stand { whereabouts: profile.start.whereabouts, ..Stand::new(strength, Formation::Line) };
        let guns = UnitDraft { name: format!("{} guns", draft.name), ..draft.clone() };
        family(&guns, Profile { troops, start, can_skirmish: false, militia: false, ..profile }, pieces);
    }
    line_up(laws, draft, gap, &mut pieces[first..]);
    Ok(())
}

/// What the unit's stands have in common.
fn profile(
    laws: &Laws,
    kind: Kind,
    background: &Background,
    draft: &mut UnitDraft,
) -> Result<Profile, Problem> {
    let (book, entry, grade) = (&laws.book, &mut draft.entry, background.grade);
    let horsed = matches!(kind, Kind::Cavalry | Kind::LightHorse | Kind::MountedInfantry);
    // A key is read only for troops that it applies to, so that anywhere else it is an error.
    let mut flag = |key: &str, applies: bool| if applies { entry.flag(key) } else { Ok(false) };
    let dismounted = flag("dismounted", horsed)?;
    let rifles = flag("rifles", !matches!(kind, Kind::Cavalry | Kind::Artillery | Kind::Sharpshooters))?
        || kind == Kind::Sharpshooters
        || (grade == Grade::Riflemen && matches!(kind, Kind::LightHorse | Kind::MountedInfantry));
    let can_skirmish = kind == Kind::Warriors || flag("can-skirmish", !horsed && kind != Kind::Artillery)?;
    let (shock, medium, poorly_trained) =
        (flag("shock", true)?, flag("medium", kind == Kind::Cavalry)?, flag("poorly-trained", true)?);
    let skirmishing = match kind {
        Kind::Infantry | Kind::Artillery => false,
        Kind::Cavalry | Kind::LightHorse => dismounted,
        Kind::MountedInfantry => dismounted && rifles,
        _ => true,
    };
    let marching = flag(if kind == Kind::Artillery { "limbered" } else { "column" }, !skirmishing)?;
    let mounted = horsed && !dismounted;
    let stationary = flag("stationary", !skirmishing && !mounted && !marching)?;
    let sabot = if skirmishing || (mounted && !marching) {
        entry.get("sabot")?.unwrap_or(skirmishing)
    } else {
        false
    };
    let formation = match () {
        _ if sabot => Formation::Sabot,
        _ if skirmishing => Formation::Bare,
        _ if marching => Formation::Column,
        _ => Formation::Line,
    };
    let arm = match kind {
        Kind::Infantry => Arm::Infantry,
        Kind::Cavalry if mounted => Arm::Cavalry,
        Kind::LightHorse => Arm::LightHorse,
        Kind::MountedInfantry => Arm::MountedInfantry,
        Kind::Artillery => gun(laws, entry)?,
        _ => Arm::Skirmishers,
    };
    let speed = entry.get::<Speed>("speed")?.map(|speed| speed == Speed::Fast);
    let morale = entry.within("morale", 1..=9)?.unwrap_or(book.stand_ratings.morale.of(grade));
    let regular_foot = background.nation == Nation::British
        && !grade.is_militia()
        && !matches!(kind, Kind::Artillery | Kind::Cavalry | Kind::LightHorse | Kind::Warriors);
    let troops = Troops {
        formation: if arm == Arm::Skirmishers { Formation::Sabot } else { Formation::Line },
        fast: speed.unwrap_or(background.is_fast(false)),
        elites: entry.get("elites")?.unwrap_or(matches!(grade, Grade::Guards | Grade::Grenadiers)),
        bayonets: regular_foot && book.opt_british_bayonet.on,
        native: kind == Kind::Warriors,
        rifles,
        shock,
        medium,
        ..Troops::new(draft.side, arm, 1, morale)
    };
    let start = Stand {
        whereabouts: if draft.arrives.is_some() { Whereabouts::Awaited } else { Whereabouts::Present },
        disorder: if grade.is_militia() { Disorder::Red } else { Disorder::None },
        mounted,
        stationary,
        ..Stand::new(1, formation)
    };
    Ok(Profile {
        fast_skirmishing: speed.unwrap_or(background.is_fast(true)),
        speed_rule: background.speed_rule(),
        militia: grade.is_militia(),
        poorly_trained,
        can_skirmish,
        unhorsed: kind == Kind::Cavalry && dismounted,
        ..Profile::new(troops, start)
    })
}

fn gun(laws: &Laws, entry: &mut Entry) -> Result<Arm, Problem> {
    let pounds = entry.within("pounds", 0.5..=200.0)?.ok_or_else(|| entry.missing("pounds"))?;
    let class = ratings::gun_class(&laws.book, pounds, entry.flag("galloper")?, entry.flag("iron")?);
    Ok(Arm::Guns(
        class.map_err(|problem| problem.at(entry.place_of("galloper")))?,
        entry.get("piece")?.unwrap_or(Piece::Gun),
    ))
}

fn strengths(laws: &Laws, kind: Kind, [least, most]: [u8; 2], entry: &mut Entry) -> Result<Vec<u8>, Problem> {
    let (key, per_point) =
        if kind == Kind::Artillery { ("guns", laws.figures.guns) } else { ("men", laws.figures.men) };
    let count = entry.within(key, 1u32..=1_000_000)?.map(f64::from);
    let points = count.map(|count| ratings::strength(count, per_point));
    if let Some((count, points)) = count.zip(points) {
        entry.note(laws.scale.rule(), || {
            format!("At {} scale, {key} to the strength point: {per_point}", laws.scale.id())
        });
        entry.note(rule::stand_from_men, || {
            format!("{count} {key} ÷ {per_point} = {:.2}, which makes {points} SP", count / per_point)
        });
    }
    let (stands, how) = match (entry.get::<Vec<u8>>("strength")?, points) {
        (Some(stands), _) if !stands.is_empty() && stands.iter().all(|it| (least..=most).contains(it)) => {
            (stands, "set by hand")
        }
        (Some(stands), _) => {
            return Err(entry.problem(
                "strength",
                format!(
                    "stands of {stands:?} SP are not allowed at {} scale (vb.stand.limits)",
                    laws.scale.id()
                ),
                format!("give each stand {least} to {most}"),
            ));
        }
        (None, Some(points)) => (
            ratings::stands(points, [least, most]).map_err(|problem| problem.at(entry.place_of(key)))?,
            "fielded",
        ),
        (None, None) => return Err(entry.missing(key)),
    };
    entry.note(rule::stand_limits, || {
        let each: Vec<String> = stands.iter().map(u8::to_string).collect();
        let limits = if least == most { most.to_string() } else { format!("{least} to {most}") };
        format!("Such a stand has {limits} SP. Its strength is {how} as {}", each.join(" + "))
    });
    let points: f64 = stands.iter().copied().map(f64::from).sum();
    entry.tally(key, count.unwrap_or((points * per_point).ceil()));
    entry.tally("stands", stands.len() as u32);
    entry.tally("strength points", points);
    Ok(stands)
}

fn explain(laws: &Laws, background: &Background, profile: &Profile, entry: &Entry) {
    let (troops, usual) = (&profile.troops, laws.book.stand_ratings.morale.of(background.grade));
    let by = |by_rule: bool, what| if by_rule { what } else { "set by hand" };
    entry.note(rule::stand_ratings, || {
        format!("Morale {}, {}", troops.morale, by(troops.morale == usual, "by its grade"))
    });
    match troops.arm {
        Arm::Guns(class, _) => entry.note(rule::art_class, || format!("They are {} guns", class.words())),
        Arm::Infantry => entry.note(profile.speed_rule, || {
            let why = by(troops.fast == background.is_fast(false), "by its nation, grade and year");
            format!("{} infantry, {why}", if troops.fast { "Fast" } else { "Slow" })
        }),
        _ => {}
    }
}

/// How many of the stands have dedicated guns.
fn dedicated_guns(laws: &Laws, kind: Kind, stands: usize, entry: &mut Entry) -> Result<usize, Problem> {
    const KEY: &str = "dedicated-guns";
    let Some(guns) = entry.get::<u8>(KEY)? else { return Ok(0) };
    let each = match laws.scale {
        Scale::Regiment if kind == Kind::Infantry => laws.book.art_dedicated.regiment,
        Scale::Battalion if kind == Kind::Infantry => laws.book.art_dedicated.battalion,
        _ => {
            let fault = "only infantry at regiment or battalion scale has dedicated guns (vb.art.dedicated)";
            return Err(entry.problem(KEY, fault, "use `battalion-guns = true`, or an artillery unit"));
        }
    };
    match usize::from(guns / each.max(1)) {
        0 if guns > 0 => Err(entry.problem(
            KEY,
            "too few guns for one stand (vb.art.dedicated)",
            format!("give {each} for each stand"),
        )),
        served => Ok(served.min(stands)),
    }
}

/// The strength of the battalion's own gun stand, if it has one.
fn battalion_guns(laws: &Laws, kind: Kind, nation: Nation, entry: &mut Entry) -> Result<Option<u8>, Problem> {
    const KEY: &str = "battalion-guns";
    let allowed =
        laws.scale.is_close() && kind == Kind::Infantry && matches!(nation, Nation::French | Nation::Hessian);
    match entry.flag(KEY)? {
        true if !allowed => Err(entry.problem(
            KEY,
            "only French and Hessian infantry at wing or division scale has battalion guns (vb.art.battalion-guns)",
            "use `dedicated-guns`, or an artillery unit",
        )),
        wanted => Ok(wanted.then_some(laws.book.art_battalion_guns.strength.get())),
    }
}

/// A stand, with an id for each SP if it can split. One that starts as skirmishers is split already.
fn family(draft: &UnitDraft, profile: Profile, pieces: &mut Vec<Mustered>) {
    let Profile { troops, start, .. } = profile;
    let dismounts_loose =
        troops.arm == Arm::LightHorse || (troops.arm == Arm::MountedInfantry && troops.rifles);
    let ids = if profile.can_skirmish || dismounts_loose { troops.strength } else { 1 };
    let split = !start.mounted && matches!(start.formation, Formation::Sabot | Formation::Bare);
    let family = pieces.len() as u16..pieces.len() as u16 + u16::from(ids);
    for nth in 0..ids {
        let (part, start) = match nth {
            _ if split => (Part::Troops, Stand { strength: 1, ..start }),
            0 => (Part::Troops, start),
            _ => (Part::Spare, Stand { strength: 0, whereabouts: Whereabouts::Spare, ..start }),
        };
        let profile = Profile { start, family: family.clone(), ..profile.clone() };
        pieces.push(Mustered::new(draft, part, profile));
    }
}

/// Tells a unit's stands apart: A, B and so on, then the ids kept spare.
fn letter(pieces: &mut [Mustered]) {
    let single = pieces.iter().filter(|piece| piece.unit.part == Part::Troops).count() == 1;
    let mut order: Vec<&mut Mustered> = pieces.iter_mut().collect();
    order.sort_by_key(|piece| piece.unit.part == Part::Spare);
    for (nth, piece) in order.into_iter().enumerate().skip(usize::from(single)) {
        let letter = ('A'..='Z').nth(nth).map_or((nth + 1).to_string(), String::from);
        piece.unit.name = format!("{} {letter}", piece.unit.name);
    }
}

/// Sets the stands side by side, from their own left, with their fronts level.
fn line_up(laws: &Laws, draft: &UnitDraft, gap: f64, pieces: &mut [Mustered]) {
    let size = |piece: &Mustered| piece.profile.troops_in(&piece.profile.start).shape(&laws.book).stand;
    let mut standing: Vec<&mut Mustered> =
        pieces.iter_mut().filter(|piece| piece.unit.part == Part::Troops).collect();
    let front = standing.first().map_or(0.0, |piece| size(piece).depth / 2.0);
    let mut left = -(standing.iter().map(|piece| size(piece).width + gap).sum::<f64>() - gap) / 2.0;
    for piece in &mut standing {
        let size = size(piece);
        let offset = Point::new(left + size.width / 2.0, front - size.depth / 2.0);
        piece.unit.pose = draft.pose.moved_to(draft.pose.at() + offset.turned(draft.pose.facing()));
        left += size.width + gap;
    }
}
