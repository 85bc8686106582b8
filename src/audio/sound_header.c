#include "audio/decode.h"
#include "base/memory.h"

#include <stdio.h>
#include <string.h>

enum {
    LOWEST_RATE = 4000,
    HIGHEST_RATE = 192000,
    MOST_CHANNELS = 8,
    LONGEST_MINUTES = 20,

    WAV_FIRST_CHUNK = 12,
    WAV_CHUNK_HEADER = 8,
    WAV_FORMAT_BYTES = 16,
    WAV_UNKNOWN_SIZE = 0x7FFFF000, /* or more: what a program that writes to a pipe puts */

    OGG_FLAGS = 5, /* offsets in a page, from RFC 3533 */
    OGG_POSITION = 6,
    OGG_CHECKSUM = 22,
    OGG_SEGMENTS = 26,
    OGG_PAGE_HEADER = 27,
    OGG_LAST_PAGE = 4, /* a flag */
    VORBIS_IDENTIFICATION_BYTES = 30,
};

static bool refuse(dio_report *report, dio_status status, size_t offset, const char *cause) {
    char place[32];
    snprintf(place, sizeof place, "byte %zu", offset);
    dio_report_add(report, DIO_ERROR, status, place, "%s", cause);
    return false;
}

static dio_bytes skip(dio_bytes bytes, size_t count) {
    count = DIO_MIN(count, bytes.size);
    return (dio_bytes){bytes.data + count, bytes.size - count};
}

static uint32_t read_u16(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

/* Integers, floats, A-law, mu-law, and the extended header for the first two. */
static bool is_plain_encoding(uint32_t tag) {
    return tag == 1 || tag == 3 || tag == 6 || tag == 7 || tag == 0xFFFE;
}

static bool read_wav(dio_bytes file, dio_sound_header *header, dio_report *report) {
    uint32_t frame_bytes = 0;
    for (size_t at = WAV_FIRST_CHUNK; at + WAV_CHUNK_HEADER <= file.size;) {
        dio_bytes body = skip(file, at + WAV_CHUNK_HEADER);
        size_t size = dio_read_u32(file.data + at + 4);
        bool is_data = dio_bytes_start_with(skip(file, at), "data");
        if (size > body.size && !(is_data && size >= WAV_UNKNOWN_SIZE)) {
            break;
        }
        if (is_data) {
            header->open_size_at = size > body.size ? at + 4 : 0;
            header->frames = frame_bytes ? DIO_MIN(size, body.size) / frame_bytes : 0;
            return frame_bytes ||
                   refuse(report, DIO_ERROR_INVALID, at, "the samples have no format before them");
        }
        if (dio_bytes_start_with(skip(file, at), "fmt ") && size >= WAV_FORMAT_BYTES) {
            if (!is_plain_encoding(read_u16(body.data))) {
                return refuse(report, DIO_ERROR_UNSUPPORTED, at,
                              "the WAV is compressed; save it as PCM or Ogg Vorbis");
            }
            header->channels = read_u16(body.data + 2);
            header->rate = dio_read_u32(body.data + 4);
            frame_bytes = read_u16(body.data + 12);
        }
        at += WAV_CHUNK_HEADER + size + size % 2;
    }
    return refuse(report, DIO_ERROR_SYNTAX, file.size, "the WAV file is cut short");
}

static void make_checksum_table(uint32_t table[256]) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        table[byte] = byte << 24;
        for (int bit = 0; bit < 8; bit++) {
            table[byte] = table[byte] << 1 ^ (table[byte] >> 31 ? 0x04C11DB7u : 0);
        }
    }
}

static bool is_intact(const uint8_t *page, size_t size, const uint32_t table[256]) {
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++) {
        bool own_place = i >= OGG_CHECKSUM && i < OGG_SEGMENTS;
        sum = sum << 8 ^ table[sum >> 24 ^ (own_place ? 0 : page[i])];
    }
    return sum == dio_read_u32(page + OGG_CHECKSUM);
}

/* Zero if the page is not all there. */
static size_t page_size(dio_bytes page) {
    if (page.size < OGG_PAGE_HEADER || page.size < (size_t)OGG_PAGE_HEADER + page.data[OGG_SEGMENTS]) {
        return 0;
    }
    size_t size = OGG_PAGE_HEADER;
    for (size_t i = 0; i < page.data[OGG_SEGMENTS]; i++) {
        size += 1u + page.data[OGG_PAGE_HEADER + i];
    }
    return size <= page.size ? size : 0;
}

static bool read_ogg(dio_bytes file, dio_sound_header *header, dio_report *report) {
    uint32_t table[256];
    make_checksum_table(table);
    for (size_t at = 0, size; (size = page_size(skip(file, at))); at += size) {
        const uint8_t *page = file.data + at;
        if (!is_intact(page, size, table)) {
            return refuse(report, DIO_ERROR_SYNTAX, at,
                          "the Ogg file is damaged: this page fails its checksum");
        }
        if (at == 0) {
            dio_bytes packet = skip((dio_bytes){page, size}, OGG_PAGE_HEADER + page[OGG_SEGMENTS]);
            if (packet.size < VORBIS_IDENTIFICATION_BYTES || !dio_bytes_start_with(packet, "\1vorbis")) {
                return refuse(report, DIO_ERROR_UNSUPPORTED, 0,
                              "the Ogg file holds Opus, FLAC or video; save it as Vorbis");
            }
            header->channels = packet.data[11];
            header->rate = dio_read_u32(packet.data + 12);
        }
        if (page[OGG_FLAGS] & OGG_LAST_PAGE) {
            header->frames =
                dio_read_u32(page + OGG_POSITION) | (uint64_t)dio_read_u32(page + OGG_POSITION + 4) << 32;
            return true;
        }
    }
    return refuse(report, DIO_ERROR_SYNTAX, file.size, "the Ogg file is cut short");
}

static bool check_limits(const dio_sound_header *header, dio_report *report) {
    if (header->channels < 1 || header->channels > MOST_CHANNELS || header->rate < LOWEST_RATE ||
        header->rate > HIGHEST_RATE) {
        dio_report_add(report, DIO_ERROR, DIO_ERROR_UNSUPPORTED, "",
                       "it has %u channels at %u Hz; a sound takes 1 to %d, at %d to %d Hz", header->channels,
                       header->rate, MOST_CHANNELS, LOWEST_RATE, HIGHEST_RATE);
    } else if (header->frames > (uint64_t)header->rate * 60 * LONGEST_MINUTES) {
        dio_report_add(report, DIO_ERROR, DIO_ERROR_LIMIT, "", "it is longer than the limit of %d minutes",
                       LONGEST_MINUTES);
    } else if (header->frames == 0) {
        dio_report_add(report, DIO_ERROR, DIO_ERROR_INVALID, "", "it has no samples");
    }
    return dio_report_passed(report, NULL);
}

bool dio_sound_read_header(dio_bytes file, dio_sound_header *header, dio_report *report) {
    *header = (dio_sound_header){.ogg = dio_bytes_start_with(file, "OggS")};
    if (!header->ogg &&
        !(dio_bytes_start_with(file, "RIFF") && dio_bytes_start_with(skip(file, 8), "WAVE"))) {
        return refuse(report, DIO_ERROR_SYNTAX, 0,
                      file.size ? "not a WAV or Ogg Vorbis file" : "the file is empty");
    }
    return (header->ogg ? read_ogg : read_wav)(file, header, report) && check_limits(header, report);
}
