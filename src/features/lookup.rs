//! Figures that the limits and the faults read from a pair's features.

use super::{Attribute, Direction, Feature, Features, Statistic, Whole};

/// A feature that the pair lacks, as color can be lacking, reads as zero.
pub trait Lookup {
    fn whole(&self, whole: Whole) -> f64;
    fn patch(&self, direction: Direction, attribute: Attribute, statistic: Statistic) -> f64;

    fn is(&self, flag: Whole) -> bool {
        self.whole(flag) == 1.0
    }

    fn mean(&self, direction: Direction, attribute: Attribute) -> f64 {
        self.patch(direction, attribute, Statistic::Mean)
    }

    fn worse_mean(&self, attribute: Attribute) -> f64 {
        self.mean(Direction::Forward, attribute).max(self.mean(Direction::Backward, attribute))
    }

    fn root_mean_square(&self, direction: Direction, attribute: Attribute) -> f64 {
        self.mean(direction, attribute).hypot(self.patch(direction, attribute, Statistic::Deviation))
    }

    /// The mean distance, discounted where it is very uneven: holes and strays are judged apart.
    fn even_distance(&self, direction: Direction) -> f64 {
        let [mean, deviation] = Statistic::ALL.map(|statistic| self.patch(direction, Attribute::Geometry, statistic));
        if deviation > mean { mean * mean / deviation } else { mean }
    }
}

impl Lookup for Features {
    fn whole(&self, whole: Whole) -> f64 {
        self.get(&Feature::Pair(whole)).copied().unwrap_or(0.0)
    }

    fn patch(&self, direction: Direction, attribute: Attribute, statistic: Statistic) -> f64 {
        self.get(&Feature::Patch(direction, attribute, statistic)).copied().unwrap_or(0.0)
    }
}
