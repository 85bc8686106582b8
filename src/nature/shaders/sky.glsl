// The air, clouds, sun, moon and stars. hook_texture_0 holds the clouds' shapes, their billows, and plain
// noise.

#define TO_SUN parameters[0].xyz
#define STARLIGHT parameters[0].w
#define ZENITH parameters[1].rgb
#define COVER parameters[1].w
#define SUN_DISC parameters[2].rgb
#define CLOUD_STEPS parameters[2].w
#define CLOUD_LIT parameters[3].rgb
#define MOON_PHASE parameters[3].w
#define CLOUD_SHADE parameters[4].rgb
#define FLASH parameters[4].w
#define CLOUD_DRIFT parameters[5].xy
#define CYCLE parameters[5].z // from 0 to 1, slowly
#define SKY_TURN parameters[5].w
#define TO_STRIKE parameters[6].xyz
#define TO_MOON parameters[7].xyz

const float CLOUD_DEPTH = 0.55; // the layer starts at a height of 1
const float CLOUD_SCALE = 0.1;
const float MOON_RADIUS = 0.042;

vec4 noise_at(vec2 uv) {
    return textureLod(hook_texture_0, uv, 0.0);
}

vec3 hash(vec3 cell) {
    uvec3 bits = uvec3(ivec3(cell) + 512) * 0x9E3779B1u;
    bits = (bits ^ bits.yzx >> 13) * 0x85EBCA6Bu + bits.zxy;
    bits = (bits ^ bits.zxy >> 15) * 0xC2B2AE35u;
    return vec3(bits >> 8) / 16777216.0;
}

// Long paths near the horizon scatter every colour, and short ones overhead only blue.
vec3 air(vec3 way) {
    float thickness = exp(-4.2 * max(way.y, 0.0));
    float sunward = max(dot(way, TO_SUN), 0.0);
    vec3 color = mix(ZENITH, fog_towards(way), thickness);
    return color + SUN_DISC * (0.004 * pow(sunward, 12.0) + 0.018 * pow(sunward, 220.0)) *
                       smoothstep(0.0, 0.06, way.y);
}

vec3 stars(vec3 way) {
    float pixel = length(fwidth(way));
    way.xy = mat2(cos(SKY_TURN), -sin(SKY_TURN), sin(SKY_TURN), cos(SKY_TURN)) * way.xy;
    float off_band = dot(way, vec3(0.5, 0.76, 0.415));
    vec2 dust =
        noise_at(way.xz * 0.31 + way.y * 0.13).bg * 0.5 + noise_at(way.zy * 0.47 + way.x * 0.19).bg * 0.5;
    dust.x += 0.45 * (noise_at(way.xz * 1.1 + way.y * 0.4).b + noise_at(way.yz * 1.7 + way.x * 0.5).b - 1.0);
    float band = exp(-off_band * off_band * 26.0);
    float off_lane = off_band * 17.0 + (dust.x - 0.5) * 5.0;
    float lane = 1.0 - 0.8 * exp(-off_lane * off_lane);
    vec3 light = mix(vec3(0.03, 0.04, 0.1), vec3(0.15, 0.11, 0.13), band * dust.x) *
                 (band * lane * dust.x * dust.x * 3.2);
    for (float cells = 38.0; cells < 200.0; cells *= 2.6) {
        vec3 cell = floor(way * cells);
        vec3 own = hash(cell);
        float away = distance(way, normalize(cell + 0.3 + 0.4 * own)) / (0.5 * pixel);
        float twinkle = 0.8 + 0.2 * sin(CYCLE * 2.0 * PI * 2000.0 + own.y * 90.0);
        float power = pow(fract(own.x * 37.0), 20.0 - 14.0 * band) * 2600.0 / (cells * cells);
        light +=
            mix(vec3(0.65, 0.8, 1.0), vec3(1.0, 0.85, 0.7), own.z) * (exp(-away * away) * power * twinkle);
    }
    return light;
}

// Premultiplied. The phase is only a terminator on the disc.
vec4 moon(vec3 way) {
    vec3 right = normalize(cross(TO_MOON, vec3(0.0, 1.0, 0.01)));
    vec2 disc = vec2(dot(way, right), dot(way, cross(right, TO_MOON))) / MOON_RADIUS;
    float radius = distance(way, TO_MOON) / MOON_RADIUS;
    float cover = smoothfall(1.0 - fwidth(radius) * 1.5, 1.0, radius);
    vec3 normal = vec3(disc, sqrt(max(1.0 - radius * radius, 0.0)));
    float lit = smoothstep(-0.03, 0.2,
                           dot(normal, vec3(sin(MOON_PHASE * 2.0 * PI), 0.0, -cos(MOON_PHASE * 2.0 * PI))));
    float seas = 0.55 + 0.45 * smoothstep(0.35, 0.6, noise_at(disc * 0.11 + 0.3).b);
    float halo = (0.5 - 0.5 * cos(MOON_PHASE * 2.0 * PI)) * 0.12 / (1.0 + radius * radius * 0.5);
    return vec4(vec3(1.0, 0.98, 0.9) * (1.5 * lit * seas * cover) + vec3(0.45, 0.6, 1.0) * halo, cover);
}

// Flat below and heaped above. Billows come from two slices of a flat texture.
float cloud_density(vec3 p) {
    float height = (p.y - 1.0) / CLOUD_DEPTH;
    vec2 uv = p.xz * CLOUD_SCALE + CLOUD_DRIFT;
    float shape = noise_at(uv).r - mix(0.6 + 0.09 * STARLIGHT, 0.16, COVER) - 0.2 * height * height -
                  0.07 * smoothfall(0.0, 0.16, height);
    if (shape < -0.04) {
        return 0.0;
    }
    float slice = height * 3.0;
    vec2 fine = uv * 3.0 + CYCLE + floor(slice) * vec2(0.37, 0.17);
    float billow =
        mix(noise_at(fine).g, noise_at(fine + vec2(0.37, 0.17)).g, smoothstep(0.0, 1.0, fract(slice)));
    billow += (noise_at(fine * 2.0 + height * 0.2).g - 0.68) * 0.35;
    return clamp((shape + (billow - 0.68) * 0.16) * 30.0, 0.0, 1.0) * smoothfall(0.85, 1.0, height);
}

// The light that clouds add, and in W how much of what is behind them gets through.
vec4 clouds(vec3 way) {
    float rise = way.y + 0.07 * (1.0 - way.y); // the layer bends down to the horizon
    vec3 ray = vec3(way.x, rise, way.z) / rise;
    float jitter = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    float stride = length(ray) * CLOUD_DEPTH / CLOUD_STEPS;
    float silver = 1.0 + 1.2 * pow(max(dot(way, sun_direction.xyz), 0.0), 10.0);
    vec3 flash = vec3(0.75, 0.8, 1.2) * FLASH * (0.08 + 0.5 * pow(max(dot(way, TO_STRIKE), 0.0), 14.0));
    vec4 sum = vec4(0.0, 0.0, 0.0, 1.0);
    for (float i = 0.0; i < CLOUD_STEPS && sum.a > 0.02; i++) {
        float height = (i + jitter) / CLOUD_STEPS;
        height *= 0.4 + 0.6 * height; // finer at the base, which is what is seen
        vec3 p = ray * (1.0 + CLOUD_DEPTH * height);
        float density = cloud_density(p);
        if (density > 0.0) {
            float depth =
                cloud_density(p + sun_direction.xyz * 0.09) + cloud_density(p + sun_direction.xyz * 0.27);
            float thick = smoothstep(0.3, 0.75, noise_at(p.xz * CLOUD_SCALE * 2.0 + CLOUD_DRIFT * 2.0).r);
            vec3 shade = CLOUD_SHADE * (1.0 + 0.5 * height + COVER * (0.45 - 0.85 * thick));
            vec3 color = mix(shade + flash * (1.2 - thick), CLOUD_LIT * silver,
                             exp(-1.0 * depth) * (0.7 + 0.3 * height));
            float absorbed = 1.0 - exp(-density * stride * 13.0);
            sum += vec4(color, -1.0) * (absorbed * sum.a);
        }
    }
    return mix(vec4(0.0, 0.0, 0.0, 1.0), sum, smoothstep(0.0, 0.16, way.y));
}

vec3 sky_color(vec3 way) {
    vec3 color = air(way);
    vec4 disc = moon(way);
    vec3 night =
        STARLIGHT > 0.0 ? stars(way) * (1.0 - disc.a) * STARLIGHT + disc.rgb * sqrt(STARLIGHT) : vec3(0.0);
    if (way.y <= 0.0) {
        return color;
    }
    vec4 veil = clouds(way);
    vec3 sun = SUN_DISC * smoothfall(0.016, 0.021, distance(way, TO_SUN));
    // Cubed, or bloom would lift them through the cloud.
    return color * veil.a + veil.rgb +
           (night + sun) * (veil.a * veil.a * veil.a * smoothstep(0.0, 0.08, way.y));
}

#pragma surface
surface.emissive = sky_color(-surface.to_eye);
