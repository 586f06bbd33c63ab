//! The rulebook's numbers, typed, and its ids.

linstock_core::rulebook! {
    pub struct Book {
        turn = "px.turn",
        march = "px.march" { inches: f64, woods: f64 },
        fire = "px.fire" { range: f64, arc: f64, hit: i8 },
        cover = "px.cover" { woods: i8 },
        point_blank = "px.opt.point-blank" { on: bool, range: f64, by: i8 },
        victory = "px.victory",
    }
}

#[cfg(not(test))]
impl Book {
    fn outside_limits(&self) -> Option<&'static str> {
        let limits = [
            (self.march.woods >= 1.0, "woods that count as 1 or more"),
            (self.fire.arc <= 90.0, "an arc up to 90"),
        ];
        limits.into_iter().find(|(kept, _)| !kept).map(|(_, wanted)| wanted)
    }
}
