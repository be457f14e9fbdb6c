//! What must hold for any bytes at all. The fuzz targets and their quick seeded tests share these.
#![allow(dead_code)] // Each target uses one.

use pointgrade::features::Feature;
use pointgrade::formats::ply;
use pointgrade::model::{Prediction, Scorer};

/// A file is refused in printable words, or gives a sound cloud.
pub fn ply(bytes: &[u8]) {
    let printable = |text: &String| !text.contains(char::is_control);
    // As the start of a long file, which takes the other way through the limits.
    let _ = ply::check("a.ply", bytes, 1 << 30);
    let cloud = match ply::read("a.ply", bytes, None) {
        Ok(cloud) => cloud,
        Err(error) => return assert!(printable(&error.to_string())),
    };
    let count = cloud.positions.len();
    assert!(count > 0 && cloud.notes.iter().all(printable));
    assert_eq!(ply::check("a.ply", bytes, bytes.len() as u64), Ok(count + cloud.dropped));
    assert!(cloud.origin.iter().all(|x| x.is_finite()));
    assert!(cloud.positions.iter().chain(cloud.normals.iter().flatten()).flatten().all(|x| x.is_finite()));
    assert!(cloud.colors.is_none_or(|colors| colors.len() == count));
    assert!(cloud.normals.is_none_or(|normals| normals.len() == count));
    let summary = ply::summarize("a.ply", bytes).unwrap();
    assert!((0..3).all(|axis| summary.min[axis] <= summary.max[axis]));
    assert!(summary.mean_color.iter().flatten().all(|level| (0.0..=255.0).contains(level)));
}

/// A model file is refused, or gives scores and intervals on the scale.
pub fn model(bytes: &[u8]) {
    let Ok(scorer) = Scorer::from_json("a.json", bytes) else { return };
    for value in [0.0, 0.9, -1e300, 1e300] {
        let features = Feature::all().map(|feature| (feature, value)).collect();
        let Prediction { score, interval: [low, high], .. } = scorer.predict(&features).unwrap();
        assert!(1.0 <= low && low <= score && score <= high && high <= 5.0, "{low} {score} {high}");
    }
}
