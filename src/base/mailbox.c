/* Each message is its size and kind in four bytes, and then its data. */
#include "base/mailbox.h"

#include "base/buffer.h"

#include <string.h>

enum {
    HEAD_BYTES = 4,
    KEPT_BYTES = 1 << 15 /* a mailbox that a burst has stretched past this gives the memory back */
};

bool dio_mailbox_put(dio_mailbox *box, dio_message message) {
    size_t waiting = dio_mailbox_size(box);
    if (waiting == 0 && box->bytes.capacity > KEPT_BYTES) {
        dio_mailbox_free(box);
    } else if (box->taken > waiting) {
        memmove(box->bytes.data, box->bytes.data + box->taken, waiting);
        box->bytes.size = waiting;
        box->taken = 0;
    }
    dio_buffer_append_u32(&box->bytes, (uint32_t)message.bytes.size << 1 | message.binary);
    dio_buffer_append(&box->bytes, message.bytes.data, message.bytes.size);
    return !box->bytes.failed;
}

bool dio_mailbox_take(dio_mailbox *box, dio_message *message) {
    if (dio_mailbox_size(box) == 0 || box->bytes.failed) {
        return false;
    }
    const uint8_t *next = box->bytes.data + box->taken;
    uint32_t head = dio_read_u32(next);
    *message = (dio_message){{next + HEAD_BYTES, head >> 1}, head & 1};
    box->taken += HEAD_BYTES + message->bytes.size;
    return true;
}

void dio_mailbox_free(dio_mailbox *box) {
    dio_buffer_free(&box->bytes);
    box->taken = 0;
}
