in vec3 color;
out vec4 pixel;

#ifdef TWO_SIDED
in vec3 back_color;
#endif

#ifdef TEXTURED
in vec2 uv;
in float edge;
uniform sampler2D picture; // not premultiplied
#endif

#ifdef PIERCED
in vec3 from_eye;
uniform vec4 ball; // from the eye, and its radius
uniform bool draws_hole; // or all the rest
const float HOLE_R = 2.2, GROUND_BELOW_R = 0.5;

// A cone from the eye to the ball, but for the ground that the ball is on.
bool in_hole() {
    float share = dot(from_eye, ball.xyz) / dot(ball.xyz, ball.xyz);
    return share < 1.0 - ball.w / length(ball.xyz) &&
           from_eye.y > min(ball.y, 0.0) - GROUND_BELOW_R * ball.w &&
           distance(from_eye, share * ball.xyz) < share * HOLE_R * ball.w;
}
#endif

void main() {
#ifdef TWO_SIDED
    vec3 shade = gl_FrontFacing ? color : back_color;
#else
    vec3 shade = color;
#endif
#ifdef TEXTURED
    vec4 texel = texture(picture, uv);
    shade = graded(shade * texel.rgb + edge * EDGE_COLOR);
#ifdef CUTS_OUT
    if (texel.a < 0.5)
        discard;
#endif
#endif
#ifdef PIERCED
    if (in_hole() != draws_hole)
        discard;
#endif
    pixel = vec4(shadowed(shade), 1.0);
}
