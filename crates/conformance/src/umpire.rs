//! For playing with no map, to a script: the players answer the ground's questions and roll the dice.

use Say::{Rolled, Told};
use linstock_bout::attempt;
use linstock_core::action::Action;
use linstock_core::contract::{Battle, Status};
use linstock_core::dice::Typed;
use linstock_core::form::Answers;
use linstock_core::log::Log;
use linstock_core::{Halt, Play, Side, UnitId};
use serde_json::Value;

pub fn owing(battle: &dyn Battle) -> Side {
    if battle.status() == Status::Waiting([false, true]) { Side::SECOND } else { Side::FIRST }
}

/// What the players are asked for, and give.
pub enum Say {
    /// How the question begins, and the answer.
    Told(&'static str, Value),
    /// How the roll's purpose begins, and the faces.
    Rolled(&'static str, &'static [u8]),
}

pub struct Umpire(pub Box<dyn Battle>);

impl Umpire {
    pub fn id(&self, name: &str) -> UnitId {
        UnitId(self.0.scenario().units.iter().position(|unit| unit.name == name).expect(name) as u16)
    }

    pub fn strength(&self, name: &str) -> u16 {
        self.0.view(None).units.iter().find(|card| card.name == name).unwrap().strength
    }

    /// Plays on to the next decision, which must take exactly this exchange with the players. As at a club, a
    /// step that halts is run again once they have supplied what it lacked.
    #[track_caller]
    pub fn play(&mut self, mut action: Option<Action>, script: &[Say]) {
        let mut script = script.iter();
        while action.is_some() || self.0.status() == Status::Running {
            let (action, side) = (action.take(), owing(&*self.0));
            let (mut faces, mut answers) = (Vec::new(), Vec::<Answers>::new());
            loop {
                let (mut dice, mut log) = (Typed::new(&*faces), Log::full());
                let mut play = Play::answered(&mut dice, &mut log, &answers);
                let outcome = attempt(&mut self.0, &mut play, |battle, play| match &action {
                    Some(action) => battle.act(side, action, play),
                    None => battle.step(play),
                });
                let Err(halt) = outcome else { break };
                let asked = match &halt {
                    Halt::Question(form) => form.title.clone(),
                    Halt::Dice(wanted) => wanted.purpose.words(Some(self.0.scenario())),
                    Halt::Refused(why) => panic!("refused: {}", why.why.words(Some(self.0.scenario()))),
                };
                match (halt, script.next()) {
                    (Halt::Question(_), Some(Told(start, answer))) if asked.starts_with(start) => {
                        answers.push(serde_json::from_value(answer.clone()).unwrap())
                    }
                    (Halt::Dice(wanted), Some(Rolled(start, dice))) if asked.starts_with(start) => {
                        assert_eq!(usize::from(wanted.count), dice.len(), "{asked}");
                        faces.extend_from_slice(dice);
                    }
                    _ => panic!("the players did not expect: {asked}"),
                }
            }
        }
        assert_eq!(script.len(), 0, "the players had more to say");
    }
}
