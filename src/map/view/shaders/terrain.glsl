// Every tile, in every mode. The mesh is a flat grid with a skirt, raised by the tile's heights.

#define RASTER_WINDOW parameters[12] // the tile's corner and size, in samples of its rasters
#define DETAIL_WINDOW parameters[13] // the same in the detail's texture; no size if there is none
#define SQUARES parameters[14].xy
#define FLOOR_METRES parameters[14].z

#ifdef VERTEX_STAGE
void raise(inout Vertex vertex) {
    ivec2 corner = ivec2(vertex.uv * SQUARES + 0.5);
    float metres = float(pairs(texelFetch(hook_texture_0, corner, 0)).x) / 4.0 - 8192.0;
    float skirt = (1.0 - vertex.position.y) * vertex.data.x;
    vertex.position.y = 0.0;
    vertex.offset.y = (metres - FLOOR_METRES - skirt) * EXAGGERATION;
    vertex.color = vec4(metres);
}
#else

#define RASTERS u_emissive
#define SEMANTICS u_occlusion
#define DETAIL u_metallic_roughness

const int NORMAL_PLANE = 0, BORDER_PLANE = 1, MATERIAL_PLANE = 2, FIELD_PLANE = 4;
const int REGION_PLANE = 0, REALM_PLANE = 1;

// Where a fragment lies among the samples. Corners go north-west, north-east, south-west, south-east.
struct Site {
    vec2 at;
    ivec2 corner;
    vec2 within;
    vec4 weights;
    int rows;       // of one plane
    mat2 per_point; // how `at` changes across the screen
    float point_metres;
    vec2 metres;
};

Site locate(vec2 uv) {
    Site site;
    vec2 loose = RASTER_WINDOW.xy + uv * RASTER_WINDOW.zw;
    site.at = RASTER_WINDOW.xy + clamp(uv, 0.0, 1.0) * RASTER_WINDOW.zw;
    site.corner = ivec2(site.at);
    site.within = site.at - vec2(site.corner);
    vec2 f = site.within;
    site.weights = vec4(1.0 - f.x, f.x, 1.0 - f.x, f.x) * vec4(1.0 - f.yy, f.yy);
    site.rows = textureSize(SEMANTICS, 0).y / 2;
    site.per_point = mat2(dFdx(loose), dFdy(loose)) * PIXEL_RATIO;
    site.point_metres = length(v_position) * POINT_RADIANS;
    site.metres = pattern_metres();
    return site;
}

mat4 corners(sampler2D image, Site site, int plane) {
    ivec2 at = site.corner + ivec2(0, plane * site.rows);
    return mat4(texelFetch(image, at, 0), texelFetch(image, at + ivec2(1, 0), 0),
                texelFetch(image, at + ivec2(0, 1), 0), texelFetch(image, at + ivec2(1, 1), 0));
}

// The first and the second two-byte value of each corner.
ivec4 firsts(mat4 texels) {
    return ivec4(vec4(255.0, 65280.0, 0.0, 0.0) * texels + 0.5);
}

ivec4 seconds(mat4 texels) {
    return ivec4(vec4(0.0, 0.0, 255.0, 65280.0) * texels + 0.5);
}

vec4 smoothly(Site site, int plane) {
    return textureLod(
        RASTERS, (site.at + vec2(0.5, float(plane * site.rows) + 0.5)) / vec2(textureSize(RASTERS, 0)), 0.0);
}

// ---- Relief ----

// The fall of the ground, eastwards and southwards.
vec2 fall_at(Site site, vec2 uv, float detail_gain) {
    mat4 texels = corners(RASTERS, site, NORMAL_PLANE);
    vec2 tilt =
        vec2(dot(vec4(firsts(texels)), site.weights), dot(vec4(seconds(texels)), site.weights)) / 512.0 - 1.0;
    vec2 detail = texture(DETAIL, DETAIL_WINDOW.xy + uv * DETAIL_WINDOW.zw).xy * (255.0 / 128.0) - 1.0;
    float nearness = DETAIL_WINDOW.z > 0.0 ? 1.0 - smoothstep(90.0, 200.0, site.point_metres) : 0.0;
    return tilt * inversesqrt(max(1.0 - dot(tilt, tilt), 0.05)) + detail * nearness * detail_gain;
}

// ---- Ground cover ----

vec3 blend(vec4 first, vec4 rest) {
    return (first * mat3x4(parameters[PALETTE], parameters[PALETTE + 1], parameters[PALETTE + 2]) +
            rest * mat3x4(parameters[PALETTE + 3], parameters[PALETTE + 4], parameters[PALETTE + 5])) /
           max(dot(first + rest, vec4(1.0)), 1e-5);
}

// From afar materials are mixed by their weights. Nearer, each covers that share of the ground outright.
float cover(float share, float mottle, float softness) {
    float threshold = mix(softness, 1.0 - softness, mottle);
    return clamp((share - threshold) / (2.0 * softness) + 0.5, 0.0, 1.0);
}

// It melts away before it is small enough to be seen to repeat.
vec4 near_grain(Site site, float period) {
    return mix(vec4(0.5), grain(site.metres, period), smoothstep(30.0, 130.0, period / site.point_metres));
}

// map/view/planting.c finds the edge of a wood in the same way.
vec3 splat(Site site, vec2 fall) {
    vec4 a = smoothly(site, MATERIAL_PLANE);     // grass, woodland, rock, sand
    vec4 b = smoothly(site, MATERIAL_PLANE + 1); // snow, mud, dry grass, blight
    vec4 broad = near_grain(site, 32768.0);
    vec4 middle = near_grain(site, 4096.0);
    vec4 fine = near_grain(site, 1024.0);
    // Where trees stand, the crowns that are painted give way to the ground beneath them.
    float planted =
        MODE == GEOGRAPHY
            ? BUILDING_RISE * (1.0 - smoothstep(TREE_METRES.x - 600.0, TREE_METRES.y, length(v_position)))
            : 0.0;
    fine.gb = mix(fine.gb, vec2(0.52, 0.36), planted * vec2(1.0, 0.8));
    vec4 finest = near_grain(site, 128.0);
    float softness = mix(0.025, 0.5, smoothstep(4.0, 11.0, log2(site.point_metres)));
    float mottle =
        clamp(0.5 + 1.15 * (broad.r - 0.5) + 0.8 * (middle.r - 0.5) + 0.25 * (fine.r - 0.5), 0.0, 1.0);

    float dryness = exp2(3.0 * (middle.r + broad.r - 1.0));
    vec3 color =
        blend(vec4(a.x + 1e-3, 0.0, 0.0, a.w * dryness), vec4(0.0, b.y / dryness, b.z * dryness, b.w));
    float meadows = (a.x + 0.5 * b.z) / max(a.x + a.w + b.y + b.z + b.w, 1e-3) *
                    (1.0 - smoothstep(0.05, 0.16, length(fall)));
    color *= 1.0 + (middle.a - 0.5) * meadows * vec3(0.42, 0.3, 0.22) + (fine.r - 0.5) * 0.2 +
             (finest.r - 0.5) * 0.22;

    vec3 rock = palette(ROCK) * (0.48 + 0.3 * broad.r + 0.44 * middle.r + 0.36 * fine.r) *
                (0.65 + 0.3 * finest.r + 0.4 * mix(middle.b, fine.b, fine.r));
    float steep = clamp(length(fall) * 1.1, 0.0, 1.0);
    color = mix(
        color, rock,
        cover(a.z / max(1.0 - a.y - b.x, 0.01), mix(1.0 - mottle, 1.0 - steep, 0.35), max(softness, 0.12)));

    vec3 leaves =
        palette(WOODLAND) * (0.06 + 0.7 * fine.b + 0.35 * middle.r + 0.62 * middle.b + 0.2 * broad.b);
    leaves += (broad.r - 0.5) * vec3(0.1, 0.07, 0.0);
    float woods = a.y / max(1.0 - b.x, 0.01);
    color *= 1.0 - 0.2 * cover(woods, mottle - 0.05, softness + 0.04) * (1.0 - 2.0 * softness);
    color = mix(color, leaves, cover(woods, clamp(mottle + 0.22 * (0.5 - fine.g), 0.0, 1.0), softness));

    // Stretches of hedgerow part the meadows.
    float hedge = sqrt(meadows) * (1.0 - smoothstep(0.15, 0.4, middle.a)) * smoothstep(0.3, 0.55, middle.r);
    color = mix(color, 1.1 * leaves, 0.8 * smoothstep(0.3, 0.42, hedge * (fine.g - a.z)));

    vec3 snow = palette(SNOW) * 0.92; // leaves room for sunlight
    return mix(color, snow, cover(b.x, mix(mottle, steep, 0.6), max(0.6 * softness, 0.03)));
}

// ---- Regions ----

struct Region {
    int number;
    float points; // to its border
};

int strongest(ivec4 numbers, vec4 support) {
    float most = max(max(support.x, support.y), max(support.z, support.w));
    return support.x == most   ? numbers.x
           : support.y == most ? numbers.y
           : support.z == most ? numbers.z
                               : numbers.w;
}

// The distances have no sign, so the corners of the strongest region count against those of the next. The sea
// is no region, and sides with the strongest.
Region region_at(Site site, ivec4 numbers, vec4 distances) {
    distances = max(distances, 0.1);
    vec4 land = vec4(notEqual(numbers, ivec4(0)));
    vec4 pull = site.weights * distances * land;
    vec4 support = pull * mat4(equal(numbers, numbers.xxxx), equal(numbers, numbers.yyyy),
                               equal(numbers, numbers.zzzz), equal(numbers, numbers.wwww));
    int number = strongest(numbers, support);
    vec4 foreign = land * vec4(notEqual(numbers, ivec4(number)));
    vec4 rival = foreign * vec4(equal(numbers, ivec4(strongest(numbers, support * foreign))));
    vec4 d = distances * (1.0 - foreign - rival);
    vec2 gradient =
        vec2(mix(d.y - d.x, d.w - d.z, site.within.y), mix(d.z - d.x, d.w - d.y, site.within.x)) + 1e-5;
    return Region(number,
                  max(dot(d, site.weights), 0.0) / max(length(normalize(gradient) * site.per_point), 1e-7));
}

struct Regions {
    Region realm, province, location;
};

// A realm's border is a province's, where the province across it has another lord.
Regions regions_at(Site site) {
    const float SAMPLES = 255.0 / 16.0;
    mat4 borders = corners(RASTERS, site, BORDER_PLANE);
    mat4 numbers = corners(SEMANTICS, site, REGION_PLANE);
    ivec4 realms = firsts(corners(SEMANTICS, site, REALM_PLANE));
    vec4 to_province = vec4(SAMPLES, 0.0, 0.0, 0.0) * borders;
    Regions regions =
        Regions(region_at(site, realms, to_province), region_at(site, seconds(numbers), to_province),
                region_at(site, firsts(numbers), vec4(0.0, SAMPLES, 0.0, 0.0) * borders));
    int nearest = int(site.within.x > 0.5) + 2 * int(site.within.y > 0.5);
    int across = int(table(PROVINCE_COLORS, seconds(borders)[nearest] & 4095).a * 255.0 + 0.5);
    bool mixed = any(notEqual(realms * (realms - regions.realm.number), ivec4(0)));
    bool foreign = across != 0 && realms[nearest] != 0 && across != regions.realm.number;
    regions.realm.points = mixed || foreign ? regions.realm.points : 1e4;
    return regions;
}

float line(float points, float width) {
    return clamp((width / 2.0 - points) * PIXEL_RATIO + 0.5, 0.0, 1.0);
}

vec3 draw_borders(vec3 color, Regions regions) {
    vec3 strength = BORDER_OPACITY * (MODE == POLITICAL ? vec3(0.9, 0.55, 0.25) : vec3(0.8, 0.45, 0.22));
    vec3 ink = MODE == POLITICAL ? vec3(0.13, 0.1, 0.1) : vec3(0.22, 0.08, 0.1);
    color = mix(color, ink, strength.z * line(regions.location.points, 0.9));
    color = mix(color, ink, strength.y * line(regions.province.points, 1.0 + 0.5 * BORDER_OPACITY.z));
    float width = 1.3 + 0.5 * BORDER_OPACITY.y + 0.6 * BORDER_OPACITY.z;
    color = mix(color, vec3(1.0, 0.93, 0.78), 0.3 * strength.x * line(regions.realm.points, width + 2.0));
    return mix(color, ink, strength.x * line(regions.realm.points, width));
}

vec3 emphasise(vec3 color, int kind, Region region, float coast_points) {
    float points = min(region.points, coast_points);
    float strength = emphasis(kind, region.number);
    color = mix(color, vec3(1.0, 0.98, 0.9), strength * (0.12 + 0.2 * (1.0 - smoothstep(2.0, 7.0, points))));
    color = mix(color, vec3(0.14, 0.1, 0.06), 0.7 * strength * line(points, 7.0));
    return mix(color, EMPHASIS, strength * line(points, 4.5));
}

// ---- Modes ----

vec3 land_color(Site site, vec3 ground, vec2 fall, vec4 fields, Regions regions, float metres) {
    const vec3 PAPER = vec3(0.87, 0.83, 0.72);
    if (MODE == HEIGHT) {
        return ramp(HEIGHT_RAMP, sqrt(max(metres, 0.0) / 6400.0));
    }
    if (MODE == SLOPE) {
        return ramp(SLOPE_RAMP, sqrt(fields.x * (255.0 / 200.0)));
    }
    if (MODE == NORMAL) {
        return normalize(vec3(fall.x * EXAGGERATION, -fall.y * EXAGGERATION, 1.0)) * 0.5 + 0.5;
    }
    if (MODE == POLITICAL) {
        vec3 own = table(PROVINCE_COLORS, regions.province.number & 4095).rgb * 0.9;
        float opacity = mix(0.4, 0.86, smoothstep(3.0, 8.5, log2(site.point_metres)));
        return mix(ground, own * (0.85 + 0.3 * luminance(ground)),
                   regions.province.number > 0 ? opacity : 0.0);
    }
    if (MODE == ROUTES) {
        return mix(ground, PAPER, 0.72);
    }
    return MODE == INFLUENCE ? mix(vec3(luminance(ground)), ground, 0.2) * vec3(0.72, 0.73, 0.76) : ground;
}

vec3 draw_influence(vec3 color, Site site, float share) {
    ivec4 types = ivec4(vec4(0.0, 0.0, 0.0, 255.0) * corners(RASTERS, site, FIELD_PLANE) + 0.5);
    vec3 own = table(INFLUENCE_COLORS, max(max(types.x, types.y), max(types.z, types.w))).rgb;
    if (MODE != INFLUENCE) {
        return mix(color, own, 0.35 * share * INFLUENCE_OPACITY);
    }
    vec3 glow = mix(own * 1.25, vec3(1.0, 0.72, 1.0), smoothstep(0.45, 1.0, share));
    return mix(color, glow, min(sqrt(share) * 1.5, 0.92) * INFLUENCE_OPACITY);
}

// The bed as it looks through the water, which grows deep towards the map's edge to meet the backdrop.
vec3 sea_color(Site site, vec3 position, float metres, float deep_metres, float coast_points) {
    float depth = mix(-metres, max(deep_metres, -metres), smoothstep(0.6, 1.0, metres / FLOOR_METRES));
    float offshore = (1.0 - inshore(position)) * smoothstep(0.0, 150.0, depth);
    float at = mix(pow(max(depth, 0.0) / 4000.0, 0.33), 1.0, offshore);
    vec3 water = mix(ramp(SEA_RAMP, at), SURF, 0.4 * (1.0 - smoothstep(0.5, 2.5, coast_points)));
    return mix(mix(vec3(0.72, 0.66, 0.53), vec3(0.25, 0.24, 0.25), at), water, WATER_OPACITY);
}

vec3 draw_wireframe(vec3 color, vec2 uv) {
    vec2 square = uv * SQUARES;
    vec3 lines = vec3(square, square.x + square.y);
    vec3 pixels = abs(fract(lines + 0.5) - 0.5) / max(fwidth(lines), 1e-6);
    vec2 to_edge = min(uv, 1.0 - uv) / max(fwidth(uv), 1e-6);
    color = mix(color, vec3(0.05),
                0.4 * WIREFRAME * clamp(0.8 - min(min(pixels.x, pixels.y), pixels.z), 0.0, 1.0));
    return mix(color, EMPHASIS, WIREFRAME * clamp(1.2 - min(to_edge.x, to_edge.y), 0.0, 1.0));
}

void draw_terrain(inout Surface surface) {
    vec2 uv = v_uv01.xy;
    float metres = v_color.a;
    Site site = locate(uv);
    vec2 fall = fall_at(site, uv, MODE == NORMAL ? 1.0 : 2.2); // fine relief is drawn bolder than it is
    vec4 fields = smoothly(site, FIELD_PLANE);
    Regions regions = regions_at(site);
    float coast_points = metres / max(length(vec2(dFdx(metres), dFdy(metres))) * PIXEL_RATIO, 1e-4);

    vec3 color = land_color(site, splat(site, fall), fall, fields, regions, metres);
    color = fields.y > 0.0 ? draw_influence(color, site, fields.y) : color;
    vec4 overlay = table(OVERLAY, regions.location.number < 16384 ? regions.location.number : 0);
    color = mix(color, overlay.rgb, overlay.a);
    float relief = MODE == NORMAL                        ? 0.0
                   : MODE == SLOPE                       ? 0.2
                   : MODE == POLITICAL || MODE == ROUTES ? 0.6
                                                         : 1.0;
    color = illuminate(color, mix(1.0, hill_light(fall, site.point_metres), relief));

    // Low plains are as flat as a shore, so the coast counts only beside a cell of sea.
    bool coastal = any(equal(firsts(corners(SEMANTICS, site, REGION_PLANE)), ivec4(0)));
    float shore_points = coastal ? coast_points : 1e4;
    color *= 1.0 - 0.3 * line(shore_points, 2.0);
    color = draw_borders(color, regions);
    color = emphasise(color, REALM, regions.realm, shore_points);
    color = emphasise(color, PROVINCE, regions.province, shore_points);
    color = emphasise(color, LOCATION, regions.location, shore_points);

    vec3 sea = sea_color(site, surface.position, metres, fields.z * 4080.0, -coast_points);
    color = mix(sea, color, clamp(coast_points * PIXEL_RATIO + 0.5, 0.0, 1.0));
    surface.normal = normalize(vec3(fall.x * EXAGGERATION, 1.0, fall.y * EXAGGERATION));
    finish(surface, draw_wireframe(color, uv), 1.0);
}
#endif
