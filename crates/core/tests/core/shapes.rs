use linstock_core::measure::{Layout, Shape, Size};

const STAND: Size = Size { width: 2.0, depth: 1.0 };

fn drawn(stands: u16, layout: Layout) -> ([f64; 2], Vec<[f64; 2]>) {
    let shape = Shape { stand: STAND, stands, layout };
    ([shape.outline().width, shape.outline().depth], shape.places().map(|(at, _)| at.into()).collect())
}

#[test]
fn a_short_rear_rank_is_centred_and_gaps_widen_the_front() {
    let close = Layout::Ranks { files: 2, gap: 0.0 };
    assert_eq!(drawn(3, close), ([4.0, 2.0], vec![[-1.0, 0.5], [1.0, 0.5], [0.0, -0.5]]));
    let loose = Layout::Ranks { files: 3, gap: 2.0 };
    assert_eq!(drawn(3, loose), ([10.0, 1.0], vec![[-4.0, 0.0], [0.0, 0.0], [4.0, 0.0]]));
}

#[test]
fn a_wedge_has_ranks_of_one_two_and_three() {
    assert_eq!(drawn(4, Layout::Wedge), ([4.0, 3.0], vec![[0.0, 1.0], [-1.0, 0.0], [1.0, 0.0], [0.0, -1.0]]));
    assert_eq!(drawn(6, Layout::Wedge).0, [6.0, 3.0]);
}

#[test]
fn six_stands_fill_the_faces_of_a_square() {
    let faces = vec![[-1.0, 1.5], [1.5, 0.0], [-1.5, 0.0], [1.0, -1.5], [1.0, 1.5], [-1.0, -1.5]];
    assert_eq!(drawn(6, Layout::Square(4.0)), ([4.0, 4.0], faces));
    let turns = Shape { stand: STAND, stands: 4, layout: Layout::Square(4.0) }.places().map(|(_, turn)| turn);
    assert_eq!(turns.collect::<Vec<_>>(), [0.0, 90.0, 270.0, 180.0]);
}
