//! The quality map agrees with the score, and shows where a fault is.

use pointgrade::{Comparison, Direction};

use super::*;

fn compare(reference: &Cloud, distorted: Cloud) -> Comparison {
    prepared(reference).compare(distorted, &Options::default()).unwrap()
}

fn quantile(mut scores: Vec<f32>, share: f32) -> f64 {
    scores.sort_by(f32::total_cmp);
    scores[(share * scores.len() as f32) as usize].into()
}

/// The intersection over the union of the ball and the part that scores under 3.
fn overlap(scores: &[f32], inside: &[bool]) -> f32 {
    let count = |both: fn(bool, bool) -> bool| {
        scores.iter().zip(inside).filter(|&(&score, &inside)| both(score < 3.0, inside)).count()
    };
    count(|a, b| a && b) as f32 / count(|a, b| a || b) as f32
}

#[test]
fn under_even_damage_the_map_is_even_and_has_the_score() {
    let jar = sample::reference(16_000);
    for cloud in [Cloud { colors: None, ..jar.clone() }, jar] {
        for decode in [color_noise(&cloud, 25.0), noise(&cloud, 0.004), thin(&cloud, 0.7), voxels(&cloud, 0.02)] {
            let comparison = compare(&cloud, decode);
            for direction in Direction::ALL {
                let [low, middle, high] = [0.1, 0.5, 0.9].map(|share| quantile(comparison.quality(direction), share));
                let score = comparison.report.score;
                assert!((middle - score).abs() < 0.4 && high - low < 1.5, "{score}: {low} {middle} {high}");
            }
        }
    }
}

#[test]
fn the_map_follows_a_ruined_ball_on_either_cloud() {
    for points in [16_000, 200_000] {
        let jar = sample::reference(points);
        let inside = ball(&jar, 0.02);
        let comparison = compare(&jar, painted(&jar, |row, color| if inside[row] { [255, 0, 255] } else { color }));
        for direction in Direction::ALL {
            let scores = comparison.quality(direction);
            assert!(overlap(&scores, &inside) >= 0.7 && quantile(scores, 0.1) > 4.9);
        }
        let worst = &comparison.regions(3)[0];
        let row = jar.positions.iter().position(|position| position.map(f64::from) == worst.center).unwrap();
        assert!(worst.cause.name() == "color" && worst.value < 2.0 && inside[row], "{worst:?}");
    }
}

#[test]
fn a_hole_shows_on_both_clouds_and_strays_are_found() {
    let jar = sample::reference(POINTS);
    let holed = compare(&jar, hole(&jar, 0.02));
    assert!(overlap(&holed.quality(Direction::Forward), &ball(&jar, 0.02)) >= 0.7);
    assert!(quantile(holed.quality(Direction::Backward), 0.001) < 3.0, "the rim is marked");
    let worst = &holed.regions(1)[0];
    assert_eq!((worst.cause.name(), worst.direction), ("missing points", Direction::Forward));

    let with_stray = one_stray(&jar, 2.0);
    let strewn = compare(&jar, with_stray.clone());
    let worst = &strewn.regions(1)[0];
    assert_eq!((worst.cause.name(), worst.center), ("stray points", with_stray.positions[POINTS].map(f64::from)));
    assert_eq!(strewn.quality(Direction::Backward)[POINTS], 1.0);
}

#[test]
fn identical_clouds_of_any_size_are_excellent_everywhere() {
    for cloud in [1, 2, 9, 100, 5000].map(sphere) {
        let comparison = compare(&cloud, cloud.clone());
        assert!(comparison.quality(Direction::Backward).iter().all(|&score| score > 4.999));
        assert_eq!(comparison.regions(8), []);
    }
}
