// How much of a place's own colour reaches the camera.
float clearness(vec3 position) {
    float range = eye_forward.w > 0.0 ? dot(position, eye_forward.xyz) : length(position);
    float past_start = max(range - fog.x, 0.0);
    return max(1.0 - past_start * fog.y, 0.0) * exp(-past_start * fog.z);
}

vec3 fog_towards(vec3 direction) {
    float glow = dot(direction, glow_direction.xyz) * 0.5 + 0.5;
    glow *= glow;
    glow *= glow;
    return fog_color.rgb + fog_glow.rgb * (glow * glow);
}

vec3 apply_fog(vec3 color, vec3 position) {
    return mix(fog_towards(position * inversesqrt(max(dot(position, position), 1e-12))), color,
               clearness(position));
}
