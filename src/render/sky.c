#include "render/sky.h"

#include "base/memory.h"
#include "base/noise.h"

/* Down to this level, averaging blurs about as much as the roughness that reads it. */
enum {
    FIRST_CONVOLVED_LEVEL = 3,
    CLOUD_OCTAVES = 3,
    CLOUD_SEED = 11
};

#define CLOUD_SCALE 1.1f
#define CLOUD_SOFTNESS 0.3f
#define CLOUD_BRIGHTNESS 1.7f /* against the horizon's */
#define SUN_GLOW 0.9f
#define GROUND_HAZE_DEPTH 0.55f /* how far below the horizon its colour reaches, as a sine */

static uint32_t side_of(uint32_t level) {
    return DIO_SKY_SIDE >> level;
}

static size_t texels_in(uint32_t level) {
    return (size_t)6 * side_of(level) * side_of(level);
}

static size_t texels_before(uint32_t level) {
    return level == 0 ? 0 : texels_before(level - 1) + texels_in(level - 1);
}

/* The direction through a texel's centre, by GL's table of cube faces, with its solid angle in lane 3. */
static dio_f4 direction_of(uint32_t level, size_t texel) {
    uint32_t side = side_of(level);
    size_t row = texel / side;
    float s = ((float)(texel % side) + 0.5f) * 2 / (float)side - 1;
    float t = ((float)(row % side) + 0.5f) * 2 / (float)side - 1;
    const dio_vec3 faces[6] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}};
    float inverse_length = 1 / sqrtf(1 + s * s + t * t);
    float solid_angle = 4 / (float)(side * side) * inverse_length * inverse_length * inverse_length;
    return dio_f4_from_vec3(dio_vec3_scale(faces[row / side], inverse_length), solid_angle);
}

static float cloud_cover(const dio_sky *sky, dio_vec3 direction) {
    if (sky->clouds <= 0) {
        return 0;
    }
    float reach =
        CLOUD_SCALE / (direction.y + 0.25f); /* a flat layer, bent down so that it meets the horizon */
    float density = dio_noise_fractal(direction.x * reach, direction.z * reach, CLOUD_SEED, CLOUD_OCTAVES);
    float threshold = (0.5f - sky->clouds) * 0.9f;
    return dio_smoothstep(threshold - CLOUD_SOFTNESS / 2, threshold + CLOUD_SOFTNESS / 2, density) *
           dio_smoothstep(0.05f, 0.4f, direction.y);
}

static dio_color radiance(const dio_sky_inputs *inputs, dio_vec3 direction) {
    const dio_sky *sky = &inputs->sky;
    if (direction.y <= 0) {
        float haze = 1 - dio_minf(-direction.y / GROUND_HAZE_DEPTH, 1);
        return dio_color_lerp(sky->ground, sky->horizon, haze * haze * (3 - 2 * haze));
    }
    float low = 1 - direction.y;
    dio_color color = dio_color_lerp(sky->zenith, sky->horizon, low * low * (3 - 2 * low) * low);
    float white = (sky->horizon.r + sky->horizon.g + sky->horizon.b) / 3 * CLOUD_BRIGHTNESS;
    color = dio_color_lerp(color, dio_color_scale(inputs->sun_color, white), cloud_cover(sky, direction));
    float glow = dio_maxf(dio_vec3_dot(direction, inputs->sun_direction), 0);
    for (int i = 0; i < 4; i++) {
        glow *= glow;
    }
    glow *= SUN_GLOW * white * dio_smoothstep(0, 0.1f, direction.y);
    return dio_color_add(color, dio_color_scale(inputs->sun_color, glow));
}

static void average_down(const dio_f4 *fine, dio_f4 *coarse, uint32_t coarse_level) {
    size_t side = side_of(coarse_level);
    for (size_t texel = 0; texel < texels_in(coarse_level); texel++) {
        const dio_f4 *top = fine + texel / side * side * 4 + texel % side * 2;
        coarse[texel] = (top[0] + top[1] + top[side * 2] + top[side * 2 + 1]) * 0.25f;
    }
}

/* Convolves with the GGX lobe of the level's roughness, taking the view to lie along the normal. */
static void convolve(const dio_f4 *source, const dio_f4 *directions, dio_f4 *out, uint32_t level) {
    float roughness =
        1 - sqrtf(1 - (float)level / (DIO_SKY_LEVELS - 1)); /* undoes the shader's choice of level */
    float alpha2 = roughness * roughness * roughness * roughness;
    for (size_t texel = 0; texel < texels_in(level); texel++) {
        dio_f4 normal = direction_of(level, texel) * (dio_f4){1, 1, 1, 0};
        dio_f4 sum = {0};
        for (size_t i = 0; i < texels_in(FIRST_CONVOLVED_LEVEL); i++) {
            float cosine = dio_maxf(dio_f4_dot(normal, directions[i])[0], 0);
            float spread = (1 + cosine) / 2 * (alpha2 - 1) + 1;
            sum += source[i] * (cosine * directions[i][3] / (spread * spread));
        }
        out[texel] = sum / sum[3];
    }
}

/* Ramamoorthi and Hanrahan, "An Efficient Representation for Irradiance Environment Maps" (2001). Each
 * factor is a basis function's constant, squared, times the cosine lobe's weight for its band. */
static void project_irradiance(const dio_f4 *source, const dio_f4 *directions, dio_f4 *harmonics) {
    static const float FACTORS[DIO_HARMONICS] = {0.25f,   0.5f,      0.5f,    0.5f,     0.9375f,
                                                 0.9375f, 0.078125f, 0.9375f, 0.234375f};
    memset(harmonics, 0, DIO_HARMONICS * sizeof *harmonics);
    for (size_t texel = 0; texel < texels_in(FIRST_CONVOLVED_LEVEL); texel++) {
        dio_vec3 n = dio_f4_to_vec3(directions[texel]);
        const float basis[DIO_HARMONICS] = {
            1, n.y, n.z, n.x, n.x * n.y, n.y * n.z, 3 * n.z * n.z - 1, n.x * n.z, n.x * n.x - n.y * n.y};
        for (int i = 0; i < DIO_HARMONICS; i++) {
            harmonics[i] += source[texel] * (basis[i] * FACTORS[i] * directions[texel][3]);
        }
    }
}

static void bake(dio_sky_light *light) {
    for (size_t texel = 0; texel < texels_in(0); texel++) {
        light->texels[texel] =
            dio_f4_from_color(radiance(&light->inputs, dio_f4_to_vec3(direction_of(0, texel))), 1);
    }
    dio_f4 *source = light->texels + texels_before(DIO_SKY_LEVELS);
    dio_f4 *directions = source + texels_in(FIRST_CONVOLVED_LEVEL);
    for (uint32_t level = 1; level <= FIRST_CONVOLVED_LEVEL; level++) {
        average_down(light->texels + texels_before(level - 1),
                     level < FIRST_CONVOLVED_LEVEL ? light->texels + texels_before(level) : source, level);
    }
    for (size_t texel = 0; texel < texels_in(FIRST_CONVOLVED_LEVEL); texel++) {
        directions[texel] = direction_of(FIRST_CONVOLVED_LEVEL, texel);
    }
    for (uint32_t level = FIRST_CONVOLVED_LEVEL; level < DIO_SKY_LEVELS; level++) {
        convolve(source, directions, light->texels + texels_before(level), level);
    }
    project_irradiance(source, directions, light->irradiance);
}

bool dio_sky_light_update(dio_gpu *gpu, dio_sky_light *light, const dio_environment *environment) {
    const dio_sky *sky = &environment->sky;
    bool own = dio_vec3_length(sky->glow_direction) > 0;
    dio_sky_inputs inputs = {*sky, dio_vec3_normalize(own ? sky->glow_direction : environment->sun_direction),
                             own ? sky->glow : environment->sun_color};
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a needless bake after -0 does no harm */
    if (light->cube.id && memcmp(&inputs, &light->inputs, sizeof inputs) == 0) {
        return true;
    }
    light->inputs = inputs;
    if (!light->cube.id) {
        dio_gpu_texture_create(gpu, &light->cube,
                               (dio_gpu_texture){.format = DIO_GPU_SKY,
                                                 .width = DIO_SKY_SIDE,
                                                 .height = DIO_SKY_SIDE,
                                                 .levels = DIO_SKY_LEVELS});
    }
    if (!light->texels) {
        light->texels = dio_alloc_raw(texels_before(DIO_SKY_LEVELS) + 2 * texels_in(FIRST_CONVOLVED_LEVEL),
                                      sizeof(dio_f4));
    }
    if (!light->texels) {
        dio_gpu_texture_free(gpu, &light->cube);
        return false;
    }
    bake(light);
    for (uint32_t level = 0; level < DIO_SKY_LEVELS; level++) {
        for (uint32_t face = 0; face < 6; face++) {
            dio_gpu_write_cube_face(gpu, &light->cube, level, face,
                                    light->texels + texels_before(level) + face * texels_in(level) / 6);
        }
    }
    return true;
}

void dio_sky_light_free(dio_gpu *gpu, dio_sky_light *light) {
    dio_gpu_texture_free(gpu, &light->cube);
    dio_free(light->texels);
    light->texels = NULL;
}
