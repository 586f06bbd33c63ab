//! A general's own dice. They run to no streaks, so that a few playouts tell a good plan from a lucky one.

use linstock_core::dice::{Dice, Draw, Faces, Lack, Roll, Seeded};

/// Steps of the golden ratio cover a circle as evenly as any can.
const STRIDE: f64 = 0.618_033_988_749_895;

/// Each side's dice are apart from the other's and from nobody's, so a change of plan disturbs as few as it can.
pub struct Even([Hand; 3]);

struct Hand {
    dice: Seeded,
    /// The part of a success that is carried over to the next handful.
    owed: f64,
    /// Where the last single die fell, from 0 to 1.
    last: f64,
}

impl Even {
    pub fn new(seed: u64) -> Even {
        Even([0, 1, 2].map(|stream| {
            let mut dice = Seeded::aside(seed, stream);
            let [owed, last] = [(); 2].map(|()| dice.below(1 << 20) as f64 / f64::from(1 << 20));
            Hand { dice, owed, last }
        }))
    }
}

impl Dice for Even {
    fn roll(&mut self, draw: &Draw, faces: &mut Faces) -> Result<Roll, Lack> {
        let hand = &mut self.0[draw.side.map_or(2, |side| side.index())];
        match draw.chance() {
            Some(chance) => {
                let due = hand.owed + f64::from(draw.count) * chance;
                hand.owed = due.fract();
                let doubles = draw.doubles && draw.count > 1 && hand.dice.below(draw.die.sides()) == 0;
                Ok(Roll { value: due as i32, doubles })
            }
            None if draw.count == 1 && draw.side.is_some() => {
                hand.last = (hand.last + STRIDE).fract();
                faces.push(draw.die.face((hand.last * draw.die.sides() as f64) as usize));
                Ok(draw.read(faces))
            }
            None => hand.dice.roll(draw, faces),
        }
    }
}
