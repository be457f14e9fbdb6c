//! The score for a smaller screen.

use super::*;

/// The jar of this many points is about 190 point spacings across.
const DENSE: usize = 100_000;

fn on_screen(pixels: f64) -> Options {
    Options { screen: Some(pixels), ..Options::default() }
}

#[test]
fn damage_finer_than_a_pixel_is_not_seen() {
    let jar = sample::reference(DENSE);
    for cloud in [Cloud { colors: None, ..jar.clone() }, jar] {
        let reference = prepared(&cloud);
        for decode in [thin(&cloud, 0.9), voxels(&cloud, 0.02), noise(&cloud, 0.008)] {
            let plain = report(&reference, decode.clone());
            let screens = [2000.0, 150.0, 100.0, 70.0, 45.0, 1.0]
                .map(|pixels| report_with(&reference, decode.clone(), on_screen(pixels)));
            let scores = screens.each_ref().map(|report| report.score);
            assert!(
                plain.score < 3.0 && scores[0] == plain.score && scores.is_sorted() && scores[4] >= 4.0,
                "{scores:?}"
            );
            assert!(screens.iter().all(|report| report.metrics == plain.metrics));
        }
    }
}

#[test]
fn large_faults_stay_on_a_small_screen_and_on_its_map() {
    let jar = sample::reference(DENSE);
    let (reference, inside) = (prepared(&jar), ball(&jar, 0.1));
    let stained = painted(&jar, |row, color| if inside[row] { [255, 0, 255] } else { color });
    for decode in [hole(&jar, 0.1), Cloud { colors: None, ..jar.clone() }, stained.clone()] {
        let score = report_with(&reference, decode, on_screen(60.0)).score;
        assert!(score < 3.5, "{score}");
    }
    let comparison = reference.compare(thin(&stained, 0.9), &on_screen(45.0)).unwrap();
    let scores = comparison.quality(pointgrade::Direction::Forward);
    let agreeing = scores.iter().zip(&inside).filter(|&(&score, &inside)| (score < 3.0) == inside).count();
    assert!(agreeing * 100 > DENSE * 95, "{agreeing}");
}
