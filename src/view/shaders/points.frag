flat in vec4 tint;
flat in float depth;
flat in float size;

out vec4 pixel;

void main() {
    vec2 offset = 2.0 * gl_PointCoord - 1.0;
    float squared = dot(offset, offset);
    // A tiny disk could miss every pixel's center.
    if (squared > 1.0 && size > 1.5) discard;
    // Each disk bulges toward the camera, so where disks overlap the nearest center wins and detail stays sharp.
    gl_FragDepth = toBuffer(depth * (1.0 + 0.25 * squared * size / focal));
    pixel = tint;
}
