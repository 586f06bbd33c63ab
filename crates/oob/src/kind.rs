//! Words for a unit's type, quality, nation and arms.

use crate::words::{NATIONS, Words, words};
use linstock_core::head_count::{Seasoning, Service};

static LIGHT: Words = Words::new("light lights lt lgt legere leger legers leichte li");
static HEAVY: Words = Words::new("heavy hvy schwere lourde");
static FOOT: Words = Words::new(
    "infantry inf infy infanterie infanteri infanteria foot line ligne fusiliers fusileers musketeers highlanders \
     zouaves marines i",
);
static SKIRMISHERS: Words =
    Words::new("skirmishers skirmisher voltigeurs tirailleurs chasseur chasseurs cacadores grenz");
static RIFLEMEN: Words =
    Words::new("rifle rifles riflemen jager jagers jaeger jaegers sharpshooters schutzen");
static GRENADIERS: Words = Words::new("grenadier grenadiers gren grenadiere");
static HORSE: Words = Words::new(
    "cavalry cav cavy cavalerie kavallerie kavalleri caballeria horse cheval mounted mtd reitende reiter",
);
static LIGHT_HORSE: Words =
    Words::new("hussar hussars hussards husaren lancers lanciers uhlans cossacks chevau lc");
static HEAVY_HORSE: Words = Words::new("cuirassier cuirassiers kurassiere carabiniers gendarmes hc");
static DRAGOONS: Words = Words::new("dragoon dragoons dragons dragoner drag");
static GUNS: Words = Words::new(
    "artillery art arty artillerie artilleri artilleria battery bty batterie gun guns cannon pdr pdrs pounder \
     pounders howitzer howitzers rha",
);
static FILLERS: Words = Words::new("a and troops unit regiment battalion medium field quality class");
pub static SMALL_ARMS: Words = Words::new(
    "musket muskets smoothbore smoothbores rifled carbine carbines breechloaders repeaters enfield enfields \
     springfield springfields spencer spencers sharps shotguns pike pikes flintlocks",
);

/// The type that some words name, whatever else they say.
pub fn service(words: &[String]) -> Option<Service> {
    let has = |list: &Words| list.any(words);
    let is = |one: &str| words.iter().any(|word| word == one);
    let on_horse = has(&HORSE) || has(&DRAGOONS);
    Some(match () {
        () if has(&GUNS) && (has(&HORSE) || is("rha")) => Service::HorseArtillery,
        () if has(&GUNS) => Service::Artillery,
        () if (is("mounted") || is("mtd")) && (has(&FOOT) || has(&RIFLEMEN)) => Service::MountedInfantry,
        () if has(&LIGHT_HORSE) || (on_horse && (has(&LIGHT) || has(&SKIRMISHERS))) => Service::LightCavalry,
        () if has(&HEAVY_HORSE) || (on_horse && (has(&HEAVY) || has(&GRENADIERS))) => Service::HeavyCavalry,
        () if has(&DRAGOONS) => Service::Dragoons,
        () if on_horse => Service::Cavalry,
        () if has(&GRENADIERS) => Service::Grenadiers,
        () if has(&RIFLEMEN) => Service::Riflemen,
        () if has(&LIGHT) || has(&SKIRMISHERS) => Service::LightInfantry,
        // A lone "I" is a type, but in a name it is a numeral.
        () if words.iter().any(|word| FOOT.has(word) && (word != "i" || words.len() == 1)) => {
            Service::Infantry
        }
        () => return None,
    })
}

pub fn quality(word: &str) -> Option<Seasoning> {
    Some(match word {
        "militia" | "mil" | "levy" | "levies" | "landwehr" | "milice" | "miliz" => Seasoning::Militia,
        "raw" | "green" | "recruit" | "recruits" | "conscript" | "conscripts" | "untrained" | "untried"
        | "poor" | "inexperienced" => Seasoning::Raw,
        "trained" | "drilled" => Seasoning::Trained,
        "regular" | "regulars" | "reg" | "average" | "avg" | "regulier" => Seasoning::Regular,
        "veteran" | "veterans" | "vet" | "vets" | "seasoned" | "experienced" | "veteranen" => {
            Seasoning::Veteran
        }
        "elite" | "crack" => Seasoning::Elite,
        "guard" | "guards" | "garde" => Seasoning::Guards,
        _ => return None,
    })
}

/// Whether a word says something about a unit's kind.
pub fn is_known(word: &str) -> bool {
    let lists =
        [&LIGHT, &HEAVY, &FOOT, &SKIRMISHERS, &RIFLEMEN, &GRENADIERS, &HORSE, &LIGHT_HORSE, &HEAVY_HORSE];
    lists.into_iter().chain([&DRAGOONS, &GUNS, &FILLERS, &SMALL_ARMS, &NATIONS]).any(|list| list.has(word))
        || quality(word).is_some()
}

/// Text that says nothing but a unit's kind: "veteran light infantry", "Loyalist".
pub fn is_description(text: &str) -> bool {
    let words = words(text);
    words.iter().all(|word| is_known(word)) && words.iter().any(|word| !FILLERS.has(word) && word != "i")
}
