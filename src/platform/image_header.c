#include "platform/image.h"

#include <string.h>

/* One bit to a pixel, at deflate's best of 1032 to 1. JPEG is looser, and lossless WebP has no such bound. */
enum {
    MOST_PIXELS_PER_BYTE = 8 * 1032
};

static uint32_t big_endian(const uint8_t *bytes, int count) {
    uint32_t value = 0;
    for (int i = 0; i < count; i++) {
        value = value << 8 | bytes[i];
    }
    return value;
}

static dio_image_header read_png(dio_bytes png) {
    if (png.size < 24 || memcmp(png.data + 12, "IHDR", 4) != 0) {
        return (dio_image_header){DIO_IMAGE_PNG};
    }
    return (dio_image_header){DIO_IMAGE_PNG, big_endian(png.data + 16, 4), big_endian(png.data + 20, 4)};
}

static bool has_end_marker(dio_bytes jpeg, size_t start) {
    size_t end = jpeg.size;
    while (end > start + 2 && !(jpeg.data[end - 2] == 0xFF && jpeg.data[end - 1] == 0xD9)) {
        end--;
    }
    return end > start + 2;
}

/* Walks the segments to the first start-of-frame marker (ITU T.81, annex B). */
static dio_image_header read_jpeg(dio_bytes jpeg) {
    for (size_t at = 2; at + 9 <= jpeg.size;) {
        const uint8_t *segment = jpeg.data + at;
        uint8_t marker = segment[1];
        if (segment[0] != 0xFF || marker == 0xFF || marker == 0) {
            at++; /* padding, which decoders skip too */
        } else if ((marker & 0xF0) == 0xC0 && marker != 0xC4 && marker != 0xC8 && marker != 0xCC) {
            return (dio_image_header){DIO_IMAGE_JPEG, big_endian(segment + 7, 2), big_endian(segment + 5, 2),
                                      !has_end_marker(jpeg, at)};
        } else {
            at += 2 + big_endian(segment + 2, 2);
        }
    }
    return (dio_image_header){DIO_IMAGE_JPEG};
}

/* The lossless, extended and lossy layouts of RFC 9649. */
static dio_image_header read_webp(dio_bytes webp) {
    const uint8_t *data = webp.data;
    if (webp.size >= 25 && memcmp(data + 12, "VP8L", 4) == 0) {
        uint32_t bits = dio_read_u32(data + 21);
        return (dio_image_header){DIO_IMAGE_WEBP, (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1};
    }
    if (webp.size >= 30 && memcmp(data + 12, "VP8X", 4) == 0) {
        return (dio_image_header){DIO_IMAGE_WEBP, (dio_read_u32(data + 23) >> 8) + 1,
                                  (dio_read_u32(data + 26) >> 8) + 1};
    }
    if (webp.size >= 30 && memcmp(data + 12, "VP8 ", 4) == 0) {
        uint32_t bits = dio_read_u32(data + 26);
        return (dio_image_header){DIO_IMAGE_WEBP, bits & 0x3FFF, bits >> 16 & 0x3FFF};
    }
    return (dio_image_header){DIO_IMAGE_WEBP};
}

dio_image_header dio_image_read_header(dio_bytes bytes) {
    if (dio_bytes_start_with(bytes, "\x89PNG\r\n\x1A\n")) {
        return read_png(bytes);
    }
    if (dio_bytes_start_with(bytes, "\xFF\xD8\xFF")) {
        return read_jpeg(bytes);
    }
    if (dio_bytes_start_with(bytes, "RIFF") && bytes.size >= 12 && memcmp(bytes.data + 8, "WEBP", 4) == 0) {
        return read_webp(bytes);
    }
    if (dio_bytes_start_with(bytes, "\xABKTX 20\xBB") && bytes.size >= 28) {
        return (dio_image_header){DIO_IMAGE_KTX2, dio_read_u32(bytes.data + 20),
                                  dio_read_u32(bytes.data + 24)};
    }
    return (dio_image_header){DIO_IMAGE_UNKNOWN};
}

bool dio_image_could_fit(dio_image_header header, size_t size) {
    return header.format == DIO_IMAGE_WEBP ||
           (uint64_t)header.width * header.height / MOST_PIXELS_PER_BYTE <= size;
}

const char *dio_image_format_name(dio_image_format format) {
    static const char *const NAMES[] = {"unknown", "PNG", "JPEG", "WebP", "KTX2"};
    return NAMES[format];
}
