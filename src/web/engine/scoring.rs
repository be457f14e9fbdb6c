//! One worker's part in scoring a pair.
//!
//! Workers share no memory. Each gets a copy of both clouds' shapes and runs some of the tasks; one of them, the lead,
//! takes in what the others found and concludes. The main thread names each cloud by a handle, which is the same in
//! every worker. The distorted cloud's handle also names its pair.

use std::sync::Arc;

use js_sys::{JSON, Uint32Array};
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::{Serializer, from_value, to_value};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::held::{Handle, Held};
use crate::cloud::Convention;
use crate::features::shape::Shape;
use crate::parts::{ErrorKind, Ignore};
use crate::report::Prepared;
use crate::report::tally::Tally;
use crate::report::tasks::{Output, Stage};
use crate::web::error::js_error;
use crate::{Cloud, Comparison, Options, Reference, Scorer};

/// The options of `score()` that are neither files nor about reading them.
#[derive(Deserialize, Tsify)]
pub struct PairOptions {
    /// A built-in model's name, or that of the model's file.
    model: String,
    peak: Option<f64>,
    threshold: Option<f64>,
    #[serde(default)]
    ignore: Vec<Ignore>,
    align: bool,
    screen: Option<f64>,
}

/// What one worker holds, by handle.
#[wasm_bindgen]
#[derive(Default)]
pub struct Store {
    clouds: Held<Cloud>,
    /// Each has its fits once a pair with it has been concluded.
    references: Held<Reference>,
    distorted: Held<Prepared>,
    /// All that a helper needs of a cloud.
    shapes: Held<Shape>,
    /// The pairs that this worker leads.
    pending: Held<Pending>,
    comparisons: Held<Comparison>,
}

/// A pair that is not yet concluded.
struct Pending {
    options: Options,
    /// Absent until both clouds are here.
    tally: Option<Tally>,
    /// By their stage, and the number of their task.
    outputs: [Vec<Option<Output>>; Stage::ALL.len()],
}

impl Pending {
    fn keep(&mut self, stage: usize, outputs: Vec<(usize, Output)>) {
        let kept = &mut self.outputs[stage];
        for (task, output) in outputs {
            kept.resize_with(kept.len().max(task + 1), || None);
            kept[task] = Some(output);
        }
    }
}

const BEGUN: &str = "the main thread begins a pair before its tasks";

#[wasm_bindgen]
impl Store {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Frees all that a handle names. A comparison keeps its own share of its reference.
    #[wasm_bindgen(js_name = drop)]
    pub fn remove(&mut self, handle: Handle) {
        self.clouds.remove(handle);
        self.references.remove(handle);
        self.distorted.remove(handle);
        self.shapes.remove(handle);
        self.pending.remove(handle);
        self.comparisons.remove(handle);
    }

    /// Reads a PLY file.
    pub fn read(&mut self, handle: Handle, name: &str, bytes: &[u8]) -> Result<(), JsValue> {
        self.clouds.insert(handle, crate::read(name, bytes)?);
        Ok(())
    }

    /// Takes a cloud that the readers' wasm has read.
    pub fn take_cloud(&mut self, handle: Handle, cloud: JsValue) -> Result<(), JsValue> {
        self.clouds.insert(handle, from_value(cloud)?);
        Ok(())
    }

    /// Makes this worker the pair's lead.
    pub fn lead(&mut self, pair: Handle, options: Ts<PairOptions>, model_file: Option<Vec<u8>>) -> Result<(), JsValue> {
        let given = options.to_rust().map_err(|cause| option_error(&format!("An option is not valid: {cause}")))?;
        let PairOptions { model, peak, threshold, ignore, align, screen } = given;
        let scorer = match model_file {
            Some(bytes) => read_model(&model, &bytes)?,
            None => Scorer::named(&model).ok_or_else(|| option_error(&format!("No model is named {model:?}")))?,
        };
        let options = Options { scorer, peak, threshold, ignore, align, screen };
        options.check()?;
        self.pending.insert(pair, Pending { options, tally: None, outputs: Default::default() });
        Ok(())
    }

    /// Applies the options that are about reading a reference. Gives the convention for its distorted clouds.
    pub fn settle_reference(
        &mut self,
        handle: Handle,
        color_bits: Option<f64>,
        normals: Option<Handle>,
    ) -> Result<JsValue, JsValue> {
        let normals = normals.map(|normals| self.take_read(normals));
        let cloud = self.clouds.get_mut(handle);
        if let Some(bits) = color_bits {
            if bits.fract() != 0.0 || !(1.0..=32.0).contains(&bits) {
                return Err(option_error(&format!("the color bits must be a whole number from 1 to 32, not {bits}")));
            }
            cloud.set_color_bits(bits as u8);
        }
        if let Some(normals) = normals {
            cloud.take_normals(&normals)?;
        }
        Ok(to_value(&cloud.convention())?)
    }

    /// The convention of a reference that is prepared.
    pub fn convention(&self, reference: Handle) -> Result<JsValue, JsValue> {
        Ok(to_value(self.references.get(reference).convention())?)
    }

    pub fn prepare_reference(&mut self, handle: Handle) -> Result<(), JsValue> {
        let cloud = Arc::new(Prepared::new(self.take_read(handle))?);
        self.references.insert(handle, Reference { cloud, surface: Arc::default() });
        Ok(())
    }

    /// Prepares a distorted cloud in any worker.
    pub fn prepare_distorted(&mut self, handle: Handle, convention: JsValue) -> Result<(), JsValue> {
        let mut cloud = self.take_read(handle);
        cloud.adopt(&from_value::<Convention>(convention)?);
        self.distorted.insert(handle, Prepared::new(cloud)?);
        Ok(())
    }

    /// Prepares a distorted cloud in its pair's lead, which can also align it.
    pub fn prepare_in_lead(&mut self, reference: Handle, pair: Handle) -> Result<(), JsValue> {
        let cloud = self.take_read(pair);
        let prepared = self.references.get(reference).prepare(cloud, &self.pending.get(pair).options)?;
        self.distorted.insert(pair, prepared);
        Ok(())
    }

    /// A copy for another worker to unpack.
    pub fn pack(&self, handle: Handle, part: Ts<Part>) -> Result<JsValue, JsError> {
        Ok(match part.to_rust()? {
            Part::Shape => to_value(self.shape(handle)),
            Part::Distorted => to_value(self.distorted.get(handle)),
            Part::Reference => {
                let reference = self.references.get(handle);
                to_value(&(&*reference.cloud, &*reference.surface))
            }
        }?)
    }

    pub fn unpack(&mut self, handle: Handle, part: Ts<Part>, packed: JsValue) -> Result<(), JsError> {
        match part.to_rust()? {
            Part::Shape => self.shapes.insert(handle, from_value(packed)?),
            Part::Distorted => self.distorted.insert(handle, from_value(packed)?),
            Part::Reference => {
                let (cloud, surface) = from_value(packed)?;
                self.references.insert(handle, Reference { cloud: Arc::new(cloud), surface: Arc::new(surface) });
            }
        }
        Ok(())
    }

    /// How many distinct points a prepared cloud has.
    pub fn points(&self, handle: Handle) -> usize {
        self.shape(handle).tree.points()
    }

    /// Begins a pair whose clouds are both in its lead. For each stage, gives the first task to do and the end of them.
    pub fn begin(&mut self, reference: Handle, pair: Handle) -> Result<Vec<Uint32Array>, JsValue> {
        let pending = self.pending.get_mut(pair);
        let tally = Tally::new(self.references.get(reference).clone(), self.distorted.take(pair), &pending.options)?;
        let [reference, distorted] = tally.shapes();
        let range = |stage: Stage| [tally.known_tasks(stage), stage.tasks(reference, distorted).len()];
        let ranges = Stage::ALL.map(|stage| range(stage).map(|task| task as u32)[..].into());
        pending.tally = Some(tally);
        Ok(ranges.into())
    }

    /// Runs some of a stage's tasks. The lead keeps what they find; a helper gives it, for the lead to `receive`.
    pub fn run(
        &mut self,
        reference: Handle,
        pair: Handle,
        stage: usize,
        start: usize,
        end: usize,
    ) -> Result<JsValue, JsValue> {
        let (reference, distorted) = (self.shape(reference), self.shape(pair));
        let tasks = Stage::ALL[stage].tasks(reference, distorted).into_iter().enumerate().take(end).skip(start);
        let outputs: Vec<_> =
            tasks.inspect(|_| make_room()).map(|(index, task)| (index, task.run(reference, distorted))).collect();
        if self.pending.find(pair).is_none() {
            return Ok(to_value(&outputs)?);
        }
        self.pending.get_mut(pair).keep(stage, outputs);
        Ok(JsValue::UNDEFINED)
    }

    pub fn receive(&mut self, pair: Handle, stage: usize, outputs: JsValue) -> Result<(), JsValue> {
        make_room();
        self.pending.get_mut(pair).keep(stage, from_value(outputs)?);
        Ok(())
    }

    /// Adds up a stage whose tasks are all done. The stages must come in order.
    pub fn add_up(&mut self, pair: Handle, stage: usize) -> Result<(), JsValue> {
        let Pending { options, tally, outputs } = self.pending.get_mut(pair);
        let outputs = outputs[stage].drain(..).flatten().collect();
        Ok(tally.as_mut().expect(BEGUN).add(Stage::ALL[stage], outputs, options)?)
    }

    /// The result, once every stage is added up. The comparison stays under the pair's handle.
    #[wasm_bindgen(unchecked_return_type = "Report")]
    pub fn conclude(&mut self, reference: Handle, pair: Handle) -> Result<JsValue, JsValue> {
        let Pending { options, tally, .. } = self.pending.take(pair);
        let comparison = tally.expect(BEGUN).conclude(&options)?;
        self.references.insert(reference, comparison.reference().clone());
        let report = comparison.report.serialize(&Serializer::json_compatible())?;
        self.comparisons.insert(pair, comparison);
        // Through JSON, so that an infinite PSNR is null, as the command line prints it.
        JSON::parse(&String::from(JSON::stringify(&report)?))
    }
}

/// What to copy to another worker.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    /// All that a helper needs of either cloud.
    Shape,
    /// A reference with its fits.
    Reference,
    /// A prepared distorted cloud.
    Distorted,
}

impl Store {
    pub(super) fn take_read(&mut self, handle: Handle) -> Cloud {
        self.clouds.take(handle)
    }

    pub(super) fn comparison(&self, pair: Handle) -> Result<&Comparison, JsValue> {
        self.comparisons.find(pair).ok_or_else(|| js_error("dropped", "This pair is no longer kept.", None))
    }

    fn shape(&self, handle: Handle) -> &Shape {
        if let Some(Pending { tally: Some(tally), .. }) = self.pending.find(handle) {
            return tally.shapes()[1];
        }
        let reference = self.references.find(handle).map(|reference| &*reference.cloud);
        let prepared = reference.or_else(|| self.distorted.find(handle));
        prepared.map_or_else(|| self.shapes.get(handle), |cloud| &cloud.shape)
    }
}

pub fn read_model(name: &str, bytes: &[u8]) -> Result<Scorer, JsValue> {
    Scorer::from_json(name, bytes).map_err(|error| js_error(ErrorKind::Model.name(), &error.to_string(), Some(name)))
}

fn option_error(message: &str) -> JsValue {
    js_error(ErrorKind::Option.name(), message, None)
}

/// Growing wasm's memory is slow however little is added, and the allocator would add 64 kB at a time.
fn make_room() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(4 << 20)));
}
