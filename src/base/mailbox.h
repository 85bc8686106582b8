/* A queue of whole messages, each of text or bytes. A zeroed mailbox is empty. */
#ifndef DIO_BASE_MAILBOX_H
#define DIO_BASE_MAILBOX_H

#include <diorama/link.h>

typedef struct dio_mailbox {
    dio_buffer bytes;
    size_t taken;
} dio_mailbox;

/* False when memory is out, and then the mailbox is good only for freeing. */
bool dio_mailbox_put(dio_mailbox *box, dio_message message);

/* The message lasts until the next put. */
bool dio_mailbox_take(dio_mailbox *box, dio_message *message);
void dio_mailbox_free(dio_mailbox *box);

/* The bytes that wait. */
static inline size_t dio_mailbox_size(const dio_mailbox *box) {
    return box->bytes.size - box->taken;
}

#endif
