// Lights a cloud without normals, from the depths around each pixel.
uniform sampler2D colors;
uniform sampler2D depths;
uniform ivec4 bounds;
uniform int shading;

out vec4 pixel;

const int OFF = 0;
const int GENTLE = 2;
const int SPOKES = 12;
const vec3 LIGHT = vec3(-0.36, 0.48, 0.8);

// How steeply the surface falls away from the camera toward another pixel.
float slope(ivec2 at, ivec2 offset, float here) {
    float there = texelFetch(depths, clamp(at + offset, bounds.xy, bounds.zw), 0).r;
    return clamp((there - here) * SPAN * focal / length(vec2(offset)), -3.0, 3.0);
}

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    pixel = texelFetch(colors, at, 0);
    float here = texelFetch(depths, at, 0).r;
    if (shading == OFF || here == 1.0) return;

    // Rings wider than a point see the surface rather than the steps between points.
    float reach = max(sizeAt(fromBuffer(here), 1.0), 1.5);
    vec2 gradient = vec2(0.0);
    float hollow = 0.0;
    for (int spoke = 0; spoke < SPOKES; spoke++) {
        float angle = float(spoke) * 3.14159265 / float(SPOKES);
        vec2 direction = vec2(cos(angle), sin(angle));
        ivec2 offset = ivec2(round(direction * reach * (1.0 + 0.75 * float(spoke % 3))));
        float ahead = slope(at, offset, here);
        float behind = slope(at, -offset, here);
        gradient += direction * (ahead - behind);
        hollow -= ahead + behind;
    }
    vec3 normal = normalize(vec3(gradient / float(SPOKES), 1.0));
    float lit = max(dot(normal, LIGHT), 0.0);
    float exposure = exp(-0.45 * max(hollow / float(SPOKES) - 0.1, 0.0));
    if (shading == GENTLE) {
        // Warm colors lie close together: a dark yellow would pass for orange. Blue has room to darken.
        float darkest = pixel.b > max(pixel.r, pixel.g) ? 0.5 : 0.8;
        pixel.rgb *= mix(darkest, 1.0, lit * exposure);
        return;
    }
    // Darkening shows nothing on a dark color, such as the calm end of a heat map, so those get a sheen.
    float darkness = 1.0 - max(pixel.r, max(pixel.g, pixel.b));
    pixel.rgb = pixel.rgb * (0.42 + 0.64 * lit) + darkness * darkness * (0.07 + 0.3 * lit * lit * lit);
    pixel.rgb *= exposure;
}
