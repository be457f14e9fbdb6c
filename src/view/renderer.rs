//! Draws frames: one call of GL points for each cloud, then depth shading.
//!
//! A frame is drawn off screen and shown once the GPU has finished it, so a slow GPU never holds up the page.

use std::convert::Infallible;

use js_sys::Float32Array;
use three_d::context::HasContext;
use three_d::{
    ClearState, Context, CoreError, DepthTest, DepthTexture2D, Mat3, Program, RenderStates, RenderTarget, ScissorBox,
    Texture2D, Vec2, Vec3, Viewport, Wrapping, vec2, vec4,
};
use wasm_bindgen::JsCast;
use web_sys::WebGl2RenderingContext as Gl;

use super::Vector;
use super::frame::{Frame, Layer, Pane};
use super::gpu_cloud::{GpuCloud, texture};
use crate::report::heat::{Coloring, Map};

/// How far from the pointer a pick looks, in CSS pixels.
const PICK_REACH: f64 = 8.0;
/// How many colors the scale has. With 256, the grades begin exactly where a color does.
const LEVELS: u32 = 256;

/// What gives points their color. The numbers are those of `points.vert`.
#[derive(Clone, Copy)]
enum Paint {
    Color,
    PatchDistance,
    PointDistance,
    Index,
}

impl Paint {
    fn of(pane: &Pane, layer: &Layer) -> Self {
        match (pane.mapped && layer.values.is_object(), layer.patches.is_object()) {
            (false, _) => Self::Color,
            (true, true) => Self::PatchDistance,
            (true, false) => Self::PointDistance,
        }
    }
}

/// How depth is shaded. The numbers are those of `shading.frag`.
#[derive(Clone, Copy)]
enum Shading {
    Off,
    Full,
    /// So little that each grade's color stays nearer to itself than to any other's.
    Gentle,
}

/// Textures of the canvas's size.
struct Targets {
    size: [u32; 2],
    color: Texture2D,
    depth: DepthTexture2D,
    picture: Texture2D,
}

impl Targets {
    fn new(context: &Context, size: [u32; 2]) -> Self {
        let depth = DepthTexture2D::new::<f32>(context, size[0], size[1], Wrapping::ClampToEdge, Wrapping::ClampToEdge);
        Self { size, color: texture::<[u8; 4]>(context, size), depth, picture: texture::<[u8; 4]>(context, size) }
    }

    fn points(&self) -> RenderTarget<'_> {
        RenderTarget::new(self.color.as_color_target(None), self.depth.as_depth_target())
    }
}

/// Everything that lives in one WebGL context. A lost context needs a new renderer.
pub struct Renderer {
    gl: Gl,
    context: Context,
    points: Program,
    shading: Program,
    scale: Texture2D,
    /// The diameter of the largest point that this GPU draws, in pixels.
    largest_point: f32,
    clouds: [GpuCloud; 2],
    targets: Targets,
}

impl Renderer {
    /// Compiles the shaders.
    pub fn new(gl: Gl) -> Result<Self, CoreError> {
        let context = Context::from_gl_context(three_d::context::Context::from_webgl2_context(gl.clone()).into())?;
        // Colors and indices must arrive unchanged.
        gl.disable(Gl::DITHER);
        let program = |vertex, fragment| {
            let [vertex, fragment] = [vertex, fragment].map(|body| [include_str!("shaders/depth.glsl"), body].concat());
            Program::from_source(&context, &vertex, &fragment)
        };
        let points = program(include_str!("shaders/points.vert"), include_str!("shaders/points.frag"))?;
        let shading = program(include_str!("shaders/shading.vert"), include_str!("shaders/shading.frag"))?;
        let scale = texture::<[u8; 3]>(&context, [LEVELS, 1]);
        let point_sizes = gl.get_parameter(Gl::ALIASED_POINT_SIZE_RANGE).ok().and_then(|range| range.dyn_into().ok());
        let largest_point = point_sizes.map_or(f32::MAX, |range: Float32Array| range.get_index(1));
        let targets = Targets::new(&context, [1, 1]);
        Ok(Self { gl, context, points, shading, scale, largest_point, clouds: Default::default(), targets })
    }

    /// Starts to draw a frame off screen.
    pub fn render(&mut self, frame: &Frame) {
        self.prepare(frame);
        self.scale.fill(&scale_colors(&frame.coloring));
        let [red, green, blue] = fractions(frame.coloring.background);
        let background = ClearState::color_and_depth(red, green, blue, 1.0, 1.0);
        self.targets.picture.as_color_target(None).clear(background);
        for pane in &frame.panes {
            let clip = frame.gl_box(pane.clip);
            // An empty scissor box would mean the whole canvas.
            if let Some(layer) = frame.layers[pane.layer].as_ref().filter(|_| clip.width > 0 && clip.height > 0) {
                self.targets.points().clear(background);
                self.draw_points(frame, pane, layer, clip, Paint::of(pane, layer));
                self.shade(frame, pane, layer, clip);
            }
        }
    }

    /// Copies the last frame to the canvas.
    pub fn present(&self) {
        let Targets { size, picture, depth, .. } = &self.targets;
        let source = RenderTarget::new(picture.as_color_target(None), depth.as_depth_target());
        // Writing nothing attaches the textures.
        let Ok(_) = source.write(|| Ok::<_, Infallible>(()));
        let Some(framebuffer) = source.into_framebuffer() else { return };
        let [width, height] = size.map(|length| length as i32);
        // SAFETY: the framebuffer is this context's, and is not used after it is deleted.
        unsafe {
            self.context.bind_framebuffer(Gl::READ_FRAMEBUFFER, Some(framebuffer));
            self.gl.bind_framebuffer(Gl::DRAW_FRAMEBUFFER, None);
            self.gl.blit_framebuffer(0, 0, width, height, 0, 0, width, height, Gl::COLOR_BUFFER_BIT, Gl::NEAREST);
            self.context.delete_framebuffer(framebuffer);
        }
    }

    /// The index of the point that is seen nearest to a place in a pane.
    pub fn pick(&mut self, frame: &Frame, pane: &Pane, [x, y]: [f64; 2]) -> Option<u32> {
        self.prepare(frame);
        let layer = frame.layers[pane.layer].as_ref()?;
        let window = frame.gl_box([x - PICK_REACH, y - PICK_REACH, 2.0 * PICK_REACH + 1.0, 2.0 * PICK_REACH + 1.0]);
        self.targets.points().clear(ClearState::color_and_depth(0.0, 0.0, 0.0, 0.0, 1.0));
        self.draw_points(frame, pane, layer, window, Paint::Index);
        let pixels = self.targets.points().read_color_partially::<[u8; 4]>(window);
        let from_center = |at: u32| {
            (at % window.width).abs_diff(window.width / 2).pow(2)
                + (at / window.width).abs_diff(window.height / 2).pow(2)
        };
        let hits = (0..).zip(pixels).filter_map(|(at, pixel)| Some((at, u32::from_le_bytes(pixel).checked_sub(1)?)));
        hits.min_by_key(|&(at, _)| from_center(at)).map(|(_, index)| index * layer.step)
    }

    fn prepare(&mut self, frame: &Frame) {
        if self.targets.size != frame.pixels {
            self.targets = Targets::new(&self.context, frame.pixels);
        }
        for (cloud, _) in self.clouds.iter_mut().zip(&frame.layers).filter(|(_, layer)| layer.is_none()) {
            cloud.clear(&self.gl);
        }
    }

    fn draw_points(&mut self, frame: &Frame, pane: &Pane, layer: &Layer, clip: ScissorBox, paint: Paint) {
        let (viewpoint, program, cloud) = (&frame.viewpoint, &self.points, &mut self.clouds[pane.layer]);
        // The shader sees small numbers only: offsets from the target, in units of the camera's distance.
        let target = Vector::from(viewpoint.camera.target) - Vector::from(layer.origin);
        let coarse = target.cast::<f32>();
        let rotation = viewpoint.stage.rotation(&viewpoint.camera) / viewpoint.distance();
        let rest = rotation * (coarse.cast() - target) - Vector::z();
        program.use_uniform("target", Vec3::from(<[f32; 3]>::from(coarse)));
        program.use_uniform("rotation", Mat3::from(<[[f32; 3]; 3]>::from(rotation.cast::<f32>())));
        program.use_uniform("translation", Vec3::from(<[f32; 3]>::from(rest.cast::<f32>())));
        program.use_uniform(
            "lens",
            vec2(viewpoint.size[0], viewpoint.size[1]).map(|side| (2.0 * viewpoint.focal() / side) as f32),
        );
        use_point_size(program, frame, layer, self.largest_point);
        program.use_uniform("paint", paint as i32);
        let coloring = &frame.coloring;
        program.use_uniform("range", vec2(coloring.map.least(), coloring.range));
        program.use_uniform("undimmed", Vec2::from(coloring.undimmed()));
        program.use_uniform("dimmed", Vec3::from(fractions(coloring.dimmed())));
        let table = cloud.table(&self.context, layer);
        program.use_texture("table", table.unwrap_or(&self.scale));
        program.use_texture("scale", &self.scale);
        let Ok(_) = self.targets.points().write_partially(clip, || {
            program.draw_with(RenderStates::default(), frame.gl_box(pane.view).into(), || {
                self.gl.draw_arrays(Gl::POINTS, 0, cloud.bind(&self.gl, layer));
            });
            Ok::<_, Infallible>(())
        });
    }

    /// Copies a pane's points into the picture, shaded if the pane asks for it.
    fn shade(&self, frame: &Frame, pane: &Pane, layer: &Layer, clip: ScissorBox) {
        let program = &self.shading;
        use_point_size(program, frame, layer, self.largest_point);
        let shading = match (pane.shaded, pane.mapped && frame.coloring.map == Map::Quality) {
            (false, _) => Shading::Off,
            (true, false) => Shading::Full,
            (true, true) => Shading::Gentle,
        };
        program.use_uniform("shading", shading as i32);
        let (right, top) = (clip.x + clip.width as i32 - 1, clip.y + clip.height as i32 - 1);
        program.use_uniform("bounds", vec4(clip.x, clip.y, right, top));
        program.use_texture("colors", &self.targets.color);
        program.use_depth_texture("depths", &self.targets.depth);
        let states = RenderStates { depth_test: DepthTest::Always, ..RenderStates::default() };
        let Ok(_) = self.targets.picture.as_color_target(None).write_partially(clip, || {
            program.draw_arrays(states, Viewport::from(clip), 3);
            Ok::<_, Infallible>(())
        });
    }
}

/// The color in the middle of each level of the legend.
fn scale_colors(coloring: &Coloring) -> Vec<[u8; 3]> {
    let least = coloring.map.least();
    let value = |level: u32| least + (coloring.range - least) * (level as f32 + 0.5) / LEVELS as f32;
    (0..LEVELS).map(|level| coloring.on_scale(value(level))).collect()
}

fn fractions(color: [u8; 3]) -> [f32; 3] {
    color.map(|level| f32::from(level) / 255.0)
}

/// Sets the uniforms of `depth.glsl`.
fn use_point_size(program: &Program, frame: &Frame, layer: &Layer, largest: f32) {
    program.use_uniform("largest", largest);
    let growth = f64::from(layer.step).sqrt();
    program.use_uniform("focal", (frame.viewpoint.focal() * frame.ratio) as f32);
    program.use_uniform("diameter", (layer.diameter * growth / frame.viewpoint.distance()) as f32);
    program.use_uniform("fixedSize", (layer.fixed * growth * frame.ratio) as f32);
}
