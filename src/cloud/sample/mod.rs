//! A generated cloud and ways to damage it, so that the product can be tried and tested with no files.

mod distortion;
mod enamel;
mod jar;

pub use distortion::{Distortion, distort};
pub use jar::reference;

#[cfg(test)]
mod tests {
    use nalgebra::Vector3;

    use super::*;
    use crate::cloud::Cloud;

    fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
        (Vector3::from(a) - Vector3::from(b)).norm()
    }

    #[test]
    fn the_jar_is_evenly_sampled() {
        let points = reference(4000).positions;
        let nearest = |&a: &[f32; 3]| points.iter().filter(|&&b| b != a).map(|&b| distance(a, b)).fold(1.0, f32::min);
        let mut gaps: Vec<f32> = points.iter().map(nearest).collect();
        gaps.sort_unstable_by(f32::total_cmp);
        assert!(
            gaps[40] > 0.7 * gaps[2000] && gaps[3999] < 1.4 * gaps[2000],
            "{:?}",
            [gaps[40], gaps[2000], gaps[3999]]
        );
    }

    #[test]
    fn each_distortion_repeats_exactly_and_is_nothing_at_zero() {
        for cloud in [reference(2000), Cloud { colors: None, ..reference(2000) }] {
            for kind in Distortion::ALL {
                assert_eq!(Distortion::named(kind.name()), Some(kind));
                assert_eq!(distort(&cloud, kind, 0.0), cloud);
                assert_eq!(distort(&cloud, kind, 0.5), distort(&cloud, kind, 0.5));
                assert_eq!(
                    distort(&cloud, kind, 0.5) == cloud,
                    kind == Distortion::ColorNoise && cloud.colors.is_none()
                );
                assert!(!distort(&cloud, kind, 50.0).positions.is_empty());
            }
        }
    }

    #[test]
    fn the_dent_is_local_and_in_front() {
        let cloud = reference(5000);
        let dented = distort(&cloud, Distortion::Dent, 1.0);
        let changed = |&i: &usize| {
            cloud.positions[i] != dented.positions[i]
                || cloud.colors.as_ref().unwrap()[i] != dented.colors.as_ref().unwrap()[i]
        };
        let moved: Vec<_> = (0..5000).filter(changed).map(|i| cloud.positions[i]).collect();
        assert!((100..400).contains(&moved.len()), "{}", moved.len());
        assert!(moved.iter().all(|&point| point[2] > 0.2 && distance(point, moved[0]) < 0.35));
    }
}
