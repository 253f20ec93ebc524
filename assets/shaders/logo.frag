in vec2 spot;
in float light;
out vec4 pixel;

uniform sampler2D picture; // its border is its ground
uniform vec2 picture_reach; // how much of the badge or the board it takes up
uniform vec2 frame_from;
uniform float opacity;

const vec3 FRAME = vec3(0.55, 0.36, 0.22);

void main() {
    // A board reads the right way round from behind as well.
    vec2 uv = 0.5 + 0.5 * vec2(gl_FrontFacing ? spot.x : -spot.x, -spot.y) / picture_reach;
    vec3 color = texture(picture, uv).rgb;
    pixel = vec4((any(greaterThan(abs(spot), frame_from)) ? FRAME : color) * light, opacity);
}
