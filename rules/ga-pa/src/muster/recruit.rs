//! From head counts to a scenario's keys.

use crate::book::Book;
use crate::kinds::Type;
use crate::recipe::Recipe;
use linstock_core::form::Answers;
use linstock_core::head_count::{Seasoning, Service};
use linstock_core::recruit::{Post, Recruiter, Recruits, SideWords, keys, named};
use serde_json::json;

const GLOSSARY: &[(&str, &str)] = &[
    ("setup.type", "The kind of battle, which sets the zones and who comes on when"),
    ("attacker", "The first side unless it says otherwise"),
    ("invader", "The side that is abroad"),
    ("year", "The year of the battle"),
    ("points", "The agreed size. The dearer army's cost unless it says otherwise"),
    ("weather", "Fair unless it says otherwise"),
    ("deploy", "The players place their own troops"),
    ("beach", "For a landing: inches from the attacker's left to the middle of the beach"),
    ("camp", "For the relief of a siege: the objective that is worth two"),
    ("sally", "For the relief of a siege: this command is the garrison"),
    ("aides", "Its commander-in-chief's aides"),
    ("leadership", "2 unless it says otherwise"),
    ("initiative", "2 unless it says otherwise"),
    ("monarch", "He is the king"),
    ("type", "The kind of troops. `guns` takes its class from `pounds`"),
    ("pounds", "The weight of shot"),
    ("quality", "Trained unless it says otherwise"),
    ("codes", "Its special abilities"),
    ("ranks", "4 unless it says otherwise"),
    ("eastern", "Levy cavalry that use the table of eastern horse"),
    ("men", "The head count"),
    ("squadrons", "In place of what the head count gives"),
    ("guns", "The number of real guns"),
    ("frontage", "Its front in paces, from an army list"),
    ("cc", "Close combat values from an army list, one for each step"),
    ("fp", "Firepower from an army list, one for each step"),
    ("afoot", "Dragoons start dismounted"),
    ("formation", "How it starts"),
];

pub struct Depot(pub Book);

fn kind(recruits: &Recruits, assumed: &mut Vec<String>) -> Type {
    let nation = |stems| recruits.nation.as_deref().and_then(|it| named(it, &[((), stems)])).is_some();
    let mut shock = |kind: Type| {
        assumed.push(format!("Taken as {} by their nation", kind.words()));
        kind
    };
    match recruits.service {
        Service::Grenadiers => Type::Assault,
        Service::Infantry if nation(&["swed"]) => shock(Type::Assault),
        Service::Infantry | Service::MountedInfantry => Type::Line,
        Service::LightInfantry => Type::LightFoot,
        Service::Riflemen => Type::SkirmishFoot,
        Service::LightCavalry => Type::LightHorse,
        Service::Artillery | Service::HorseArtillery => Type::LightGuns,
        _ if nation(&["swed", "english", "brit"]) => shock(Type::ShockHorse),
        _ => Type::Horse,
    }
}

impl Recruiter for Depot {
    fn glossary(&self) -> &'static [(&'static str, &'static str)] {
        GLOSSARY
    }

    fn side(&self, _: &SideWords, _: &Answers, _: &mut Vec<String>) -> Answers {
        Answers::new()
    }

    fn leader(&self, post: &Post) -> Option<Answers> {
        (post.is_army || !post.units.is_empty()).then(Answers::new)
    }

    fn unit(&self, recruits: &Recruits, _: &Answers, assumed: &mut Vec<String>) -> Vec<Answers> {
        let (book, service, recipe) = (&self.0, recruits.service, Recipe::new(kind(recruits, assumed), 0));
        let quality = recruits.quality.and_then(|quality| match quality {
            Seasoning::Militia | Seasoning::Raw => Some("green"),
            Seasoning::Trained | Seasoning::Regular => None,
            Seasoning::Veteran => Some("veteran"),
            Seasoning::Elite | Seasoning::Guards => Some("elite"),
        });
        let codes = [
            ("guards", recruits.quality == Some(Seasoning::Guards) && !service.is_artillery()),
            ("dragoons", service == Service::Dragoons),
            ("mounted", service == Service::MountedInfantry),
            ("horse-guns", service == Service::HorseArtillery),
        ];
        let codes: Vec<&str> = codes.into_iter().filter(|code| code.1).map(|code| code.0).collect();
        let (fewest, most) = recipe.sizes(book).into_inner();
        let (heads, least, most) = match recipe.kind.arm().heads() {
            "squadrons" => ("men", 1, u32::from(most) * u32::from(recipe.squadron(book))),
            // A regiment that is nearer two battalions than one fights as two.
            "men" => {
                ("men", fewest, (u32::from(book.unit_size.men) * 3 / 2).clamp(fewest.into(), most.into()))
            }
            _ => ("guns", fewest, most.into()),
        };
        let pounds = service.is_artillery().then(|| recruits.pounds_or(4.0, assumed));
        let shares: Vec<u32> = recruits.shares(most, assumed).collect();
        if shares.iter().any(|&count| count < least.into()) {
            assumed.push(format!("Such a unit has at least {least} {heads}, so made up to that"));
        }
        let entry = |count: u32| {
            keys([
                ("type", if pounds.is_some() { "guns" } else { recipe.kind.id() }.into()),
                (heads, count.max(least.into()).into()),
                ("pounds", json!(pounds)),
                ("quality", quality.into()),
                ("codes", json!((!codes.is_empty()).then_some(&codes))),
            ])
        };
        shares.into_iter().map(entry).collect()
    }

    fn most_in_a_command(&self) -> usize {
        self.0.pre_generals.most.into()
    }
}
