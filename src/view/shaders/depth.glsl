// Shared by all shaders. Lengths are in units of the camera's distance to its target.
precision highp sampler2D;

uniform float focal;
uniform float diameter;
uniform float fixedSize;
uniform float largest;

// The depth buffer holds logarithms, so it needs no near and far planes that a stray point could stretch.
const float NEAREST = -7.0;
const float SPAN = 21.0;

float toBuffer(float depth) {
    return (log(depth) - NEAREST) / SPAN;
}

float fromBuffer(float stored) {
    return exp(stored * SPAN + NEAREST);
}

// A point's diameter in pixels.
float sizeAt(float depth, float growth) {
    float wanted = fixedSize > 0.0 ? fixedSize : clamp(growth * diameter * focal / depth, 1.0, focal / 8.0);
    return min(wanted, largest);
}
