layout(location = 0) in vec3 position;
layout(location = 1) in vec4 look;
layout(location = 2) in float patchIndex;
layout(location = 3) in float pointDistance;

uniform vec3 target;
uniform mat3 rotation;
uniform vec3 translation;
uniform vec2 lens;
uniform int paint;
uniform vec2 range;
uniform vec2 undimmed;
uniform vec3 dimmed;
uniform sampler2D table;
uniform sampler2D scale;

flat out vec4 tint;
flat out float depth;
flat out float size;

float patchDistance() {
    ivec2 shape = textureSize(table, 0);
    int index = int(patchIndex);
    // three-d uploads the rows last first.
    return texelFetch(table, ivec2(index % shape.x, shape.y - 1 - index / shape.x), 0).r;
}

vec3 heat(float value) {
    if (value < undimmed.x || value > undimmed.y) return dimmed;
    float levels = float(textureSize(scale, 0).x);
    float level = clamp((value - range.x) / (range.y - range.x) * levels, 0.0, levels - 1.0);
    return texelFetch(scale, ivec2(level, 0), 0).rgb;
}

void main() {
    vec3 seen = rotation * (position - target) + translation;
    depth = -seen.z;
    size = sizeAt(depth, look.a / 64.0);
    gl_PointSize = size;
    gl_Position = depth > exp(NEAREST) ? vec4(seen.xy * lens, 0.0, depth) : vec4(2.0, 2.0, 2.0, 1.0);

    if (paint == 0) tint = vec4(look.rgb / 255.0, 1.0);
    else if (paint == 1) tint = vec4(heat(patchDistance()), 1.0);
    else if (paint == 2) tint = vec4(heat(pointDistance), 1.0);
    else tint = vec4((ivec4(gl_VertexID + 1) >> ivec4(0, 8, 16, 24)) & 255) / 255.0;
}
