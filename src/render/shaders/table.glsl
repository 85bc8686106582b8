// Tables of floats, fetched by index.

vec4 fetch(sampler2D table, int texel) {
    return texelFetch(table, ivec2(texel & (TABLE_WIDTH - 1), texel >> TABLE_SHIFT), 0);
}
