//! The client's wire types are generated from ours, never retyped.

use linstock_core::action::Intent;
use linstock_core::view::{Inspection, Preview};
use linstock_game::umpire::wire::{Desk, Entering, Reading};
use linstock_game::wire::{Beats, EndReport, GameState};
use linstock_server::wire::*;
use linstock_staff::wire::{Enlisted, Proof};
use std::collections::BTreeMap;
use ts_rs::{Config, TS, TypeVisitor};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/src/wire.ts");
const COMMAND: &str = "UPDATE_WIRE=1 cargo test -p linstock-server --test wire";

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only named types have a path; lists and options are written in place.
        if T::output_path().is_none() {
            return;
        }
        let text = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        match self.by_name.insert(T::ident(&self.config), text.clone()) {
            Some(earlier) => assert_eq!(earlier, text, "two wire types share a name"),
            None => T::visit_dependencies(self),
        }
    }
}

fn typescript() -> String {
    let mut all = Declarations { config: Config::new().with_large_int("number"), by_name: BTreeMap::new() };
    macro_rules! visit {
        ($($root:ty),*) => { $(all.visit::<$root>();)* };
    }
    visit!(CheckRequest, NewGame, ActionRequest, UndoRequest, RewindRequest, Intent);
    visit!(StandingRequest, DelegateRequest, TypedDiceRequest);
    visit!(ApiError, ScenarioCard, Setting, Seating, GameListing, GameState, Beats);
    visit!(RulesetCard, PreBattleRequest, PreBattleReply);
    visit!(RulesRequest, Handbook, OddsRequest, Reckoning, HouseSet);
    visit!(ImportRequest, linstock_oob::OrderOfBattle);
    visit!(
        DocRequest,
        BlankRequest,
        ProofRequest,
        EnlistRequest,
        ConvertRequest,
        DeployRequest,
        GroundRequest
    );
    visit!(Proof, Enlisted);
    visit!(PackRequest, linstock_pack::Pack);
    visit!(NewStudy, StudyCard, StudyResults, ReplayRequest);
    visit!(Preview, Inspection, Hint, Thinking, EndReport);
    visit!(ServerCard, ConsentRequest, LinkRequest, Link, NameRequest, Saying, Call, News);
    visit!(NewUmpired, Muster, Desk, Entering, Reading);
    let body = all.by_name.into_values().collect::<Vec<_>>().join("\n");
    let lines = body.lines().map(|line| format!("{}\n", line.trim_end()));
    format!("// Generated from the Rust types. To regenerate: {COMMAND}\n\n{}", lines.collect::<String>())
}

#[test]
fn the_clients_wire_types_are_current() {
    let fresh = typescript();
    assert!(!fresh.contains("bigint"), "JSON has no bigint");
    if std::env::var_os("UPDATE_WIRE").is_some() {
        std::fs::write(FILE, &fresh).unwrap();
    }
    let committed = std::fs::read_to_string(FILE).unwrap_or_default().replace("\r\n", "\n");
    assert!(committed == fresh, "web/src/wire.ts is stale; run: {COMMAND}");
}
