// Colours come in a few bands, which suits the flat shading and keeps the phones' pictures small.
in vec2 place;
out vec4 pixel;

uniform float time;

#ifdef FLAME
void main() {
    float height = max(place.y, 0.0);
    float sway = 0.13 * height * sin(2.6 * place.y - 8.0 * time);
    float x = place.x + sway;
    // Tongues that climb, and part toward the top.
    float tongues = sin(5.5 * x + 1.5 * sin(2.3 * place.y - 7.0 * time)) * sin(3.1 * place.y - 11.0 * time + 2.0 * x);
    float away = length(vec2(x * (1.0 + 0.12 * height * height), place.y > 0.0 ? 0.52 * place.y : 1.15 * place.y));
    float heat = 1.28 - away + (0.06 + 0.13 * height) * tongues;
    if (heat < 0.0)
        discard;
    pixel = vec4(heat > 0.5 ? vec3(1.0, 0.95, 0.6) : heat > 0.3 ? vec3(1.0, 0.8, 0.16)
                 : heat > 0.12 ? vec3(1.0, 0.5, 0.1) : vec3(0.93, 0.22, 0.12), 1.0);
}
#else
void main() {
    float away = length(place) * (1.03 + 0.025 * sin(3.0 * atan(place.y, place.x) + 4.0 * time));
    if (away > 1.0)
        discard;
    float grazing = 1.0 - sqrt(1.0 - away * away);
    // A film's colour goes by how far the light travels in it; it drains, so it is thicker below.
    float film = 1.1 * grazing - 0.3 * place.y + 0.12 * sin(4.0 * place.x + 2.0 * time) + 0.1 * time;
    vec3 color = 0.78 + 0.22 * cos(6.2832 * (floor(10.0 * film) / 10.0 + vec3(0.0, 0.33, 0.67)));
    bool glints = length((place - vec2(-0.38, 0.5)) * mat2(0.8, -1.1, 0.6, 1.5)) < 0.2 ||
                  length(place - vec2(0.48, -0.5)) < 0.06;
    pixel = glints ? vec4(1.0, 1.0, 1.0, 0.9) : vec4(color, 0.18 + floor(5.0 * grazing + 0.5) * 0.17);
}
#endif
