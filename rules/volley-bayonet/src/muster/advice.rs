//! The scale that suits a battlefield and a table.

use crate::book::rule;
use crate::scale::{Laws, Scale};
use linstock_core::Problem;
use linstock_core::form::{Answers, answers};
use linstock_core::measure::Size;
use linstock_core::scenario::Draft;
use linstock_core::text::inches;

const MOST_YARDS: f64 = 100_000.0;

pub fn scale(laws: &Laws, draft: &mut Draft) -> Result<(), Problem> {
    let (setup, table) = (&mut draft.setup, draft.scenario.table);
    let field = match setup.get::<Vec<f64>>("field")?.as_deref() {
        None => None,
        Some(&[width, depth]) if [width, depth].iter().all(|yards| (1.0..=MOST_YARDS).contains(yards)) => {
            Some(Size { width, depth })
        }
        Some(_) => {
            let cure = "give [width, depth], each from 1 to 100,000 yards";
            return Err(setup.problem("field", "`field` is not a battlefield's size", cure));
        }
    };
    if draft.is_roster {
        return Ok(());
    }
    let (own, yards) = (laws.scale, laws.figures.yards);
    setup.note(own.rule(), || {
        format!(
            "At {} scale the table covers {:.0} by {:.0} yards",
            own.id(),
            table.width * yards,
            table.depth * yards
        )
    });
    let Some(field) = field else { return Ok(()) };
    let takes = |scale: Scale| {
        let yards = scale.figures(&laws.book).yards;
        format!(
            "at {} scale the field takes {} by {}",
            scale.id(),
            inches(field.width / yards),
            inches(field.depth / yards)
        )
    };
    match Scale::fitting(&laws.book, field, table) {
        Some(best) if best == own => {
            setup.note(rule::scale_choice, || format!("This is the closest scale that fits: {}", takes(own)));
        }
        Some(best) => {
            let text = format!(
                "The closest scale that fits this table is {}: {}; {}.",
                best.id(),
                takes(best),
                takes(own)
            );
            setup.counsel(rule::scale_choice, text, answers([("scale", best.id().into())]));
        }
        None => {
            let text = format!("No scale fits this table: even {}.", takes(Scale::Regiment));
            setup.counsel(rule::scale_choice, text, Answers::new());
        }
    }
    Ok(())
}
