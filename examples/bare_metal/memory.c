/* All that aabb2d.h needs of a C library. Compilers call these to copy and clear structs. */
#include <stddef.h>
#include <stdint.h>

typedef uint32_t __attribute__((may_alias)) word;

void *memcpy(void *to, const void *from, size_t size) {
    size_t done = 0;
    if (((uintptr_t)to | (uintptr_t)from) % sizeof(word) == 0) {
        for (; done != size - size % sizeof(word); done += sizeof(word)) {
            *(word *)((char *)to + done) = *(const word *)((const char *)from + done);
        }
    }
    for (; done != size; done++) ((char *)to)[done] = ((const char *)from)[done];
    return to;
}

void *memset(void *to, int value, size_t size) {
    const word pattern = (unsigned char)value * 0x01010101u;
    size_t done = 0;
    if ((uintptr_t)to % sizeof(word) == 0) {
        for (; done != size - size % sizeof(word); done += sizeof(word)) *(word *)((char *)to + done) = pattern;
    }
    for (; done != size; done++) ((char *)to)[done] = (char)value;
    return to;
}

void *memmove(void *to, const void *from, size_t size) {
    if ((uintptr_t)to < (uintptr_t)from) {
        for (size_t i = 0; i < size; i++) ((char *)to)[i] = ((const char *)from)[i];
    } else {
        while (size-- > 0) ((char *)to)[size] = ((const char *)from)[size];
    }
    return to;
}
