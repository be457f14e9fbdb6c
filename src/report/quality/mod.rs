//! The quality map: a local score at every point of both clouds, from the default score's models.

mod field;
mod grading;
mod regions;
mod sites;

use std::sync::OnceLock;

pub use regions::{Cause, Region};

use super::{Comparison, Direction};
use crate::features::color::Look;
use crate::features::{Feature, distances};
use crate::parallel;
use crate::search::LANES;
use crate::search::lanes::each;
use crate::search::matches::Reader;
use field::{Field, Layout};
use sites::Gathered;

/// What a comparison has worked out of its quality map so far.
#[derive(Default)]
pub struct Cache {
    gathered: OnceLock<[Gathered; 2]>,
    fields: [OnceLock<Field>; 2],
}

/// Not `get_or_init`: a thread that waits in there may be handed other work that asks for the map too.
fn cached<T>(cell: &OnceLock<T>, make: impl FnOnce() -> T) -> &T {
    if cell.get().is_none() {
        cell.set(make()).ok();
    }
    cell.wait()
}

impl Comparison {
    /// Each point's local score, from 1 (bad) to 5 (excellent), in the order of the file's finite points.
    ///
    /// It runs over the reference for [`Direction::Forward`]. On either cloud it shows both what is wrong and what
    /// was lost.
    pub fn quality(&self, direction: Direction) -> Vec<f32> {
        let [cloud, _] = self.pair.clouds(direction);
        let tree = &cloud.shape.tree;
        let Some(coarse) = &self.on_screen else { return cloud.by_row(self.quality_by_slot(direction).into_iter()) };
        let (scores, coarse_tree) = (coarse.quality_by_slot(direction), &coarse.pair.clouds(direction)[0].shape.tree);
        let mut by_slot = vec![f32::INFINITY; tree.leaves().len() * LANES];
        for (piece, matches) in distances::find_all_matches(tree, coarse_tree, 0.0).iter().enumerate() {
            let mut reader = Reader(matches);
            for leaf in distances::piece_leaves(tree, piece) {
                // Of equally near points the worst counts, so that their order does not matter.
                for (slot, lanes) in reader.leaf() {
                    for own in each(lanes).map(|lane| leaf * LANES + lane) {
                        by_slot[own] = if scores[slot] < by_slot[own] { scores[slot] } else { by_slot[own] };
                    }
                }
            }
        }
        cloud.by_row(by_slot.into_iter())
    }

    fn quality_by_slot(&self, direction: Direction) -> Vec<f32> {
        self.field(direction).by_slot(&self.pair.clouds(direction)[0].shape.tree)
    }

    /// The field over the cloud that a direction runs over.
    fn field(&self, direction: Direction) -> &Field {
        cached(&self.quality.fields[direction as usize], || self.make_field(direction))
    }

    fn gather(&self) -> [Gathered; 2] {
        let [reference, distorted] = self.pair.clouds(Direction::Forward).map(|cloud| &cloud.shape);
        let is_judged = self.report.features.keys().any(|feature| matches!(feature, Feature::Cell(..)));
        let looks = Look::of_pair(reference, distorted).filter(|_| is_judged);
        let gather = |direction| sites::gather(&self.pair, direction, looks);
        parallel::join(|| gather(Direction::Forward), || gather(Direction::Backward)).into()
    }

    fn make_field(&self, direction: Direction) -> Field {
        let [own, other] = direction.order(cached(&self.quality.gathered, || self.gather()).each_ref());
        let layout = Layout::new(&self.pair.clouds(direction)[0].shape.tree, own.far.clone());
        let measured: Vec<grading::Site> =
            own.own.iter().zip(&other.sent).map(|(&own, &sent)| direction.order([own, sent])).collect();
        // A site that no point of the other cloud matches goes by the sites near it.
        let mut sites = measured.clone();
        for (site, near) in sites.iter_mut().zip(&layout.near) {
            for (direction, errors) in site.iter_mut().enumerate().filter(|(_, errors)| errors.count == 0.0) {
                near.iter().for_each(|&other| errors.add(&measured[other as usize][direction], 1.0));
            }
        }
        let (scores, causes): (Vec<f32>, _) = grading::grade(&sites, &self.report.features).into_iter().unzip();
        let smooth = layout.smooth(&scores);
        let anchor = grading::anchor(&smooth, self.report.score);
        Field { scores: smooth.into_iter().map(|score| anchor.at(score.into()) as f32).collect(), causes, layout }
    }
}
