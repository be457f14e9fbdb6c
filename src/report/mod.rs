//! A reference prepared once and compared with many clouds: the library's front door.

mod align;
mod faults;
pub mod heat;
pub mod heatmap;
mod maps;
mod metrics;
mod normals;
mod options;
mod pair;
#[cfg(feature = "web-engine")]
mod places;
mod prepared;
mod quality;
mod result;
mod screen;
mod sorted;
pub(crate) mod tally;
pub(crate) mod tasks;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use crate::features::Direction;
pub use maps::{Maps, PointMaps};
pub use metrics::metrics;
pub use options::{Ignore, Options, Settings};
pub use prepared::Prepared;
pub use quality::{Cause, Region};
pub use result::{Fault, FaultCode, Grade, Report, Summary};
pub use sorted::Duplicates;

use crate::cloud::{Cloud, Convention};
use crate::features::surface::{self, Surface};
use crate::{Error, parallel};
use pair::{Pair, Patches};
use tally::Tally;

/// An original, with all the work done that does not depend on the distorted cloud. A clone shares that work.
#[derive(Clone)]
pub struct Reference {
    pub(crate) cloud: Arc<Prepared>,
    pub(crate) surface: Arc<Surface>,
}

/// A scored pair. It keeps both clouds, so that maps can be read without scoring again.
pub struct Comparison {
    /// The score, the metrics and the notes.
    pub report: Report,
    pair: Pair,
    /// Forward, then backward.
    patches: [Patches; 2],
    quality: quality::Cache,
    /// The coarser pair that a small screen shows.
    on_screen: Option<Box<Comparison>>,
}

impl Reference {
    /// Prepares an original.
    pub fn new(cloud: Cloud) -> Result<Self, Error> {
        let cloud = Prepared::new(cloud)?;
        let pieces = parallel::map(0..surface::pieces(&cloud.shape), |piece| surface::fit(&cloud.shape, piece, true));
        Ok(Self { cloud: Arc::new(cloud), surface: Arc::new(Surface(pieces)) })
    }

    /// Scores a cloud against this original.
    pub fn compare(&self, cloud: Cloud, options: &Options) -> Result<Comparison, Error> {
        self.compare_prepared(self.prepare(cloud, options)?, options)
    }

    /// See [`Prepared::forget_rows`]. A reference that is already shared keeps them.
    #[cfg(feature = "cli")]
    pub(crate) fn forget_rows(&mut self) {
        if let Some(cloud) = Arc::get_mut(&mut self.cloud) {
            cloud.forget_rows();
        }
    }

    /// How the original's numbers were read.
    pub(crate) fn convention(&self) -> &Convention {
        &self.cloud.convention
    }

    /// Readies a distorted cloud. It needs none of the reference's fits.
    pub(crate) fn prepare(&self, mut cloud: Cloud, options: &Options) -> Result<Prepared, Error> {
        options.check()?;
        cloud.adopt(self.convention());
        self.align_if_asked(Prepared::new(cloud)?, options)
    }

    fn align_if_asked(&self, distorted: Prepared, options: &Options) -> Result<Prepared, Error> {
        if options.align && distorted.alignment.is_none() {
            align::aligned(&self.cloud, distorted)
        } else {
            Ok(distorted)
        }
    }

    /// Like [`Self::compare`], for a cloud that adopted the convention and was prepared meanwhile.
    pub(crate) fn compare_prepared(&self, distorted: Prepared, options: &Options) -> Result<Comparison, Error> {
        Tally::new(self.clone(), self.align_if_asked(distorted, options)?, options)?.run(options)
    }
}
