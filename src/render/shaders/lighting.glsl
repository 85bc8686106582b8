// glTF's metal-rough model: Lambert diffuse, and GGX specular with height-correlated Smith visibility.

#include "shadow.glsl"

uniform mediump samplerCube u_sky;

const float LEAST_ROUGHNESS = 0.045; // below this, highlights overflow half floats

struct Reflector {
    vec3 normal;
    vec3 to_eye;
    float facing; // normal . to_eye
    vec3 diffuse;
    vec3 specular; // head-on
    float roughness;
};

vec3 reflect_light(Reflector r, vec3 to_light) {
    vec3 halfway = normalize_or(to_light + r.to_eye, r.normal);
    float incidence = max(dot(r.normal, to_light), 0.0);
    float alignment = max(dot(r.normal, halfway), 0.0);
    float alpha = r.roughness * r.roughness;
    float alpha2 = alpha * alpha;

    float spread = max(alignment * alignment * (alpha2 - 1.0) + 1.0, alpha2);
    float distribution = alpha2 / (PI * spread * spread);
    float visibility = 0.5 / (incidence * sqrt(mix(r.facing * r.facing, 1.0, alpha2)) +
                              r.facing * sqrt(mix(incidence * incidence, 1.0, alpha2)));
    float grazing = 1.0 - clamp(dot(r.to_eye, halfway), 0.0, 1.0);
    float grazing2 = grazing * grazing;
    vec3 fresnel = mix(r.specular, vec3(1.0), grazing2 * grazing2 * grazing);
    return ((1.0 - fresnel) * r.diffuse / PI + fresnel * (distribution * visibility)) * incidence;
}

// The fall-off and cone of KHR_lights_punctual.
vec3 punctual_light(Reflector r, vec3 position, Light light) {
    vec3 offset = light.position.xyz - position;
    float squared = max(dot(offset, offset), 1e-4);
    float of_range = squared * light.position.w;
    if (of_range >= 1.0) {
        return vec3(0.0);
    }
    bool directional = light.position.w < 0.0;
    vec3 to_light = directional ? -light.direction.xyz : offset * inversesqrt(squared);
    float cone = clamp(dot(light.direction.xyz, -to_light) * light.color.w + light.direction.w, 0.0, 1.0);
    float strength = directional ? 1.0 : cone * cone * (1.0 - of_range * of_range) / squared;
    return reflect_light(r, to_light) * light.color.rgb * strength;
}

vec3 ambient_irradiance(vec3 n) {
    vec4 sum = irradiance[0] + irradiance[1] * n.y + irradiance[2] * n.z + irradiance[3] * n.x +
               irradiance[4] * (n.x * n.y) + irradiance[5] * (n.y * n.z) +
               irradiance[6] * (3.0 * n.z * n.z - 1.0) + irradiance[7] * (n.x * n.z) +
               irradiance[8] * (n.x * n.x - n.y * n.y);
    return max(sum.rgb, 0.0);
}

// The split-sum terms, by the curve fit in Karis, "Physically Based Shading on Mobile" (2014).
vec2 split_sum(float facing, float roughness) {
    vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float edge = min(fit.x * fit.x, exp2(-9.28 * facing)) * fit.x + fit.y;
    return vec2(-1.04, 1.04) * edge + fit.zw;
}

// Light that bounces more than once among the microfacets is put back as in Fdez-Aguera, "A Multiple-
// Scattering Microfacet Model for Real-Time Image-Based Lighting" (2019), or rough metals would go dark.
vec3 sky_light(Reflector r) {
    vec3 mirror = mix(reflect(-r.to_eye, r.normal), r.normal, r.roughness * r.roughness);
    vec3 radiance = textureLod(u_sky, mirror, SKY_LAST_LEVEL * r.roughness * (2.0 - r.roughness)).rgb;
    vec2 terms = split_sum(r.facing, r.roughness);
    vec3 single = r.specular * terms.x + terms.y;
    float missing = 1.0 - terms.x - terms.y;
    vec3 mean_fresnel = mix(r.specular, vec3(1.0), 1.0 / 21.0);
    vec3 multiple = single * mean_fresnel * missing / (1.0 - mean_fresnel * missing);
    vec3 scattered = multiple + r.diffuse * (1.0 - single - multiple);
    return radiance * sun_direction.w * single + ambient_irradiance(r.normal) / PI * scattered;
}

// `geometric` is the normal before any normal map.
vec3 shade(Surface surface, vec3 position, vec3 geometric, float sun) {
    // A surface that curves within a pixel is rougher at that scale, which keeps highlights from sparkling.
    float curvature = brightest(max(abs(dFdx(geometric)), abs(dFdy(geometric))));
    vec3 normal = normalize_or(surface.normal, geometric);
    float metallic = clamp(surface.metallic, 0.0, 1.0);
    Reflector r = Reflector(normal, surface.to_eye, clamp(dot(normal, surface.to_eye), 1e-3, 1.0),
                            surface.base_color * (1.0 - metallic),
                            mix(vec3(DIELECTRIC_REFLECTANCE), min(surface.base_color, 1.0), metallic),
                            min(max(surface.roughness, LEAST_ROUGHNESS) + curvature, 1.0));
    vec3 light = sky_light(r) * surface.occlusion + reflect_light(r, sun_direction.xyz) * sun_color.rgb * sun;
    for (int i = 0; i < counts.y; i++) {
        light += punctual_light(r, position, lights[i]);
    }
    return light;
}
